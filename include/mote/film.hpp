// Pictures of a world, drawn on the CPU. The bytes are the same on every machine.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"
#include "mote/types.hpp"

namespace mote {

class World;

/// A view of pixels: premultiplied, in rows from the top with no gaps.
struct Picture {
  int width = 0;
  int height = 0;
  std::span<const Color> pixels;
};

struct FilmOptions {
  /// Size of the pictures; 0 for the canvas's own. The canvas is scaled evenly to fit, and centred.
  /// Each side may be up to 16,384, and the area up to that of 8192 x 8192.
  int width = 0;
  int height = 0;
  Execution execution{};

  /// Draws on (0, 0, 0, 0) instead of the canvas's background. Additive light then exceeds its
  /// alpha. Laid over black, the picture is the one drawn on black. One alpha cannot tint what lies
  /// behind, so `multiply` darkens that by the mean of its channels, and `screen` covers it by the
  /// least.
  bool transparent = false;
};

/// Films one world through a canvas, keeping the afterimage from picture to picture.
class MOTE_API Film {
 public:
  /// Throws std::invalid_argument if the size or the canvas's fade is out of range.
  explicit Film(const Canvas& canvas, const FilmOptions& options = {});
  ~Film();
  /// A film that was moved from may only be assigned to or destroyed.
  Film(Film&& other) noexcept;
  Film& operator=(Film&& other) noexcept;

  /// Advances the world to `time` and draws it over the background, whose own alpha is ignored.
  /// The picture depends on the time alone, not on which earlier ones were shot; times must not go
  /// backward. It is valid until the next call.
  Picture shoot(World& world, double time);

  /// The afterimage, which a world's snapshot lacks. Returns its size, and writes it to `buffer` if
  /// it fits. Only this version of mote reads it.
  std::size_t save(std::span<std::byte> buffer) const;

  /// Goes on from there, for pictures of later times. Gives false, and changes nothing, if the
  /// bytes are cut off or from a film with another size, framing, background or fade.
  [[nodiscard]] bool restore(std::span<const std::byte> saved);

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
