// The two render targets between which the afterimage is copied and faded.
#pragma once

#include <array>
#include <cstddef>

#include "mote/types.hpp"
#include "render/gl/api.hpp"
#include "render/gl/program.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// The front target holds the last stamp, and the next picture is drawn on the back one. They have
/// 16 bits per channel if the GL can render to such a format. They must be constructed and used
/// while a StateGuard exists.
class PingPongTargets {
 public:
  PingPongTargets(const Api& gl, StateGuard& state);

  /// Fills the current viewport, of whichever framebuffer is bound.
  void clear(const StateGuard& state, Color background) const;

  /// Resizes the targets to the caller's viewport. Clears the front one if the size changed or
  /// `restart` is set.
  void prepare(StateGuard& state, Color background, bool restart);

  /// Copies the front target to the back one, faded by `amount`, and leaves the back one bound.
  void fade(StateGuard& state, Color background, double amount) const;

  /// Copies the back target to the caller's viewport.
  void present(StateGuard& state) const;

  void swap() { front_ = 1 - front_; }

 private:
  /// A texture format. Storing a value v in it may change v by step + v * relative_step.
  struct Precision {
    TexelFormat format;
    float step, relative_step;
  };

  struct Target {
    explicit Target(const Api& gl)
        : texture(gl), framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers) {}

    Texture texture;
    Object framebuffer;
  };

  bool try_format(StateGuard& state, const Precision& precision);
  void fade_pass(const StateGuard& state, const Target& source, Color background, float keep) const;
  [[nodiscard]] const Target& front() const { return targets_[front_]; }
  [[nodiscard]] const Target& back() const { return targets_[1 - front_]; }

  const Api& gl_;
  Program program_;
  int background_, fading_, origin_;
  Object vertex_array_;
  std::array<Target, 2> targets_;
  std::size_t front_ = 0;
  Precision precision_{};
  Viewport viewport_{0, 0, 1, 1};
};

}  // namespace mote::render::gl
