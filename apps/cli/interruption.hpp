// Ctrl-C, SIGTERM and SIGHUP. They kill at once until there is a temporary file to remove. From
// then on they are noted, the work unwinds at its next check, and the program dies of the signal.
// If that takes over three seconds, the temporary files are removed from under it.
#pragma once

#include <filesystem>

namespace mote::cli {

/// Call it before opening an output. It does nothing for a pipe or a device, which has no temporary
/// file and can block for ever.
void defer_signals_for(const std::filesystem::path& output);

[[nodiscard]] bool deferring_signals();

/// Call it once no output is open. Throws if a signal has been noted.
void stop_deferring_signals();

/// The signal that has been noted, or 0.
int interruption();

/// Throws if there is one.
void stop_if_interrupted();

/// Tells the user that the work was cut short. It is safe in a signal handler.
void report_interruption();

/// Ends the program as the signal would have, so that a calling script stops too.
[[noreturn]] void die_of(int signal);

}  // namespace mote::cli
