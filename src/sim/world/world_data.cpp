#include "sim/world/world_data.hpp"

#include "sim/world/regroup.hpp"
#include "sim/world/sleep.hpp"

namespace mote::sim {

WorldData::WorldData(const WorldOptions& options)
    : level(options.step_rate),
      simulation(options, level, false),
      events(&simulation.state.events.published),
      word_kernels(choose_word_kernels(options.execution.simd)) {}

FoundInstance WorldData::find(Instance instance) {
  Simulation* const owner =
      instance.id >> 16 >= kFirstCosmeticGeneration ? cosmetic.get() : &simulation;
  const auto index = owner != nullptr ? owner->state.instances.find(instance) : std::nullopt;
  return index ? FoundInstance{owner, *index} : FoundInstance{};
}

Simulation& WorldData::simulation_for(bool is_cosmetic) {
  if (!is_cosmetic) return simulation;
  if (cosmetic) return *cosmetic;
  const WorldOptions& options = simulation.state.options;
  auto created = std::make_unique<Simulation>(options, level, true);
  WorldState& state = created->state;
  state.events.reserve(2 * (options.max_events + options.max_instances));
  state.now = simulation.state.now;
  state.density = cosmetic_density;
  state.collider_columns = simulation.state.collider_columns;
  cosmetic = std::move(created);
  number_events();
  return *cosmetic;
}

void WorldData::number_events() {
  const auto next = static_cast<std::uint64_t>(simulation.state.now) + 1;
  for_each_simulation([next](Simulation& each) { each.state.events.step = next; });
}

void WorldData::advance(double steps_ahead) {
  if (const Advance advance = interpolation.advance(steps_ahead); advance.moves_time()) {
    level.colliders.begin_update(advance.frame());
    level.colliders.update_trees();
    simulation.begin_update(advance);
    if (cosmetic && replay_steps == 0) cosmetic->begin_update(advance);
    for (std::int64_t left = advance.steps; left-- > 0;) {
      level.colliders.begin_step();
      simulation.step(advance.lag_before(left));
      if (replay_steps > 0) {
        --replay_steps;
      } else if (cosmetic) {
        cosmetic->step(advance.lag_before(left));
        if (view) sleep_unseen(cosmetic->state, *view);
      }
      number_events();
    }
  }
  simulation.state.events.publish();
  if (!cosmetic) return;
  cosmetic->state.events.publish_after(simulation.state.events.published);
  events = &cosmetic->state.events.published;
}

void WorldData::shift_origin(Vec2 new_origin) {
  sweep(simulation.state);
  simulation.motion.shift_origin(new_origin);
  level.fields.shift_origin(new_origin);
  level.colliders.shift_origin(new_origin);
  shift_cosmetics(new_origin);
}

void WorldData::shift_cosmetics(Vec2 new_origin) {
  if (view) view = view->shifted({-new_origin.x, -new_origin.y});
  if (!cosmetic) return;
  sweep(cosmetic->state);
  cosmetic->motion.shift_origin(new_origin);
}

std::unique_lock<std::mutex> WorldData::lock_for_reading() {
  std::unique_lock lock(mutex_);
  for_each_simulation([](Simulation& each) { sweep(each.state); });
  return lock;
}

}  // namespace mote::sim
