#include "edit/background_worker.hpp"

#include <utility>

namespace mote::edit {
namespace {

struct Cancelled {};

}  // namespace

BackgroundWorker::BackgroundWorker() : thread_([this] { work(); }) {}

BackgroundWorker::~BackgroundWorker() {
  {
    const std::lock_guard lock(mutex_);
    cancelled_ = closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void BackgroundWorker::start(Job job) {
  const std::lock_guard lock(mutex_);
  next_ = std::move(job);
  cancelled_ = true;
  changed_.notify_one();
}

void BackgroundWorker::update(double /*done*/) {
  if (cancelled_) throw Cancelled{};
}

void BackgroundWorker::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closing_ || next_; });
    if (closing_) return;
    const Job job = std::exchange(next_, {});
    cancelled_ = false;
    lock.unlock();
    try {
      job(*this);
    } catch (const Cancelled&) {
      continue;
    }
  }
}

}  // namespace mote::edit
