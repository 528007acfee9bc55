// The files that a scene names, as they were when it last loaded, and watching the disk for
// changes.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace mote::editor {

/// Bytes by name.
using Files = std::map<std::string, std::string>;

/// Nothing if there is no such file. Throws std::runtime_error if it cannot be read.
std::optional<std::string> read_if_there(const std::filesystem::path& file, std::size_t most_bytes);

class Watcher {
 public:
  /// Call it before reading the file. It does nothing if the file is watched already.
  void watch(const std::string& file);

  /// Whether any file was written, replaced, made or removed since the last call.
  bool changed();

 private:
  using Stamp = std::array<std::int64_t, 4>;
  static Stamp stamp_of(const std::string& file);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace mote::editor
