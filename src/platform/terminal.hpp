// The terminal on standard error, where progress bars are drawn.
#pragma once

namespace mote::platform {

/// Whether standard error is a terminal that understands escape sequences.
bool has_terminal();

/// The terminal's width in columns, or 80 if it is unknown.
int terminal_columns();

}  // namespace mote::platform
