// Moving instances: interpolates their positions across the steps of an update, and makes `local`
// particles and overridden fields follow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/kernel/transform_kernel.hpp"
#include "sim/state/world_state.hpp"

namespace mote::sim {

/// Clamps a position to the range in which no later sum overflows.
Vec2 clamp_position(Vec2 position);

/// Also clamps the position and the scale.
Transform2D to_transform_2d(const Transform& transform);

class InstanceMotion {
 public:
  explicit InstanceMotion(WorldState& world);

  /// `blocks` is the size of the pool.
  void reserve(std::size_t blocks) { blocks_.reserve(blocks); }

  /// Sets the transform that the next steps move the instance to.
  void move(std::uint16_t instance, const Transform& transform, bool teleport);

  /// Puts each instance where it is at the end of the coming step. `steps_left` counts that step.
  /// For the first step of an update, `elapsed` is the time in steps that the game's moves took.
  void begin_step(EffectRuntime& effect, std::int64_t steps_left, std::optional<double> elapsed);
  void end_step(EffectRuntime& effect, std::int64_t steps_left);

  /// Moves the effect's `local` particles to the current transforms of their instances.
  void apply_local_deltas(EffectRuntime& effect);

  /// Converts the world positions of an instance's overridden fields to effect space.
  void update_field_overrides(std::uint16_t instance);

  /// See World::shift_origin().
  void shift_origin(Vec2 new_origin);

 private:
  struct BlockRef {
    const EmitterParams* params;
    Block* block;
  };

  /// Runs the delta kernel on every block of the emitters that have all the `required` features.
  void apply_deltas(EffectRuntime& effect, FeatureMask required, const KernelContext& context);

  WorldState& world_;
  DeltaKernel apply_delta_;
  std::vector<BlockRef> blocks_;  ///< Scratch.
};

}  // namespace mote::sim
