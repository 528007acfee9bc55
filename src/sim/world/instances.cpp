#include "sim/world/instances.hpp"

#include <algorithm>
#include <utility>

#include "sim/emit/schedule.hpp"
#include "sim/world/effects.hpp"

namespace mote::sim {
namespace {

bool is_finished(const WorldState& world, std::uint16_t instance) {
  const InstanceSlot& slot = world.instances[instance];
  const EffectRuntime& effect = *slot.effect;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const EmitterState& state = effect.state(instance, i);
    if (state.alive > 0 || state.dead_trails > 0 || state.next_update != kNever) return false;
  }
  return slot.stopped ||
         (!slot.keep && world.now - slot.start_step >= effect.compiled.distance_emission_steps);
}

/// Moves an instance's particles to the paused lists, which no kernel of the step visits, or back.
void move_between_lists(WorldState& world, std::uint16_t instance, bool to_paused) {
  EffectRuntime& effect = *world.instances[instance].effect;
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    const ParticleLayout& layout = effect.emitters[emitter].params.layout;
    for (const bool dead_trails : {false, true}) {
      const auto insert = [&](const Block& block, std::size_t slot) {
        std::uint32_t words[kMaxColumns];
        block.read(slot, layout.columns, words);
        world.particles.insert(effect, emitter, list_kind(dead_trails, to_paused), words, layout);
      };
      world.particles.remove_instance(effect, emitter, list_kind(dead_trails, !to_paused), instance,
                                      insert);
    }
  }
}

}  // namespace

Instance play(Simulation& simulation, const Effect& source, const PlayOptions& options) {
  WorldState& world = simulation.state;
  if (world.instances.full()) return {};
  EffectRuntime& effect = add_effect(simulation, source);
  const std::uint16_t instance = world.instances.allocate();
  InstanceSlot& slot = world.instances[instance];
  slot.effect = &effect;
  slot.start_step = world.now - effect.compiled.prewarm_steps;
  slot.seed = options.seed.value_or(combine(source.seed(), world.plays));
  ++world.plays;
  slot.transform = slot.local_transform =
      to_transform_2d({options.position, options.rotation, options.scale, options.mirror});
  slot.skip_path();
  slot.tint = pack_rgba(options.tint);
  slot.keep = options.keep;
  slot.driven = effect.compiled.distance_emission_steps > 0;
  world.instances.update_params(instance, world.now);

  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    effect.state(instance, i) = initial_state(effect.emitters[i].params, slot.seed, i);
  }
  for (std::size_t i = 0; i < effect.field_count(); ++i) {
    effect.field_override(instance, i) = {effect.compiled.field_positions[i]};
  }
  effect.playing.push_back(instance);
  simulation.stepper.start_instance(instance);
  release_finished_instances(world, effect, effect.playing.size() - 1);
  return world.instances.handle(instance);
}

void burst(Simulation& simulation, std::uint16_t instance, std::size_t emitter,
           std::uint32_t count) {
  InstanceSlot& slot = simulation.state.instances[instance];
  if (slot.paused || slot.stopped) return;
  EffectRuntime& effect = *slot.effect;
  slot.driven = true;
  simulation.motion.apply_local_deltas(effect);
  simulation.motion.update_field_overrides(instance);
  simulation.spawner.spawn_burst(effect, simulation.spawner.make_batch(effect, instance, emitter),
                                 count);
  simulation.stepper.launch_newborns(simulation.state.only(effect.source));
}

void set_tint(WorldState& world, std::uint16_t instance, Color tint) {
  world.instances[instance].tint = pack_rgba(tint);
  world.instances.update_params(instance, world.now);
}

void set_rate(WorldState& world, std::uint16_t instance, std::size_t emitter, double rate) {
  InstanceSlot& slot = world.instances[instance];
  if (slot.stopped) return;
  slot.driven = true;
  const EmitterParams& params = slot.effect->emitters[emitter].params;
  set_birth_interval(params, slot.effect->state(instance, emitter),
                     birth_interval(rate, world.options.step_rate),
                     world.emitter_tick(params, instance));
}

void move_field(WorldState& world, std::uint16_t instance, std::size_t field, Vec2 position) {
  EffectRuntime& effect = *world.instances[instance].effect;
  effect.field_override(instance, field).world_position = clamp_position(position);
  effect.field_override(instance, field).active = 1;
  effect.usage.field_overrides = true;
}

void stop(WorldState& world, std::uint16_t instance) {
  InstanceSlot& slot = world.instances[instance];
  EffectRuntime& effect = *slot.effect;
  slot.stopped = true;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    effect.state(instance, i).next_update = kNever;
  }
  if (!is_finished(world, instance)) return;
  const auto found = std::find(effect.playing.begin(), effect.playing.end(), instance);
  release_finished_instances(world, effect,
                             static_cast<std::size_t>(found - effect.playing.begin()));
}

void kill(WorldState& world, std::uint16_t instance) {
  EffectRuntime& effect = *world.instances[instance].effect;
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    for (const ListKind& kind : kLists) {
      world.particles.remove_instance(effect, emitter, kind, instance, [](auto&&...) {});
    }
  }
  stop(world, instance);
}

void set_paused(WorldState& world, std::uint16_t instance, bool paused, float steps_back) {
  InstanceSlot& slot = world.instances[instance];
  if (slot.paused == paused) return;
  EffectRuntime& effect = *slot.effect;
  slot.paused = paused;
  effect.usage.paused = paused ? effect.usage.paused + 1 : effect.usage.paused - 1;
  if (paused) slot.skip_path();
  effect.usage.moving = effect.usage.moving || slot.move.ever_moved;
  const bool has_stepped = slot.start_step + effect.compiled.prewarm_steps < world.now;
  slot.paused_steps_back = paused && has_stepped ? steps_back : 0;
  world.instances.update_params(instance, world.now);
  move_between_lists(world, instance, paused);
}

void hold_paused_instances(WorldState& world, EffectRuntime& effect) {
  if (effect.usage.paused == 0) return;
  for (const std::uint16_t instance : effect.playing) {
    if (!world.instances[instance].paused) continue;
    ++world.instances[instance].start_step;
    world.instances.update_noise_clock(instance, world.now);
  }
  const auto postpone_birth = [](Block& block, std::size_t slot) {
    std::uint32_t& tag = block.words(kTag)[slot];
    const bool carries = (block.words(kBirth)[slot] += 1U << 16) >> 16 == 0;
    if (carries) tag = (tag & 0xffff0000U) | ((tag + 1) & 0xffffU);
  };
  for (EmitterRuntime& emitter : effect.emitters) {
    emitter.paused_blocks.for_each(postpone_birth);
    emitter.paused_dead_trails.for_each([&](Block& block, std::size_t slot) {
      postpone_birth(block, slot);
      ++block.words(emitter.params.layout.death)[slot];
    });
  }
}

void release_finished_instances(WorldState& world, EffectRuntime& effect, std::size_t first) {
  const auto release_if_finished = [&](std::uint16_t instance) {
    if (!is_finished(world, instance)) return false;
    const InstanceSlot& slot = world.instances[instance];
    world.events.add(
        {.instance = world.instances.handle(instance), .position = slot.transform.origin});
    effect.usage.paused -= slot.paused ? 1U : 0U;
    effect.usage.recently_finished = true;
    world.instances.release(instance);
    return true;
  };
  std::vector<std::uint16_t>& playing = effect.playing;
  const auto begin = playing.begin() + static_cast<std::ptrdiff_t>(first);
  playing.erase(std::remove_if(begin, playing.end(), release_if_finished), playing.end());
}

void forget_finished_instances(const WorldState& world, EffectRuntime& effect) {
  InstanceUsage& usage = effect.usage;
  if (!std::exchange(usage.recently_finished, false) || usage.transformed + usage.tinted == 0) {
    return;
  }
  usage.transformed = usage.tinted = 0;
  for (const std::uint16_t instance : effect.playing) {
    usage.transformed += world.instances[instance].ever_transformed ? 1U : 0U;
    usage.tinted += world.instances[instance].tint == kNoTint ? 0U : 1U;
  }
}

}  // namespace mote::sim
