#include "editor/model/assets.hpp"

#include <sys/stat.h>

#include <utility>

#include "files/files.hpp"

namespace mote::editor {

std::optional<std::string> read_if_there(const std::filesystem::path& file,
                                         std::size_t most_bytes) {
  if (!files::file_exists(file, {})) return std::nullopt;
  return files::read_file(file, most_bytes, {});
}

Watcher::Stamp Watcher::stamp_of(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  std::error_code error;
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctime,
          std::filesystem::last_write_time(file, error).time_since_epoch().count()};
}

void Watcher::watch(const std::string& file) {
  if (!stamps_.contains(file)) stamps_[file] = stamp_of(file);
}

bool Watcher::changed() {
  bool any = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    any = std::exchange(stamp, now) != now || any;
  }
  return any;
}

}  // namespace mote::editor
