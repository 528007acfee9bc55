// Reads particles out of a world: one by one, in spans, or as energy and momentum.
#pragma once

#include <functional>

#include "sim/state/world_state.hpp"

namespace mote::sim {

void visit_particles(const WorldState& world, const EffectRuntime& effect,
                     const std::function<void(const Particle&)>& visit);

void visit_spans(const WorldState& world, const EffectRuntime& effect,
                 const std::function<void(const ParticleSpan&)>& visit);

void add_mechanics(const WorldState& world, const EffectRuntime& effect, Mechanics& sum);

/// Zeros if the effect has not been played, or has no such emitter.
EmitterTotals totals_of(const WorldState& world, const Effect& effect, std::size_t emitter);

}  // namespace mote::sim
