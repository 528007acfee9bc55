// Whole files, folders, folder locks and change detection.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "platform/atomic_file.hpp"
#include "platform/file_descriptor.hpp"

namespace mote::platform {

/// The contents of a regular file, or nothing if it is missing or cannot be read.
std::optional<std::string> try_read_file(const std::filesystem::path& file);

/// Writes a whole file through an AtomicFile, and throws as that does.
void write_file(const std::filesystem::path& file, std::string_view bytes, Inputs inputs);

/// Creates a folder and its parents, unless they exist. Throws std::system_error.
void create_folder(const std::filesystem::path& folder);

/// Creates a private folder with a unique name inside `parent`. Throws std::system_error.
std::filesystem::path create_unique_folder(const std::filesystem::path& parent);

/// The user's home folder, if the environment names one.
std::optional<std::filesystem::path> home_folder();

/// Where programs keep state between runs: $XDG_STATE_HOME or ~/.local/state, or %LOCALAPPDATA%.
std::filesystem::path state_folder();

/// An advisory lock on a folder. It is released on destruction, or when the process dies.
class FolderLock {
 public:
  /// Returns false at once if the folder is missing or already locked.
  bool try_lock(const std::filesystem::path& folder);
  void unlock() { descriptor_.close(); }

 private:
  FileDescriptor descriptor_;
};

/// Detects changes to files by polling their metadata.
class FileWatcher {
 public:
  /// Call it before reading the file. It does nothing if the file is already watched.
  void watch(const std::string& file);

  /// Whether any file was written, replaced, created or removed since the last call.
  bool changed();

 private:
  using Stamp = std::array<std::int64_t, 4>;
  static Stamp read_stamp(const std::string& file);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace mote::platform
