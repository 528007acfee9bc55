// Moving instances: interpolates their positions and rotations across an update, and makes `local`
// particles and overridden fields follow.
//
// A move tells where an instance is at the time that is drawn, but the last step ends after that
// time. So an instance that is being moved defers the births of the rest of that step until later
// updates tell where it went. Its path is thereby cut into segments, at each step and each update.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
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

  /// Times the moves since the last update. `frame` is the length of this one, in steps.
  void begin_update(EffectRuntime& effect, double frame);

  /// A part of an update that lies within one step.
  struct Interval {
    double length;  ///< In steps.
    double lag;     ///< From its end to the end of the step.
    bool new_step;  ///< If false, the step was run by an earlier update.
  };

  /// Puts each instance where it is at the end of the interval. Returns whether any has a segment.
  bool begin_segments(EffectRuntime& effect, Interval interval);
  void end_segments(EffectRuntime& effect);

  /// Moves the effect's `local` particles to the current transforms of their instances.
  void apply_local_deltas(EffectRuntime& effect);

  /// Converts the world positions of an instance's overridden fields to effect space.
  void update_field_overrides(std::uint16_t instance);

  /// See World::shift_origin(). `new_origin` must have been clamped.
  void shift_origin(Vec2 new_origin);

 private:
  struct BlockRef {
    const EmitterParams* params;
    Block* block;
  };

  [[nodiscard]] bool was_moved_lately(const InstanceSlot& slot) const;
  void begin_segment(std::uint16_t instance, Interval interval);

  /// Runs the delta kernel on every block of the emitters that have all the `required` features.
  void apply_deltas(EffectRuntime& effect, FeatureMask required, const KernelContext& context);

  WorldState& world_;
  DeltaKernel apply_delta_;
  Vector<BlockRef> blocks_;  ///< Scratch.
};

}  // namespace mote::sim
