#ifndef _WIN32

#include "platform/file_descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "platform/posix/write_all.hpp"

namespace mote::platform {

std::error_code last_error() { return {errno, std::generic_category()}; }

bool FileDescriptor::write(std::string_view bytes) const { return write_all(number_, bytes); }

std::ptrdiff_t FileDescriptor::read(std::span<char> buffer) const {
  for (;;) {
    const ssize_t count = ::read(number_, buffer.data(), buffer.size());
    if (count >= 0 || errno != EINTR) return count;
  }
}

bool FileDescriptor::seek(std::uint64_t offset) const {
  return ::lseek(number_, static_cast<off_t>(offset), SEEK_SET) >= 0;
}

std::int64_t FileDescriptor::size() const {
  struct stat status {};
  return ::fstat(number_, &status) == 0 ? status.st_size : -1;
}

bool FileDescriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

FileDescriptor open_anonymous_file() {
  std::FILE* const stream = std::tmpfile();
  if (stream == nullptr) return FileDescriptor();
  FileDescriptor file(::fcntl(::fileno(stream), F_DUPFD_CLOEXEC, 0));
  std::fclose(stream);
  return file;
}

Pipe::Pipe() {
  int ends[2];
#ifdef __APPLE__  // which has no pipe2()
  if (::pipe(ends) != 0) return;
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
#else
  if (::pipe2(ends, O_CLOEXEC) != 0) return;
#endif
  read_end = FileDescriptor(ends[0]);
  write_end = FileDescriptor(ends[1]);
}

}  // namespace mote::platform

#endif
