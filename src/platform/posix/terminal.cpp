#ifndef _WIN32

#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "platform/posix/write_all.hpp"

namespace mote::platform {

bool write_standard_output(std::string_view text) { return write_all(STDOUT_FILENO, text); }

bool write_standard_error(std::string_view text) { return write_all(STDERR_FILENO, text); }

void attach_to_parent_terminal() {}

bool has_terminal() {
  const char* type = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 && (type == nullptr || std::strcmp(type, "dumb") != 0);
}

int terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace mote::platform

#endif
