// The public World: it checks arguments and handles, and forwards to the simulation.

#include "mote/world.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>

#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "effect/signature.hpp"
#include "sim/snapshot/snapshot.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/inspect.hpp"
#include "sim/world/instances.hpp"
#include "sim/world/simulation.hpp"

namespace mote {
namespace {

using sim::WorldState;

constexpr double kMaxUpdateSeconds = 0.25;

const WorldOptions& checked(const WorldOptions& options) {
  if (!(options.step_rate >= 1 && options.step_rate <= limits::kStepRate)) {
    throw std::invalid_argument("mote::World: step_rate must be from 1 to 100,000");
  }
  if (std::max(options.max_particles, options.max_events) > limits::kParticles) {
    throw std::invalid_argument(
        "mote::World: max_particles and max_events must be at most 100 million");
  }
  if (options.max_instances < 1 || options.max_instances > 0xffff) {
    throw std::invalid_argument("mote::World: max_instances must be from 1 to 65,535");
  }
  return options;
}

bool are_finite(std::initializer_list<float> values) {
  return std::all_of(values.begin(), values.end(),
                     [](float value) { return std::isfinite(value); });
}

bool is_finite(const auto& transform) {
  return are_finite(
      {transform.position.x, transform.position.y, transform.rotation, transform.scale});
}

/// The index of an instance that is playing and has this emitter.
std::optional<std::uint16_t> find_with_emitter(const WorldState& world, Instance instance,
                                               std::size_t emitter) {
  const auto found = world.instances.find(instance);
  return found && emitter < world.instances[*found].effect->emitters.size() ? found : std::nullopt;
}

void remember(const Effect& effect, std::vector<Effect>& effects) {
  const auto is_it = [&](const Effect& other) { return &data_of(other) == &data_of(effect); };
  if (std::none_of(effects.begin(), effects.end(), is_it)) effects.push_back(effect);
}

}  // namespace

World::World(const WorldOptions& options) : impl_(std::make_unique<Impl>(checked(options))) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

Instance World::play(const Effect& effect, const PlayOptions& options) {
  return is_finite(options) ? sim::play(impl_->simulation, effect, options) : Instance{};
}

void World::move(Instance instance, const Transform& transform) {
  const auto found = impl_->simulation.state.instances.find(instance);
  if (found && is_finite(transform)) impl_->simulation.motion.move(*found, transform, false);
}

void World::teleport(Instance instance, const Transform& transform) {
  const auto found = impl_->simulation.state.instances.find(instance);
  if (found && is_finite(transform)) impl_->simulation.motion.move(*found, transform, true);
}

void World::set_tint(Instance instance, Color tint) {
  WorldState& state = impl_->simulation.state;
  if (const auto found = state.instances.find(instance)) sim::set_tint(state, *found, tint);
}

void World::set_paused(Instance instance, bool paused) {
  WorldState& state = impl_->simulation.state;
  if (const auto found = state.instances.find(instance)) {
    sim::set_paused(state, *found, paused, impl_->simulation.interpolation.steps_back());
  }
}

void World::burst(Instance instance, std::size_t emitter, std::uint32_t count) {
  const auto found = find_with_emitter(impl_->simulation.state, instance, emitter);
  if (found) sim::burst(impl_->simulation, *found, emitter, count);
}

void World::set_rate(Instance instance, std::size_t emitter, double rate) {
  WorldState& state = impl_->simulation.state;
  const auto found = find_with_emitter(state, instance, emitter);
  if (!found || !std::isfinite(rate)) return;
  sim::set_rate(state, *found, emitter, std::min(rate, limits::kMagnitude));
}

void World::move_field(Instance instance, std::size_t field, Vec2 position) {
  WorldState& state = impl_->simulation.state;
  const auto found = state.instances.find(instance);
  if (!found || field >= state.instances[*found].effect->field_count()) return;
  if (are_finite({position.x, position.y})) sim::move_field(state, *found, field, position);
}

void World::stop(Instance instance) {
  WorldState& state = impl_->simulation.state;
  if (const auto found = state.instances.find(instance)) sim::stop(state, *found);
}

void World::kill(Instance instance) {
  WorldState& state = impl_->simulation.state;
  if (const auto found = state.instances.find(instance)) sim::kill(state, *found);
}

bool World::playing(Instance instance) const {
  return impl_->simulation.state.instances.find(instance).has_value();
}

FieldId World::add(const WorldField& field) {
  WorldState& state = impl_->simulation.state;
  state.objects.fields.add(state.objects.last_id + 1, field, state.objects.context);
  return {++state.objects.last_id};
}

ColliderId World::add(const WorldCollider& collider) {
  WorldState& state = impl_->simulation.state;
  // An invalid collider must throw before anything changes.
  sim::compile_object(collider, 0, state.objects.context);
  sim::enable_world_colliders(impl_->simulation);
  state.objects.colliders.add(state.objects.last_id + 1, collider, state.objects.context);
  return {++state.objects.last_id};
}

void World::set(FieldId id, const WorldField& field) {
  WorldState& state = impl_->simulation.state;
  state.objects.fields.set(id.id, field, state.objects.context);
}

void World::set(ColliderId id, const WorldCollider& collider) {
  WorldState& state = impl_->simulation.state;
  state.objects.colliders.set(id.id, collider, state.objects.context);
}

void World::remove(FieldId id) { impl_->simulation.state.objects.fields.remove(id.id); }
void World::remove(ColliderId id) { impl_->simulation.state.objects.colliders.remove(id.id); }

void World::shift_origin(Vec2 new_origin) {
  if (are_finite({new_origin.x, new_origin.y})) impl_->simulation.motion.shift_origin(new_origin);
}

void World::reload(const Effect& before, const Effect& after) {
  // A rollback may cross this reload.
  if (impl_->simulation.state.find(before) != nullptr && may_be_in_snapshot(before)) {
    remember(before, impl_->former_effects);
  }
  sim::reload_effect(impl_->simulation, before, after);
}

void World::step() { impl_->simulation.advance(1); }

void World::update(double seconds) {
  sim::Simulation& simulation = impl_->simulation;
  const double passed = seconds > 0 ? std::min(seconds, kMaxUpdateSeconds) : 0;
  simulation.advance(passed * simulation.state.options.step_rate - simulation.interpolation.lag);
}

void World::advance_to(double time) {
  sim::Simulation& simulation = impl_->simulation;
  const double present = -simulation.interpolation.lag;
  const double ahead =
      time * simulation.state.options.step_rate - static_cast<double>(simulation.state.now);
  simulation.advance(std::isfinite(ahead) ? std::max(ahead, present) : present);
}

std::uint64_t World::steps() const {
  return static_cast<std::uint64_t>(impl_->simulation.state.now);
}

std::span<const Event> World::events() const { return impl_->simulation.state.events.published(); }
std::uint64_t World::lost_events() const { return impl_->simulation.state.events.lost; }

Counts World::counts(const Effect& effect, std::size_t emitter) const {
  const sim::EffectRuntime* runtime = impl_->simulation.state.find(effect);
  if (runtime == nullptr || emitter >= runtime->emitters.size()) return {};
  return runtime->emitters[emitter].counts;
}

std::uint64_t World::crowded(const Effect& effect) const {
  const sim::EffectRuntime* runtime = impl_->simulation.state.find(effect);
  return runtime != nullptr ? runtime->crowded : 0;
}

std::optional<Mechanics> World::mechanics(const Effect& effect) const {
  const WorldState& state = impl_->simulation.state;
  const sim::EffectRuntime* runtime = state.find(effect);
  return runtime != nullptr ? sim::compute_mechanics(state, *runtime) : std::nullopt;
}

void World::for_each_particle(const Effect& effect,
                              const std::function<void(const Particle&)>& visit) const {
  const WorldState& state = impl_->simulation.state;
  if (const auto* runtime = state.find(effect)) sim::visit_particles(state, *runtime, visit);
}

void World::for_each_span(const Effect& effect,
                          const std::function<void(const ParticleSpan&)>& visit) const {
  const WorldState& state = impl_->simulation.state;
  if (const auto* runtime = state.find(effect)) sim::visit_spans(state, *runtime, visit);
}

std::uint64_t World::hash() const { return sim::state_hash(impl_->simulation); }

std::size_t World::save(std::span<std::byte> buffer) const {
  return sim::write_snapshot(impl_->simulation, buffer);
}

Restored World::restore(std::span<const std::byte> snapshot, std::span<const Effect> effects) {
  const WorldState& current = impl_->simulation.state;
  std::vector<Effect>& former = impl_->former_effects;
  if (!impl_->spare) impl_->spare = std::make_unique<Impl>(current.options);
  sim::Simulation& spare = impl_->spare->simulation;
  const Restored result = sim::read_snapshot(snapshot, {current.effects, effects, former}, spare);
  if (result != Restored::ok) return result;

  for (const auto& effect : current.effects) {
    if (spare.state.find(effect->source) == nullptr) remember(effect->source, former);
  }
  std::unique_ptr<Impl> next = std::move(impl_->spare);
  next->former_effects.swap(former);
  next->spare = std::move(impl_);
  impl_ = std::move(next);
  return result;
}

}  // namespace mote
