// Reads particles out of a world: one by one, in spans, or as energy and momentum.
#pragma once

#include <functional>
#include <optional>

#include "sim/state/world_state.hpp"

namespace mote::sim {

void visit_particles(const WorldState& world, const EffectRuntime& effect,
                     const std::function<void(const Particle&)>& visit);

void visit_spans(const WorldState& world, const EffectRuntime& effect,
                 const std::function<void(const ParticleSpan&)>& visit);

std::optional<Mechanics> compute_mechanics(const WorldState& world, const EffectRuntime& effect);

}  // namespace mote::sim
