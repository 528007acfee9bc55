#ifndef _WIN32

#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "platform/native.hpp"

namespace mote::platform {
namespace {

/// Resolves a chain of symbolic links, even if its target does not exist. Returns an empty path if
/// it leads to a descriptor, as /dev/stdout does, because a rename would detach the file from the
/// process that holds it open.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int kMaxLinks = 64;
  for (int hop = 0; hop < kMaxLinks; ++hop) {
    std::error_code error;
    if (path.parent_path() == "/dev/fd") return {};  // on macOS these are not links
    const std::filesystem::path next = read_symlink(path, error);
    if (error) break;
    if (canonical(path.parent_path(), error).native().starts_with("/proc/")) return {};
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

native::Target native::inspect_target(const std::filesystem::path& name) {
  Target target;
  struct stat old {};
  const bool exists = ::stat(name.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) {
    target.error = last_error();
  } else if (exists && S_ISDIR(old.st_mode)) {
    target.error = std::make_error_code(std::errc::is_a_directory);
  } else if (!exists || S_ISREG(old.st_mode)) {
    target.file = follow_links(name);
  }
  if (!exists || target.file.empty()) return target;

  // Check the mode explicitly: a rename ignores it, and so does access() for root.
  if ((old.st_mode & 0222) == 0) {
    target.error = std::make_error_code(std::errc::permission_denied);
  } else if (::access(target.file.c_str(), W_OK) != 0) {
    target.error = last_error();
  }
  target.mode = old.st_mode & 0777U;
  return target;
}

bool native::is_device(const std::filesystem::path& name) {
  std::error_code error;
  return is_other(name, error);
}

FileDescriptor native::open_device(const std::filesystem::path& name) {
  return FileDescriptor(::open(name.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC));
}

FileDescriptor native::create_new_file(const std::filesystem::path& name, bool owner_only) {
  return FileDescriptor(
      ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, owner_only ? 0600 : 0666));
}

void native::set_mode(const FileDescriptor& file, unsigned mode) {
  ::fchmod(file.number(), static_cast<mode_t>(mode));  // fails where a file system has no modes
}

bool native::replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool native::keep_as(const std::filesystem::path& file, const std::filesystem::path& name) {
  return ::link(file.c_str(), name.c_str()) == 0 || replace_file(file, name);
}

std::filesystem::path create_unique_folder(const std::filesystem::path& parent) {
  create_folder(parent);
  std::string name = parent / "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::system_error(last_error(), parent.string());
  return name;
}

std::optional<std::filesystem::path> home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? std::optional<std::filesystem::path>(home) : std::nullopt;
}

std::filesystem::path state_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && std::filesystem::path(state).is_absolute()) return state;
  return home_folder().value_or("") / ".local/state";
}

bool FolderLock::try_lock(const std::filesystem::path& folder) {
  descriptor_ = FileDescriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return descriptor_ && ::flock(descriptor_.number(), LOCK_EX | LOCK_NB) == 0;
}

FileWatcher::Stamp FileWatcher::read_stamp(const std::string& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  std::error_code error;
  const auto written = std::filesystem::last_write_time(file, error).time_since_epoch();
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctime,
          static_cast<std::int64_t>(written.count())};
}

}  // namespace mote::platform

#endif
