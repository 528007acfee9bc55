#include "sim/world/sleep.hpp"

#include <algorithm>

#include "sim/world/instances.hpp"
#include "sim/world/regroup.hpp"

namespace mote::sim {
namespace {

// Each effect is measured once in this many steps.
constexpr std::int64_t kWatchInterval = 16;

bool may_reach(const InstanceSlot& slot, const Aabb& view) {
  return slot.reach.shifted(slot.transform.origin).overlaps(view);
}

/// One that the game drives has no known reach, and one that is stopped has to finish.
bool may_sleep(const InstanceSlot& slot, const Aabb& view) {
  return !slot.is_frozen() && !slot.stopped && !slot.driven &&
         !view.overlaps(Aabb::around(slot.transform.origin, {}));
}

void watch(WorldState& world, EffectRuntime& effect, const Aabb& view) {
  const std::int64_t steady = effect.compiled.steady_after;
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world.instances[instance];
    if (!may_sleep(slot, view)) continue;
    if (slot.watched_steps < steady && slot.watched_steps >= 0) {
      measure_bounds(world, effect);
      slot.reach.add(Vec2{});
      slot.reach.add(slot.bounds.shifted({-slot.transform.origin.x, -slot.transform.origin.y}));
    }
    const double scale = effect.own_clock ? slot.time_scale : 1;
    if (slot.watched_steps < steady) {
      slot.watched_steps += static_cast<std::int64_t>(kWatchInterval * scale);
    }
    if (slot.watched_steps >= steady && !slot.reach.is_empty() && !may_reach(slot, view)) {
      set_frozen(world, instance, &InstanceSlot::asleep, true, 0);
    }
  }
}

}  // namespace

void measure_bounds(WorldState& world, EffectRuntime& effect) {
  if (std::exchange(effect.usage.bounds_measured, true)) return;
  for (const std::uint16_t instance : effect.playing) world.instances[instance].bounds = {};
  world.particles.catch_up(effect);
  const KernelContext context = world.kernel_context(effect);
  SlotBoxes boxes;
  for (const EmitterRuntime& emitter : effect.emitters) {
    if (emitter.params.has(feature::kDelayTimer)) continue;
    for (const ListKind& kind : kLists) {
      for (const Block* block = (emitter.*kind.list).first; block != nullptr; block = block->next) {
        world.measure_extents(emitter.params, context.for_list(kind.paused), *block, boxes);
        block->for_each([&](std::size_t slot) {
          world.instances[block->instance(slot)].bounds.add(
              {{boxes.left[slot], boxes.top[slot]}, {boxes.right[slot], boxes.bottom[slot]}});
        });
      }
    }
  }
}

void sleep_unseen(WorldState& world, const Aabb& view) {
  world.effects.for_each_active([&](EffectRuntime& effect) {
    const auto turn = static_cast<std::int64_t>(effect.loaded.record);  // spreads the cost
    if (effect.compiled.steady_after != kNever && (world.now + turn) % kWatchInterval == 0) {
      watch(world, effect, view);
    }
  });
}

void wake_seen(WorldState& world, const std::optional<Aabb>& view) {
  sweep(world);
  world.effects.for_each_active([&](EffectRuntime& effect) {
    if (effect.usage.frozen == 0) return;
    for (const std::uint16_t instance : effect.playing) {
      const InstanceSlot& slot = world.instances[instance];
      if (slot.asleep && (!view || may_reach(slot, *view))) {
        set_frozen(world, instance, &InstanceSlot::asleep, false, 0);
      }
    }
  });
}

void disturb(WorldState& world, std::uint16_t instance) {
  InstanceSlot& slot = world.instances[instance];
  slot.reach = {};
  slot.watched_steps = -slot.effect->compiled.steady_after;
  if (slot.asleep) set_frozen(world, instance, &InstanceSlot::asleep, false, 0);
}

}  // namespace mote::sim
