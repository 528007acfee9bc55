#include "platform/files.hpp"

#include <fstream>
#include <system_error>
#include <utility>

namespace mote::platform {

namespace fs = std::filesystem;

std::optional<std::string> try_read_file(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return bytes;
}

void write_file(const fs::path& file, std::string_view bytes, Inputs inputs) {
  AtomicFile output(file, inputs);
  output.write(bytes);
  output.commit();
}

void create_folder(const fs::path& folder) {
  if (std::error_code error; !create_directories(folder, error) && error) {
    throw std::system_error(error, folder.string() + ": cannot make the folder");
  }
}

void FileWatcher::watch(const std::string& file) {
  if (!stamps_.contains(file)) stamps_[file] = read_stamp(file);
}

bool FileWatcher::changed() {
  bool any = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = read_stamp(file);
    any = std::exchange(stamp, now) != now || any;
  }
  return any;
}

}  // namespace mote::platform
