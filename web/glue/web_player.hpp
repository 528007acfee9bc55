// The playback of one scene on a web page, with looping, bursts and pointer interaction.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bake/playback.hpp"
#include "effect/effect_data.hpp"

namespace mote::web {

struct WebPlayerOptions {
  std::optional<std::uint64_t> seed{};
  bool loop = false;                ///< Restart the effect when it finishes.
  bool idle = false;                ///< Emit only on burst() or move_to().
  std::span<const Param> params{};  ///< Each new instance reads these, so they must outlive it.
};

/// In the order of src/engine.ts.
enum class PointerForce { none, attract, repel, swirl };

/// Without interaction, its state hashes equal those of `mote simulate`.
class WebPlayer {
 public:
  WebPlayer(const Effect& effect, const WebPlayerOptions& options);

  [[nodiscard]] bake::Playback& playback() { return playback_; }

  /// Call it after the world has advanced to `time`. Returns whether the picture may still change.
  bool keep_going(double time);

  /// Spawns particles at `position`. An empty name selects every emitter that has a burst or, if
  /// none has, a rate. A count of 0 uses each emitter's own. Returns false if there is no such
  /// emitter.
  bool burst(Vec2 position, std::string_view emitter, std::uint32_t count);

  /// Moves the scene so that its first emitter is at `position`, or back to the origin if that is
  /// empty.
  void move_to(std::optional<Vec2> position, bool teleport);

  /// Adds, moves or removes the pointer's force field, whose size and strength are scaled to the
  /// scene.
  void set_pointer_force(PointerForce kind, Vec2 position);

  /// Pins one of the scene's own fields to `position`, or to its original position if that is
  /// empty.
  void pin_field(std::size_t field, std::optional<Vec2> position);

  /// Gives the playing instance the present values of the options' `params`.
  void update_params();

 private:
  void start_idle();

  WebPlayerOptions options_;
  Effect effect_;
  EffectData widest_;        ///< It says what a driven emitter can emit.
  bake::Playback playback_;  ///< While idle, it plays a copy of the effect with no emission.
  bool idle_ = false;
  Vec2 position_{};
  FieldId field_{};
  std::optional<double> empty_since_;
};

}  // namespace mote::web
