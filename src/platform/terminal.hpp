// Standard output and standard error, and the terminal on which progress bars are drawn. Text is
// UTF-8, and reaches a file or a pipe byte for byte on every system.
#pragma once

#include <string_view>

namespace mote::platform {

/// These are unbuffered and async-signal-safe. On failure they return false and set last_error().
[[nodiscard]] bool write_standard_output(std::string_view text);
bool write_standard_error(std::string_view text);

/// On Windows, a program with a window has no console. This joins that of its parent, if any.
void attach_to_parent_terminal();

/// Whether standard error is a terminal that understands escape sequences.
bool has_terminal();

/// The terminal's width in columns, or 80 if it is unknown.
int terminal_columns();

}  // namespace mote::platform
