#include "sim/world/instances.hpp"

#include <algorithm>
#include <utility>

#include "sim/animate/parameters.hpp"
#include "sim/emit/schedule.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/storage/migration.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/regroup.hpp"

namespace mote::sim {
namespace {

bool is_finished(const WorldState& world, std::uint16_t instance) {
  const InstanceSlot& slot = world.instances[instance];
  const EffectRuntime& effect = *slot.effect;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const EmitterState& state = effect.state(instance, i);
    if (state.alive > 0 || state.dead_trails > 0 || state.next_update != kNever) return false;
  }
  return slot.stopped || (!slot.keep && world.now_of(effect) - slot.start_step >=
                                            effect.compiled.distance_emission_steps);
}

/// With `retire`, the instance stays in its effect's `playing` list until the next sweep.
bool release_if_finished(WorldState& world, std::uint16_t instance, bool retire) {
  if (!is_finished(world, instance)) return false;
  const InstanceSlot& slot = world.instances[instance];
  InstanceUsage& usage = slot.effect->usage;
  world.events.add(
      {.instance = world.instances.handle(instance), .position = slot.transform.origin});
  usage.frozen -= slot.is_frozen() ? 1U : 0U;
  usage.recently_finished = true;
  if (retire) world.needs_sweep = usage.needs_sweep = true;
  world.instances.release(instance, retire);
  return true;
}

/// The trail of a particle that has been killed between steps.
void keep_trail(WorldState& world, EffectRuntime& effect, std::size_t emitter, bool paused_list,
                const ParticleRef& particle) {
  const ParticleLayout& layout = particle.params.layout;
  std::uint32_t words[kMaxColumns];
  particle.block.read(particle.slot, layout.columns, words);
  words[layout.death] = particle.now;
  words[layout.death + 1] = bit_cast<std::uint32_t>(particle.age());
  world.particles.insert(effect, emitter, list_kind(true, paused_list), words, layout);
}

}  // namespace

Instance play(Simulation& simulation, const Effect& source, const PlayOptions& options) {
  WorldState& world = simulation.state;
  if (world.instances.full()) {
    sweep(world);
    world.instances.recycle();
  }
  if (world.instances.full()) return {};
  EffectRuntime& effect = world.effects.activate(load_effect(simulation, source));
  effect.usage.bounds_measured = false;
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
  slot.layer = options.layer;
  slot.driven = effect.compiled.distance_emission_steps > 0;
  world.instances.update_params(instance, world.now);

  for (std::size_t i = 0; i < effect.field_count(); ++i) {
    effect.field_override(instance, i) = {effect.compiled.field_positions[i]};
  }
  start_parameters(world, instance, options);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    effect.state(instance, i) = initial_state(world, instance, i);
  }
  effect.playing.push_back(instance);
  simulation.stepper.start_instance(instance);
  release_finished_instances(world, effect, effect.playing.size() - 1);
  return world.instances.handle(instance);
}

void burst(Simulation& simulation, std::uint16_t instance, std::size_t emitter,
           std::uint32_t count) {
  InstanceSlot& slot = simulation.state.instances[instance];
  if (slot.is_frozen() || slot.stopped) return;
  EffectRuntime& effect = *slot.effect;
  const ClockScope clock(simulation.state, effect);
  slot.driven = true;
  effect.usage.bounds_measured = false;
  if (!simulation.state.instances.params(instance).local_delta.is_identity()) {
    simulation.motion.apply_local_deltas(effect);
  }
  simulation.motion.update_field_overrides(instance);
  simulation.spawner.spawn_burst(effect, simulation.spawner.make_batch(effect, instance, emitter),
                                 count);
  simulation.stepper.launch_newborns({&slot.effect, 1});
}

void set_time_scale(Simulation& simulation, std::uint16_t instance, float scale) {
  InstanceSlot& slot = simulation.state.instances[instance];
  if (!slot.time_scaled && scale != 1) {
    LoadedEffect& effect = slot.effect->loaded;
    reserve_time_scaled(simulation, effect, effect.promised + 1);
    ++effect.promised;
    slot.time_scaled = slot.effect->usage.needs_regroup = true;
  }
  slot.time_scale = scale;
}

void set_rate(WorldState& world, std::uint16_t instance, std::size_t emitter, double rate) {
  InstanceSlot& slot = world.instances[instance];
  if (slot.stopped || slot.effect->state(instance, emitter).stopped) return;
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
  release_if_finished(world, instance, true);
}

void stop_emitter(WorldState& world, std::uint16_t instance, std::size_t emitter) {
  EmitterState& state = world.instances[instance].effect->state(instance, emitter);
  state.stopped = true;
  state.next_update = kNever;
  release_if_finished(world, instance, true);
}

void kill(WorldState& world, std::uint16_t instance) {
  EffectRuntime& effect = *world.instances[instance].effect;
  ParticleStore& particles = world.particles;
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    const EmitterState state = effect.state(instance, emitter);
    particles.unswept += std::size_t{state.alive} + state.dead_trails;
    particles.count_removed(effect, emitter, list_kind(false, false), instance, state.alive);
    particles.count_removed(effect, emitter, list_kind(true, false), instance, state.dead_trails);
  }
  world.instances[instance].killed = true;
  stop(world, instance);
  // The pool has only so much room for the dead.
  if (particles.unswept > world.options.max_particles / 4) sweep(world);
}

bool kill_particle(WorldState& world, std::uint16_t instance, std::size_t emitter,
                   std::uint32_t id) {
  EffectRuntime& effect = *world.instances[instance].effect;
  const EmitterParams& params = effect.emitters[emitter].params;
  const std::size_t column = params.layout.id != 0 ? params.layout.id : kSeed;
  const std::uint32_t wanted =
      column == kSeed ? effect.state(instance, emitter).seeds.seed(id) : id;
  for (const bool paused : {false, true}) {
    const BlockList& list = effect.emitters[emitter].*list_kind(false, paused).list;
    for (Block* block = list.first; block != nullptr; block = block->next) {
      if (!block->may_contain(column, wanted)) continue;
      for (std::size_t slot = 0; slot < block->used; ++slot) {
        if (block->words(column)[slot] != wanted || block->instance(slot) != instance ||
            !block->is_alive(slot)) {
          continue;
        }
        const std::uint32_t now = world.kernel_context(effect).for_list(paused).now;
        if (params.has(feature::kTrail)) {
          keep_trail(world, effect, emitter, paused, {params, *block, slot, now});
        }
        block->remove(slot, false);
        world.particles.count_deaths(effect, emitter, instance, 1);
        effect.usage.bounds_measured = false;
        release_if_finished(world, instance, true);
        return true;
      }
    }
  }
  return false;
}

void set_frozen(WorldState& world, std::uint16_t instance, bool InstanceSlot::*reason, bool frozen,
                float steps_back) {
  InstanceSlot& slot = world.instances[instance];
  EffectRuntime& effect = *slot.effect;
  const bool was_frozen = slot.is_frozen();
  slot.*reason = frozen;
  if (slot.is_frozen() != was_frozen) {
    effect.usage.frozen = frozen ? effect.usage.frozen + 1 : effect.usage.frozen - 1;
    effect.usage.needs_regroup = true;
    effect.usage.moving = effect.usage.moving || slot.move.ever_moved;
    if (frozen) {
      slot.skip_path();
      world.needs_sweep = effect.usage.needs_sweep = true;
    }
    const bool has_stepped = slot.start_step + effect.compiled.prewarm_steps < world.now_of(effect);
    slot.paused_steps_back = frozen && has_stepped ? effect.steps_back(steps_back) : 0;
  }
  world.update_params(instance);
}

void hold_frozen_instances(WorldState& world, EffectRuntime& effect) {
  if (effect.usage.frozen == 0) return;
  for (const std::uint16_t instance : effect.playing) {
    InstanceSlot& slot = world.instances[instance];
    slot.start_step += slot.is_frozen() ? 1 : 0;
  }
}

void release_finished_instances(WorldState& world, EffectRuntime& effect, std::size_t first) {
  Vector<std::uint16_t>& playing = effect.playing;
  const auto release = [&](std::uint16_t i) {
    // The first test spares most instances a cache miss on their slot.
    const bool has_particles = !effect.emitters.empty() && effect.state(i, 0).alive > 0;
    return !has_particles && release_if_finished(world, i, false);
  };
  const auto begin = playing.begin() + static_cast<std::ptrdiff_t>(first);
  playing.erase(std::remove_if(begin, playing.end(), release), playing.end());
}

}  // namespace mote::sim
