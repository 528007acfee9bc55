#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "cli/interruption.hpp"

namespace mote::cli {
namespace {

constexpr std::chrono::milliseconds kRedraw{100};
constexpr std::size_t kCells = 30;

bool on_terminal() {
  const char* type = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (type == nullptr || std::string_view(type) != "dumb");
}

int columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// A line that wrapped could not be drawn over.
void draw(const std::string& line) {
  std::fprintf(stderr, "\r%.*s\x1b[K", columns() - 1, line.c_str());
}

}  // namespace

Progress::Progress(std::string_view label, double total, bool wanted)
    : label_(label), total_(total), enabled_(wanted && on_terminal()) {}

Progress::~Progress() {
  if (drawn_ != start_) draw("");
}

void Progress::reach(double done) {
  stop_if_interrupted();
  if (!enabled_ || done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < kRedraw) return;
  drawn_ = now;

  const double share = std::min(1.0, done / total_);
  const double spent = std::chrono::duration<double>(now - start_).count();
  const long long left = std::llround(spent * (1 - share) / share);
  const std::string bar(static_cast<std::size_t>(share * kCells), '#');
  draw(fmt::format("{} {:3.0f}% [{:.<{}}] {}:{:02} left", label_, 100 * share, bar, kCells,
                   left / 60, left % 60));
}

}  // namespace mote::cli
