// Works out how long a game's moves of an instance took.
//
// A game that moves things in each frame took that frame's time. But many move them at a fixed tick
// and update the world once a frame, so that some frames see no move and others see several.
// Divided by the frame's time, such moves would give a velocity that jitters by half. The timer
// recognises that pattern, measures the tick's period, and then times each move in whole ticks.
#pragma once

#include <cstdint>

namespace mote::sim {

/// All times are in steps. The members are public for snapshots.
struct MoveTimer {
  static constexpr double kLongAgo = 1e9;

  /// Records a frame in which the instance did not move.
  void wait(double frame) { since_move += frame; }

  /// Records a frame in which `calls` moves added up to `distance`, and returns the time they took.
  double record(double frame, double distance, std::uint32_t calls, double step_rate);

  [[nodiscard]] bool has_fixed_tick() const { return hints >= 2; }

  /// Whether the instance has not moved only because its next tick has yet to come.
  [[nodiscard]] bool is_between_ticks() const;

  /// How long after its tick a move may reach the world.
  [[nodiscard]] double jitter() const;

  double since_move = kLongAgo;
  double since_hint = 0;
  std::uint32_t hints = 0;  ///< Recent frames that only a fixed tick would explain, up to 2.
  double span = 0;          ///< The time in which `ticks` ticks were counted.
  double ticks = 0;

  // These describe the last frame with a move.
  double last_frame = 0;
  double last_distance = 0;
  double last_ticks = 1;
  std::uint32_t last_calls = 1;
  std::int32_t last_jump = 0;  ///< The last result of tick_jump() that was not 0.

 private:
  [[nodiscard]] double mean_period() const { return span / ticks; }
  [[nodiscard]] double period() const;
  [[nodiscard]] std::int32_t tick_jump(double frame, double distance) const;
  [[nodiscard]] bool calls_explain(double frame, double distance, std::uint32_t calls) const;
  [[nodiscard]] double likely_ticks(double frame, double distance) const;
  void measure(double interval, double count, double frame);
};

}  // namespace mote::sim
