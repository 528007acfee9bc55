// Plays one effect against time in a world of its own. The command and the editor both use it,
// which is why they reach the same state at the same time. It needs only the core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mote/world.hpp"

namespace mote::bake {

struct PlaybackOptions {
  std::optional<std::uint64_t> seed{};  ///< The default is the effect's own seed.
  std::size_t max_particles = 0;        ///< 0 for the effect's capacity.
  std::size_t max_instances = 1;
  Execution execution{};
  bool autoplay = true;        ///< If false, the world stays empty until play() or restore().
  std::string_view variant{};  ///< These two are for the instance that plays at once.
  std::span<const Param> params{};
};

class Playback {
 public:
  /// Creates a world at the effect's step rate, and starts the effect at time 0.
  Playback(const Effect& effect, const PlaybackOptions& options);

  [[nodiscard]] const Effect& effect() const { return effect_; }
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }

  /// The instance that was started last. restore() does not change it.
  [[nodiscard]] Instance instance() const { return instance_; }
  [[nodiscard]] bool playing() const { return world_.playing(instance_); }

  /// The playhead, in seconds. It may lie between two steps.
  [[nodiscard]] double time() const { return time_; }

  /// The time of the last step, in seconds.
  [[nodiscard]] double step_time() const;

  /// The sum of the counts of all emitters.
  [[nodiscard]] Counts counts() const;

  /// Starts a new instance at the current time. `effect` becomes effect().
  void play(const Effect& effect, const PlayOptions& options);

  /// Hot-reloads the effect. Live particles are kept, and the step rate does not change.
  void reload(const Effect& effect);

  void step();
  void advance_to(double time);

  /// Advances to `time` through `renderer.shoot(world, ...)`, which also accumulates the afterimage
  /// on the way. `args` are the rest of that call's arguments.
  template <class Renderer, class... Args>
  auto shoot(double time, Renderer& renderer, const Args&... args) {
    time_ = time;
    return renderer.shoot(world_, args...);
  }

  /// A snapshot of the world.
  [[nodiscard]] std::vector<std::byte> save() const;

  /// Restores a snapshot that was saved with the playhead at `time`, or by default on a step.
  /// Returns false, and changes nothing, if it does not fit this effect and world.
  [[nodiscard]] bool restore(std::span<const std::byte> snapshot, std::optional<double> time = {});

 private:
  Effect effect_;
  World world_;
  Instance instance_;
  double time_ = 0;
};

}  // namespace mote::bake
