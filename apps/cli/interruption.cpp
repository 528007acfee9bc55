#include "cli/interruption.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

namespace mote::cli {
namespace {

std::atomic<int> noted;
std::atomic<bool> deferring;
std::atomic<int> alarm_bell{-1};  // the end of a pipe that wakes the watch

constexpr std::chrono::seconds kPatience{3};

/// One step or picture can take hours. If the work does not unwind soon after a signal, this
/// removes its temporary files for it, and ends the program.
void watch(int bell, const std::vector<std::filesystem::path>& folders, std::mutex& lock) {
  char ring = 0;
  while (::read(bell, &ring, 1) < 0 && errno == EINTR) {
  }
  std::this_thread::sleep_for(kPatience);
  const std::lock_guard held(lock);
  const std::string ours = ".mote-" + std::to_string(::getpid()) + "-";
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; file != end;
         file.increment(error)) {
      if (file->path().filename().native().starts_with(ours)) ::unlink(file->path().c_str());
    }
  }
  report_interruption();
  die_of(noted);
}

void watch_over(const std::filesystem::path& output) {
  // Never destroyed, since the watch outlives main().
  static auto& folders = *new std::vector<std::filesystem::path>;
  static auto& lock = *new std::mutex;
  std::error_code error;
  const auto folder = weakly_canonical(absolute(output, error), error).parent_path();
  const std::lock_guard held(lock);
  if (std::find(folders.begin(), folders.end(), folder) != folders.end()) return;
  folders.push_back(folder);
  int ends[2];
  if (folders.size() > 1 || ::pipe(ends) != 0) return;
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  try {
    std::thread(watch, ends[0], std::cref(folders), std::ref(lock)).detach();
    alarm_bell = ends[1];
  } catch (const std::system_error&) {
    // With no thread to spare, a signal waits for the work's next check.
  }
}

void on_signal(int signal) {
  const bool first = noted.exchange(signal) == 0;
  if (deferring) {
    [[maybe_unused]] const bool rung = first && alarm_bell >= 0 && ::write(alarm_bell, "!", 1) == 1;
    return;
  }
  report_interruption();
  die_of(signal);
}

}  // namespace

void defer_signals_for(const std::filesystem::path& output) {
  if (std::error_code error; is_other(output, error)) return;
  watch_over(output);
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
