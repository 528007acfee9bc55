#include "processes.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>

namespace mote::bench {
namespace {

/// Runs `child` in a copy of this process, and reads the number that it prints.
std::optional<double> printed_by(const std::function<void()>& child) {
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
  if (id > 0) waitpid(id, nullptr, 0);
  char text[64] = {};
  const bool printed = read(ends[0], text, sizeof text - 1) > 0;
  close(ends[0]);
  return printed ? std::optional(std::strtod(text, nullptr)) : std::nullopt;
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
  return printed_by(measure).value();
}

std::optional<double> rebound_time(const char* method, std::size_t bodies) {
  return printed_by([&] {
    execlp("python3", "python3", MOTE_BENCH_DIR "/rebound_peer.py", method,
           std::to_string(bodies).c_str(), nullptr);
  });
}

}  // namespace mote::bench
