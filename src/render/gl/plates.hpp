// The two pictures between which an afterimage goes back and forth.
#pragma once

#include <array>
#include <cstddef>

#include "mote/types.hpp"
#include "render/gl/api.hpp"
#include "render/gl/borrowed_state.hpp"
#include "render/gl/program.hpp"

namespace mote::gl {

/// The front plate holds the last stamp, and the next picture is drawn on the back one. They have
/// 16 bits to a channel where the GL can draw on such. It is made and used under a BorrowedState.
class Plates {
 public:
  Plates(const Api& gl, BorrowedState& state);

  /// Fills the viewport, whichever it is.
  void clear(const BorrowedState& state, Color background) const;

  /// Makes them as large as the caller's viewport, and clears the front if they were not or
  /// `afresh` is set.
  void prepare(BorrowedState& state, Color background, bool afresh);

  /// Puts the front on the back, faded once, and leaves the back as the place to draw.
  void fade(BorrowedState& state, Color background, double share) const;

  /// Copies the back to the caller's viewport.
  void show(BorrowedState& state) const;

  void swap() { front_ = 1 - front_; }

 private:
  /// A colour v may be out by step + v * relative_step when it is stored.
  struct Depth {
    TexelFormat format;
    float step, relative_step;
  };

  struct Plate {
    explicit Plate(const Api& gl)
        : texture(gl), framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers) {}

    Texture texture;
    Object framebuffer;
  };

  bool attach(BorrowedState& state, const Depth& depth);
  void wash(const BorrowedState& state, const Plate& source, Color background, float keep) const;
  [[nodiscard]] const Plate& front() const { return plates_[front_]; }
  [[nodiscard]] const Plate& back() const { return plates_[1 - front_]; }

  const Api& gl_;
  Program program_;
  int background_, fading_, origin_;
  Object vertex_array_;
  std::array<Plate, 2> plates_;
  std::size_t front_ = 0;
  Depth depth_{};
  Area area_{0, 0, 1, 1};
};

}  // namespace mote::gl
