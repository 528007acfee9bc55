// The whole state of a world, as bytes or as a digest. docs/snapshots.md has the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/simulation.hpp"

namespace mote {

/// What a snapshot keeps of a world beside its simulation.
struct Lags {
  double now = 0;
  double after_steps = 0;
};

/// It covers what the particles are, not where they are stored, nor what only drawing depends on.
std::uint64_t state_hash(const Simulation& simulation);

std::size_t write_snapshot(const Simulation& simulation, Lags lags, std::span<std::byte> buffer);

/// Where a snapshot's effects are looked for.
struct EffectsAtHand {
  const Simulation& present;
  std::span<const Effect> forgotten;
  std::span<const Effect> given;
};

/// Replaces all that `simulation` holds, and allocates only if its stages are not the snapshot's.
/// After a failure it holds nothing of use.
Restored read_snapshot(std::span<const std::byte> snapshot, const EffectsAtHand& effects,
                       Simulation& simulation, Lags& lags);

}  // namespace mote
