// Standard output, standard error and the progress bar.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "mote/output.hpp"

namespace mote::cli {

/// Writes to standard output, unbuffered. Throws std::system_error if that fails.
void print(std::string_view text);

/// Writes a line to standard error.
void report(std::string_view line);
void report_warning(const std::string& line);

/// An atomically replaced file, or standard output for "-". Its calls throw after an interruption.
class TextOutput {
 public:
  TextOutput(const std::string& name, const std::vector<std::filesystem::path>& inputs);

  void write(std::string_view text);
  void finish();

 private:
  std::optional<OutputFile> file_;
};

/// Appears on standard error if that is a terminal and the work takes long enough. It is erased on
/// destruction.
class ProgressBar {
 public:
  /// `total` is in any unit. A bar that is not `visible` still checks for interruptions.
  ProgressBar(std::string_view label, double total, bool visible = true);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Cheap enough to call on every step. Throws if the program has been interrupted.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view label_;
  double total_;
  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace mote::cli
