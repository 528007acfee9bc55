// The vector loops of a step. Each works within the blocks that it is given, so any number of them
// may run at once on different blocks.
#pragma once

#include <cstddef>
#include <cstdint>

#include "block.hpp"
#include "mote/execution.hpp"
#include "plan.hpp"
#include "random.hpp"

namespace mote {

// Speeds are kept at 0 or between these, so that no later step meets a subnormal or an infinity.
inline constexpr float kSlowest = 1e-12F;
inline constexpr float kFastest = 1e12F;

/// What the kernels know of the world. The arrays are indexed by instance.
struct Surroundings {
  std::uint32_t now = 0;
  int sole_instance = -1;  ///< If only one instance of the effect is playing; saves the gathers.
  const float* origin_x = nullptr;
  const float* origin_y = nullptr;
  const std::uint32_t* start_step = nullptr;
  const std::uint32_t* noise_seed = nullptr;
};

/// Writes the keys of `count` consecutive numbers.
using KeysKernel = void (*)(KeySeries series, std::uint32_t first, std::size_t count,
                            std::uint32_t* keys);

/// Adds the emitter's shape and speeds to the slots from `launched` on.
using LaunchKernel = void (*)(const EmitterPlan& plan, Block& block);

/// Moves particles, and sets their bits in `died`, `apex` and `due`. It moves either the whole
/// block by a step, or the slots from `settled` on by what is left of the step of their birth.
using MoveKernel = void (*)(const EmitterPlan& plan, const Surroundings& world, Block& block,
                            bool newborns);

/// Moves the live particles of `count` linked blocks to the front, in order.
using CompactKernel = void (*)(Block* first, std::size_t count, std::size_t columns);

KeysKernel keys_kernel(Simd cap);
LaunchKernel launch_kernel(Simd cap);
MoveKernel move_kernel(Simd cap);
CompactKernel compact_kernel(Simd cap);

/// Kernels work on whole groups. While it lives, this keeps them from changing the motion of the
/// older particles that share a group with the first newborn.
class OlderSlotsGuard {
 public:
  OlderSlotsGuard(const Block& block, std::size_t first_newborn)
      : block_(block), first_(group_floor(first_newborn)), count_(first_newborn - first_) {
    for (std::size_t column = kX; column <= kVy; ++column) {
      std::copy_n(block_.floats(column) + first_, count_, saved_[column]);
    }
  }
  ~OlderSlotsGuard() {
    for (std::size_t column = kX; column <= kVy; ++column) {
      std::copy_n(saved_[column], count_, block_.floats(column) + first_);
    }
  }
  OlderSlotsGuard(const OlderSlotsGuard&) = delete;
  OlderSlotsGuard& operator=(const OlderSlotsGuard&) = delete;

 private:
  const Block& block_;
  std::size_t first_;
  std::size_t count_;
  float saved_[kVy + 1][kGroup];
};

}  // namespace mote
