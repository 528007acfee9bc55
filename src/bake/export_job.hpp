// A bake on a background thread.
#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "bake/bake.hpp"

namespace mote::bake {

/// The destructor cancels the job and waits for it.
class ExportJob final : private ProgressListener {
 public:
  enum class State { running, done, failed, cancelled };

  ExportJob(const Effect& effect, Request request);
  ~ExportJob() override;
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  [[nodiscard]] const std::string& output() const { return request_.output; }
  [[nodiscard]] State state() const { return state_; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }

  /// The job stops at the next frame and leaves no partial file.
  void cancel() { cancelled_ = true; }

  /// The warnings, followed by the error if it failed. Read them only after the job has ended.
  [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

 private:
  void run(const Effect& effect);
  void begin(std::string_view /*label*/, double total) override { total_ = total; }
  void update(double done) override;
  void end() override { update(total_); }
  void warn(const std::string& line) override { messages_.push_back(line); }

  Request request_;
  std::vector<std::string> messages_;
  double total_ = 0;
  std::atomic<State> state_ = State::running;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::thread thread_;
};

}  // namespace mote::bake
