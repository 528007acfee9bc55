// What a world keeps for each effect that it has loaded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "compile/compiled_effect.hpp"
#include "mote/effect.hpp"
#include "mote/world.hpp"
#include "sim/kernel/context.hpp"
#include "sim/state/interpolation.hpp"
#include "sim/state/live_state.hpp"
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
  std::size_t alive = 0;
  std::size_t dead_trail_count = 0;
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
  /// Births since then, if evenly timed at the file's rate. For a keyed rate, the ticks since then
  /// whose area has been counted.
  std::int64_t rate_births = 0;

  /// Otherwise, the ticks from `rate_start` to the next birth. At a rate of 0, it is the fraction
  /// of an interval that is left, and for a keyed rate the area that is.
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
  bool stopped = false;  ///< By World::stop_emitter().
};

/// Which per-instance features are, or may be, in use. Those that are not cost nothing.
struct InstanceUsage {
  std::size_t transformed = 0;  ///< Instances that are, or were, rotated, scaled or mirrored.
  std::size_t tinted = 0;
  std::size_t layered = 0;  ///< Instances that are hidden, or have a layer of their own.
  std::size_t frozen = 0;   ///< Instances that are paused or asleep.
  bool moving = false;      ///< An instance is being moved, or was within the last second.
  bool local_deltas_pending = false;
  bool field_overrides = false;
  /// An instance has finished since the last step began. Its last particles are still drawn within
  /// that step, so it stays in `transformed`, `tinted` and `layered` until the next one.
  bool recently_finished = false;

  // Calls on one instance leave the lists that it shares to one later pass: see regroup.hpp.
  bool needs_sweep = false;
  bool needs_regroup = false;

  bool bounds_measured = false;  ///< Whether InstanceSlot::bounds are up to date.
};

/// The clock of an instance that has a time scale.
struct OwnClock {
  std::int64_t now = 0;           ///< As WorldState::now.
  Interpolation interpolation{};  ///< Where the end of the world's last step lies in its own.
  float last_scale = 1;           ///< How many of its steps that step took.
};

/// Drawing extrapolates no further back than this many steps.
inline constexpr float kMaxStepsBack = 2;

struct LoadedEffect;

/// Instances of one effect that are stepped together, and their particles. All those on the world's
/// clock share one runtime. An instance with a time scale has a runtime and a clock of its own.
struct EffectRuntime {
  EffectRuntime(LoadedEffect& effect, std::size_t instances, bool with_own_clock);
  EffectRuntime(const EffectRuntime&) = delete;
  EffectRuntime& operator=(const EffectRuntime&) = delete;

  LoadedEffect& loaded;
  CompiledEffect& compiled;
  const std::size_t max_instances;
  Vector<EmitterRuntime> emitters;
  Vector<std::uint16_t> playing;  ///< Instance indices, in the order of their plays.
  InstanceUsage usage;
  bool active = false;  ///< Whether it is in one of the EffectTable's lists.
  /// Since the totals were last updated: how often a particle has had more than kMaxNeighbors.
  std::uint64_t crowded = 0;
  std::uint64_t tree_version = 0;  ///< Of the world's colliders, for which Block::clear_steps hold.

  const bool own_clock;
  OwnClock clock;
  LiveState live;

  /// Converts a time before the end of the world's last step to one before the end of its own.
  [[nodiscard]] float steps_back(float in_world) const {
    if (!own_clock) return in_world;
    return std::min(clock.interpolation.steps_back() + in_world * clock.last_scale, kMaxStepsBack);
  }

  [[nodiscard]] std::size_t field_count() const { return compiled.field_positions.size(); }

  /// The rows from one instance's values to the next, in the tables below.
  [[nodiscard]] std::size_t row_stride() const { return own_clock ? 0 : 1; }

  // These are valid only for the instances that are playing.
  [[nodiscard]] EmitterState& state(std::size_t instance, std::size_t emitter) const {
    return states_[instance * state_stride_ + emitter];
  }
  [[nodiscard]] FieldOverride& field_override(std::size_t instance, std::size_t field) const {
    return field_overrides_[instance * row_stride() * field_count() + field];
  }

 private:
  std::size_t state_stride_;
  Buffer<EmitterState> states_;
  Buffer<FieldOverride> field_overrides_;
};

using EffectList = std::span<EffectRuntime* const>;

struct LoadedEffect {
  static constexpr std::size_t kNotPlayed = static_cast<std::size_t>(-1);

  LoadedEffect(const Effect& effect, const CompileOptions& options, std::size_t instances);

  /// Calls visit(runtime) for those that have instances, or had some in the last step.
  template <class Visit>
  void for_each_active(Visit visit) {
    if (shared.active) visit(shared);
    for (const auto& runtime : time_scaled) {
      if (runtime->active) visit(*runtime);
    }
  }

  const Effect source;
  CompiledEffect compiled;
  EffectRuntime shared;

  Vector<std::unique_ptr<EffectRuntime>> time_scaled;
  Vector<EffectRuntime*> spare;  ///< Those of `time_scaled` that are not in use.
  std::size_t promised = 0;      ///< The instances that take a spare one at the next step.

  std::size_t record = kNotPlayed;  ///< Its index in the EffectHistory.
  std::size_t first_total = 0;      ///< Where that has the totals of its emitters.

  /// A bound on the particles of one instance beyond its emitters' capacities. A reload that lowers
  /// a capacity keeps the particles, and so does a snapshot of that world.
  std::size_t over_capacity = 0;
  bool saved = false;  ///< Whether a snapshot or a checkpoint may need it.

  std::uint32_t first_frame = 0;  ///< The atlas frame of its first image. The draw list sets it.
};

}  // namespace mote::sim
