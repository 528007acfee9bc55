// The methods of World that read it. Each covers the cosmetic instances too.

#include "effect/shared_effect.hpp"
#include "mote/world.hpp"
#include "sim/world/inspect.hpp"
#include "sim/world/reload.hpp"
#include "sim/world/sleep.hpp"
#include "sim/world/world_data.hpp"

namespace mote {
namespace {

/// Calls visit(state, runtime) for the runtimes that hold an effect's instances. The lock is let go
/// first, since a game's callback may read the world too. The order is part of the state, so that
/// a game reads the same sequence after a rollback.
template <class Visit>
void for_each_runtime(sim::WorldData& world, const Effect& effect, Visit visit) {
  world.lock_for_reading().unlock();
  world.for_each_simulation([&](const sim::Simulation& simulation) {
    const sim::LoadedEffect* const loaded = simulation.state.effects.find(effect);
    if (loaded == nullptr) return;
    if (loaded->shared.active) visit(simulation.state, loaded->shared);
    if (loaded->time_scaled.empty()) return;
    for (const sim::EffectRuntime* runtime : simulation.state.effects.on_own_clocks) {
      if (&runtime->loaded == loaded) visit(simulation.state, *runtime);
    }
  });
}

sim::EmitterTotals sum_totals(sim::WorldData& world, const Effect& effect, std::size_t emitter) {
  const auto lock = world.lock_for_reading();
  sim::EmitterTotals sum;
  world.for_each_simulation([&](const sim::Simulation& simulation) {
    const sim::EmitterTotals totals = sim::totals_of(simulation.state, effect, emitter);
    sum.emitted += totals.emitted;
    sum.dropped += totals.dropped;
    sum.crowded += totals.crowded;
  });
  return sum;
}

}  // namespace

bool World::playing(Instance instance) const { return static_cast<bool>(impl_->find(instance)); }

std::optional<Rect> World::bounds(Instance instance) const {
  const sim::FoundInstance found = impl_->find(instance);
  if (!found) return std::nullopt;
  const auto lock = impl_->lock_for_reading();
  sim::measure_bounds(found.state(), *found.slot().effect);
  const compile::Aabb& box = found.slot().bounds;
  if (box.is_empty()) return std::nullopt;
  return Rect{box.low.x, box.low.y, box.high.x, box.high.y};
}

std::uint64_t World::steps() const {
  return static_cast<std::uint64_t>(impl_->simulation.state.now);
}

std::span<const Event> World::events() const { return impl_->events->events; }
std::span<const EventDetail> World::event_details() const { return impl_->events->details; }

std::uint64_t World::lost_events() const {
  return impl_->simulation.state.events.lost +
         (impl_->cosmetic ? impl_->cosmetic->state.events.lost : 0);
}

Counts World::counts(const Effect& effect, std::size_t emitter) const {
  if (emitter >= effect.emitter_count()) return {};
  const sim::EmitterTotals totals = sum_totals(*impl_, effect, emitter);
  Counts counts{.emitted = totals.emitted, .dropped = totals.dropped};
  for_each_runtime(*impl_, effect, [&](const sim::WorldState&, const sim::EffectRuntime& runtime) {
    counts.alive += runtime.emitters[emitter].alive;
  });
  return counts;
}

std::uint64_t World::crowded(const Effect& effect) const {
  return sum_totals(*impl_, effect, 0).crowded;
}

std::optional<Mechanics> World::mechanics(const Effect& effect) const {
  std::optional<Mechanics> sum;
  impl_->for_each_simulation([&](const sim::Simulation& simulation) {
    const auto lock = impl_->lock_for_reading();
    const sim::LoadedEffect* const loaded = simulation.state.effects.find(effect);
    if (loaded != nullptr && loaded->compiled.has(compile::feature::kInteractions) &&
        sim::was_played(simulation.state, effect)) {
      sum.emplace();
    }
  });
  if (!sum) return sum;
  for_each_runtime(*impl_, effect, [&](const sim::WorldState& state, const auto& runtime) {
    state.particles.catch_up(runtime);
    sim::add_mechanics(state, runtime, *sum);
  });
  return sum;
}

void World::for_each_particle(const Effect& effect,
                              const std::function<void(const Particle&)>& visit) const {
  for_each_runtime(*impl_, effect, [&](const sim::WorldState& state, const auto& runtime) {
    state.particles.catch_up(runtime);
    sim::visit_particles(state, runtime, visit);
  });
}

void World::for_each_span(const Effect& effect,
                          const std::function<void(const ParticleSpan&)>& visit) const {
  for_each_runtime(*impl_, effect, [&](const sim::WorldState& state, const auto& runtime) {
    state.particles.catch_up(runtime);
    sim::visit_spans(state, runtime, visit);
  });
}

}  // namespace mote
