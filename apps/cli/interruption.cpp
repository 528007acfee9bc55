#include "interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace mote::cli {
namespace {

std::atomic<int> noted;
std::atomic<bool> deferring;

void on_signal(int signal) {
  noted = signal;
  if (deferring) return;
  report_interruption();
  die_of(signal);
}

}  // namespace

void defer_signals_for(const std::filesystem::path& output) {
  if (std::error_code error; is_other(output, error)) return;
  deferring = true;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(signal, &action, nullptr);
  }
}

bool deferring_signals() { return deferring; }

void stop_deferring_signals() {
  deferring = false;
  stop_if_interrupted();
}

int interruption() { return noted; }

void stop_if_interrupted() {
  if (noted != 0) throw std::runtime_error("interrupted");
}

void report_interruption() {
  constexpr std::string_view kLine = "mote: interrupted; no unfinished file was kept\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kLine.data(), kLine.size());
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace mote::cli
