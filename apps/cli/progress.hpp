// The progress bar.
#pragma once

#include <chrono>
#include <string_view>

namespace mote::cli {

/// Shows on standard error, if that is a terminal and the work lasts. It is wiped on destruction.
class Progress {
 public:
  /// `total` is in any unit. A bar that is not `wanted` still watches for interruptions.
  Progress(std::string_view label, double total, bool wanted = true);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Cheap enough for every step. Throws if the program has been interrupted.
  void reach(double done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view label_;
  double total_;
  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace mote::cli
