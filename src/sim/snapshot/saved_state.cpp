#include "sim/snapshot/saved_state.hpp"

#include <algorithm>
#include <cstring>

#include "sim/animate/live_update.hpp"
#include "sim/storage/migration.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/world_data.hpp"

namespace mote::sim {
namespace {

/// Walks through the parallel vectors of a SavedState.
struct Cursor {
  explicit Cursor(const SavedState& saved)
      : instance(saved.instances.data()),
        emitter_state(saved.emitter_states.data()),
        field_override(saved.field_overrides.data()),
        live_value(saved.live_values.data()),
        list(saved.lists.data()),
        block(saved.blocks.data()) {}

  const SavedInstance* instance;
  const EmitterState* emitter_state;
  const FieldOverride* field_override;
  const double* live_value;
  const SavedList* list;
  const Block* block;
};

/// Loads the effects, and allocates for their clocks and for particles beyond their capacities.
void prepare(const SavedState& saved, Simulation& simulation, Vector<std::uint32_t>& clocks) {
  WorldState& world = simulation.state;
  clocks.assign(saved.records.size(), 0);
  bool grown = false;
  Cursor at(saved);
  for (const SavedRuntime& runtime : saved.runtimes) {
    LoadedEffect& effect = load_effect(simulation, runtime.effect);
    for (std::size_t i = 0; i < runtime.instances; ++i) {
      clocks[runtime.record] += at.instance++->slot.time_scaled ? 1U : 0U;
      std::size_t over = 0;
      for (const EmitterParams& params : effect.compiled.emitters) {
        const std::uint32_t alive = at.emitter_state++->alive;
        over += alive - std::min(alive, params.emission.driven_capacity);
      }
      grown = grown || over > effect.over_capacity;
      effect.over_capacity = std::max(effect.over_capacity, over);
    }
    const std::size_t in_use = effect.time_scaled.size() - effect.spare.size();
    if (clocks[runtime.record] > in_use) {
      reserve_time_scaled(simulation, effect, clocks[runtime.record] - in_use);
    }
  }
  if (grown || saved.collider_columns != world.collider_columns) {
    reserve(simulation, saved.collider_columns != world.collider_columns);
  }
  world.particles.pool.reserve(saved.blocks.size());
}

void restore_level(const SavedState& saved, Level& level) {
  level.last_id = saved.last_id;
  level.fields.reset(saved.origin);
  for (const auto& [id, field] : saved.fields) level.fields.add(id, field);
  WorldColliders& colliders = level.colliders;
  colliders.clear_motions();
  if (saved.collider_version != colliders.version) {
    colliders.assign_all(saved.collider_states, saved.collider_geometries);
    colliders.version = saved.collider_version.value_or(colliders.version);
  }
  for (const ColliderMotion& motion : saved.collider_motions) colliders.add_motion(motion);
}

void restore_instance(WorldState& world, EffectRuntime& effect, Cursor& at) {
  const std::uint16_t instance = at.instance->index;
  InstanceSlot& slot = world.instances[instance];
  const std::uint64_t generation = slot.generation;
  slot = at.instance++->slot;
  slot.generation = generation;
  slot.effect = &effect;
  slot.last_segment = {};
  effect.playing.push_back(instance);

  InstanceUsage& usage = effect.usage;
  usage.frozen += slot.paused ? 1U : 0U;
  usage.transformed += slot.ever_transformed ? 1U : 0U;
  usage.moving = usage.moving || slot.move.ever_moved;
  if (slot.time_scaled && !effect.own_clock) {
    ++effect.loaded.promised;
    usage.needs_regroup = true;
  }
  world.update_params(instance);
  for (std::size_t i = 0; i < effect.field_count(); ++i) {
    const FieldOverride& field = effect.field_override(instance, i) = *at.field_override++;
    usage.field_overrides = usage.field_overrides || field.active != 0;
  }
  for (double& value : effect.live.values[instance]) value = *at.live_value++;
  update_live(world, instance, LiveUpdate::values);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const EmitterState& saved = *at.emitter_state++;
    EmitterState& state = effect.state(instance, i) = saved;
    state.alive = state.dead_trails = 0;
    world.particles.count_added(effect, i, list_kind(false, false), instance, saved.alive);
    world.particles.count_added(effect, i, list_kind(true, false), instance, saved.dead_trails);
  }
}

void copy_columns(const SavedList& saved, const ParticleLayout& layout, BlockList& list,
                  BlockPool& pool) {
  const auto order = stored_order(layout);
  for (std::size_t done = 0; done < saved.count; done += layout.slots) {
    const std::size_t part = std::min(saved.count - done, layout.slots);
    Block& block = *list.block_with_space(pool, layout.slots);
    block.occupy(part);
    block.launched = block.integrated = block.stepped = block.used;
    for (std::size_t i = 0; i < layout.columns; ++i) {
      std::memcpy(block.words(order[i]), &saved.columns[4 * (i * saved.count + done)], 4 * part);
    }
    block.pad(layout.columns);
  }
}

/// For particles that were saved with other columns than this version gives them.
void migrate_columns(const SavedList& saved, WorldState& world, EffectRuntime& effect,
                     std::size_t emitter, BlockList& list) {
  const ParticleLayout layout = saved.layout.columns();
  for (std::size_t row = 0; row < saved.count; ++row) {
    std::uint32_t words[kMaxColumns] = {};
    for (std::size_t i = 0; i < layout.columns; ++i) {
      words[i] = item_at<std::uint32_t>(saved.columns, i * saved.count + row);
    }
    const std::size_t instance = words[kTag] >> 16;
    migrate(words, layout, effect.emitters[emitter].params, effect.state(instance, emitter).seeds,
            world.instances[instance].transform, list, world.particles.pool);
  }
}

void restore_particles(WorldState& world, EffectRuntime& effect, std::size_t emitter, Cursor& at) {
  const ParticleLayout& layout = effect.emitters[emitter].params.layout;
  BlockPool& pool = world.particles.pool;
  for (const ListKind& kind : kLists) {
    const SavedList& saved = *at.list++;
    BlockList& list = effect.emitters[emitter].*kind.list;
    for (std::size_t i = 0; i < saved.blocks; ++i) {
      Block* const block = pool.acquire(layout.slots);
      block->copy_live(*at.block++, layout.columns);
      list.push_back(block);
    }
    if (saved.count == 0) continue;
    if (saved.layout == StoredLayout::of(layout)) {
      copy_columns(saved, layout, list, pool);
    } else {
      migrate_columns(saved, world, effect, emitter, list);
    }
  }
}

void restore_simulation(const SavedState& saved, Simulation& simulation) {
  WorldState& world = simulation.state;
  EffectTable& effects = world.effects;
  effects.deactivate_if([&](EffectRuntime& effect) {
    world.particles.clear(effect);
    effect.loaded.promised = 0;
    return true;
  });
  world.particles.unswept = 0;
  world.needs_sweep = false;
  set_collider_columns(simulation, saved.collider_columns);
  world.now = saved.now;
  world.plays = saved.plays;
  world.density = saved.density;

  world.instances.reset(saved.generations.size());
  for (std::size_t i = 0; i < saved.generations.size(); ++i) {
    world.instances[i].generation = saved.generations[i];
  }
  for (const std::uint16_t instance : saved.free_list) world.instances.release(instance, false);
  for (const std::uint16_t instance : saved.retired) world.instances.release(instance, true);

  effects.history.assign(saved.records, saved.totals);
  Cursor at(saved);
  for (const SavedRuntime& runtime : saved.runtimes) {
    LoadedEffect& loaded = *effects.find(runtime.effect);
    loaded.saved = true;
    effects.history.bind(runtime.record, loaded);
    EffectRuntime& effect =
        runtime.clock ? effects.activate_time_scaled(loaded) : effects.activate(loaded);
    effect.clock = runtime.clock.value_or(OwnClock{});
    effect.usage.needs_regroup = runtime.needs_regroup;
    for (std::size_t i = 0; i < runtime.instances; ++i) restore_instance(world, effect, at);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i)
      restore_particles(world, effect, i, at);
  }
  effects.history.number_owners();
}

}  // namespace

void SavedState::clear() {
  const auto clear_all = [](auto&... each) { (each.clear(), ...); };
  clear_all(events.events, events.details, records, totals, fields, collider_motions, generations,
            free_list, retired, runtimes, instances, emitter_states, field_overrides, live_values,
            lists, blocks);
}

void SavedState::reserve_for(const WorldState& world) {
  const std::size_t slots = world.options.max_instances;
  std::size_t emitters_of_one = 0;
  std::size_t fields_of_one = 0;
  std::size_t values_of_one = 0;
  std::size_t all_runtimes = 0;
  std::size_t all_emitters = 0;
  for (const auto& effect : world.effects.loaded()) {
    emitters_of_one = std::max(emitters_of_one, effect->compiled.emitters.size());
    fields_of_one = std::max(fields_of_one, effect->compiled.field_positions.size());
    values_of_one = std::max(values_of_one, live_value_count(effect->compiled));
    all_runtimes += 1 + effect->time_scaled.size();
    all_emitters += (1 + effect->time_scaled.size()) * effect->compiled.emitters.size();
  }
  const auto reserve_all = [](std::size_t count, auto&... each) { (each.reserve(count), ...); };
  reserve_all(slots, generations, free_list, retired, instances, scratch);
  reserve_all(world.events.pending.events.capacity(), events.events, events.details);
  reserve_all(world.effects.history.records.capacity(), records, scratch);
  totals.reserve(world.effects.history.totals.capacity());
  collider_motions.reserve(world.level.colliders.states().size());
  runtimes.reserve(all_runtimes);
  lists.reserve(all_emitters * std::size(kLists));
  emitter_states.reserve(slots * emitters_of_one);
  field_overrides.reserve(slots * fields_of_one);
  live_values.reserve(slots * values_of_one);
}

void restore_state(const SavedState& saved, WorldData& world) {
  WorldState& state = world.simulation.state;
  prepare(saved, world.simulation, world.restoring.scratch);
  if (world.cosmetic && saved.collider_columns) set_collider_columns(*world.cosmetic, true);

  const std::int64_t undone = world.replay_steps + state.now - saved.now;
  const bool is_rollback = undone > 0 && static_cast<double>(undone) <= state.options.step_rate;
  world.replay_steps = is_rollback ? undone : 0;
  const Pair origin = world.level.fields.origin();
  if (origin.x != saved.origin.x || origin.y != saved.origin.y) {
    world.shift_cosmetics(
        clamp_position(narrow(Pair{saved.origin.x - origin.x, saved.origin.y - origin.y})));
  }

  restore_level(saved, world.level);
  restore_simulation(saved, world.simulation);
  world.interpolation = saved.interpolation;
  world.number_events();
  world.events = &state.events.published;
  state.events.clear();
  for (std::size_t i = 0; i < saved.events.events.size(); ++i) {
    state.events.add(saved.events.events[i], saved.events.details[i]);
  }
  state.events.lost = saved.lost_events;
}

}  // namespace mote::sim
