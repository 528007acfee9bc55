#include "scene/named_file.hpp"

#include <utility>

#include "scene/disk.hpp"

namespace mote::scene {

std::string normal_name(const std::filesystem::path& file) {
  return file.lexically_normal().generic_string();
}

bool is_there(const std::filesystem::path& file, const ReadFile& read_file) {
  return read_file ? read_file(normal_name(file)).has_value() : is_on_disk(file);
}

void check_file_size(std::uintmax_t size, std::size_t most_bytes) {
  if (size > most_bytes) {
    throw std::runtime_error("is larger than " + std::to_string(most_bytes >> 20) +
                             " MiB, the limit for such a file");
  }
}

void throw_named(const std::filesystem::path& file, const std::optional<std::string>& cause) {
  if (cause) throw std::runtime_error(file.string() + ": " + *cause);
}

std::string read_named_file(const std::filesystem::path& file, std::size_t most_bytes,
                            const ReadFile& read_file) {
  std::optional<std::string> bytes =
      read_file ? read_file(normal_name(file)) : read_from_disk(file, most_bytes);
  if (!bytes) throw std::runtime_error("there is no such file");
  check_file_size(bytes->size(), most_bytes);
  return std::move(*bytes);
}

}  // namespace mote::scene
