// The whole state of a world, as bytes or as a hash. docs/snapshots.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/world/world_data.hpp"

namespace mote::sim {

/// Parses and checks a snapshot, and loads its effects. The state of the world does not change.
/// Afterward `saved` points into the snapshot.
Restored read_snapshot(std::span<const std::byte> snapshot, std::span<const Effect> effects,
                       WorldData& world, SavedState& saved);

/// Of all that comes before the checksum. It depends on the format that those bytes name.
std::uint64_t snapshot_checksum(std::span<const std::byte> body, const WordKernels& kernels);

}  // namespace mote::sim
