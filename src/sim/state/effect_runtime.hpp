// What a world keeps for each effect that it has played.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "compile/compiled_effect.hpp"
#include "mote/effect.hpp"
#include "mote/world.hpp"
#include "sim/kernel/context.hpp"
#include "sim/storage/block_pool.hpp"

namespace mote::sim {

/// The particles of one emitter, from all the instances of its effect. Sharing blocks and lanes
/// lets thousands of small instances cost little more than one large one.
struct EmitterRuntime {
  const EmitterParams& params;
  BlockList blocks{};
  BlockList dead_trails{};  ///< Copies of dead particles whose trails have yet to fade.
  BlockList paused_blocks{};
  BlockList paused_dead_trails{};
  // These hold the other instances' particles while a new instance prewarms.
  BlockList stashed_blocks{};
  BlockList stashed_dead_trails{};
  Counts counts{};
  std::uint64_t dropped_in_chains = 0;  ///< The dropped births that ended a chain of spawns.
};

struct ListKind {
  BlockList EmitterRuntime::*list;
  bool dead_trails;
  bool paused;
};

/// The lists that hold particles between calls. Snapshots store them in this order.
inline constexpr ListKind kLists[] = {{&EmitterRuntime::blocks, false, false},
                                      {&EmitterRuntime::dead_trails, true, false},
                                      {&EmitterRuntime::paused_blocks, false, true},
                                      {&EmitterRuntime::paused_dead_trails, true, true}};

constexpr const ListKind& list_kind(bool dead_trails, bool paused) {
  return kLists[(dead_trails ? 1 : 0) + (paused ? 2 : 0)];
}

/// One emitter of one instance. Times are in ticks since the emitter's own prewarm began.
struct EmitterState {
  std::int64_t next_update = 0;      ///< Nothing happens before this; kNever once it has finished.
  std::int64_t next_cycle = kNever;  ///< The next burst, which also starts the rate if it is off.
  std::int64_t rate_start = kNever;  ///< When the rate began to run; kNever while it is off.
  std::int64_t rate_births = 0;      ///< Births since then, if evenly timed at the file's rate.
  /// Otherwise, the ticks from `rate_start` to the next birth. At a rate of 0, it is the fraction
  /// of an interval that is left.
  double next_birth = 0;
  double interval_override = -1;  ///< Set by World::set_rate(); negative if it is not.
  double distance_fraction = 0;   ///< Progress toward the next birth of `rate_per_pixel`, 0 to 1.
  std::int64_t loop_start = 0;
  SeedSequence seeds;
  std::uint32_t cycles = 0;
  std::uint32_t next_number = 0;  ///< Counts its own births, and determines their seeds.
  std::uint32_t next_id = 0;      ///< Also counts the particles that other emitters spawn in it.
  std::uint32_t alive = 0;
  std::uint32_t dead_trails = 0;
};

/// Which per-instance features are, or may be, in use. Those that are not cost nothing.
struct InstanceUsage {
  std::size_t transformed = 0;  ///< Instances that are, or were, rotated, scaled or mirrored.
  std::size_t tinted = 0;
  std::size_t paused = 0;
  bool moving = false;  ///< An instance is being moved, or was within the last second.
  bool local_deltas_pending = false;
  bool field_overrides = false;
  /// An instance has finished since the last step began. Its last particles are still drawn within
  /// that step, so it stays in `transformed` and `tinted` until the next one.
  bool recently_finished = false;
};

struct EffectRuntime {
  EffectRuntime(const Effect& effect, const CompileOptions& options, std::size_t instances);
  EffectRuntime(const EffectRuntime&) = delete;
  EffectRuntime& operator=(const EffectRuntime&) = delete;

  const Effect source;
  const CompiledEffect compiled;
  const std::size_t max_instances;
  std::vector<EmitterRuntime> emitters;
  std::vector<std::uint16_t> playing;  ///< Instance indices, in the order of their plays.
  InstanceUsage usage;
  std::uint64_t crowded = 0;  ///< How often a particle has had more than kMaxNeighbors.
  /// A bound on the particles of one instance beyond its emitters' capacities. A reload that lowers
  /// a capacity keeps the particles, and so does a snapshot of that world.
  std::size_t over_capacity = 0;

  [[nodiscard]] bool is(const Effect& effect) const;
  [[nodiscard]] std::size_t field_count() const { return compiled.field_positions.size(); }

  // These are valid only for the instances that are playing.
  [[nodiscard]] EmitterState& state(std::size_t instance, std::size_t emitter) const {
    return states_[instance * compiled.emitters.size() + emitter];
  }
  [[nodiscard]] FieldOverride& field_override(std::size_t instance, std::size_t field) const {
    return field_overrides_[instance * field_count() + field];
  }

 private:
  Buffer<EmitterState> states_;
  Buffer<FieldOverride> field_overrides_;
};

using EffectList = std::span<const std::unique_ptr<EffectRuntime>>;

}  // namespace mote::sim
