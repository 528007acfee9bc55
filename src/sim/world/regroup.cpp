#include "sim/world/regroup.hpp"

#include <utility>

#include "sim/animate/live_update.hpp"
#include "sim/storage/migration.hpp"

namespace mote::sim {
namespace {

void sweep_effect(WorldState& world, EffectRuntime& effect) {
  bool any_killed = false;
  std::erase_if(effect.playing, [&](std::uint16_t instance) {
    any_killed = any_killed || world.instances[instance].killed;
    return world.instances[instance].effect == nullptr;
  });
  const bool any_newly_frozen = effect.usage.needs_regroup && effect.usage.frozen > 0;
  if (!any_killed && !any_newly_frozen) return;
  for (EmitterRuntime& emitter : effect.emitters) {
    for (const ListKind& kind : kLists) {
      for (Block* block = (emitter.*kind.list).first; block != nullptr; block = block->next) {
        if (!any_killed && block->died_count == 0) continue;
        const auto erase_unwanted = [&](std::size_t slot) {
          const InstanceSlot& owner = world.instances[block->instance(slot)];
          if (owner.killed || (owner.is_frozen() && !block->is_alive(slot))) block->erase(slot);
        };
        block->for_each(erase_unwanted, true);
      }
      world.particles.shrink(emitter, kind);
    }
  }
}

/// Counts again the features in use, which instances that have left still count toward.
void recount_usage(const WorldState& world, EffectRuntime& effect) {
  InstanceUsage& usage = effect.usage;
  if (usage.transformed + usage.tinted + usage.layered == 0) return;
  usage.transformed = usage.tinted = usage.layered = 0;
  for (const std::uint16_t instance : effect.playing) {
    usage.transformed += world.instances[instance].ever_transformed ? 1U : 0U;
    usage.tinted += world.instances[instance].tint == kNoTint ? 0U : 1U;
    usage.layered += world.instances.params(instance).layer == 0 ? 0U : 1U;
  }
}

/// Gives an instance a runtime and a clock of its own. Its particles have yet to follow.
void detach(WorldState& world, EffectRuntime& from, std::uint16_t instance) {
  InstanceSlot& slot = world.instances[instance];
  EffectRuntime& to = *(slot.effect = &world.effects.activate_time_scaled(from.loaded));
  to.clock = {.now = world.now};
  to.playing.push_back(instance);
  to.usage = from.usage;
  to.usage.frozen = slot.is_frozen() ? 1 : 0;
  from.usage.frozen -= to.usage.frozen;
  recount_usage(world, to);
  for (std::size_t i = 0; i < to.emitters.size(); ++i) {
    EmitterState& state = to.state(instance, i) = from.state(instance, i);
    state.alive = state.dead_trails = 0;
  }
  for (std::size_t i = 0; i < to.field_count(); ++i) {
    to.field_override(instance, i) = from.field_override(instance, i);
  }
  const std::span<const double> values = from.live.values[instance];
  std::copy(values.begin(), values.end(), to.live.values[instance].begin());
  update_live(world, instance, LiveUpdate::values);
}

void move_particles(WorldState& world, EffectRuntime& effect, std::size_t emitter,
                    const ListKind& kind) {
  const ParticleLayout& layout = effect.emitters[emitter].params.layout;
  const auto now = static_cast<std::uint32_t>(world.now_of(effect));
  (effect.emitters[emitter].*kind.list).for_each([&](Block& block, std::size_t slot) {
    const InstanceSlot& owner = world.instances[block.instance(slot)];
    if (owner.effect == &effect && owner.is_frozen() == kind.paused) return;
    std::uint32_t words[kMaxColumns];
    block.read(slot, layout.columns, words);
    block.remove(slot, false);
    world.particles.count_removed(effect, emitter, kind, block.instance(slot));
    shift_times(words, layout, (kind.paused ? now : 0) - (owner.is_frozen() ? now : 0));
    world.particles.insert(*owner.effect, emitter, list_kind(kind.dead_trails, owner.is_frozen()),
                           words, layout);
  });
  world.particles.shrink(effect.emitters[emitter], kind);
}

void regroup_effect(WorldState& world, EffectRuntime& effect) {
  effect.usage.needs_regroup = false;
  world.particles.catch_up(effect);
  if (!effect.own_clock && std::exchange(effect.loaded.promised, 0) > 0) {
    std::erase_if(effect.playing, [&](std::uint16_t instance) {
      if (!world.instances[instance].time_scaled) return false;
      detach(world, effect, instance);
      return true;
    });
    recount_usage(world, effect);
  }
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    for (const ListKind& kind : kLists) move_particles(world, effect, emitter, kind);
  }
}

}  // namespace

void sweep(WorldState& world) {
  if (!std::exchange(world.needs_sweep, false)) return;
  world.particles.unswept = 0;
  world.effects.for_each_active([&](EffectRuntime& effect) {
    if (std::exchange(effect.usage.needs_sweep, false)) sweep_effect(world, effect);
  });
}

void regroup(WorldState& world) {
  sweep(world);
  world.instances.recycle();
  world.effects.for_each_active([&](EffectRuntime& effect) {
    if (std::exchange(effect.usage.recently_finished, false)) recount_usage(world, effect);
    if (effect.usage.needs_regroup) regroup_effect(world, effect);
  });
  world.effects.deactivate_if([&](EffectRuntime& effect) {
    if (effect.playing.empty()) world.particles.clear(effect);
    return effect.playing.empty();
  });
}

}  // namespace mote::sim
