// Interruption by SIGINT, SIGTERM and SIGHUP. They kill the process at once until it has a
// temporary file to remove. From then on they are deferred: the work unwinds at its next check, and
// the process then exits by the signal. If that takes over three seconds, a watchdog thread removes
// the temporary files and exits. On Windows, Ctrl-C and Ctrl-Break count as SIGINT, and closing the
// console as SIGTERM.
#pragma once

#include <filesystem>

namespace mote::platform {

/// Ignores SIGPIPE and SIGXFSZ. A closed pipe or a file size limit then causes an ordinary write
/// error, which unwinds the stack and so removes temporary files.
void ignore_write_signals();

/// Call it before opening an output. It does nothing for a pipe or a device, which has no temporary
/// file and may block indefinitely.
void defer_signals_for(const std::filesystem::path& output);

[[nodiscard]] bool deferring_signals();

/// Call it when no output is open. Throws if a signal is pending.
void stop_deferring_signals();

/// The pending signal, or 0.
int interrupt_signal();

/// Throws std::runtime_error if a signal is pending.
void throw_if_interrupted();

/// Prints that the work was interrupted. It is async-signal-safe.
void report_interruption();

/// Exits by the signal's default action, so that a calling script stops too.
[[noreturn]] void exit_by_signal(int signal);

/// Exits silently by SIGPIPE, as a program does when the reader of its output has gone.
[[noreturn]] void exit_by_broken_pipe();

}  // namespace mote::platform
