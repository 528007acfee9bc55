// The software renderer. It draws a world on the CPU, with the same bytes on every machine.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"
#include "mote/types.hpp"

namespace mote {

class DrawList;
class World;

/// A non-owning view of premultiplied pixels, in tightly packed rows from the top.
struct Picture {
  int width = 0;
  int height = 0;
  std::span<const Color> pixels;
};

struct FilmOptions {
  /// The size of the pictures in pixels, or 0 for the canvas's size. The canvas is scaled uniformly
  /// to fit, and centred. Each side may be up to 16,384, and the area up to that of 8192 x 8192.
  int width = 0;
  int height = 0;
  Execution execution{};

  /// Draws on (0, 0, 0, 0) instead of the canvas's background. Additive colour then exceeds its
  /// alpha. Composited over black, the picture equals one drawn on black. A single alpha cannot
  /// tint the backdrop, so `multiply` darkens it by the mean of the colour's channels, and `screen`
  /// covers it by the smallest channel.
  bool transparent = false;
};

/// Renders one world, framed by a canvas. It keeps the afterimage, the fading trace of earlier
/// frames that Canvas::fade sets, from picture to picture.
class MOTE_API Film {
 public:
  /// Throws std::invalid_argument if the size, or the canvas's center, scale, fade or post, is out
  /// of range.
  explicit Film(const Canvas& canvas, const FilmOptions& options = {});
  ~Film();
  /// A film that was moved from may only be assigned to or destroyed.
  Film(Film&& other) noexcept;
  Film& operator=(Film&& other) noexcept;

  /// Draws later pictures over this image, so that every blend and distortion acts on it. It is
  /// copied, scaled evenly to cover the picture, centred, and laid over the background. Throws
  /// std::invalid_argument if it is empty or not of its stated size, or the film is transparent.
  void set_backdrop(const Picture& image);

  /// Advances the world to `time` seconds and draws it over the background, whose own alpha is
  /// ignored. The picture depends only on the time, not on which earlier pictures were drawn. Times
  /// must not go backward. The result is valid until the next call.
  Picture shoot(World& world, double time);

  /// For a game, which advances its world and moves its camera itself: draws the list as it is,
  /// with `center` in place of the canvas's. It leaves no afterimage. The result is valid until the
  /// next call.
  Picture draw(const DrawList& list, Vec2 center);

  /// Saves the afterimage, which a world's snapshot does not include. Returns its size in bytes,
  /// and writes it to `buffer` if it fits. Only the same version of mote can read it.
  std::size_t save(std::span<std::byte> buffer) const;

  /// Restores a saved afterimage, for pictures of later times. Returns false, and changes nothing,
  /// if the bytes are truncated or come from a film with another size, framing, background or fade.
  [[nodiscard]] bool restore(std::span<const std::byte> saved);

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
