// The world's instances, addressed by generation-checked handles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/buffer.hpp"
#include "mote/world.hpp"
#include "sim/kernel/context.hpp"
#include "sim/state/effect_runtime.hpp"
#include "sim/state/move_timer.hpp"

namespace mote::sim {

/// The part of an instance's path that it covers while its emitters run once.
struct PathSegment {
  Vec2 displacement{};
  float turn = 0;          ///< In turns, from -0.5 to 0.5.
  std::int32_t ticks = 0;  ///< Its length in time. It ends `deferred_ticks` before the step does.
};

/// How the game is moving an instance. See instance_motion.hpp.
struct MoveState {
  bool ever_moved = false;  ///< If not, the other members have their initial values.
  MoveTimer timer{};

  // The calls of move() since the last update, and their sums.
  std::uint32_t calls = 0;
  Pair displacement{};
  double turn = 0;

  double steps_left = 0;  ///< Until it reaches the latest transform.
  Vec2 velocity{};
  /// Its emitters have run up to this many ticks before the end of the last step.
  std::int32_t deferred_ticks = 0;
};

inline constexpr float kMaxTimeScale = 16;

/// The state of one instance, other than that of its emitters and fields.
struct InstanceSlot {
  EffectRuntime* effect = nullptr;  ///< Null while the slot is free.
  std::uint64_t generation = 0;     ///< Counts the plays in this slot.
  /// The step at which its prewarm began. It advances while the instance is paused.
  std::int64_t start_step = 0;
  std::uint64_t seed = 0;
  Transform2D transform{};        ///< The latest that the game has set.
  Vec2 previous_position{};       ///< At the end of its last segment, or of the last teleport.
  float previous_turns = 0;       ///< Likewise.
  Transform2D local_transform{};  ///< The transform at which its `local` particles are stored.
  std::uint32_t tint = kNoTint;   ///< Not premultiplied.
  float paused_steps_back = 0;    ///< While paused, how far before its last step's end it is drawn.
  float layer = 0;
  float time_scale = 1;
  bool time_scaled = false;  ///< It has a clock of its own, or gets one at the next step.
  bool hidden = false;
  bool asleep = false;
  bool killed = false;  ///< It is free, but its particles may not have been swept away yet.
  bool keep = false;
  bool stopped = false;
  bool paused = false;
  bool driven = false;  ///< The game drives its emission, so the file cannot bound its capacity.
  /// It has been rotated, scaled or mirrored, so its particles may have been born that way.
  bool ever_transformed = false;
  MoveState move{};
  PathSegment segment{};  ///< Set only while its emitters run.

  // These are not part of the state.
  PathSegment last_segment{};      ///< For drawing `local` particles within the last step.
  Aabb bounds{};                   ///< See InstanceUsage::bounds_measured.
  Aabb reach{};                    ///< All that its bounds have covered in `watched_steps`.
  std::int64_t watched_steps = 0;  ///< Negative while particles from before a move may be left.

  /// Whether no time passes for it.
  [[nodiscard]] bool is_frozen() const { return paused || asleep; }

  /// The time that one of its emitters runs up to: the end of step `now`, unless it defers births.
  [[nodiscard]] std::int64_t emitter_tick(const EmitterParams& params, std::int64_t now) const {
    return (now - start_step - params.emission.schedule.wait_steps) * kTicksPerStep -
           move.deferred_ticks;
  }

  /// Puts it at `transform` at once, with no path and no velocity.
  void skip_path() {
    previous_position = transform.origin;
    previous_turns = transform.turns;
    last_segment = {};
    move = {
        .ever_moved = move.ever_moved, .timer = move.timer, .deferred_ticks = move.deferred_ticks};
  }
};

/// The top bit of the handle of a cosmetic instance.
inline constexpr std::uint64_t kFirstCosmeticGeneration = std::uint64_t{1} << 47;

/// The slots hold the state. The InstanceParams beside them are a cache for the kernels, which only
/// the update methods write: call update_params() after changing a slot.
class InstanceTable {
 public:
  /// Generations count from `first_generation`, which keeps the handles of two tables apart.
  InstanceTable(std::size_t size, std::uint64_t first_generation)
      : slots_(size, {.generation = first_generation}), params_(size) {
    free_list_.reserve(size);
    retired_.reserve(size);
  }

  InstanceSlot& operator[](std::size_t instance) { return slots_[instance]; }
  const InstanceSlot& operator[](std::size_t instance) const { return slots_[instance]; }
  [[nodiscard]] const InstanceParams& params(std::size_t instance) const {
    return params_[instance];
  }

  [[nodiscard]] Instance handle(std::uint16_t instance) const {
    return {slots_[instance].generation << 16 | instance};
  }

  /// The index of an instance that is playing.
  [[nodiscard]] std::optional<std::uint16_t> find(Instance instance) const;

  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] bool full() const { return free_list_.empty() && used_ == slots_.size(); }

  /// The slots that have ever been used come first. The free list holds those that are free again.
  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] const Vector<std::uint16_t>& free_list() const { return free_list_; }

  /// The slots that are free, but must not be used again before the next sweep.
  [[nodiscard]] const Vector<std::uint16_t>& retired() const { return retired_; }

  /// Takes a free slot, clears it and advances its generation. The table must not be full.
  std::uint16_t allocate();

  /// The slot's InstanceParams stay as they are, for drawing its last particles.
  void release(std::uint16_t instance, bool retire);

  /// Moves the retired slots to the free list.
  void recycle();

  /// Clears every slot and marks the first `used` as taken, for a snapshot to fill in.
  void reset(std::size_t used);

  /// Derives the kernels' parameters from the slot, and keeps its effect's InstanceUsage current.
  /// During a step, `transform` is the interpolated one.
  void update_params(std::uint16_t instance, const Transform2D& transform, std::int64_t now);
  void update_params(std::uint16_t instance, std::int64_t now) {
    update_params(instance, slots_[instance].transform, now);
  }

  /// The part of update_params() that depends on time.
  void update_noise_clock(std::uint16_t instance, std::int64_t now);

 private:
  Vector<InstanceSlot> slots_;
  Vector<InstanceParams> params_;
  std::size_t used_ = 0;
  Vector<std::uint16_t> free_list_;
  Vector<std::uint16_t> retired_;
};

}  // namespace mote::sim
