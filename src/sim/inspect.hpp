// Reads a simulation out: its particles one by one, their energy, and a digest of it all.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "simulation.hpp"

namespace mote {

void visit_particles(const Simulation& simulation, const Stage& stage,
                     const std::function<void(const Particle&)>& visit);

std::optional<Mechanics> mechanics_of(const Simulation& simulation, const Stage& stage);

/// It covers what the particles are, not where they are stored.
std::uint64_t state_hash(const Simulation& simulation);

}  // namespace mote
