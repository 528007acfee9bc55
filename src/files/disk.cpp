#include "files/disk.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"
#include "files/files.hpp"

namespace mote::files {
namespace {

[[noreturn]] void fail_to_read(const std::error_code& error) {
  throw Error("cannot be read: " + error.message());
}

}  // namespace

bool is_on_disk(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::exists(file, error);
}

std::optional<std::string> read_from_disk(const std::filesystem::path& file,
                                          std::size_t max_bytes) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (!status_known(status)) fail_to_read(error);
  if (!exists(status)) return std::nullopt;
  if (is_directory(status)) throw Error("is a folder, not a file");
  if (!is_regular_file(status)) throw Error("is not a regular file");

  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) fail_to_read(error);
  check_file_size(size, max_bytes);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_to_read({errno, std::generic_category()});
  std::string bytes(static_cast<std::size_t>(size), '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  if (stream.bad()) fail_to_read({errno, std::generic_category()});
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

}  // namespace mote::files
