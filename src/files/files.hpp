// The files that a scene names. Their readers throw std::runtime_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "effect/binding/catch_error.hpp"

namespace mote::files {

/// What stands in for the disk, unless it is empty.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

/// Where a scene's files are.
struct Folder {
  std::filesystem::path path;
  const FileReader& reader;
};

/// The form in which a FileReader is given a path.
std::string normalize_path(const std::filesystem::path& file);

bool file_exists(const std::filesystem::path& file, const FileReader& reader);

void check_file_size(std::uintmax_t size, std::size_t most_bytes);

/// From the disk it reads only a regular file, since a pipe or a device might never end.
std::string read_file(const std::filesystem::path& file, std::size_t most_bytes,
                      const FileReader& reader);

/// Throws the cause, if there is one, after the file's name.
void throw_named(const std::filesystem::path& file, const std::optional<std::string>& cause);

/// Returns `read()`, and puts the file's name before the cause of an error.
template <class Read>
auto with_file_name(const std::filesystem::path& file, const Read& read) {
  if constexpr (std::is_void_v<decltype(read())>) {
    throw_named(file, binding::catch_error(read));
  } else {
    std::optional<decltype(read())> result;
    throw_named(file, binding::catch_error([&] { result.emplace(read()); }));
    return std::move(*result);
  }
}

}  // namespace mote::files
