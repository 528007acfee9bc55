// The part of spawning that keyframes, parameters, paths and even orders add.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/emit/spawner.hpp"

namespace mote::sim {

/// Consecutive slots that hold births of one instance and one step, with their seeds and times.
struct Births {
  const EmitterParams& params;
  const LiveState& live;
  std::uint16_t instance;
  std::int64_t step_end;  ///< In ticks on the emitter's clock.
  Block& block;
  std::size_t begin;
  std::size_t end;
};

/// For kMovingEmitter: puts each particle where the emitter was at its birth.
void follow_emitter(const Births& births, const SpawnBatch& batch);

/// Fills the stored columns. `first` is the number of the first birth within the batch.
void store_at_birth(const Births& births, const SpawnBatch& batch, std::size_t first,
                    UnitKernel write_units);

/// Fills the column of one value.
void store_value(const Births& births, const StoredValue& value, UnitKernel write_units);

}  // namespace mote::sim
