#include "mote/world.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "effect_limits.hpp"
#include "inspect.hpp"
#include "simulation.hpp"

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
  if (options.max_particles > limits::kParticles) {
    throw std::invalid_argument("mote::World: max_particles must be at most 100 million");
  }
  if (options.max_instances < 1 || options.max_instances > 0xffff) {
    throw std::invalid_argument("mote::World: max_instances must be from 1 to 65,535");
  }
  return options;
}

}  // namespace

World::World(const WorldOptions& options) : impl_(new Impl{Simulation(checked(options))}) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

Instance World::play(const Effect& effect, const PlayOptions& options) {
  return impl_->simulation.play(effect, options);
}

void World::stop(Instance instance) {
  if (const auto found = impl_->simulation.find(instance)) impl_->simulation.stop(*found);
}

bool World::playing(Instance instance) const {
  return impl_->simulation.find(instance).has_value();
}

void World::step() {
  impl_->simulation.step();
  impl_->lag = 0;
}

void World::update(double seconds) {
  if (!(seconds > 0)) return;
  impl_->lag -= std::min(seconds, kLongestUpdate) * impl_->simulation.options().step_rate;
  for (; impl_->lag < -kOnTheStep; impl_->lag += 1) impl_->simulation.step();
}

void World::advance_to(double time) {
  Simulation& simulation = impl_->simulation;
  const double target = time * simulation.options().step_rate;
  const auto lag = [&] { return static_cast<double>(simulation.now()) - target; };
  if (!std::isfinite(target) || lag() >= impl_->lag) return;
  while (lag() < -kOnTheStep) simulation.step();
  impl_->lag = lag();
}

float World::Impl::steps_back() const { return lag > kOnTheStep ? static_cast<float>(lag) : 0; }

std::uint64_t World::steps() const { return static_cast<std::uint64_t>(impl_->simulation.now()); }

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

std::uint64_t World::hash() const { return state_hash(impl_->simulation); }

}  // namespace mote
