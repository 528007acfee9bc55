#pragma once

#include <hwy/cache_control.h>

#include <cstdint>

namespace mote::sim {

/// Counts the steps of free fall by which a block's positions and velocities are behind. Several
/// threads may read a world at once, so the first that needs a block runs its steps and the others
/// wait. It is not a std::atomic, since block headers are copied.
class DeferredSteps {
 public:
  /// This bounds the work that a reader can be left with.
  static constexpr std::uint8_t kMax = 8;

  /// Only for the step, which no reader overlaps. Returns the new count.
  std::uint8_t add() { return ++count_; }

  [[nodiscard]] bool any() const { return __atomic_load_n(&count_, __ATOMIC_ACQUIRE) != 0; }

  /// Returns once step() has been called for each of them, on this thread or another.
  template <class Step>
  void run(Step step) const {
    for (std::uint8_t count; (count = __atomic_load_n(&count_, __ATOMIC_ACQUIRE)) != 0;) {
      if (count == kRunning || !__atomic_compare_exchange_n(&count_, &count, kRunning, false,
                                                            __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
        hwy::Pause();
        continue;
      }
      while (count-- > 0) step();
      __atomic_store_n(&count_, 0, __ATOMIC_RELEASE);
    }
  }

 private:
  static constexpr std::uint8_t kRunning = 0xff;

  mutable std::uint8_t count_ = 0;
};

}  // namespace mote::sim
