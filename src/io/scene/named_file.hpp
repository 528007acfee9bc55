// The files that a scene names. Their readers throw std::runtime_error.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace mote::scene {

/// Reads only a regular file, since a pipe or a device might never end.
std::string read_named_file(const std::filesystem::path& file, std::size_t most_bytes);

/// Returns `read()`, and puts the file's name before the cause of an error.
template <class Read>
auto naming(const std::filesystem::path& file, const Read& read) {
  try {
    return read();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

}  // namespace mote::scene
