// An owned file descriptor, or on Windows a file handle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

namespace mote::platform {

/// The cause of this thread's last failed system call: errno, or GetLastError().
std::error_code last_error();

/// Calls that fail return false, or -1, and leave the cause in last_error().
class FileDescriptor {
 public:
#ifdef _WIN32
  using Number = std::intptr_t;
#else
  using Number = int;
#endif

  explicit FileDescriptor(Number number = -1) : number_(number) {}
  ~FileDescriptor() { close(); }
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  explicit operator bool() const { return number_ != -1; }
  [[nodiscard]] Number number() const { return number_; }

  /// Writes all the bytes. It is async-signal-safe.
  [[nodiscard]] bool write(std::string_view bytes) const;
  /// Returns the number of bytes read, which is 0 at the end of a file.
  [[nodiscard]] std::ptrdiff_t read(std::span<char> buffer) const;
  [[nodiscard]] bool seek(std::uint64_t offset) const;
  [[nodiscard]] std::int64_t size() const;
  bool close();

 private:
  Number number_;
};

/// A file for reading and writing that disappears when it is closed.
FileDescriptor open_anonymous_file();

/// No child process inherits either end. Both are closed if the pipe could not be made.
struct Pipe {
  Pipe();

  FileDescriptor read_end;
  FileDescriptor write_end;
};

}  // namespace mote::platform
