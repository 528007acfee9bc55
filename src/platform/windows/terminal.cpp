#ifdef _WIN32

#include "platform/terminal.hpp"

#include "platform/windows/win32.hpp"

namespace mote::platform {
namespace {

/// A console is given UTF-16, so that its code page does not matter.
bool write_stream(DWORD which, std::string_view text) {
  const HANDLE stream = ::GetStdHandle(which);
  if (DWORD mode = 0; !::GetConsoleMode(stream, &mode)) return write_all(stream, text);
  const std::wstring wide = widen(text);
  DWORD written = 0;
  for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(written)) {
    if (!::WriteConsoleW(stream, rest.data(), static_cast<DWORD>(rest.size()), &written, nullptr)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool write_standard_output(std::string_view text) { return write_stream(STD_OUTPUT_HANDLE, text); }

bool write_standard_error(std::string_view text) { return write_stream(STD_ERROR_HANDLE, text); }

void attach_to_parent_terminal() {
  const HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
  const DWORD type = ::GetFileType(errors);
  ::AttachConsole(ATTACH_PARENT_PROCESS);
  if (type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE) ::SetStdHandle(STD_ERROR_HANDLE, errors);
}

bool has_terminal() {
  const HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(errors, &mode) &&
         ::SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!::GetConsoleScreenBufferInfo(::GetStdHandle(STD_ERROR_HANDLE), &screen)) return 80;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

}  // namespace mote::platform

#endif
