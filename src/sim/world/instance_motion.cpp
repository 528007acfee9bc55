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

void subtract(Vec2& position, Vec2 offset) {
  position = {position.x - offset.x, position.y - offset.y};
}

}  // namespace

Vec2 clamp_position(Vec2 position) {
  return {narrow(std::clamp(position.x, -kMaxPosition, kMaxPosition)),
          narrow(std::clamp(position.y, -kMaxPosition, kMaxPosition))};
}

Transform2D to_transform_2d(const Transform& transform) {
  const double turns = transform.rotation / 360.0 - std::floor(transform.rotation / 360.0);
  const std::array<double, 2> axis = portable_cos_sin(turns);
  return {clamp_position(transform.position), narrow(Pair{axis[0], axis[1]}),
          std::clamp(transform.scale, 1e-3F, 1e3F), transform.mirror ? -1.F : 1.F, narrow(turns)};
}

InstanceMotion::InstanceMotion(WorldState& world)
    : world_(world), apply_delta_(delta_kernel(world.options.execution.simd)) {}

void InstanceMotion::move(std::uint16_t instance, const Transform& transform, bool teleport) {
  InstanceSlot& slot = world_.instances[instance];
  slot.transform = to_transform_2d(transform);
  if (teleport || slot.paused) slot.previous_position = slot.transform.origin;
  slot.effect->usage.moved = true;
  world_.instances.update_params(instance, world_.now);
}

void InstanceMotion::begin_step(EffectRuntime& effect, std::int64_t steps_left,
                                std::optional<double> elapsed) {
  for (std::size_t k = 0; effect.usage.moved && k < effect.playing.size(); ++k) {
    const std::uint16_t instance = effect.playing[k];
    InstanceSlot& slot = world_.instances[instance];
    const Vec2 from = slot.previous_position;
    const Pair remaining{double{slot.transform.origin.x} - from.x,
                         double{slot.transform.origin.y} - from.y};
    const auto left = static_cast<double>(steps_left);
    slot.step_displacement = narrow(Pair{remaining.x / left, remaining.y / left});
    if (elapsed) {
      const double per_second = world_.options.step_rate / *elapsed;
      slot.velocity = narrow(Pair{remaining.x * per_second, remaining.y * per_second});
    }
    if (steps_left == 1) continue;
    Transform2D at = slot.transform;
    at.origin = {from.x + slot.step_displacement.x, from.y + slot.step_displacement.y};
    slot.step_displacement = {at.origin.x - from.x, at.origin.y - from.y};  // as rounded
    world_.instances.update_params(instance, at, world_.now);
  }
  apply_local_deltas(effect);
  if (!effect.usage.field_overrides) return;
  for (const std::uint16_t instance : effect.playing) update_field_overrides(instance);
}

void InstanceMotion::end_step(EffectRuntime& effect, std::int64_t steps_left) {
  if (!effect.usage.moved) return;
  effect.usage.moved = steps_left > 1;
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world_.instances[instance];
    const Vec2 reached = world_.instances.params(instance).transform.origin;
    slot.previous_position = reached;
    slot.step_displacement = {};
    if (reached.x == slot.transform.origin.x && reached.y == slot.transform.origin.y) {
      slot.velocity = {};
    }
    if (steps_left > 1) world_.instances.update_params(instance, world_.now);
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
    slot.local_transform = world_.instances.params(instance).transform;
    world_.instances.update_params(instance, slot.local_transform, world_.now);
  }
}

void InstanceMotion::update_field_overrides(std::uint16_t instance) {
  const EffectRuntime& effect = *world_.instances[instance].effect;
  const Transform2D& transform = world_.instances.params(instance).transform;
  for (std::size_t index = 0; index < effect.field_count(); ++index) {
    FieldOverride& field = effect.field_override(instance, index);
    if (field.active == 0) continue;
    const Vec2 offset = transform.direction_to_effect(
        {field.world_position.x - transform.origin.x, field.world_position.y - transform.origin.y});
    field.effect_position = {offset.x / transform.scale, offset.y / transform.scale};
  }
}

void InstanceMotion::shift_origin(Vec2 new_origin) {
  new_origin = clamp_position(new_origin);
  const InstanceParams shift{.local_delta = DeltaTransform(Transform2D{new_origin}, Transform2D{})};
  for (const auto& effect : world_.effects) {
    apply_local_deltas(*effect);
    apply_deltas(*effect, 0, {.sole_instance = 0, .instances = &shift});
    for (const std::uint16_t instance : effect->playing) {
      InstanceSlot& slot = world_.instances[instance];
      subtract(slot.transform.origin, new_origin);
      subtract(slot.previous_position, new_origin);
      subtract(slot.local_transform.origin, new_origin);
      world_.instances.update_params(instance, world_.now);
      for (std::size_t index = 0; index < effect->field_count(); ++index) {
        FieldOverride& field = effect->field_override(instance, index);
        if (field.active != 0) subtract(field.world_position, new_origin);
      }
    }
  }
  world_.objects.fields.shift_origin(new_origin, world_.options.step_rate);
  world_.objects.colliders.shift_origin(new_origin, world_.options.step_rate);
  for (Event& event : world_.events.all()) subtract(event.position, new_origin);
}

}  // namespace mote::sim
