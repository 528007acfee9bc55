// A world's state, apart from the world. A snapshot is parsed into one, a checkpoint holds one, and
// restore_state() puts either in place. So all checks come before the first change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/buffer.hpp"
#include "sim/snapshot/format.hpp"
#include "sim/state/world_state.hpp"

namespace mote::sim {

struct WorldData;

/// A runtime that has instances.
struct SavedRuntime {
  Effect effect;
  std::size_t record = 0;
  std::optional<OwnClock> clock{};
  bool needs_regroup = false;
  std::size_t instances = 0;  ///< How many of SavedState::instances are its own.
};

struct SavedInstance {
  std::uint16_t index = 0;
  InstanceSlot slot{};  ///< Its `effect` means nothing.
};

/// One of an emitter's kLists.
struct SavedList {
  /// From a snapshot, it has this many particles, column by column.
  std::size_t count = 0;
  std::span<const std::byte> columns{};
  StoredLayout layout{};

  /// From a checkpoint, it has this many of SavedState::blocks.
  std::size_t blocks = 0;
};

/// The vectors from `runtimes` on are read in step with each other.
struct SavedState {
  /// Keeps the memory, and the level's colliders.
  void clear();

  /// Allocates for the most that this world could hold without allocating itself.
  void reserve_for(const WorldState& world);

  std::int64_t now = 0;
  std::uint64_t plays = 0;
  std::uint32_t density = kFullDensity;
  bool collider_columns = false;
  Interpolation interpolation;
  std::uint64_t lost_events = 0;
  EventLog::Events events;
  Vector<EffectRecord> records;
  Vector<EmitterTotals> totals;

  std::uint64_t last_id = 0;
  Pair origin;
  Vector<WorldFields::Entry> fields;
  std::span<const std::byte> collider_states;
  std::span<const std::byte> collider_geometries;
  std::optional<std::uint64_t> collider_version;  ///< Of those two, if it is known.
  Vector<ColliderMotion> collider_motions;

  Vector<std::uint64_t> generations;
  Vector<std::uint16_t> free_list;
  Vector<std::uint16_t> retired;

  Vector<SavedRuntime> runtimes;
  Vector<SavedInstance> instances;
  Vector<EmitterState> emitter_states;  ///< By instance, then emitter, with their counts.
  Vector<FieldOverride> field_overrides;
  Vector<double> live_values;
  Vector<SavedList> lists;  ///< By runtime, then emitter, then kind.
  Vector<Block> blocks;     ///< Their `data` points into `words`.

  // What the spans point into, unless that is a snapshot.
  Vector<std::byte> level_bytes;
  Buffer<std::uint32_t> words;

  Vector<std::uint32_t> scratch;
};

/// Replaces the state of the world. What may need memory is done first, but for new colliders.
void restore_state(const SavedState& saved, WorldData& world);

}  // namespace mote::sim
