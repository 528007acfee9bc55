#include "platform/signals.hpp"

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

#include "platform/atomic_file.hpp"
#include "platform/process.hpp"

namespace mote::platform {
namespace {

std::atomic<int> pending_signal;
std::atomic<bool> deferring;
std::atomic<int> wake_fd{-1};  // the write end of the pipe that wakes the watchdog

constexpr std::chrono::seconds kGracePeriod{3};

/// One step or frame can take hours, and ffmpeg can hang. If the work does not unwind within the
/// grace period after a signal, this removes the temporary files and what writes to them, and
/// exits.
void run_watchdog(int fd, const std::vector<std::filesystem::path>& folders, std::mutex& lock) {
  char byte = 0;
  while (::read(fd, &byte, 1) < 0 && errno == EINTR) {
  }
  std::this_thread::sleep_for(kGracePeriod);
  const std::lock_guard guard(lock);
  const std::string prefix = temporary_file_prefix();
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; file != end;
         file.increment(error)) {
      if (file->path().filename().native().starts_with(prefix)) ::unlink(file->path().c_str());
    }
  }
  kill_children_with_argument(prefix);
  report_interruption();
  exit_by_signal(pending_signal);
}

void add_watchdog_folder(const std::filesystem::path& output) {
  // Never destroyed, because the watchdog outlives main().
  static auto& folders = *new std::vector<std::filesystem::path>;
  static auto& lock = *new std::mutex;
  std::error_code error;
  const auto folder = weakly_canonical(absolute(output, error), error).parent_path();
  const std::lock_guard guard(lock);
  if (std::find(folders.begin(), folders.end(), folder) != folders.end()) return;
  folders.push_back(folder);
  int ends[2];
  if (folders.size() > 1 || ::pipe(ends) != 0) return;
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  try {
    std::thread(run_watchdog, ends[0], std::cref(folders), std::ref(lock)).detach();
    wake_fd = ends[1];
  } catch (const std::system_error&) {
    // Without a watchdog, a signal waits for the work's next check.
  }
}

void on_signal(int signal) {
  const bool first = pending_signal.exchange(signal) == 0;
  if (deferring) {
    [[maybe_unused]] const bool woken = first && wake_fd >= 0 && ::write(wake_fd, "!", 1) == 1;
    return;
  }
  report_interruption();
  exit_by_signal(signal);
}

}  // namespace

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void defer_signals_for(const std::filesystem::path& output) {
  if (std::error_code error; is_other(output, error)) return;
  add_watchdog_folder(output);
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
  throw_if_interrupted();
}

int interrupt_signal() { return pending_signal; }

void throw_if_interrupted() {
  if (pending_signal != 0) throw std::runtime_error("interrupted");
}

void report_interruption() {
  constexpr std::string_view kLine = "mote: interrupted; no unfinished file was kept\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kLine.data(), kLine.size());
}

void exit_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);
}

void exit_by_broken_pipe() { exit_by_signal(SIGPIPE); }

}  // namespace mote::platform
