// A thread for work of which only the latest request matters, such as a preview.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "bake/request.hpp"

namespace mote::edit {

/// The destructor cancels the job and waits for it.
class BackgroundWorker final : private bake::SilentListener {
 public:
  /// Once it is cancelled, the listener's update() throws something other than a std::exception.
  /// The job must let that pass, and throw nothing else.
  using Job = std::function<void(bake::ProgressListener&)>;

  BackgroundWorker();
  ~BackgroundWorker() override;
  BackgroundWorker(const BackgroundWorker&) = delete;
  BackgroundWorker& operator=(const BackgroundWorker&) = delete;

  /// Cancels the last job, without waiting for it. An empty job only cancels.
  void start(Job job);

 private:
  void update(double done) override;
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  Job next_;
  bool closing_ = false;
  std::atomic<bool> cancelled_ = false;
  std::thread thread_;
};

}  // namespace mote::edit
