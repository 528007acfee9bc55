// Turns the bits that the move kernel sets into deaths, reported events and sub-emitter spawns.
// This runs on one thread, in particle order.
#pragma once

#include <cstddef>

#include "sim/emit/spawner.hpp"

namespace mote::sim {

/// Slots of one block that were moved together.
struct SlotRange {
  EffectRuntime* effect;
  std::size_t emitter;
  Block* block;
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] const EmitterParams& params() const { return effect->emitters[emitter].params; }
};

/// Takes the particles that died out of the counts, and keeps their trails.
void process_deaths(const SlotRange& range, WorldState& world);

/// Reports events to the game and runs the emitter's spawns.
void process_events(const SlotRange& range, bool newborns, WorldState& world, Spawner& spawner);

}  // namespace mote::sim
