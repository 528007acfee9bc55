#include "platform/signals.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "platform/atomic_file.hpp"
#include "platform/native.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

namespace mote::platform {
namespace {

std::atomic<int> pending_signal;
std::atomic<bool> deferring;
std::atomic<const Pipe*> wake_pipe;  // a byte in it wakes the watchdog

constexpr std::chrono::seconds kGracePeriod{3};

void remove_temporary_files(const std::vector<std::filesystem::path>& folders) {
  const std::filesystem::path prefix = temporary_file_prefix();
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; file != end;
         file.increment(error)) {
      if (file->path().filename().native().starts_with(prefix.native())) {
        remove(file->path(), error);
      }
    }
  }
}

/// One step or frame can take hours, and ffmpeg can hang. If the work does not unwind within the
/// grace period after a signal, this removes the temporary files and what writes to them, and
/// exits.
void run_watchdog(const Pipe& pipe, const std::vector<std::filesystem::path>& folders,
                  std::mutex& lock) {
  if (char byte[1]; pipe.read_end.read(byte) != 1) return;
  std::this_thread::sleep_for(kGracePeriod);
  const std::lock_guard guard(lock);
  remove_temporary_files(folders);
  kill_children_with_argument(temporary_file_prefix());
  remove_temporary_files(folders);  // Windows keeps those that a child had open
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
  if (folders.size() > 1) return;
  static const auto& pipe = *new Pipe;
  try {
    std::thread(run_watchdog, std::cref(pipe), std::cref(folders), std::ref(lock)).detach();
    wake_pipe = &pipe;
  } catch (const std::system_error&) {
    // Without a watchdog, a signal waits for the work's next check.
  }
}

void on_signal(int signal) {
  const bool first = pending_signal.exchange(signal) == 0;
  if (deferring) {
    const Pipe* const pipe = wake_pipe;
    [[maybe_unused]] const bool woken = first && pipe != nullptr && pipe->write_end.write("!");
    return;
  }
  report_interruption();
  exit_by_signal(signal);
}

}  // namespace

void defer_signals_for(const std::filesystem::path& output) {
  if (native::is_device(output)) return;
  add_watchdog_folder(output);
  deferring = true;
  native::catch_interrupts(on_signal);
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
  write_standard_error("mote: interrupted; no unfinished file was kept\n");
}

}  // namespace mote::platform
