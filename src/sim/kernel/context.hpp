// What kernels know of the world. A kernel changes only the blocks that it is given, so any number
// of them can run at once on different blocks.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "compile/emitter_params.hpp"
#include "sim/state/live_state.hpp"
#include "sim/state/transform.hpp"
#include "sim/storage/block.hpp"

namespace mote::sim {

inline constexpr std::uint32_t kNoTint = 0xffffffff;
inline constexpr float kHiddenLayer = std::numeric_limits<float>::infinity();

/// The values that kernels gather for each particle's instance, so every member is made of
/// four-byte words. InstanceTable derives them from the InstanceSlot.
struct InstanceParams {
  Transform2D transform{};       ///< During a step, the transform at the end of that step.
  DeltaTransform local_delta{};  ///< The move that its `local` particles have yet to follow.
  // Its PathSegment, with times in steps. `segment_end` is measured back from the end of the step.
  float segment_turn = 0;
  float segment_end = 0;
  float segment_length = 1;
  std::uint32_t noise_start_step = 0;  ///< The low 32 bits of the step at which noise time is 0.
  std::uint32_t noise_seed = 0;
  std::uint32_t tint = kNoTint;
  float paused_steps_back = -1;  ///< Negative unless it is paused.
  float layer = 0;               ///< kHiddenLayer if it is not drawn.
};

/// One of an instance's own fields, which World::move_field() may have fixed in the world.
struct FieldOverride {
  Vec2 effect_position{};  ///< Where the field is during this step, in effect space.
  Vec2 world_position{};
  std::uint32_t active = 0;  ///< Whether `world_position` applies.

  /// Where the field is in the effect space of this transform. `effect_position` follows only in
  /// the instance's next step.
  [[nodiscard]] Vec2 position_in(const Transform2D& transform) const {
    if (active == 0) return effect_position;
    const Vec2 offset = transform.direction_to_effect(
        {world_position.x - transform.origin.x, world_position.y - transform.origin.y});
    return {offset.x / transform.scale, offset.y / transform.scale};
  }
};

struct KernelContext {
  std::uint32_t now = 0;  ///< The low 32 bits of the current step.
  /// The effect's only playing instance, or -1 if there are several. With one, no gather is needed.
  int sole_instance = -1;
  const InstanceParams* instances = nullptr;
  const FieldOverride* field_overrides = nullptr;  ///< By instance, then field. Null if unused.
  std::uint32_t field_count = 0;
  bool any_transformed = false;  ///< Whether any instance is, or was, rotated, scaled or mirrored.
  bool any_tinted = false;
  bool local_deltas_pending = false;
  bool paused = false;          ///< Whether the blocks being processed may hold paused particles.
  bool colliders_move = false;  ///< Whether this is a step in which the world's colliders do.
  bool in_step = false;  ///< Whether it is a step of any clock, in which driven colliders move.
  const LiveState* live = nullptr;
  std::span<const FieldParams> world_fields{};
  const ColliderList* world_colliders = nullptr;  ///< Null if there are none.

  /// Leaves out the world's fields and colliders if the emitter ignores them.
  [[nodiscard]] KernelContext for_emitter(const EmitterParams& params) const {
    KernelContext context = *this;
    if (params.has(feature::kWorldObjects)) return context;
    context.world_fields = {};
    context.world_colliders = nullptr;
    return context;
  }

  /// The times in the lists of paused particles count from the moment of the pause.
  [[nodiscard]] KernelContext for_list(bool paused_list) const {
    KernelContext context = *this;
    if (!paused_list) return context;
    context.now = 0;
    context.paused = true;
    return context;
  }
};

}  // namespace mote::sim
