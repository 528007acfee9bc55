#ifdef _WIN32

#include "platform/signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "platform/native.hpp"
#include "platform/windows/win32.hpp"

namespace mote::platform {
namespace {

std::atomic<void (*)(int)> interrupt_handler;

BOOL WINAPI on_console_event(DWORD event) {
  const bool from_keyboard = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  interrupt_handler.load()(from_keyboard ? SIGINT : SIGTERM);
  // When the console closes, Windows ends the process as soon as this returns, or else after five
  // seconds. The process cleans up and exits by itself in less.
  if (!from_keyboard) ::Sleep(INFINITE);
  return TRUE;
}

[[noreturn]] void exit_at_once(DWORD status) {
  ::TerminateProcess(::GetCurrentProcess(), status);
  std::abort();
}

}  // namespace

void ignore_write_signals() {}  // Windows has only write errors

void native::catch_interrupts(void (*handler)(int signal)) {
  if (interrupt_handler.exchange(handler) == nullptr) {
    ::SetConsoleCtrlHandler(on_console_event, TRUE);
  }
}

void exit_by_signal(int /*signal*/) { exit_at_once(STATUS_CONTROL_C_EXIT); }

void exit_by_broken_pipe() {
  constexpr DWORD kStatusOfSigpipe = 141;  // as a POSIX shell reports it
  exit_at_once(kStatusOfSigpipe);
}

}  // namespace mote::platform

#endif
