#include "sim/world/effects.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "effect/shared_effect.hpp"
#include "sim/emit/schedule.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/world/instances.hpp"

namespace mote::sim {
namespace {

// A quad has 16 bits for its figure, and the lowest 16 values are not images.
constexpr std::size_t kMaxWorldImages = 65'520;

std::unique_ptr<EffectRuntime> make_runtime(const WorldOptions& options, const Effect& source,
                                            EffectList others, bool world_colliders) {
  std::size_t images = data_of(source).images.size();
  for (const auto& other : others) images += data_of(other->source).images.size();
  if (images > kMaxWorldImages) {
    throw std::length_error("mote::World: the effects of one world may have 65,520 images");
  }
  return std::make_unique<EffectRuntime>(source, CompileOptions{options.step_rate, world_colliders},
                                         options.max_instances);
}

void reserve(Simulation& simulation, EffectList effects) {
  const std::size_t blocks = simulation.state.particles.blocks_needed(effects);
  simulation.motion.reserve(blocks);
  simulation.stepper.reserve(effects, blocks);
  simulation.state.particles.pool.reserve(blocks);
}

/// The field of `before` that a field of `after` continues: by name, or by index if it has none.
std::optional<std::size_t> matching_field(const Effect& before, const Effect& after,
                                          std::size_t field) {
  const std::string& name = data_of(after).fields[field].name;
  if (!name.empty()) return before.find_field(name);
  return field < data_of(before).fields.size() ? std::optional(field) : std::nullopt;
}

/// Runs an edited emitter's schedule from its start to the present without spawning. The seeds and
/// the birth numbers carry over from the old state.
void fast_forward_schedule(Simulation& simulation, std::uint16_t instance, std::size_t emitter) {
  const WorldState& world = simulation.state;
  const InstanceSlot& slot = world.instances[instance];
  EmitterRuntime& runtime = slot.effect->emitters[emitter];
  EmitterState& state = slot.effect->state(instance, emitter);
  const EmitterState old = std::exchange(state, initial_state(runtime.params, slot.seed, emitter));
  const Counts counts = runtime.counts;
  const std::uint64_t dropped_in_chains = runtime.dropped_in_chains;
  simulation.spawner.drop_all = true;
  emit_scheduled(world, simulation.spawner, instance, emitter);
  simulation.spawner.drop_all = false;
  runtime.counts = counts;
  runtime.dropped_in_chains = dropped_in_chains;
  state.seeds = old.seeds;
  state.next_number = old.next_number;
  state.next_id = old.next_id;
  state.distance_fraction = old.distance_fraction;
  if (old.interval_override >= 0) {
    set_birth_interval(runtime.params, state, old.interval_override,
                       world.emitter_tick(runtime.params, instance));
  }
  if (slot.stopped) state.next_update = kNever;
}

void transfer_instances(WorldState& world, const EffectRuntime& from, EffectRuntime& to) {
  to.playing.assign(from.playing.begin(), from.playing.end());
  to.usage = from.usage;
  to.crowded = from.crowded;
  for (const std::uint16_t instance : to.playing) {
    InstanceSlot& slot = world.instances[instance];
    slot.effect = &to;
    slot.start_step += from.compiled.prewarm_steps - to.compiled.prewarm_steps;
    slot.local_transform = slot.transform;
    slot.driven = slot.driven || to.compiled.distance_emission_steps > 0;
    world.instances.update_params(instance, world.now);
    for (std::size_t index = 0; index < to.field_count(); ++index) {
      const auto old = matching_field(from.source, to.source, index);
      FieldOverride& field = to.field_override(instance, index);
      field = old ? from.field_override(instance, *old) : FieldOverride{};
      field.effect_position = to.compiled.field_positions[index];
    }
  }
}

/// Leaves out the particles that are older than their new lifetime.
void transfer_particles(WorldState& world, EffectRuntime& from, std::size_t old_emitter,
                        EffectRuntime& to, std::size_t emitter) {
  const EmitterParams& old_params = from.emitters[old_emitter].params;
  const EmitterParams& params = to.emitters[emitter].params;
  const Counts& counts = from.emitters[old_emitter].counts;
  to.emitters[emitter].counts = {0, counts.emitted, counts.dropped};
  to.emitters[emitter].dropped_in_chains = from.emitters[old_emitter].dropped_in_chains;
  // Only world-space particles keep a mirror of their own.
  const bool changes_space =
      old_params.has(feature::kLocalSpace) != params.has(feature::kLocalSpace);
  for (const ListKind& kind : kLists) {
    world.particles.drain(from, old_emitter, kind, [&](const Block& block, std::size_t slot) {
      const ParticleRef particle{params, block, slot, world.now32()};  // reads only base columns
      if (kind.dead_trails ? !params.has(feature::kTrail) : particle.age() >= particle.lifetime()) {
        return;
      }
      std::uint32_t words[kMaxColumns];
      block.read(slot, old_params.layout.columns, words);
      if (changes_space) {
        const bool mirrored = !params.has(feature::kLocalSpace) &&
                              world.instances[block.instance(slot)].transform.mirror_sign < 0;
        if (mirrored != particle.born_mirrored()) words[kTag] ^= kBornMirrored;
      }
      world.particles.insert(to, emitter, kind, words, old_params.layout);
    });
  }
}

void transfer_effect(Simulation& simulation, EffectRuntime& from, EffectRuntime& to) {
  WorldState& world = simulation.state;
  simulation.motion.apply_local_deltas(from);
  transfer_instances(world, from, to);
  for (std::size_t emitter = 0; emitter < to.emitters.size(); ++emitter) {
    const auto old = from.source.find_emitter(to.source.emitter_name(emitter));
    for (const std::uint16_t instance : to.playing) {
      EmitterState& state = to.state(instance, emitter);
      state =
          old ? from.state(instance, *old)
              : initial_state(to.emitters[emitter].params, world.instances[instance].seed, emitter);
      state.alive = state.dead_trails = 0;
      if (!from.is(to.source)) fast_forward_schedule(simulation, instance, emitter);
    }
    if (old) transfer_particles(world, from, *old, to, emitter);
  }
  world.particles.clear(from);
}

/// Replaces each runtime with that of the source at the same index. Everything that can throw comes
/// before anything is changed.
void recompile(Simulation& simulation, const std::vector<Effect>& sources, bool world_colliders) {
  WorldState& world = simulation.state;
  std::vector<std::unique_ptr<EffectRuntime>> effects;
  effects.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    effects.push_back(make_runtime(world.options, sources[i], effects, world_colliders));
    for (const EmitterRuntime& emitter : world.effects[i]->emitters) {
      effects[i]->over_capacity += static_cast<std::size_t>(emitter.counts.alive);
    }
  }
  reserve(simulation, effects);
  for (std::size_t i = 0; i < effects.size(); ++i) {
    transfer_effect(simulation, *world.effects[i], *effects[i]);
  }
  world.effects = std::move(effects);
  for (const auto& effect : world.effects) release_finished_instances(world, *effect);
}

}  // namespace

EffectRuntime& add_effect(Simulation& simulation, const Effect& source) {
  WorldState& world = simulation.state;
  if (EffectRuntime* const found = world.find(source)) return *found;
  world.effects.push_back(
      make_runtime(world.options, source, world.effects, world.objects.colliders_enabled));
  try {
    reserve(simulation, world.effects);
  } catch (...) {
    world.effects.pop_back();
    throw;
  }
  return *world.effects.back();
}

void reload_effect(Simulation& simulation, const Effect& before, const Effect& after) {
  const WorldState& world = simulation.state;
  const EffectRuntime* const old = world.find(before);
  if (old == nullptr || old->is(after)) return;
  if (world.find(after) != nullptr) {
    throw std::invalid_argument("mote::World: reload() needs an effect that is new to the world");
  }
  std::vector<Effect> sources;
  for (const auto& effect : world.effects) {
    sources.push_back(effect.get() == old ? after : effect->source);
  }
  recompile(simulation, sources, world.objects.colliders_enabled);
}

void reserve_for_restored(Simulation& simulation) {
  bool grown = false;
  for (const auto& effect : simulation.state.effects) {
    if (!effect->compiled.has(feature::kInteractions)) continue;
    for (const std::uint16_t instance : effect->playing) {
      std::size_t over = 0;
      for (std::size_t i = 0; i < effect->emitters.size(); ++i) {
        const std::uint32_t alive = effect->state(instance, i).alive;
        over += alive - std::min(alive, effect->emitters[i].params.emission.driven_capacity);
      }
      grown = grown || over > 0;
      effect->over_capacity = std::max(effect->over_capacity, over);
    }
  }
  if (grown) reserve(simulation, simulation.state.effects);
}

void enable_world_colliders(Simulation& simulation) {
  WorldState& world = simulation.state;
  if (world.objects.colliders_enabled) return;
  std::vector<Effect> sources;
  for (const auto& effect : world.effects) sources.push_back(effect->source);
  recompile(simulation, sources, true);
  world.objects.colliders_enabled = true;
}

}  // namespace mote::sim
