#include "interruption.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace mote::cli {
namespace {

std::atomic<int> noted;

}  // namespace

void defer_signals_for(const std::filesystem::path& output) {
  if (std::error_code error; is_other(output, error)) return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = [](int number) { noted = number; };
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

int interruption() { return noted; }

void stop_if_interrupted() {
  if (noted != 0) throw std::runtime_error("interrupted");
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace mote::cli
