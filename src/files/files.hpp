// Reads the files that a scene names, from the disk or a callback. Failures throw Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "effect/binding/catch_error.hpp"

namespace mote::files {

/// See LoadOptions for both members.
struct FileReader {
  /// Replaces the disk, unless it is empty.
  std::function<std::optional<std::string>(const std::string& path)> callback{};
  std::vector<std::filesystem::path>* files_read = nullptr;

  /// Adds a file to `files_read`, unless that is null or has it already.
  void record(const std::filesystem::path& file) const;
};

/// The folder that a scene's file names are relative to, and how to read from it.
struct Folder {
  std::filesystem::path path;
  FileReader reader;
};

/// The form in which paths are passed to a FileReader.
std::string normalize_path(const std::filesystem::path& file);

bool file_exists(const std::filesystem::path& file, const FileReader& reader);

void check_file_size(std::uintmax_t size, std::size_t max_bytes);

/// Reads only regular files from the disk, since a pipe or a device might never end.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes,
                      const FileReader& reader);

/// If there is a cause, throws it with the file's name as a prefix.
void throw_with_file_name(const std::filesystem::path& file,
                          const std::optional<std::string>& cause);

/// Returns `read()`, and prefixes the message of any error with the file's name.
template <class Read>
auto with_file_name(const std::filesystem::path& file, const Read& read) {
  if constexpr (std::is_void_v<decltype(read())>) {
    throw_with_file_name(file, binding::catch_error(read));
  } else {
    std::optional<decltype(read())> result;
    throw_with_file_name(file, binding::catch_error([&] { result.emplace(read()); }));
    return std::move(*result);
  }
}

}  // namespace mote::files
