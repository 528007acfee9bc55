// The world's instances, addressed by generation-checked handles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "mote/world.hpp"
#include "sim/kernel/context.hpp"
#include "sim/state/effect_runtime.hpp"

namespace mote::sim {

/// The state of one instance, other than that of its emitters and fields.
struct InstanceSlot {
  EffectRuntime* effect = nullptr;  ///< Null while the slot is free.
  std::uint64_t generation = 0;     ///< Counts the plays in this slot.
  /// The step at which its prewarm began. It advances while the instance is paused.
  std::int64_t start_step = 0;
  std::uint64_t seed = 0;
  Transform2D transform{};        ///< The latest that the game has set.
  Vec2 previous_position{};       ///< At the end of the last step, or of the last teleport.
  Transform2D local_transform{};  ///< The transform at which its `local` particles are stored.
  std::uint32_t tint = kNoTint;   ///< Not premultiplied.
  float paused_steps_back = 0;    ///< While paused, how far before its last step's end it is drawn.
  bool keep = false;
  bool stopped = false;
  bool paused = false;
  bool driven = false;  ///< The game drives its emission, so the file cannot bound its capacity.

  // These are set only during a step.
  Vec2 step_displacement{};
  Vec2 velocity{};
};

/// The slots hold the state. The InstanceParams beside them are a cache for the kernels, which only
/// the update methods write: call update_params() after changing a slot.
class InstanceTable {
 public:
  explicit InstanceTable(std::size_t size) : slots_(size), params_(size) {
    free_list_.reserve(size);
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
  [[nodiscard]] const std::vector<std::uint16_t>& free_list() const { return free_list_; }

  /// Takes a free slot, clears it and advances its generation. The table must not be full.
  std::uint16_t allocate();

  /// The slot's InstanceParams stay as they are, for drawing its last particles.
  void release(std::uint16_t instance);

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
  std::vector<InstanceSlot> slots_;
  std::vector<InstanceParams> params_;
  std::size_t used_ = 0;
  std::vector<std::uint16_t> free_list_;
};

}  // namespace mote::sim
