// Every effect that a world has played, in the order of their first plays, with their totals.
//
// This is part of the state, whereas which effects are loaded is not. So a record outlives the
// unloading of its effect, and a snapshot can hold it without needing the effect. Such a record has
// no owner until an effect with its signature is played.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "effect/signature.hpp"
#include "sim/state/effect_runtime.hpp"

namespace mote::sim {

// Snapshots store arrays of these two as they are.

struct EffectRecord {
  Signature signature{};  ///< Zero until something needs it.
  std::uint64_t emitters = 0;
};

struct EmitterTotals {
  std::uint64_t emitted = 0;
  std::uint64_t dropped = 0;
  std::uint64_t dropped_in_chains = 0;  ///< The dropped births that ended a chain of spawns.
  std::uint64_t crowded = 0;            ///< Of the whole effect, in its first emitter.
};

struct EffectHistory {
  /// The record of an effect that is not loaded or owns none, or LoadedEffect::kNotPlayed.
  [[nodiscard]] std::size_t find_unowned(const Effect& effect) const;

  [[nodiscard]] std::size_t first_total(std::size_t record) const;

  [[nodiscard]] EmitterTotals& totals_of(const EffectRuntime& effect, std::size_t emitter) {
    return totals[effect.loaded.first_total + emitter];
  }

  /// Gives an effect its record, which is a new one if it has never been played.
  void enter(LoadedEffect& effect);

  /// Takes its record from an effect that is being unloaded.
  void disown(LoadedEffect& effect);

  /// Hands a record on to an edited effect. Emitters keep their totals by name.
  void transfer(LoadedEffect& from, LoadedEffect& to);

  /// Fills in the signatures that are still zero.
  void sign();

  /// Replaces the records. One keeps its owner if it has the same place and signature as before.
  void assign(std::span<const EffectRecord> new_records, std::span<const EmitterTotals> new_totals);

  /// Gives a record to an effect, in place of any other owner and record. Call number_owners()
  /// next.
  void bind(std::size_t record, LoadedEffect& effect);

  /// Sets the `record` and `first_total` of every owner.
  void number_owners();

  Vector<EffectRecord> records;
  Vector<LoadedEffect*> owners;  ///< By record. Null where it has none.
  Vector<EmitterTotals> totals;  ///< By record, then emitter.
};

}  // namespace mote::sim
