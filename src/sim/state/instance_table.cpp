#include "sim/state/instance_table.hpp"

#include <algorithm>

namespace mote::sim {

std::optional<std::uint16_t> InstanceTable::find(Instance instance) const {
  const auto index = static_cast<std::uint16_t>(instance.id);
  if (index >= used_ || slots_[index].effect == nullptr || handle(index) != instance) {
    return std::nullopt;
  }
  return index;
}

std::uint16_t InstanceTable::allocate() {
  if (free_list_.empty()) free_list_.push_back(static_cast<std::uint16_t>(used_++));
  const std::uint16_t instance = free_list_.back();
  free_list_.pop_back();
  slots_[instance] = {.generation = slots_[instance].generation + 1};
  params_[instance] = {};
  return instance;
}

void InstanceTable::release(std::uint16_t instance, bool retire) {
  slots_[instance].effect = nullptr;
  (retire ? retired_ : free_list_).push_back(instance);
}

void InstanceTable::recycle() {
  for (const std::uint16_t instance : retired_) free_list_.push_back(instance);
  retired_.clear();
}

void InstanceTable::reset(std::size_t used) {
  std::fill_n(slots_.begin(), used_, InstanceSlot{});
  std::fill_n(params_.begin(), used_, InstanceParams{});
  free_list_.clear();
  retired_.clear();
  used_ = used;
}

void InstanceTable::update_params(std::uint16_t instance, const Transform2D& transform,
                                  std::int64_t now) {
  InstanceSlot& slot = slots_[instance];
  InstanceParams& params = params_[instance];
  InstanceUsage& usage = slot.effect->usage;
  if (!slot.ever_transformed && !transform.is_translation()) {
    slot.ever_transformed = true;
    ++usage.transformed;
  }
  usage.tinted += slot.tint == kNoTint ? 0U : 1U;
  usage.tinted -= params.tint == kNoTint ? 0U : 1U;

  usage.layered -= params.layer == 0 ? 0U : 1U;
  params.layer = slot.layer;
  if (slot.hidden || slot.asleep) params.layer = kHiddenLayer;
  usage.layered += params.layer == 0 ? 0U : 1U;

  params.transform = transform;
  params.segment_turn = slot.segment.turn;
  params.segment_end = static_cast<float>(slot.move.deferred_ticks) / kTicksPerStep;
  params.segment_length = static_cast<float>(std::max(slot.segment.ticks, 1)) / kTicksPerStep;
  params.noise_seed = static_cast<std::uint32_t>(mix64(slot.seed));
  params.tint = slot.tint;
  params.paused_steps_back = slot.is_frozen() ? slot.paused_steps_back : -1;
  update_noise_clock(instance, now);
  if (!slot.effect->compiled.has(feature::kLocalSpace)) return;
  params.local_delta = DeltaTransform(slot.local_transform, transform);
  usage.local_deltas_pending = usage.local_deltas_pending || !params.local_delta.is_identity();
}

// In a loop, noise time restarts with each round.
void InstanceTable::update_noise_clock(std::uint16_t instance, std::int64_t now) {
  const InstanceSlot& slot = slots_[instance];
  const std::int64_t loop_steps = slot.effect->compiled.loop_steps;
  params_[instance].noise_start_step = static_cast<std::uint32_t>(
      loop_steps > 0 ? now - (now - slot.start_step) % loop_steps : slot.start_step);
}

}  // namespace mote::sim
