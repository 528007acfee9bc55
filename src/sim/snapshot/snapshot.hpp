// The whole state of a world, as bytes or as a hash. docs/snapshots.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/world/simulation.hpp"

namespace mote::sim {

/// It covers the particles' values, but not where they are stored nor what only drawing uses.
std::uint64_t state_hash(const Simulation& simulation);

/// Returns the size, and writes the snapshot if it fits.
std::size_t write_snapshot(const Simulation& simulation, std::span<std::byte> buffer);

/// Where a snapshot's effects are looked up, in this order.
struct KnownEffects {
  EffectList current;
  std::span<const Effect> given;
  std::span<const Effect> former;
};

/// Replaces the state of `simulation`. It allocates only if the simulation's effects are not the
/// snapshot's. After a failure, the state is fit only to be replaced again.
Restored read_snapshot(std::span<const std::byte> snapshot, const KnownEffects& effects,
                       Simulation& simulation);

}  // namespace mote::sim
