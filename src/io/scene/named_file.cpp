#include "named_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace mote::scene {
namespace {

[[noreturn]] void fail_to_read(const std::error_code& error) {
  throw std::runtime_error("cannot be read: " + error.message());
}

[[noreturn]] void fail_to_find() { throw std::runtime_error("there is no such file"); }

void check_size(std::uintmax_t size, std::size_t most_bytes) {
  if (size > most_bytes) {
    throw std::runtime_error("is larger than " + std::to_string(most_bytes >> 20) +
                             " MiB, the limit for such a file");
  }
}

std::string read_from_disk(const std::filesystem::path& file, std::size_t most_bytes) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (!status_known(status)) fail_to_read(error);
  if (!exists(status)) fail_to_find();
  if (is_directory(status)) throw std::runtime_error("is a folder, not a file");
  if (!is_regular_file(status)) throw std::runtime_error("is not a regular file");

  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) fail_to_read(error);
  check_size(size, most_bytes);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_to_read({errno, std::generic_category()});
  std::string bytes(static_cast<std::size_t>(size), '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  if (stream.bad()) fail_to_read({errno, std::generic_category()});
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

}  // namespace

std::string normal_name(const std::filesystem::path& file) {
  return file.lexically_normal().generic_string();
}

bool is_there(const std::filesystem::path& file, const ReadFile& read_file) {
  if (read_file) return read_file(normal_name(file)).has_value();
  std::error_code error;
  return std::filesystem::exists(file, error);
}

std::string read_named_file(const std::filesystem::path& file, std::size_t most_bytes,
                            const ReadFile& read_file) {
  if (!read_file) return read_from_disk(file, most_bytes);
  std::optional<std::string> bytes = read_file(normal_name(file));
  if (!bytes) fail_to_find();
  check_size(bytes->size(), most_bytes);
  return std::move(*bytes);
}

}  // namespace mote::scene
