#include "sim/world/instance_motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"

namespace mote::sim {
namespace {

constexpr float kMaxPosition = 1e12F;

// After this long at rest, an instance no longer defers its births.
constexpr double kRestSeconds = 1;

/// The turn from one rotation to another, the short way round.
double turn_between(float from, float to) {
  const double turn = double{to} - from;
  return turn - std::floor(turn + 0.5);
}

/// `local` particles follow their instance anyway, and the force solvers need all of a step's
/// births.
bool can_defer_births(const CompiledEffect& effect) {
  return !effect.has(feature::kGravitation | feature::kSprings) &&
         std::any_of(effect.emitters.begin(), effect.emitters.end(),
                     [](const EmitterParams& params) { return !params.has(feature::kLocalSpace); });
}

bool has_arrived(const InstanceSlot& slot) {
  return slot.previous_position.x == slot.transform.origin.x &&
         slot.previous_position.y == slot.transform.origin.y &&
         slot.previous_turns == slot.transform.turns;
}

void subtract(Vec2& position, Vec2 offset) {
  position = {position.x - offset.x, position.y - offset.y};
}

}  // namespace

Vec2 clamp_position(Vec2 position) {
  return {narrow(std::clamp(position.x, -kMaxPosition, kMaxPosition)),
          narrow(std::clamp(position.y, -kMaxPosition, kMaxPosition))};
}

Transform2D to_transform_2d(const Transform& transform) {
  Transform2D result{.origin = clamp_position(transform.position),
                     .scale = std::clamp(transform.scale, 1e-3F, 1e3F),
                     .mirror_sign = transform.mirror ? -1.F : 1.F};
  result.set_turns(transform.rotation / 360.0);
  return result;
}

InstanceMotion::InstanceMotion(WorldState& world)
    : world_(world), apply_delta_(delta_kernel(world.options.execution.simd)) {}

void InstanceMotion::move(std::uint16_t instance, const Transform& transform, bool teleport) {
  InstanceSlot& slot = world_.instances[instance];
  const Transform2D before = std::exchange(slot.transform, to_transform_2d(transform));
  const Transform2D& after = slot.transform;
  // A character that turns round flips its angle too, and that is no sweep.
  const bool flipped = after.mirror_sign != before.mirror_sign;
  if (flipped) slot.previous_turns = after.turns;
  const Pair displacement{double{after.origin.x} - before.origin.x,
                          double{after.origin.y} - before.origin.y};
  const double turn = flipped ? 0 : turn_between(before.turns, after.turns);
  if (teleport || slot.is_frozen() || slot.time_scale == 0) {
    slot.skip_path();
  } else if (displacement.x != 0 || displacement.y != 0 || turn != 0) {
    MoveState& move = slot.move;
    move.ever_moved = slot.effect->usage.moving = true;
    ++move.calls;
    move.displacement = {move.displacement.x + displacement.x,
                         move.displacement.y + displacement.y};
    move.turn += turn;
  }
  world_.update_params(instance);
}

bool InstanceMotion::was_moved_lately(const InstanceSlot& slot) const {
  return slot.move.timer.since_move < kRestSeconds * world_.options.step_rate;
}

void InstanceMotion::begin_update(EffectRuntime& effect, double frame) {
  const double step_rate = world_.options.step_rate;
  effect.usage.moving = false;
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world_.instances[instance];
    MoveState& move = slot.move;
    if (!move.ever_moved || slot.is_frozen()) continue;
    if (move.calls > 0) {
      const Pair moved = std::exchange(move.displacement, {});
      const double distance = std::sqrt(moved.x * moved.x + moved.y * moved.y);
      const double turn = std::abs(std::exchange(move.turn, 0));
      const double time = move.timer.record(frame, distance > 0 ? distance : turn,
                                            std::exchange(move.calls, 0), step_rate);
      const auto speed = [&](double length) {
        return narrow(std::clamp<double>(length * (step_rate / time), -kMaxSpeed, kMaxSpeed));
      };
      move.velocity = {speed(moved.x), speed(moved.y)};
      // Ticks reach the world unevenly. Staying behind by that much keeps the births evenly spaced.
      move.steps_left =
          time + (move.timer.has_fixed_tick() ? std::min(move.steps_left, move.timer.jitter()) : 0);
    } else if (was_moved_lately(slot)) {
      move.timer.wait(frame);
      if (!move.timer.is_between_ticks()) move.velocity = {};
    }
    effect.usage.moving = effect.usage.moving || was_moved_lately(slot) ||
                          move.deferred_ticks > 0 || !has_arrived(slot);
  }
}

void InstanceMotion::begin_segment(std::uint16_t instance, Interval interval) {
  InstanceSlot& slot = world_.instances[instance];
  MoveState& move = slot.move;
  const double share =
      move.steps_left > interval.length + 1e-6 ? interval.length / move.steps_left : 1;
  move.steps_left = share < 1 ? move.steps_left - interval.length : 0;

  const bool defers =
      interval.lag > 0 && was_moved_lately(slot) && can_defer_births(slot.effect->compiled);
  const auto begin =
      static_cast<std::int32_t>(interval.new_step ? kTicksPerStep : move.deferred_ticks);
  const auto end = static_cast<std::int32_t>(
      defers ? std::min(interval.lag * kTicksPerStep + 0.5, kTicksPerStep - 1.0) : 0);
  if (begin <= end) return;  // these births have been made already
  move.deferred_ticks = end;

  const Vec2 from = slot.previous_position;
  const double turn = turn_between(slot.previous_turns, slot.transform.turns) * share;
  Transform2D at = slot.transform;
  if (share < 1) {
    at.origin = {from.x + narrow((double{at.origin.x} - from.x) * share),
                 from.y + narrow((double{at.origin.y} - from.y) * share)};
    if (turn != 0) at.set_turns(slot.previous_turns + turn);
  }
  slot.segment = {{at.origin.x - from.x, at.origin.y - from.y}, narrow(turn), begin - end};
  slot.previous_position = at.origin;
  if (share == 1 || turn != 0) slot.previous_turns = at.turns;
  if (share < 1 || turn != 0) world_.instances.update_params(instance, at, world_.now);
}

bool InstanceMotion::begin_segments(EffectRuntime& effect, Interval interval) {
  bool any = false;
  for (std::size_t k = 0; effect.usage.moving && k < effect.playing.size(); ++k) {
    const InstanceSlot& slot = world_.instances[effect.playing[k]];
    if (slot.move.ever_moved && !slot.is_frozen()) begin_segment(effect.playing[k], interval);
    any = any || slot.segment.ticks > 0;
  }
  if (!any && !interval.new_step) return false;
  apply_local_deltas(effect);
  if (effect.usage.field_overrides) {
    for (const std::uint16_t instance : effect.playing) update_field_overrides(instance);
  }
  return any;
}

void InstanceMotion::end_segments(EffectRuntime& effect) {
  if (!effect.usage.moving) return;
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world_.instances[instance];
    const PathSegment segment = slot.last_segment = std::exchange(slot.segment, {});
    if (segment.turn != 0 || !has_arrived(slot)) {
      world_.instances.update_params(instance, world_.now);
    }
  }
}

void InstanceMotion::apply_deltas(EffectRuntime& effect, FeatureMask required,
                                  const KernelContext& context) {
  blocks_.clear();
  std::size_t work = 0;
  for (EmitterRuntime& emitter : effect.emitters) {
    if ((emitter.params.features & required) != required) continue;
    for (const ListKind& kind : kLists) {
      for (Block* block = (emitter.*kind.list).first; block != nullptr; block = block->next) {
        blocks_.push_back({&emitter.params, block});
        work += block->used;
      }
    }
  }
  parallel_for(world_.jobs_for(work), blocks_.size(), [&](std::size_t i) {
    apply_delta_(*blocks_[i].params, context, *blocks_[i].block);
  });
}

void InstanceMotion::apply_local_deltas(EffectRuntime& effect) {
  if (!std::exchange(effect.usage.local_deltas_pending, false)) return;
  apply_deltas(effect, feature::kLocalSpace, world_.kernel_context(effect));
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world_.instances[instance];
    if (slot.effect == nullptr) continue;  // it has finished since the last sweep
    slot.local_transform = world_.instances.params(instance).transform;
    world_.instances.update_params(instance, slot.local_transform, world_.now_of(effect));
  }
}

void InstanceMotion::update_field_overrides(std::uint16_t instance) {
  const EffectRuntime& effect = *world_.instances[instance].effect;
  const Transform2D& transform = world_.instances.params(instance).transform;
  for (std::size_t index = 0; index < effect.field_count(); ++index) {
    FieldOverride& field = effect.field_override(instance, index);
    field.effect_position = field.position_in(transform);
  }
}

void InstanceMotion::shift_origin(Vec2 new_origin) {
  const InstanceParams shift{.local_delta = DeltaTransform(Transform2D{new_origin}, Transform2D{})};
  world_.effects.for_each_active([&](EffectRuntime& effect) {
    apply_local_deltas(effect);
    world_.particles.catch_up(effect);
    apply_deltas(effect, 0, {.sole_instance = 0, .instances = &shift});
    effect.usage.bounds_measured = false;
    for (const std::uint16_t instance : effect.playing) {
      InstanceSlot& slot = world_.instances[instance];
      subtract(slot.transform.origin, new_origin);
      subtract(slot.previous_position, new_origin);
      subtract(slot.local_transform.origin, new_origin);
      world_.update_params(instance);
      for (std::size_t index = 0; index < effect.field_count(); ++index) {
        FieldOverride& field = effect.field_override(instance, index);
        if (field.active != 0) subtract(field.world_position, new_origin);
      }
    }
  });
  for (EventLog::Events* list : {&world_.events.pending, &world_.events.published}) {
    for (Event& event : list->events) subtract(event.position, new_origin);
  }
}

}  // namespace mote::sim
