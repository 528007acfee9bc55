// The vector loops of a step. Each works within the blocks that it is given, so any number of them
// may run at once on different blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/random.hpp"
#include "mote/execution.hpp"
#include "sim/block.hpp"
#include "sim/frame.hpp"
#include "sim/plan.hpp"

namespace mote {

// Speeds are kept at 0 or between these, so that no later step meets a subnormal or an infinity.
inline constexpr float kSlowest = 1e-12F;
inline constexpr float kFastest = 1e12F;

/// What the kernels know of the world.
struct Surroundings {
  std::uint32_t now = 0;
  int sole_instance = -1;  ///< If only one instance of the effect is playing; saves the gathers.
  const Stance* stances = nullptr;  ///< By instance.
  const Pin* pins = nullptr;        ///< By instance and field; null if no field has been moved.
  std::uint32_t fields = 0;
  bool framed = false;  ///< Whether any instance is turned, scaled or mirrored.
  bool tinted = false;
  bool carrying = false;
  bool paused = false;  ///< Whether the blocks at hand are those of paused instances.
  std::span<const FieldPlan> level_fields{};
  std::span<const ColliderPlan> level_colliders{};

  /// Without the level, for an emitter that ignores it.
  [[nodiscard]] Surroundings around(const EmitterPlan& plan) const {
    Surroundings own = *this;
    if (!plan.source->ignore_level) return own;
    own.level_fields = {};
    own.level_colliders = {};
    return own;
  }
};

/// Writes the keys of `count` consecutive numbers.
using KeysKernel = void (*)(SeedSequence series, std::uint32_t first, std::size_t count,
                            std::uint32_t* keys);

/// Adds the emitter's shape and speeds to the slots from `launched` on.
using LaunchKernel = void (*)(const EmitterPlan& plan, const Surroundings& world, Block& block);

/// Moves particles, and sets their bits in `died`, `apex` and `due`. It moves either the whole
/// block by a step, or the slots from `settled` on by what is left of the step of their birth.
using MoveKernel = void (*)(const EmitterPlan& plan, const Surroundings& world, Block& block,
                            bool newborns);

/// Moves the live particles of `count` linked blocks to the front, in order.
using CompactKernel = void (*)(Block* first, std::size_t count, std::size_t columns);

/// Takes particles through their instances' `carry`.
using CarryKernel = void (*)(const EmitterPlan& plan, const Surroundings& world, Block& block);

/// For particles that act on each other. The arrays have an entry for each slot, and are aligned.
struct BodyKernels {
  void (*masses)(const EmitterPlan& plan, const Block& block, float* mass);
  void (*radii)(const EmitterPlan& plan, const Surroundings& world, const Block& block,
                float* radius);

  /// Moves particles to where collisions have pushed them, as far as colliders and bounds allow.
  void (*shove)(const EmitterPlan& plan, const Surroundings& world, Block& block, const float* x,
                const float* y);

  /// Ends a step of the leapfrog: adds the other forces to `pull`, then half a kick, then drag.
  void (*kick)(const EmitterPlan& plan, const Surroundings& world, Block& block);
};

BodyKernels body_kernels(Simd cap);
CarryKernel carry_kernel(Simd cap);
KeysKernel keys_kernel(Simd cap);
LaunchKernel launch_kernel(Simd cap);
MoveKernel move_kernel(Simd cap);
CompactKernel compact_kernel(Simd cap);

/// Kernels work on whole groups. While it lives, this keeps them from changing the motion of the
/// older particles that share a group with the first newborn.
class OlderSlotsGuard {
 public:
  OlderSlotsGuard(const Layout& layout, const Block& block, std::size_t first_newborn)
      : layout_(layout),
        block_(block),
        first_(group_floor(first_newborn)),
        count_(first_newborn - first_) {
    for_each_column([&](float* column, float* saved) { std::copy_n(column, count_, saved); });
  }
  ~OlderSlotsGuard() {
    for_each_column([&](float* column, float* saved) { std::copy_n(saved, count_, column); });
  }
  OlderSlotsGuard(const OlderSlotsGuard&) = delete;
  OlderSlotsGuard& operator=(const OlderSlotsGuard&) = delete;

 private:
  template <class Copy>
  void for_each_column(Copy copy) {
    if (count_ == 0) return;
    for (std::size_t i = kX; i < layout_.columns; i = i == kVy ? layout_.motion : i + 1) {
      copy(block_.floats(i) + first_, saved_[i]);
    }
  }

  const Layout& layout_;
  const Block& block_;
  std::size_t first_;
  std::size_t count_;
  float saved_[kMaxColumns][kGroup];
};

}  // namespace mote
