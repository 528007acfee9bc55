#include "platform/command_line.hpp"

#include <cstddef>

namespace mote::platform {

// Backslashes are literal, except before a quotation mark, where they are doubled.
std::string quote_windows_argument(std::string_view text) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : text) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace mote::platform
