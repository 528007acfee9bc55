// The editor's timeline. It adds scrubbing, live edits, pointer interaction and measurements to a
// bake::Playback.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "bake/playback.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::edit {

/// The timeline advances in ticks of 1/60 s, the interval at which an afterimage accumulates.
inline constexpr double kTicksPerSecond = render::kStampsPerSecond;

/// The measurements at one tick. Values that were not measured are NaN.
struct Sample {
  double alive = NAN;
  double step_ms = NAN;
  double dropped = NAN;  ///< Cumulative.
  double energy = NAN;
};

/// Other calls only set a target time. The world advances in simulate(), within a time budget, so
/// that slow effects and long seeks never block the window.
class Timeline {
 public:
  /// Called at each tick that contributes to the afterimage at the target time.
  using DrawAfterimage = std::function<void()>;

  Timeline(const Effect& effect, Execution execution,
           std::size_t snapshot_bytes = std::size_t{256} << 20);

  [[nodiscard]] const Effect& effect() const { return playback_.effect(); }
  [[nodiscard]] World& world() { return playback_.world(); }
  [[nodiscard]] double time() const { return playback_.time(); }
  [[nodiscard]] double target_time() const { return target_time_; }
  [[nodiscard]] bool seeking() const { return seeking_; }
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  /// Whether interaction or a live edit has made the world differ from what the file produces.
  /// Seeking resets it.
  [[nodiscard]] bool diverged() const { return diverged_; }

  /// Changes whenever the picture may have changed.
  [[nodiscard]] std::uint64_t picture_version() const { return picture_version_; }

  /// Returns true once after each jump in time, when the afterimage must be cleared.
  bool consume_jump() { return std::exchange(jumped_, false); }

  bool playing = true;
  bool looping = true;  ///< Restart at the canvas's duration, or when the effect has ended.
  bool ignore_duration = false;  ///< Let time run past the duration.
  double speed = 1;

  /// Advances the target time by this much real time, if it is playing.
  void update(double seconds);

  /// Sets the target to the step nearest to `time`.
  void seek(double time);
  void step_forward();
  void step_back();

  /// Simulates toward the target for about this much real time, and for at least one tick.
  void simulate(double seconds, const DrawAfterimage& draw_frame = {});

  /// Switches to an edited effect. If `live` is not set and a replay is quick, it replays the new
  /// effect from time 0. Otherwise it hot-reloads, and the particles stay where they are.
  void set_effect(const Effect& edited, bool live);

  /// Call it when editing has paused. It runs a postponed replay, unless that would be very slow.
  void finish_edit();

  /// Replays the last ticks to rebuild a cleared afterimage. It does nothing if the world has
  /// diverged.
  void rebuild_afterimage();

  // Pointer interaction.

  /// Adds or moves a point field, or removes it if `position` is empty.
  void set_pointer_field(std::optional<Vec2> position, float strength, float softening);

  /// Adds or moves a round collider, which pushes what it meets on its way. It is removed if
  /// `position` is empty.
  void set_paddle(std::optional<Vec2> position, float radius);

  /// Moves the whole effect, as a game would.
  void move_to(Vec2 offset);
  void reset_position();  ///< Moves it back to the origin.

  /// Starts another instance at this offset.
  void fire(Vec2 offset);

  /// Predicts the path of the last emitter's particle if the effect were replaced now. The
  /// prediction stops after `budget` seconds of real time.
  [[nodiscard]] std::vector<Vec2> predict_path(const Effect& edited, double seconds,
                                               double budget) const;

 private:
  void restart(const Effect& effect);
  void clear_history();
  void rewind(double to, bool always);
  void on_tick(std::size_t tick);
  void save_snapshot(std::size_t tick);
  [[nodiscard]] double afterimage_seconds() const;
  void reset_interaction();

  bake::PlaybackOptions options_;
  bake::Playback playback_;
  double target_time_ = 0;
  bool seeking_ = false;
  bool diverged_ = false;
  bool replay_pending_ = false;
  bool jumped_ = true;
  std::uint64_t picture_version_ = 0;
  double idle_seconds_ = 0;  ///< Seconds since the effect ended.

  std::map<std::size_t, std::vector<std::byte>> snapshots_;  ///< By tick.
  std::size_t snapshot_bytes_;
  std::size_t snapshot_interval_ = 0;  ///< In ticks.
  std::vector<Sample> samples_;
  double step_seconds_ = 0;  ///< The recent cost of one step.

  FieldId pointer_field_;
  ColliderId paddle_;
  std::optional<Vec2> move_target_;                 ///< The effect's position at the target time.
  Vec2 position_;                                   ///< Its current position.
  std::vector<std::pair<Instance, double>> fired_;  ///< Extra instances and their stop times.
};

}  // namespace mote::edit
