// Reads a simulation out: its particles one by one or in spans, and their energy.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "sim/simulation.hpp"

namespace mote {

void visit_particles(const Simulation& simulation, const Stage& stage,
                     const std::function<void(const Particle&)>& visit);

std::optional<Mechanics> mechanics_of(const Simulation& simulation, const Stage& stage);

void visit_spans(const Simulation& simulation, const Stage& stage,
                 const std::function<void(const ParticleSpan&)>& visit);

}  // namespace mote
