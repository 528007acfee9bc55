// The timeline: one effect, played as `mote render` plays it, that can be scrubbed both ways.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "mote/world.hpp"

namespace mote::editor {

/// The player stops every 1/60 s, as an afterimage does.
inline constexpr double kTicksPerSecond = 60;

/// What was measured at a tick. What was not is NaN.
struct Sample {
  double alive = NAN;
  double step_ms = NAN;
  double dropped = NAN;  ///< So far.
  double energy = NAN;
};

/// Nothing moves but in work(), so that slow effects and far jumps never stall the window.
class Player {
 public:
  /// Called at each tick that leaves a trace in the afterimage of the goal.
  using Expose = std::function<void()>;

  Player(const Effect& effect, Execution execution,
         std::size_t snapshot_bytes = std::size_t{256} << 20);

  [[nodiscard]] const Effect& effect() const { return effect_; }
  [[nodiscard]] World& world() { return *world_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double goal() const { return goal_; }
  [[nodiscard]] bool seeking() const { return seeking_; }
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  /// Whether the pointer or a live change has led the world away from what the file gives.
  /// Seeking ends that.
  [[nodiscard]] bool improvised() const { return improvised_; }

  /// It changes whenever the picture may have.
  [[nodiscard]] std::uint64_t moment() const { return moment_; }

  /// True once after each jump, across which an afterimage must be wiped.
  bool take_cut() { return std::exchange(cut_, false); }

  bool playing = true;
  bool looping = true;  ///< Starts again at the canvas's duration, or when the effect has ended.
  bool held = false;    ///< Lets time run on past the duration.
  double speed = 1;

  /// Moves the goal on by so many real seconds, if it is playing.
  void pass(double seconds);

  /// Makes the step nearest to `time` the goal.
  void seek(double time);
  void step_forward();
  void step_back();

  /// Goes toward the goal for about so many real seconds, and at least one tick.
  void work(double seconds, const Expose& expose = {});

  /// Goes on with an edited effect. If that is quick and `live` is not set, it plays the new one
  /// from the start up to now; otherwise the particles stay as they are.
  void replace(const Effect& effect, bool live);

  /// For when the changes have stopped: plays up to now after all, unless that is very slow.
  void settle();

  /// Plays the last ticks again, for an afterimage that was wiped. It keeps an improvisation.
  void develop();

  // Play with the pointer.

  /// A point field of this strength, or with no place, none.
  void pull(std::optional<Vec2> place, float strength, float softening);

  /// Moves the whole effect, as a game would.
  void carry(Vec2 offset);
  void put_down();  ///< Back where it belongs.

  /// Plays it once more, there.
  void fire(Vec2 offset);

  /// The path that the last emitter's particle would take, if the effect were replaced now. It is
  /// cut short after `budget` real seconds.
  [[nodiscard]] std::vector<Vec2> foresee(const Effect& effect, double seconds,
                                          double budget) const;

 private:
  void start();
  void rewind(double time, bool always);
  void arrive_at_tick(std::size_t tick);
  void keep_snapshot(std::size_t tick);
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  [[nodiscard]] double memory() const;
  void forget_play();

  Effect effect_;
  WorldOptions options_;
  std::optional<World> world_;
  Instance instance_;
  double time_ = 0;
  double goal_ = 0;
  bool seeking_ = false;
  bool improvised_ = false;
  bool owes_replay_ = false;
  bool cut_ = true;
  std::uint64_t moment_ = 0;
  double rest_ = 0;  ///< Seconds since the effect ended.

  std::map<std::size_t, std::vector<std::byte>> snapshots_;  ///< By tick.
  std::size_t snapshot_bytes_;
  std::size_t spacing_ = 0;  ///< In ticks.
  std::vector<Sample> samples_;
  double step_seconds_ = 0;  ///< What a step has cost of late.

  FieldId pointer_;
  std::optional<Vec2> carried_;                     ///< Where the effect is to be by the goal.
  Vec2 place_;                                      ///< Where it is on the way there.
  std::vector<std::pair<Instance, double>> fired_;  ///< Each with the time to stop it.
};

}  // namespace mote::editor
