#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <system_error>

namespace mote::platform {
namespace {

namespace fs = std::filesystem;

/// Resolves a chain of symbolic links, even if its target does not exist. Returns an empty path if
/// it leads to a descriptor, as /dev/stdout does, because a rename would detach the file from the
/// process that holds it open.
fs::path follow_links(fs::path path) {
  constexpr int kMaxLinks = 64;
  for (int hop = 0; hop < kMaxLinks; ++hop) {
    std::error_code error;
    const fs::path next = fs::read_symlink(path, error);
    if (error) break;
    if (fs::canonical(path.parent_path(), error).native().starts_with("/proc/")) return {};
    path = path.parent_path() / next;
  }
  return path;
}

/// The name does not contain the target's name, which may already have the maximum length.
fs::path temporary_name_beside(const fs::path& target) {
  static std::atomic<unsigned> serial;
  return target.parent_path() / (temporary_file_prefix() + std::to_string(serial++) + ".tmp");
}

}  // namespace

std::string temporary_file_prefix() { return ".mote-" + std::to_string(::getpid()) + "-"; }

void check_not_input(const fs::path& output, Inputs inputs) {
  std::error_code error;
  if (!is_regular_file(output, error)) return;
  for (const fs::path& input : inputs) {
    if (!equivalent(output, input, error)) continue;
    const std::string alias = output == input ? "" : " (" + input.string() + ")";
    throw std::invalid_argument(output.string() + ": is an input" + alias +
                                ", and an output would replace it; pick another name or folder");
  }
}

bool is_written_directly(const fs::path& output) {
  std::error_code error;
  return is_other(output, error) || follow_links(output).empty();
}

AtomicFile::AtomicFile(fs::path name, Inputs inputs)
    : name_(std::move(name)), target_(follow_links(name_)) {
  check_not_input(name_, inputs);
  struct stat old {};
  const bool exists = ::stat(name_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail(errno);

  if (target_.empty() || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = FileDescriptor(::open(name_.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC));
    if (!descriptor_) fail(errno);
    return;
  }
  if (exists) {
    // Check the mode explicitly: a rename ignores it, and so does access() for root.
    if ((old.st_mode & 0222) == 0) fail(EACCES);
    if (::access(target_.c_str(), W_OK) != 0) fail(errno);
    mode_ = old.st_mode & 0777;
  }
  create_temporary();
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::create_temporary() {
  do {
    temporary_ = temporary_name_beside(target_);
    descriptor_ = FileDescriptor(
        ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_ ? 0600 : 0666));
  } while (!descriptor_ && errno == EEXIST);
  if (!descriptor_) fail(errno);
}

void AtomicFile::write(std::string_view bytes) {
  if (descriptor_.write(bytes)) return;
  const int error = errno;
  descriptor_.close();  // so that a file with a gap cannot be committed
  fail(error);
}

std::uint64_t AtomicFile::size() const {
  struct stat status {};
  if (!temporary_.empty() && ::stat(temporary_.c_str(), &status) != 0) fail(errno);
  return static_cast<std::uint64_t>(status.st_size);
}

void AtomicFile::commit() {
  close();
  rename();
}

// The old file is kept under a second name, so that it can be restored if the other rename fails.
void AtomicFile::commit_with(AtomicFile& other) {
  close();
  other.close();
  const bool staged = !temporary_.empty();
  const fs::path old = temporary_name_beside(target_);
  std::error_code error;
  const bool kept =
      staged && is_regular_file(target_, error) &&
      (::link(target_.c_str(), old.c_str()) == 0 || std::rename(target_.c_str(), old.c_str()) == 0);
  try {
    rename();
    other.rename();
  } catch (...) {
    if (kept && std::rename(old.c_str(), target_.c_str()) == 0) ::unlink(old.c_str());
    if (!kept && staged && temporary_.empty()) ::unlink(target_.c_str());
    throw;
  }
  if (kept) ::unlink(old.c_str());
}

void AtomicFile::close() {
  if (!descriptor_) fail(EBADF);
  if (mode_) ::fchmod(descriptor_.number(), *mode_);  // fails where a file system has no modes
  if (!descriptor_.close()) fail(errno);
}

void AtomicFile::rename() {
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void AtomicFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), name_.string() + ": cannot write");
}

}  // namespace mote::platform
