// `mote render`, on a thread of its own.
#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "cli/bake.hpp"

namespace mote::editor {

/// Destroying it cancels it, and waits.
class ExportJob final : private cli::Onlooker {
 public:
  enum class State { running, done, failed, cancelled };

  ExportJob(const Effect& effect, cli::Render request);
  ~ExportJob() override;
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  [[nodiscard]] const std::string& output() const { return request_.output; }
  [[nodiscard]] State state() const { return state_; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }

  /// It stops at the next frame, and leaves no unfinished file.
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelling() const { return cancelled_; }

  /// Once it has ended: its warnings, and last the cause of a failure.
  [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

 private:
  void run(const Effect& effect);
  void begin(std::string_view /*label*/, double total) override { total_ = total; }
  void reach(double done) override;
  void end() override { reach(total_); }
  void warn(const std::string& line) override { messages_.push_back(line); }

  cli::Render request_;
  std::vector<std::string> messages_;
  double total_ = 0;
  std::atomic<State> state_ = State::running;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::thread thread_;
};

}  // namespace mote::editor
