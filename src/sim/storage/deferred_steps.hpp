#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <cstdint>

namespace mote::sim {

/// Counts the steps of free fall by which a block's positions and velocities are behind. Several
/// threads may read a world at once, so the first that needs a block runs its steps and the others
/// wait.
class DeferredSteps {
 public:
  /// This bounds the work that a reader can be left with.
  static constexpr std::uint8_t kMax = 8;

  /// Only for the step, which no reader overlaps. Returns the new count.
  std::uint8_t add() { return ++count_; }

  [[nodiscard]] bool any() const { return shared().load(std::memory_order_acquire) != 0; }

  /// Returns once step() has been called for each of them, on this thread or another.
  template <class Step>
  void run(Step step) const {
    for (std::uint8_t count; (count = shared().load(std::memory_order_acquire)) != 0;) {
      if (count == kRunning ||
          !shared().compare_exchange_strong(count, kRunning, std::memory_order_acquire)) {
        hwy::Pause();
        continue;
      }
      while (count-- > 0) step();
      shared().store(0, std::memory_order_release);
    }
  }

 private:
  static constexpr std::uint8_t kRunning = 0xff;

  // The count is a plain byte, since block headers are copied. Emscripten has no std::atomic_ref.
  [[nodiscard]] std::atomic<std::uint8_t>& shared() const {
    static_assert(sizeof(std::atomic<std::uint8_t>) == 1);
    return reinterpret_cast<std::atomic<std::uint8_t>&>(count_);
  }

  mutable std::uint8_t count_ = 0;
};

}  // namespace mote::sim
