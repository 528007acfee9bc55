#include "mote/world.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>

#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "sim/inspect.hpp"
#include "sim/simulation.hpp"
#include "sim/snapshot.hpp"

namespace mote {
namespace {

constexpr double kLongestUpdate = 0.25;  // seconds

// A time this near to the end of a step, in steps, is taken to be on it. Sixty frames of 1/60 s
// thus make sixty steps, however their sum is rounded.
constexpr double kOnTheStep = 1e-4;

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

bool is_finite(const auto& place) {
  return are_finite({place.position.x, place.position.y, place.rotation, place.scale});
}

/// The place of an instance that is playing and has this emitter.
std::optional<std::uint16_t> find_with(const Simulation& simulation, Instance instance,
                                       std::size_t emitter) {
  const auto found = simulation.find(instance);
  const bool has = found && emitter < simulation.instances().seats[*found].stage->streams.size();
  return has ? found : std::nullopt;
}

}  // namespace

World::World(const WorldOptions& options) : impl_(std::make_unique<Impl>(checked(options))) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

Instance World::play(const Effect& effect, const PlayOptions& options) {
  return is_finite(options) ? impl_->simulation.play(effect, options) : Instance{};
}

void World::move(Instance instance, const Transform& transform) {
  const auto found = impl_->simulation.find(instance);
  if (found && is_finite(transform)) impl_->simulation.move(*found, transform, false);
}

void World::teleport(Instance instance, const Transform& transform) {
  const auto found = impl_->simulation.find(instance);
  if (found && is_finite(transform)) impl_->simulation.move(*found, transform, true);
}

void World::set_tint(Instance instance, Color tint) {
  if (const auto found = impl_->simulation.find(instance)) impl_->simulation.set_tint(*found, tint);
}

void World::set_paused(Instance instance, bool paused) {
  const auto found = impl_->simulation.find(instance);
  if (found) impl_->simulation.set_paused(*found, paused, impl_->steps_back());
}

void World::burst(Instance instance, std::size_t emitter, std::uint32_t count) {
  const auto found = find_with(impl_->simulation, instance, emitter);
  if (found) impl_->simulation.burst(*found, emitter, count);
}

void World::set_rate(Instance instance, std::size_t emitter, double rate) {
  const auto found = find_with(impl_->simulation, instance, emitter);
  if (!found || !std::isfinite(rate)) return;
  impl_->simulation.set_rate(*found, emitter, std::min(rate, limits::kMagnitude));
}

void World::move_field(Instance instance, std::size_t field, Vec2 position) {
  Simulation& simulation = impl_->simulation;
  const auto found = simulation.find(instance);
  if (!found || field >= simulation.instances().seats[*found].stage->fields) return;
  if (are_finite({position.x, position.y})) simulation.move_field(*found, field, position);
}

void World::stop(Instance instance) {
  if (const auto found = impl_->simulation.find(instance)) impl_->simulation.stop(*found);
}

void World::kill(Instance instance) {
  if (const auto found = impl_->simulation.find(instance)) impl_->simulation.kill(*found);
}

bool World::playing(Instance instance) const {
  return impl_->simulation.find(instance).has_value();
}

FieldId World::add(const WorldField& field) {
  Level& level = impl_->simulation.level();
  level.fields.add(level.last_id + 1, field, impl_->simulation.options().step_rate);
  return {++level.last_id};
}

ColliderId World::add(const WorldCollider& collider) {
  Level& level = impl_->simulation.level();
  const double step_rate = impl_->simulation.options().step_rate;
  plan_of(collider, 0, step_rate);  // so that a bad one throws before anything changes
  impl_->simulation.make_solid();
  level.colliders.add(level.last_id + 1, collider, step_rate);
  return {++level.last_id};
}

void World::set(FieldId id, const WorldField& field) {
  impl_->simulation.level().fields.set(id.id, field, impl_->simulation.options().step_rate);
}

void World::set(ColliderId id, const WorldCollider& collider) {
  impl_->simulation.level().colliders.set(id.id, collider, impl_->simulation.options().step_rate);
}

void World::remove(FieldId id) { impl_->simulation.level().fields.remove(id.id); }
void World::remove(ColliderId id) { impl_->simulation.level().colliders.remove(id.id); }

void World::shift_origin(Vec2 new_origin) {
  if (are_finite({new_origin.x, new_origin.y})) impl_->simulation.shift_origin(new_origin);
}

void World::reload(const Effect& before, const Effect& after) {
  impl_->simulation.reload(before, after);
}

void World::Impl::advance(double ahead) {
  const double steps = std::max(std::ceil(ahead - kOnTheStep), 0.0);
  lag = steps - ahead;
  simulation.events().open();
  if (steps > 0) {
    const double elapsed = steps + lag_after_steps - steps_back();
    lag_after_steps = steps_back();
    simulation.run(static_cast<std::int64_t>(std::min(steps, 1e18)), std::max(elapsed, 0.01));
  }
  simulation.events().close();
}

void World::step() { impl_->advance(1); }

void World::update(double seconds) {
  const double passed = seconds > 0 ? std::min(seconds, kLongestUpdate) : 0;
  impl_->advance(passed * impl_->simulation.options().step_rate - impl_->lag);
}

void World::advance_to(double time) {
  const Simulation& simulation = impl_->simulation;
  const double ahead =
      time * simulation.options().step_rate - static_cast<double>(simulation.now());
  impl_->advance(std::isfinite(ahead) ? std::max(ahead, -impl_->lag) : -impl_->lag);
}

float World::Impl::steps_back() const { return lag > kOnTheStep ? static_cast<float>(lag) : 0; }

std::uint64_t World::steps() const { return static_cast<std::uint64_t>(impl_->simulation.now()); }

std::span<const Event> World::events() const { return impl_->simulation.events().shown(); }
std::uint64_t World::lost_events() const { return impl_->simulation.events().lost; }

Counts World::counts(const Effect& effect, std::size_t emitter) const {
  const Stage* stage = impl_->simulation.find(effect);
  if (stage == nullptr || emitter >= stage->streams.size()) return {};
  return stage->streams[emitter].counts;
}

std::uint64_t World::crowded(const Effect& effect) const {
  const Stage* stage = impl_->simulation.find(effect);
  return stage != nullptr ? stage->crowded : 0;
}

std::optional<Mechanics> World::mechanics(const Effect& effect) const {
  const Stage* stage = impl_->simulation.find(effect);
  return stage != nullptr ? mechanics_of(impl_->simulation, *stage) : std::nullopt;
}

void World::for_each_particle(const Effect& effect,
                              const std::function<void(const Particle&)>& visit) const {
  if (const Stage* stage = impl_->simulation.find(effect)) {
    visit_particles(impl_->simulation, *stage, visit);
  }
}

void World::for_each_span(const Effect& effect,
                          const std::function<void(const ParticleSpan&)>& visit) const {
  if (const Stage* stage = impl_->simulation.find(effect))
    visit_spans(impl_->simulation, *stage, visit);
}

std::uint64_t World::hash() const { return state_hash(impl_->simulation); }

std::size_t World::save(std::span<std::byte> buffer) const {
  return write_snapshot(impl_->simulation, {impl_->lag, impl_->lag_after_steps}, buffer);
}

Restored World::restore(std::span<const std::byte> snapshot, std::span<const Effect> effects) {
  const Simulation& present = impl_->simulation;
  std::unique_ptr<Impl> next = std::move(impl_->spare);
  if (!next) next = std::make_unique<Impl>(present.options());
  Lags lags;
  const Restored verdict =
      read_snapshot(snapshot, {present, impl_->forgotten, effects}, next->simulation, lags);
  if (verdict != Restored::ok) return verdict;

  std::vector<Effect>& forgotten = impl_->forgotten;
  for (const auto& stage : present.stages()) {
    const auto is_it = [&](const Effect& e) { return &data_of(e) == &data_of(stage->effect); };
    if (next->simulation.find(stage->effect) == nullptr &&
        std::none_of(forgotten.begin(), forgotten.end(), is_it)) {
      forgotten.push_back(stage->effect);
    }
  }
  next->forgotten.swap(forgotten);
  next->lag = lags.now;
  next->lag_after_steps = lags.after_steps;
  next->spare = std::move(impl_);
  impl_ = std::move(next);
  return verdict;
}

}  // namespace mote
