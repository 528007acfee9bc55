#ifdef _WIN32

#include "platform/file_descriptor.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"

namespace mote::platform {
namespace {

DWORD size_of_one_call(std::size_t bytes) {
  return static_cast<DWORD>(std::min(bytes, std::size_t{1} << 24));
}

}  // namespace

std::error_code last_error() {
  const DWORD error = ::GetLastError();
  if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE || error == ERROR_PIPE_NOT_CONNECTED) {
    return std::make_error_code(std::errc::broken_pipe);
  }
  return {static_cast<int>(error), std::system_category()};
}

bool write_all(HANDLE file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (!::WriteFile(file, bytes.data(), size_of_one_call(bytes.size()), &written, nullptr)) {
      return false;
    }
  }
  return true;
}

bool FileDescriptor::write(std::string_view bytes) const {
  return write_all(handle_of(*this), bytes);
}

std::ptrdiff_t FileDescriptor::read(std::span<char> buffer) const {
  DWORD count = 0;
  const DWORD wanted = size_of_one_call(buffer.size());
  if (!::ReadFile(handle_of(*this), buffer.data(), wanted, &count, nullptr)) return -1;
  return static_cast<std::ptrdiff_t>(count);
}

bool FileDescriptor::seek(std::uint64_t offset) const {
  LARGE_INTEGER position{};
  position.QuadPart = static_cast<LONGLONG>(offset);
  return ::SetFilePointerEx(handle_of(*this), position, nullptr, FILE_BEGIN) != 0;
}

std::int64_t FileDescriptor::size() const {
  LARGE_INTEGER size{};
  return ::GetFileSizeEx(handle_of(*this), &size) ? size.QuadPart : -1;
}

bool FileDescriptor::close() {
  const bool closed = number_ == -1 || ::CloseHandle(handle_of(*this));
  number_ = -1;
  return closed;
}

// tmpfile() would use the root of the drive, where a user may not write.
FileDescriptor open_anonymous_file() {
  const std::wstring folder =
      read_string([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
  wchar_t name[MAX_PATH];
  if (::GetTempFileNameW(folder.c_str(), L"mot", 0, name) == 0) return FileDescriptor();
  return own(::CreateFileW(name, GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING,
                           FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

Pipe::Pipe() {
  constexpr DWORD kBufferBytes = 1 << 20;  // the default, 4 kB, is slow for frames of video
  HANDLE ends[2];
  if (!::CreatePipe(&ends[0], &ends[1], nullptr, kBufferBytes)) return;
  read_end = own(ends[0]);
  write_end = own(ends[1]);
}

}  // namespace mote::platform

#endif
