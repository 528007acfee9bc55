#include "cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <system_error>

#include "platform/file_descriptor.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

namespace mote::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr std::size_t kBarCells = 30;

/// The line is clipped to the terminal's width, because a wrapped line could not be overwritten.
void redraw_line(const std::string& line) {
  const auto columns = static_cast<std::size_t>(platform::terminal_columns());
  platform::write_standard_error('\r' + line.substr(0, columns - 1) + "\x1b[K");
}

}  // namespace

void print(std::string_view text) {
  if (platform::write_standard_output(text)) return;
  const std::error_code error = platform::last_error();
  throw std::system_error(error, "standard output: cannot write");
}

void report(std::string_view line) { platform::write_standard_error(std::string(line) + '\n'); }

void report_warning(const std::string& line) { report("mote: warning: " + line); }

TextOutput::TextOutput(const std::string& name, const std::vector<std::filesystem::path>& inputs) {
  if (name == "-") return;
  platform::defer_signals_for(name);
  file_.emplace(name, inputs);
}

void TextOutput::write(std::string_view text) {
  platform::throw_if_interrupted();
  file_ ? file_->write(text) : print(text);
}

void TextOutput::finish() {
  platform::throw_if_interrupted();
  if (file_) file_->finish();
}

ProgressBar::ProgressBar(std::string_view label, double total, bool visible)
    : label_(label), total_(total), enabled_(visible && platform::has_terminal()) {}

ProgressBar::~ProgressBar() {
  if (drawn_ != start_) redraw_line("");
}

void ProgressBar::update(double done) {
  platform::throw_if_interrupted();
  if (!enabled_ || done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < kRedrawInterval) return;
  drawn_ = now;

  const double fraction = std::min(1.0, done / total_);
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const long long remaining = std::llround(elapsed * (1 - fraction) / fraction);
  const std::string bar(static_cast<std::size_t>(fraction * kBarCells), '#');
  redraw_line(fmt::format("{} {:3.0f}% [{:.<{}}] {}:{:02} left", label_, 100 * fraction, bar,
                          kBarCells, remaining / 60, remaining % 60));
}

}  // namespace mote::cli
