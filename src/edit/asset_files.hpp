// The images, fonts and tables that a scene refers to.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "files/files.hpp"

namespace mote::edit {

/// File contents by name.
using Files = std::map<std::string, std::string>;

/// Returns nothing if the file does not exist. Throws std::runtime_error if it cannot be read.
inline std::optional<std::string> read_if_exists(const std::filesystem::path& file,
                                                 std::size_t max_bytes) {
  if (!files::file_exists(file, {})) return std::nullopt;
  return files::read_file(file, max_bytes, {});
}

}  // namespace mote::edit
