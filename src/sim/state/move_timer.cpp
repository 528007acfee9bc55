#include "sim/state/move_timer.hpp"

#include <algorithm>
#include <cmath>

namespace mote::sim {
namespace {

constexpr double kMaxWaitSeconds = 0.06;  // a longer wait for a move is a rest, not a slow tick
constexpr double kHintSeconds = 0.5;      // with no hint for this long, moves follow frames again
constexpr double kMaxTicks = 128;         // the period is the mean of at most this many
constexpr int kMaxTicksPerFrame = 5;

bool is_near(double a, double b, double share) { return std::abs(a - b) <= share * b; }

double mismatch(double a, double b) { return a == b ? 0 : std::abs(a - b) / (a + b); }

}  // namespace

double MoveTimer::jitter() const { return std::min(last_frame, mean_period()); }

bool MoveTimer::is_between_ticks() const {
  return has_fixed_tick() && since_move < 1.25 * period();
}

// Most ticks are a whole number of steps, so that is assumed for as long as the measurement allows.
double MoveTimer::period() const {
  const double whole = std::floor(mean_period() + 0.5);
  return whole >= 1 && std::abs(span - whole * ticks) < 1.05 * jitter() ? whole : mean_period();
}

// Frames that are longer than a tick hold k ticks or k + 1. Returns k if the distance has jumped up
// in that ratio, -k if it has jumped down, and 0 if neither or if the frame's length explains it.
std::int32_t MoveTimer::tick_jump(double frame, double distance) const {
  if (is_near(distance * last_frame, last_distance * frame, 0.1)) return 0;
  for (int k = 1; k < kMaxTicksPerFrame; ++k) {
    if (is_near(distance * k, last_distance * (k + 1), 0.02)) return k;
    if (is_near(distance * (k + 1), last_distance * k, 0.02)) return -k;
  }
  return 0;
}

// A game that moves things in each tick makes more calls in some frames, and the distance follows
// their number. A game that merely corrects a move makes more calls for the same distance.
bool MoveTimer::calls_explain(double frame, double distance, std::uint32_t calls) const {
  return calls != last_calls && mismatch(distance * last_calls, last_distance * calls) <
                                    mismatch(distance * last_frame, last_distance * frame);
}

// Of the numbers of ticks that fit the frame, the one that changes the speed least.
double MoveTimer::likely_ticks(double frame, double distance) const {
  if (!has_fixed_tick()) return hints > 0 ? last_ticks : 1;
  const double fewer = std::floor(frame / period());
  if (fewer < 1) return 1;
  return distance * last_ticks > last_distance * (fewer + 0.5) ? fewer + 1 : fewer;
}

void MoveTimer::measure(double interval, double count, double frame) {
  if (ticks > 0) {
    const double error = std::min(std::max(frame, last_frame), mean_period()) * (1 + count / ticks);
    if (std::abs(interval - count * mean_period()) > 1.1 * error) {  // the period has changed
      span = ticks = 0;
      hints = 1;
    }
  }
  span += interval;
  ticks += count;
  if (ticks < kMaxTicks) return;
  span /= 2;
  ticks /= 2;
}

double MoveTimer::record(double frame, double distance, std::uint32_t calls, double step_rate) {
  const bool rested = since_move > kMaxWaitSeconds * step_rate;
  const bool waited = since_move > 0 && !rested;
  // Steady acceleration also gives such jumps, but they do not go up and down in turn.
  const bool one_call = since_move == 0 && calls == 1 && last_calls == 1;
  const std::int32_t jump = one_call ? tick_jump(frame, distance) : 0;
  const bool jumped = jump != 0 && (hints == 0 || jump == -last_jump);
  const double count = !one_call ? calls
                       : jumped  ? std::max(jump + 1, -jump)
                                 : likely_ticks(frame, distance);
  if (!rested) {
    const double interval = since_move + frame;
    since_hint += interval;
    if (waited || jumped || calls_explain(frame, distance, calls)) {
      hints = std::min(hints + 1, 2U);
      since_hint = 0;
    } else if (since_hint > kHintSeconds * step_rate) {
      hints = 0;
      span = ticks = 0;
    }
    if (hints > 0) measure(interval, count, frame);
  }
  since_move = 0;
  last_frame = frame;
  last_distance = distance;
  last_ticks = count;
  last_calls = calls;
  if (jump != 0) last_jump = jump;
  return has_fixed_tick() ? count * period() : frame;
}

}  // namespace mote::sim
