// The public World: it checks arguments and handles, and forwards them. The methods for the level
// are in world_level.cpp, and those that only read in world_queries.cpp.

#include "mote/world.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/error.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "effect/signature.hpp"
#include "sim/animate/parameters.hpp"
#include "sim/level/checks.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/instances.hpp"
#include "sim/world/regroup.hpp"
#include "sim/world/reload.hpp"
#include "sim/world/sleep.hpp"
#include "sim/world/world_data.hpp"

namespace mote {

using sim::are_finite;
using sim::FoundInstance;

namespace {

constexpr double kMaxUpdateSeconds = 0.25;

const WorldOptions& checked(const WorldOptions& options) {
  if (!(options.step_rate >= 1 && options.step_rate <= limits::kStepRate)) {
    throw_or_abort(std::invalid_argument("mote::World: step_rate must be from 1 to 100,000"));
  }
  if (std::max(options.max_particles, options.max_events) > limits::kParticles) {
    throw_or_abort(std::invalid_argument(
        "mote::World: max_particles and max_events must be at most 100 million"));
  }
  if (options.max_instances < 1 || options.max_instances > 0xffff) {
    throw_or_abort(std::invalid_argument("mote::World: max_instances must be from 1 to 65,535"));
  }
  return options;
}

bool is_finite(const auto& transform) {
  return are_finite(
      {transform.position.x, transform.position.y, transform.rotation, transform.scale});
}

/// Also wakes the instance, since the caller is about to change what it emits.
FoundInstance find_emitting(sim::WorldData& world, Instance instance, std::size_t emitter) {
  const FoundInstance found = world.find(instance);
  if (!found || emitter >= found.slot().effect->loaded.source.emitter_count()) return {};
  sim::disturb(found.state(), found.index);
  return found;
}

void set_transform(const FoundInstance& found, const Transform& transform, bool teleport) {
  if (!found || !is_finite(transform)) return;
  const sim::Transform2D before = found.slot().transform;
  found.simulation->motion.move(found.index, transform, teleport);
  if (found.slot().transform != before) sim::disturb(found.state(), found.index);
}

}  // namespace

World::World(const WorldOptions& options) : impl_(std::make_unique<Impl>(checked(options))) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

void World::preload(const Effect& effect, bool cosmetic) {
  sim::load_effect(impl_->simulation_for(cosmetic), effect);
  if (!cosmetic) signature_of(effect);  // the effect keeps it, for the first snapshot
}

bool World::unload(const Effect& effect) {
  bool playing = false;
  impl_->for_each_simulation([&](sim::Simulation& simulation) {
    sim::sweep(simulation.state);
    playing = playing || sim::is_playing(simulation.state, effect);
  });
  if (playing) return false;
  impl_->for_each_simulation(
      [&](sim::Simulation& each) { sim::unload_effect(each.state, effect); });
  return true;
}

void World::reload(const Effect& before, const Effect& after) {
  sim::reload(*impl_, before, after, sim::Expired::dropped);
}

Instance World::play(const Effect& effect, const PlayOptions& options) {
  if (!is_finite(options) || !std::isfinite(options.layer) || !sim::accepts(effect, options))
    return {};
  impl_->level.colliders.update_trees();
  return sim::play(impl_->simulation_for(options.cosmetic), effect, options);
}

void World::move(Instance instance, const Transform& transform) {
  set_transform(impl_->find(instance), transform, false);
}

void World::teleport(Instance instance, const Transform& transform) {
  set_transform(impl_->find(instance), transform, true);
}

bool World::set_param(Instance instance, std::string_view name, const ParamValue& value) {
  const FoundInstance found = impl_->find(instance);
  if (!found || !sim::set_param(found.state(), found.index, name, value)) return false;
  sim::disturb(found.state(), found.index);
  return true;
}

bool World::set_variant(Instance instance, std::string_view name) {
  const FoundInstance found = impl_->find(instance);
  if (!found || !sim::set_variant(found.state(), found.index, name)) return false;
  sim::disturb(found.state(), found.index);
  return true;
}

std::optional<ParamValue> World::param(Instance instance, std::string_view name) const {
  const FoundInstance found = impl_->find(instance);
  return found ? sim::get_param(found.state(), found.index, name) : std::nullopt;
}

void World::set_tint(Instance instance, Color tint) {
  const FoundInstance found = impl_->find(instance);
  if (!found) return;
  found.slot().tint = compile::pack_rgba(tint);
  found.state().update_params(found.index);
}

void World::set_paused(Instance instance, bool paused) {
  if (const FoundInstance found = impl_->find(instance)) {
    sim::set_frozen(found.state(), found.index, &sim::InstanceSlot::paused, paused,
                    impl_->interpolation.steps_back());
  }
}

void World::set_time_scale(Instance instance, float scale) {
  const FoundInstance found = impl_->find(instance);
  if (!found || !std::isfinite(scale)) return;
  sim::set_time_scale(*found.simulation, found.index,
                      compile::narrow(std::clamp(scale, 0.F, sim::kMaxTimeScale)) + 0.F);
}

void World::set_visible(Instance instance, bool visible) {
  const FoundInstance found = impl_->find(instance);
  if (!found) return;
  found.slot().hidden = !visible;
  found.state().update_params(found.index);
}

void World::set_layer(Instance instance, float layer) {
  const FoundInstance found = impl_->find(instance);
  if (!found || !std::isfinite(layer)) return;
  found.slot().layer = layer;
  found.state().update_params(found.index);
}

void World::burst(Instance instance, std::size_t emitter, std::uint32_t count) {
  const FoundInstance found = find_emitting(*impl_, instance, emitter);
  if (!found) return;
  impl_->level.colliders.update_trees();
  sim::burst(*found.simulation, found.index, emitter, count);
}

void World::set_rate(Instance instance, std::size_t emitter, double rate) {
  const FoundInstance found = find_emitting(*impl_, instance, emitter);
  if (!found || !std::isfinite(rate)) return;
  sim::set_rate(found.state(), found.index, emitter, std::min(rate, limits::kMagnitude));
}

void World::move_field(Instance instance, std::size_t field, Vec2 position) {
  const FoundInstance found = impl_->find(instance);
  if (!found || field >= found.slot().effect->field_count()) return;
  if (!are_finite({position.x, position.y})) return;
  sim::disturb(found.state(), found.index);
  sim::move_field(found.state(), found.index, field, position);
}

void World::stop(Instance instance) {
  const FoundInstance found = impl_->find(instance);
  if (!found) return;
  sim::disturb(found.state(), found.index);
  sim::stop(found.state(), found.index);
}

void World::stop_emitter(Instance instance, std::size_t emitter) {
  const FoundInstance found = find_emitting(*impl_, instance, emitter);
  if (found) sim::stop_emitter(found.state(), found.index, emitter);
}

bool World::kill_particle(Instance instance, std::size_t emitter, std::uint32_t id) {
  const FoundInstance found = find_emitting(*impl_, instance, emitter);
  return found && sim::kill_particle(found.state(), found.index, emitter, id);
}

void World::kill(Instance instance) {
  if (const FoundInstance found = impl_->find(instance)) sim::kill(found.state(), found.index);
}

void World::set_density(float density, bool cosmetic_only) {
  if (!std::isfinite(density)) return;
  const auto kept =
      static_cast<std::uint32_t>(std::lround(std::clamp(density, 0.F, 1.F) * sim::kFullDensity));
  impl_->cosmetic_density = kept;
  if (impl_->cosmetic) impl_->cosmetic->state.density = kept;
  if (!cosmetic_only) impl_->simulation.state.density = kept;
}

void World::sleep_outside(std::optional<Rect> view) {
  if (view && !are_finite({view->left, view->top, view->right, view->bottom})) return;
  impl_->view.reset();
  if (view) impl_->view = compile::Aabb{{view->left, view->top}, {view->right, view->bottom}};
  if (impl_->cosmetic) sim::wake_seen(impl_->cosmetic->state, impl_->view);
}

void World::step() { impl_->advance(1); }

void World::update(double seconds) {
  const double passed = seconds > 0 ? std::min(seconds, kMaxUpdateSeconds) : 0;
  impl_->advance(passed * impl_->simulation.state.options.step_rate - impl_->interpolation.lag);
}

void World::advance_to(double time) {
  const sim::WorldState& state = impl_->simulation.state;
  const double present = -impl_->interpolation.lag;
  const double ahead = time * state.options.step_rate - static_cast<double>(state.now);
  impl_->advance(std::isfinite(ahead) ? std::max(ahead, present) : present);
}

}  // namespace mote
