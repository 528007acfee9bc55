// Checkpoints: a SavedState that holds copies of the blocks as they are.

#include <algorithm>

#include "sim/snapshot/saved_state.hpp"
#include "sim/world/world_data.hpp"

namespace mote::sim {
namespace {

void save_level(const Level& level, SavedState& saved) {
  const WorldColliders& colliders = level.colliders;
  saved.last_id = level.last_id;
  saved.origin = level.fields.origin();
  saved.fields.assign(level.fields.entries().begin(), level.fields.entries().end());
  saved.collider_motions.assign(colliders.motions().begin(), colliders.motions().end());
  if (saved.collider_version == colliders.version) return;

  saved.collider_version.reset();
  Vector<std::byte>& bytes = saved.level_bytes;
  const std::span<const std::byte> states = std::as_bytes(colliders.states());
  bytes.assign(states.begin(), states.end());
  colliders.for_each_geometry([&](std::span<const std::byte> geometry) {
    bytes.insert(bytes.end(), geometry.begin(), geometry.end());
  });
  saved.collider_states = std::span(bytes).first(states.size());
  saved.collider_geometries = std::span(bytes).subspan(states.size());
  saved.collider_version = colliders.version;
}

/// Calls visit(block) for the blocks of a list that have live particles.
template <class Visit>
void for_each_live_block(const BlockList& list, Visit visit) {
  for (const Block* block = list.first; block != nullptr; block = block->next) {
    if (block->live > 0) visit(*block);
  }
}

void save_runtime(const WorldState& world, const EffectRuntime& effect, SavedState& saved) {
  saved.runtimes.push_back({effect.loaded.source, effect.loaded.record,
                            effect.own_clock ? std::optional(effect.clock) : std::nullopt,
                            effect.usage.needs_regroup, effect.playing.size()});
  for (const std::uint16_t instance : effect.playing) {
    saved.instances.push_back({instance, world.instances[instance]});
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      saved.emitter_states.push_back(effect.state(instance, i));
    }
    for (std::size_t i = 0; i < effect.field_count(); ++i) {
      saved.field_overrides.push_back(effect.field_override(instance, i));
    }
    for (const double value : effect.live.values[instance]) saved.live_values.push_back(value);
  }
  for (const EmitterRuntime& emitter : effect.emitters) {
    for (const ListKind& kind : kLists) {
      SavedList& list = saved.lists.emplace_back();
      for_each_live_block(emitter.*kind.list, [&](const Block& block) {
        std::uint32_t* const data = saved.words.data() + saved.blocks.size() * kBlockWords;
        saved.blocks.emplace_back(Block{.data = data})
            .copy_live(block, emitter.params.layout.columns);
        ++list.blocks;
      });
    }
  }
}

void save_state(const WorldData& world, SavedState& saved) {
  const WorldState& state = world.simulation.state;
  saved.clear();
  saved.now = state.now;
  saved.plays = state.plays;
  saved.density = state.density;
  saved.collider_columns = state.collider_columns;
  saved.interpolation = world.interpolation;
  saved.lost_events = state.events.lost;
  saved.events = state.events.pending;
  saved.records = state.effects.history.records;
  saved.totals = state.effects.history.totals;
  save_level(world.level, saved);

  const InstanceTable& instances = state.instances;
  for (std::size_t i = 0; i < instances.used(); ++i) {
    saved.generations.push_back(instances[i].generation);
  }
  saved.free_list = instances.free_list();
  saved.retired = instances.retired();
  saved.words.reserve_discard(state.particles.pool.in_use() * kBlockWords);
  state.effects.for_each_active([&](const EffectRuntime& effect) {
    if (!effect.playing.empty()) save_runtime(state, effect, saved);
  });
}

}  // namespace
}  // namespace mote::sim

namespace mote {

struct Checkpoint::Impl {
  std::optional<WorldOptions> options;  ///< Of the world that it is from. None while it is empty.
  sim::SavedState saved;
};

Checkpoint::Checkpoint() = default;
Checkpoint::~Checkpoint() = default;
Checkpoint::Checkpoint(Checkpoint&& other) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept = default;

void World::checkpoint(Checkpoint& to) const {
  if (!to.impl_) to.impl_ = std::make_unique<Checkpoint::Impl>();
  sim::WorldState& state = impl_->simulation.state;
  {
    const auto lock = impl_->lock_for_reading();
    state.effects.prepare_to_save();
  }
  state.particles.catch_up(state.effects);
  to.impl_->options.reset();
  sim::save_state(*impl_, to.impl_->saved);
  to.impl_->options = state.options;
}

Restored World::rollback(const Checkpoint& to) {
  if (!to.impl_ || !to.impl_->options) return Restored::damaged;
  const WorldOptions& theirs = *to.impl_->options;
  const WorldOptions& ours = impl_->simulation.state.options;
  if (theirs.step_rate != ours.step_rate || theirs.max_particles != ours.max_particles ||
      theirs.max_instances != ours.max_instances) {
    return Restored::does_not_fit;
  }
  sim::restore_state(to.impl_->saved, *impl_);
  return Restored::ok;
}

}  // namespace mote
