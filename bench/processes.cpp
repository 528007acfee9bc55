#include "processes.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <string>

namespace mote::bench {
namespace {

constexpr int kNotInstalled = 3;

struct ChildResult {
  int status = -1;
  std::istringstream printed;
};

/// Runs `child` in a copy of this process. It may print one short line.
ChildResult run_in_child(const std::function<void()>& child) {
  int ends[2];
  std::fflush(stdout);
  if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t id = fork();
  if (id == 0) {
    dup2(ends[1], STDOUT_FILENO);
    child();
    std::fflush(stdout);
    _exit(0);
  }
  close(ends[1]);
  int status = 0;
  const bool exited = id > 0 && waitpid(id, &status, 0) == id && WIFEXITED(status);
  char text[128] = {};
  const bool printed = read(ends[0], text, sizeof text - 1) > 0;
  close(ends[0]);
  return {exited ? WEXITSTATUS(status) : -1, std::istringstream(printed ? text : "")};
}

/// Of data, and not of code.
double resident_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kilobytes = 0; word == "RssAnon:" && status >> kilobytes) return kilobytes * 1024;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

double resident_growth(const std::function<Work()>& make) {
  const auto measure = [&] {
    const double before = resident_bytes();
    const Work work = make();
    work->frame();
    std::printf("%f", resident_bytes() - before);
  };
  if (double bytes = 0; run_in_child(measure).printed >> bytes) return bytes;
  throw std::runtime_error("cannot measure the resident memory");
}

std::optional<Timing> time_peer(const char* peer, std::size_t items) {
  constexpr const char* kScript = MOTE_BENCH_DIR "/peers/run.sh";
  ChildResult ending =
      run_in_child([&] { execl(kScript, kScript, peer, std::to_string(items).c_str(), nullptr); });
  if (ending.status == kNotInstalled) return std::nullopt;
  Timing timing;
  if (ending.status == 0 && ending.printed >> timing.nanoseconds >> timing.items) return timing;
  throw std::runtime_error(std::string(peer) + " failed");
}

}  // namespace mote::bench
