#include "sim/world/reload.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "base/error.hpp"
#include "effect/shared_effect.hpp"
#include "sim/animate/live_update.hpp"
#include "sim/animate/parameters.hpp"
#include "sim/emit/driven_births.hpp"
#include "sim/emit/schedule.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/instances.hpp"
#include "sim/world/regroup.hpp"
#include "sim/world/sleep.hpp"

namespace mote::sim {
namespace {

/// The field of `before` that a field of `after` continues: by name, or by index if it has none.
std::optional<std::size_t> matching_field(const Effect& before, const Effect& after,
                                          std::size_t field) {
  const std::string& name = data_of(after).fields[field].name;
  if (!name.empty()) return before.find_field(name);
  return field < data_of(before).fields.size() ? std::optional(field) : std::nullopt;
}

/// Runs an edited emitter's schedule from its start to the present without spawning. The seeds and
/// the birth numbers carry over from the old state.
void fast_forward_schedule(Simulation& simulation, std::uint16_t instance, std::size_t emitter,
                           bool was_keyed) {
  WorldState& world = simulation.state;
  const InstanceSlot& slot = world.instances[instance];
  EmitterRuntime& runtime = slot.effect->emitters[emitter];
  EmitterState& state = slot.effect->state(instance, emitter);
  const EmitterState old = std::exchange(state, initial_state(world, instance, emitter));
  EmitterTotals& totals = world.effects.history.totals_of(*slot.effect, emitter);
  const EmitterTotals old_totals = totals;
  simulation.spawner.drop_all = true;
  emit_scheduled(world, simulation.spawner, instance, emitter);
  simulation.spawner.drop_all = false;
  totals = old_totals;
  state.stopped = old.stopped;
  state.seeds = old.seeds;
  state.next_number = old.next_number;
  state.next_id = old.next_id;
  state.distance_fraction = old.distance_fraction;
  if (was_keyed && runtime.params.has(feature::kKeyedRate) && old.interval_override < 0) {
    state.next_birth = old.next_birth;
  }
  if (old.interval_override >= 0) {
    set_birth_interval(runtime.params, state, old.interval_override,
                       world.emitter_tick(runtime.params, instance));
  }
  if (slot.stopped || state.stopped) state.next_update = kNever;
}

void transfer_instances(WorldState& world, const EffectRuntime& from, EffectRuntime& to) {
  to.playing.assign(from.playing.begin(), from.playing.end());
  to.usage = from.usage;
  to.usage.bounds_measured = false;
  for (const std::uint16_t instance : to.playing) {
    InstanceSlot& slot = world.instances[instance];
    slot.effect = &to;
    slot.start_step += from.compiled.prewarm_steps - to.compiled.prewarm_steps;
    slot.local_transform = slot.transform;
    slot.driven = slot.driven || to.compiled.distance_emission_steps > 0;
    world.instances.update_params(instance, world.now);
    disturb(world, instance);
    for (std::size_t index = 0; index < to.field_count(); ++index) {
      const auto old = matching_field(from.loaded.source, to.loaded.source, index);
      FieldOverride& field = to.field_override(instance, index);
      field = old ? from.field_override(instance, *old) : FieldOverride{};
      field.effect_position = to.compiled.field_positions[index];
    }
    transfer_parameters(from, to, instance);
    update_live(world, instance, LiveUpdate::start);
  }
}

/// For each stored value of an edited emitter, the one that it continues, or 0.
Vector<StoredIndex> match_stored_values(const DriverParams& before, const DriverParams& after) {
  Vector<StoredIndex> matches(after.columns.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    for (StoredIndex old = 0; old < before.columns.size(); ++old) {
      const StoredColumn& column = before.columns[old];
      if (column.name == after.columns[i].name && column.is_float == after.columns[i].is_float)
        matches[i] = old + 1;
    }
  }
  return matches;
}

/// Gives the last particle of a list the values that only the edited emitter stores, as they would
/// have been at its birth, and the pose of an emitter that has begun to carry it.
void complete_particle(const Simulation& simulation, const EffectRuntime& effect,
                       const EmitterParams& old_params, std::span<const StoredIndex> matches,
                       const EmitterParams& params, Block& block, std::uint32_t now) {
  const std::size_t slot = block.used - 1U;
  const std::uint16_t instance = block.instance(slot);
  const std::int64_t age = ParticleRef{params, block, slot, now}.whole_steps();
  const std::int64_t step_end = simulation.state.emitter_tick(params, instance) +
                                simulation.state.instances[instance].move.deferred_ticks -
                                age * kTicksPerStep;
  for (const StoredValue& value : params.drivers.values) {
    if (value.column != nullptr ? old_params.layout.*value.column != 0
                                : matches[value.index - 1] != 0)
      continue;
    store_value({params, effect.live, instance, step_end, block, slot, slot + 1}, value,
                simulation.spawner.write_units());
  }
  if (!params.has(feature::kCarried) || old_params.has(feature::kCarried)) return;
  const EmitterPose pose = effect.live.emitters[instance][params.index].pose;
  block.floats(params.layout.emitter_position)[slot] = pose.position.x;
  block.floats(params.layout.emitter_position + 1)[slot] = pose.position.y;
  if (params.layout.emitter_turn != 0) block.floats(params.layout.emitter_turn)[slot] = pose.turn;
}

void transfer_particles(Simulation& simulation, EffectRuntime& from, std::size_t old_emitter,
                        EffectRuntime& to, std::size_t emitter, Expired expired) {
  const bool drops_expired =
      expired == Expired::dropped && to.emitters[emitter].params.lifetime.stored == 0;
  WorldState& world = simulation.state;
  const EmitterParams& old_params = from.emitters[old_emitter].params;
  const EmitterParams& params = to.emitters[emitter].params;
  // Only world-space particles keep a mirror of their own.
  const bool changes_space =
      old_params.has(feature::kLocalSpace) != params.has(feature::kLocalSpace);
  // The stored values go after the old columns, in their new order.
  const Vector<StoredIndex> matches = match_stored_values(old_params.drivers, params.drivers);
  ParticleLayout layout = old_params.layout;
  layout.stored = layout.columns;
  layout.stored_count = matches.size();
  for (const ListKind& kind : kLists) {
    world.particles.drain(from, old_emitter, kind, [&](const Block& block, std::size_t slot) {
      // This reads only the base columns.
      const ParticleRef particle{params, block, slot, kind.paused ? 0 : world.now32()};
      if (kind.dead_trails ? !params.has(feature::kTrail)
                           : drops_expired && particle.age() >= particle.lifetime()) {
        return;
      }
      std::uint32_t words[kMaxColumns + kMaxStoredValues];
      block.read(slot, old_params.layout.columns, words);
      for (std::size_t i = 0; i < matches.size(); ++i) {
        words[layout.stored + i] = matches[i] != 0 ? words[stored_column(matches[i])] : 0;
      }
      if (changes_space) {
        const bool mirrored = !params.has(feature::kLocalSpace) &&
                              world.instances[block.instance(slot)].transform.mirror_sign < 0;
        if (mirrored != particle.born_mirrored()) words[kTag] ^= kBornMirrored;
      }
      if (!world.particles.insert(to, emitter, kind, words, layout)) return;
      complete_particle(simulation, to, old_params, matches, params,
                        *(to.emitters[emitter].*kind.list).last, particle.now);
    });
  }
}

void transfer_effect(Simulation& simulation, EffectRuntime& from, EffectRuntime& to,
                     Expired expired) {
  WorldState& world = simulation.state;
  simulation.motion.apply_local_deltas(from);
  to.clock = from.clock;
  const ClockScope clock(world, to);
  transfer_instances(world, from, to);
  const auto matches = match_emitters(data_of(from.loaded.source), data_of(to.loaded.source));
  for (std::size_t emitter = 0; emitter < to.emitters.size(); ++emitter) {
    const std::optional<std::size_t> old = matches[emitter];
    for (const std::uint16_t instance : to.playing) {
      EmitterState& state = to.state(instance, emitter);
      state = old ? from.state(instance, *old) : initial_state(world, instance, emitter);
      state.alive = state.dead_trails = 0;
      fast_forward_schedule(simulation, instance, emitter,
                            old && from.emitters[*old].params.has(feature::kKeyedRate));
    }
    if (old) transfer_particles(simulation, from, *old, to, emitter, expired);
  }
  world.particles.clear(from);
}

/// Does all that can throw, and changes no state. `before` must have been played.
void prepare_reload(Simulation& simulation, const Effect& before, const Effect& after) {
  if (const LoadedEffect* const known = simulation.state.effects.find(after);
      known != nullptr && known->record != LoadedEffect::kNotPlayed) {
    throw_or_abort(
        std::invalid_argument("mote::World: reload() needs an effect that is new to the world"));
  }
  LoadedEffect& from = load_effect(simulation, before);
  LoadedEffect& to = load_effect(simulation, after);
  std::size_t alive = 0;
  from.for_each_active([&](const EffectRuntime& runtime) {
    for (const EmitterRuntime& emitter : runtime.emitters) alive += emitter.alive;
  });
  to.over_capacity = std::max(to.over_capacity, alive);
  reserve_time_scaled(simulation, to, from.time_scaled.size());
  if (to.compiled.has(feature::kInteractions)) reserve(simulation);
}

void reload_effect(Simulation& simulation, const Effect& before, const Effect& after,
                   Expired expired) {
  WorldState& world = simulation.state;
  EffectTable& effects = world.effects;
  LoadedEffect& from = *effects.find(before);
  LoadedEffect& to = *effects.find(after);
  sweep(world);
  world.particles.catch_up(effects);
  effects.history.enter(from);
  effects.history.transfer(from, to);
  to.promised = std::exchange(from.promised, 0);

  // Each new runtime takes the place of the old one in its list.
  for (Vector<EffectRuntime*>* list : {&effects.on_world_clock, &effects.on_own_clocks}) {
    for (EffectRuntime*& runtime : *list) {
      if (&runtime->loaded != &from) continue;
      EffectRuntime& old =
          *std::exchange(runtime, runtime->own_clock ? to.spare.back() : &to.shared);
      transfer_effect(simulation, old, *runtime, expired);
      runtime->active = std::exchange(old.active, false);
      old.playing.clear();
      old.usage = {};
      release_finished_instances(world, *runtime);
      if (!old.own_clock) continue;
      to.spare.pop_back();
      from.spare.push_back(&old);
    }
  }
  if (!from.saved) effects.remove(from);  // otherwise a rollback may cross this reload
}

}  // namespace

bool was_played(const WorldState& world, const Effect& effect) {
  const LoadedEffect* const loaded = world.effects.find(effect);
  return (loaded != nullptr && loaded->record != LoadedEffect::kNotPlayed) ||
         world.effects.history.find_unowned(effect) != LoadedEffect::kNotPlayed;
}

void reload(WorldData& world, const Effect& before, const Effect& after, Expired expired) {
  if (&data_of(before) == &data_of(after)) return;
  // Whatever can throw is done for both simulations before either changes.
  world.for_each_simulation([&](Simulation& simulation) {
    if (was_played(simulation.state, before)) prepare_reload(simulation, before, after);
  });
  world.for_each_simulation([&](Simulation& simulation) {
    if (was_played(simulation.state, before)) reload_effect(simulation, before, after, expired);
  });
}

}  // namespace mote::sim
