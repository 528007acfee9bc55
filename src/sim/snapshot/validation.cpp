#include "sim/snapshot/validation.hpp"

#include <algorithm>
#include <cmath>

namespace mote::sim {
namespace {

constexpr std::int64_t kMaxTick = std::int64_t{1} << 62;

bool are_within(double low, double high, std::initializer_list<double> values) {
  return std::all_of(values.begin(), values.end(),
                     [=](double value) { return value >= low && value <= high; });
}

bool is_valid_transform(const Transform2D& t) {
  return is_valid(t.origin) && std::abs(t.axis.x * t.axis.x + t.axis.y * t.axis.y - 1) < 1e-5F &&
         are_within(1e-3F, 1e3F, {t.scale}) && std::abs(t.mirror_sign) == 1 &&
         are_within(0, 1, {t.turns});
}

/// Whether no later sum, ratio or conversion of these values can overflow.
bool is_valid_move(const MoveState& move) {
  const MoveTimer& timer = move.timer;
  return move.deferred_ticks >= 0 && move.deferred_ticks < kTicksPerStep &&
         is_valid(move.velocity) && timer.hints <= 2 &&
         std::abs(std::int64_t{timer.last_jump}) < 100 &&
         are_within(-1e20, 1e20, {move.displacement.x, move.displacement.y, move.turn}) &&
         are_within(0, 1e20,
                    {move.steps_left, timer.since_move, timer.since_hint, timer.last_frame,
                     timer.last_distance}) &&
         are_within(1, 1e20, {timer.last_ticks}) &&
         (timer.hints == 0 ? timer.span == 0 && timer.ticks == 0
                           : are_within(1e-9, 1e20, {timer.span, timer.ticks}));
}

}  // namespace

bool is_valid(Vec2 position) {
  return std::max(std::abs(position.x), std::abs(position.y)) <= 1e18F;
}

bool is_valid(const OwnClock& clock) {
  return clock.now >= 0 && clock.now < kMaxStep && std::abs(clock.interpolation.lag) <= 1 &&
         are_within(0, kMaxTimeScale, {clock.last_scale});
}

bool is_valid(const ColliderMotion& motion) {
  return is_bounded(motion.pose) && is_bounded(motion.target) &&
         are_within(0, 1e9, {motion.steps_left});
}

bool is_valid(const InstanceSlot& slot, std::int64_t now) {
  return is_valid_transform(slot.transform) && is_valid_transform(slot.local_transform) &&
         (!slot.move.ever_moved || is_valid_move(slot.move)) &&
         are_within(0, 1, {slot.previous_turns}) && is_valid(slot.previous_position) &&
         slot.start_step <= now && slot.start_step > -kMaxStep &&
         are_within(0, kMaxStepsBack, {slot.paused_steps_back}) &&
         are_within(0, kMaxTimeScale, {slot.time_scale});
}

bool is_valid(const EmitterState& state, const ScheduleParams& schedule, std::int64_t tick) {
  if (state.distance_fraction < 0 || state.distance_fraction > 1) return false;
  if (state.next_update == kNever) return true;
  const auto is_time = [](std::int64_t t) { return t == kNever || (t >= 0 && t < kMaxTick); };
  if (!is_time(state.next_cycle) || !is_time(state.rate_start) || !is_time(state.loop_start) ||
      state.loop_start == kNever || state.next_cycle < tick || state.rate_births < 0 ||
      state.rate_births > kMaxTick || state.next_birth < 0 ||
      (state.interval_override > 0 && state.interval_override < 1e-6)) {
    return false;
  }
  return state.rate_start == kNever ||
         (state.rate_start <= tick && (state.interval_override >= 0 || schedule.interval > 0));
}

// Floats that are not negative are in the same order as their bits.
bool is_valid(const SavedList& list, const EmitterParams& params, const WordKernels& kernels) {
  constexpr std::uint32_t kAll = 0xffffffff;
  constexpr std::uint32_t kMagnitude = 0x7fffffff;
  const auto bits = [](float value) { return bit_cast<std::uint32_t>(value); };
  const ParticleLayout layout = list.layout.columns();
  for (std::size_t i = 0; i < layout.columns; ++i) {
    const auto within = [&](std::uint32_t mask, std::uint32_t low, std::uint32_t high) {
      return kernels.are_within(&list.columns[4 * i * list.count], list.count, mask, low, high);
    };
    const auto is = [&](std::size_t column) { return i >= kBaseColumns && i == column; };
    if ((i >= kSeed && i < kBaseColumns) || is(layout.id) || is(layout.color) || is(layout.death)) {
      continue;
    }
    if (i >= layout.stored && i < layout.stored + layout.stored_count) {
      const bool is_float = params.drivers.columns[i - layout.stored].is_float;
      if (is_float && !within(kMagnitude, 0, bits(2e15F))) return false;
      continue;
    }
    const auto labels = static_cast<std::uint32_t>(params.emission.placed.size());
    const bool valid =
        is(layout.label) ? within(kAll, 0, labels)
        : is(layout.birth_scale)
            ? within(kAll, bits(1e-3F), bits(1e3F))
            : within(kMagnitude, 0,
                     bits(is(layout.birth_rotation) || is(layout.emitter_turn) ? 2 : 1e30F));
    if (!valid) return false;
  }
  return true;
}

}  // namespace mote::sim
