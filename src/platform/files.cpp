#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>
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

fs::path create_unique_folder(const fs::path& parent) {
  create_folder(parent);
  std::string name = parent / "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), parent.string());
  }
  return name;
}

std::optional<fs::path> home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? std::optional<fs::path>(home) : std::nullopt;
}

fs::path state_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && fs::path(state).is_absolute()) return state;
  return home_folder().value_or("") / ".local/state";
}

bool FolderLock::try_lock(const fs::path& folder) {
  descriptor_ = FileDescriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return descriptor_ && ::flock(descriptor_.number(), LOCK_EX | LOCK_NB) == 0;
}

FileWatcher::Stamp FileWatcher::read_stamp(const std::string& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  std::error_code error;
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctime,
          fs::last_write_time(file, error).time_since_epoch().count()};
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
