#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "mote/execution.hpp"

namespace mote {

// Each thread has a share of the indices, and steals from the others once it has finished its own.
// So a thread tends to get the same particles at every step, and finds them in its own cache.
class ThreadPool::Workers {
 public:
  explicit Workers(std::size_t threads) : shares_(threads) {
    threads_.reserve(threads);
    const auto start_threads = [&] {
      for (std::size_t i = 1; i < threads; ++i)
        threads_.emplace_back([this, i] { worker_loop(i); });
    };
#if MOTE_EXCEPTIONS
    try {
      start_threads();
    } catch (const std::system_error&) {
      // The system has no more threads to give. Those that started take the spare shares.
    }
#else
    start_threads();
#endif
  }

  ~Workers() {
    quitting_ = true;
    wake_workers();
    for (std::thread& worker : threads_) worker.join();
  }

  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  void run(int count, Task task, void* context) {
    task_ = task;
    context_ = context;
    const auto threads = static_cast<std::int64_t>(shares_.size());
    std::int64_t index = 0;
    for (Share& share : shares_) {
      share.next.store(count * index / threads, std::memory_order_relaxed);
      share.end = count * ++index / threads;
    }
    open_ = true;
    wake_workers();
    work(0);
    // Every index is taken. Wait for the threads that are running one, but not for any that still
    // sleep.
    open_ = false;
    while (active_ != 0) std::this_thread::yield();
  }

 private:
  struct alignas(kCacheLine) Share {
    std::atomic<std::int64_t> next{0};
    std::int64_t end = 0;
  };

  // Workers spin for this long before they sleep, since the phases of a frame follow each other
  // faster than a sleeping thread wakes.
  static constexpr std::chrono::microseconds kSpinTime{300};

  void wake_workers() {
    ++round_;
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }

  void work(std::size_t self) {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      Share& share = shares_[(self + i) % shares_.size()];
      for (std::int64_t index = share.next++; index < share.end; index = share.next++) {
        task_(context_, static_cast<int>(index));
      }
    }
  }

  void wait_for_round_after(std::uint64_t seen) {
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    while (round_ == seen && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    if (round_ != seen) return;
    std::unique_lock lock(mutex_);
    ++sleepers_;
    wake_.wait(lock, [&] { return round_ != seen; });
    --sleepers_;
  }

  void worker_loop(std::size_t self) {
    for (std::uint64_t seen = 0; !quitting_;) {
      wait_for_round_after(seen);
      seen = round_;
      ++active_;
      if (open_) work(self);
      --active_;
    }
  }

  std::vector<Share> shares_;
  std::vector<std::thread> threads_;
  Task task_ = nullptr;
  void* context_ = nullptr;
  std::atomic<std::uint64_t> round_{0};
  std::atomic<bool> open_{false};
  std::atomic<bool> quitting_{false};
  std::atomic<int> active_{0};
  std::atomic<int> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
};

ThreadPool::ThreadPool(int threads)
    : workers_(std::make_unique<Workers>(threads > 0
                                             ? static_cast<unsigned>(threads)
                                             : std::max(1U, std::thread::hardware_concurrency()))) {
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(int count, Task task, void* context) { workers_->run(count, task, context); }

}  // namespace mote
