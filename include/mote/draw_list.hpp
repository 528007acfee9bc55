// What to draw: one compact record for each particle, in order, ready for an instanced draw call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "mote/atlas.hpp"
#include "mote/types.hpp"

namespace mote {

class World;

/// What fills a quad.
enum class Figure : std::uint16_t {
  circle,  ///< The ellipse that touches its sides.
  square,  ///< All of it.
  glow,    ///< That ellipse, with opacity (1 - q^2)^3 at the share q of the way to the rim.
  /// A capsule along its width, opaque at the +x end and height/width as opaque at the other.
  streak,
  /// Not a box but a cross-section of a ribbon: `width` long, at right angles to `rotation`, which
  /// points on along the ribbon. The ribbon runs from here to the next quad in the list, changing
  /// evenly in width and colour. `height` is not used.
  ribbon,
  ribbon_end,  ///< The last cross-section of a ribbon.
  /// This and every higher value: the atlas's frame number figure - sprite, times the colour.
  sprite = 16,
};

/// 24 bytes, with no padding. A quad may be empty or clear, and then draws nothing.
struct Quad {
  float x, y;              ///< The centre.
  float width, height;     ///< Before rotation. A negative height turns a sprite upside down.
  Color color;             ///< Premultiplied. Additive light has an alpha of 0.
  std::uint16_t rotation;  ///< Clockwise, in 1/65536 of a turn.
  Figure figure;
};

/// How a premultiplied source s meets the destination d.
enum class Blend {
  over,      ///< s + d(1 - s.a). It serves both alpha and additive particles.
  multiply,  ///< d(s + 1 - s.a), on an opaque destination.
  screen,    ///< s + d(1 - s).
};

/// Consecutive quads that can be drawn in one call.
struct Batch {
  std::size_t first = 0;
  std::size_t count = 0;
  Blend blend = Blend::over;
};

struct DrawOptions {
  bool markers = false;  ///< Add discs on top: emitters grey, attractors green, repellers red.
};

/// Keep one from frame to frame: it allocates only when it has to grow.
class DrawList {
 public:
  DrawList();
  ~DrawList();
  /// A list that was moved from may only be assigned to or destroyed.
  DrawList(DrawList&& other) noexcept;
  DrawList& operator=(DrawList&& other) noexcept;

  /// Replaces the contents with the world at its present time, using the world's threads. The order
  /// is by layer, then effect (as first played), then emitter, then birth. Colliders lie
  /// beneath everything, links and trails beneath their particles, and labels on top.
  /// Throws
  /// std::length_error if the images of the world's effects do not fit one atlas.
  void collect(const World& world, const DrawOptions& options = {});

  /// Both are valid until the next collect().
  [[nodiscard]] std::span<const Quad> quads() const;
  [[nodiscard]] std::span<const Batch> batches() const;

  /// The images of all the world's effects. It is valid until the next collect(), which packs them
  /// again only if the world's effects have changed.
  [[nodiscard]] Atlas atlas() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
