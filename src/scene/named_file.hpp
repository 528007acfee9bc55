// The files that a scene names. Their readers throw std::runtime_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "effect/binding/failure.hpp"
#include "mote/scene.hpp"

namespace mote::scene {

/// What stands in for the disk, unless it is empty.
using ReadFile = decltype(LoadOptions::read_file);

/// Where a scene's files are.
struct Folder {
  std::filesystem::path path;
  const ReadFile& read_file;
};

/// The form in which a ReadFile is given a path.
std::string normal_name(const std::filesystem::path& file);

bool is_there(const std::filesystem::path& file, const ReadFile& read_file);

void check_file_size(std::uintmax_t size, std::size_t most_bytes);

/// From the disk it reads only a regular file, since a pipe or a device might never end.
std::string read_named_file(const std::filesystem::path& file, std::size_t most_bytes,
                            const ReadFile& read_file);

/// Throws the cause, if there is one, after the file's name.
void throw_named(const std::filesystem::path& file, const std::optional<std::string>& cause);

/// Returns `read()`, and puts the file's name before the cause of an error.
template <class Read>
auto naming(const std::filesystem::path& file, const Read& read) {
  if constexpr (std::is_void_v<decltype(read())>) {
    throw_named(file, failure_of(read));
  } else {
    std::optional<decltype(read())> result;
    throw_named(file, failure_of([&] { result.emplace(read()); }));
    return std::move(*result);
  }
}

}  // namespace mote::scene
