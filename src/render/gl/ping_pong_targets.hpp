// The two render targets between which the afterimage is copied and faded.
#pragma once

#include <array>
#include <cstddef>

#include "mote/types.hpp"
#include "render/gl/api.hpp"
#include "render/gl/program.hpp"
#include "render/gl/render_target.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// The front target holds the last stamp, and the next picture is drawn on the back one. They have
/// 16 bits per channel if the GL can render to such a format. They must be constructed and used
/// while a StateGuard exists.
class PingPongTargets {
 public:
  explicit PingPongTargets(const Api& gl);

  /// Fills the current viewport, of whichever framebuffer is bound.
  void clear(const StateGuard& state, Color background) const;

  /// Gives the targets this size and range. Clears the front one if either changed or `restart` is
  /// set.
  void prepare(StateGuard& state, Viewport size, bool high_range, Color background, bool restart);

  /// Copies the front target to the back one, faded by `amount`, and leaves the back one bound.
  void fade(StateGuard& state, Color background, double amount) const;

  /// Copies the back target to the caller's viewport.
  void present(StateGuard& state) const;

  void swap() { front_ = 1 - front_; }

  [[nodiscard]] const RenderTarget& back() const { return targets_[1 - front_]; }

 private:
  void fade_pass(const StateGuard& state, const RenderTarget& source, Color background,
                 float keep) const;
  [[nodiscard]] const RenderTarget& front() const { return targets_[front_]; }

  const Api& gl_;
  Program program_;
  int background_, fading_, origin_;
  Object vertex_array_;
  std::array<RenderTarget, 2> targets_;
  std::size_t front_ = 0;
  bool high_range_ = false;
};

}  // namespace mote::render::gl
