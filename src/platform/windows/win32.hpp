// The Windows API, and conversions to and from its types.
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string>
#include <string_view>

#include "platform/file_descriptor.hpp"

namespace mote::platform {

inline HANDLE handle_of(const FileDescriptor& file) {
  return reinterpret_cast<HANDLE>(file.number());
}

/// Takes either of the values by which Windows says that there is no handle.
inline FileDescriptor own(HANDLE handle) {
  return FileDescriptor(handle == nullptr ? -1 : reinterpret_cast<FileDescriptor::Number>(handle));
}

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// UTF-8 to UTF-16. Invalid bytes become U+FFFD.
inline std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  const int count = ::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
  wide.resize(static_cast<std::size_t>(count));
  return wide;
}

/// The result of `get(buffer, size)`, a call that returns the length of its text, or at least
/// `size` if that does not fit. It is empty if the call fails.
template <class Get>
std::wstring read_string(const Get& get) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD length = get(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

inline std::wstring environment_variable(const wchar_t* name) {
  return read_string(
      [&](wchar_t* text, DWORD size) { return ::GetEnvironmentVariableW(name, text, size); });
}

bool write_all(HANDLE file, std::string_view bytes);

}  // namespace mote::platform
