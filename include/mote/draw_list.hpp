// What to draw: one compact record for each particle, in order, ready for an instanced draw call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "mote/api.h"
#include "mote/atlas.hpp"
#include "mote/shading.hpp"
#include "mote/types.hpp"

namespace mote {

class World;

/// The shape that fills a quad.
enum class Figure : std::uint16_t {
  circle,  ///< The ellipse that touches its sides.
  square,  ///< All of it.
  glow,    ///< That ellipse, with opacity (1 - q^2)^3 at the normalized radius q.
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

/// How a premultiplied source s is blended with the destination d.
enum class Blend {
  over,      ///< s + d(1 - s.a). It serves both alpha and additive particles.
  multiply,  ///< d(s + 1 - s.a), on an opaque destination.
  screen,    ///< s + d(1 - s).
};

/// Consecutive quads, or indices of a Mesh, that can be drawn in one call.
struct Batch {
  std::size_t first = 0;
  std::size_t count = 0;
  Blend blend = Blend::over;
};

/// How the quads of a batch combine. A renderer that ignores it still draws a fair picture.
enum class Material : std::uint8_t {
  plain,
  /// The quads are circles, which merge into one surface with a lit edge. Each reaches 1.5 times
  /// its width from its centre. The surface is blended once, in the mean of their colours.
  liquid,
  shaded,  ///< The batch has a Shading, and each quad a QuadDetail.
};

/// 20 bytes, laid out like SDL 2's SDL_Vertex.
struct Vertex {
  float x, y;   ///< In the world.
  Color color;  ///< Premultiplied.
  float u, v;   ///< In the atlas, from (0, 0) at its top left to (1, 1).
};

/// The quads as triangles, for engines without instancing. A pixel is the vertex colour times the
/// atlas, sampled bilinearly with no mipmaps. Triangles may wind either way.
struct Mesh {
  std::span<const Vertex> vertices{};
  std::span<const std::uint32_t> indices{};  ///< Three to a triangle.
  std::span<const Batch> batches{};          ///< Ranges of `indices`.
};

struct DrawOptions {
  bool markers = false;  ///< Add discs on top: emitters grey, attractors green, repellers red.

  /// Culls the quads that cannot touch this part of the world. What is visible there stays the
  /// same.
  std::optional<Rect> view{};

  /// Also make mesh(). From then on, the atlas holds pictures of the figures too.
  bool mesh = false;

  /// Screen pixels per world unit. Trails use it to choose how finely they follow their paths,
  /// culling for the width of soft edges, and `mesh` to choose mipmaps.
  float zoom = 1;

  /// Collects only the layers from one to the other, both included. A particle's layer is its
  /// emitter's `layer` plus its instance's.
  float min_layer = -std::numeric_limits<float>::infinity();
  float max_layer = std::numeric_limits<float>::infinity();

  /// For a game that calls World::step(): the time to draw, from 0 at the start of the last step to
  /// 1 at its end. After World::update(), leave it at 1.
  float interpolation = 1;

  /// Your own memory, such as a mapped vertex buffer, which is written and never read. If the quads
  /// or the vertices fit, they are put there and quads() or mesh() points into it. If not, the list
  /// uses its own memory, and their size tells how much to offer next time. Quads are written in
  /// place if the buffer is aligned to 64 bytes and neither `view` nor `mesh` is set, and otherwise
  /// copied.
  std::span<Quad> quad_buffer{};
  std::span<Vertex> vertex_buffer{};
};

/// Keep one from frame to frame: it allocates only when it has to grow.
class MOTE_API DrawList {
 public:
  DrawList();
  ~DrawList();
  /// A list that was moved from may only be assigned to or destroyed.
  DrawList(DrawList&& other) noexcept;
  DrawList& operator=(DrawList&& other) noexcept;

  /// Replaces the contents with the world at its present time, using the world's threads. The order
  /// is by layer, then effect (as first played, cosmetic ones last), then emitter, then birth.
  /// Colliders lie beneath everything, links and trails beneath their particles, and labels on top.
  /// Throws std::length_error if the images of the world's effects do not fit one atlas or a
  /// mesh would need over 32 bits for an index, and std::invalid_argument if `zoom` is not positive
  /// and finite, or `interpolation` not from 0 to 1.
  void collect(const World& world, const DrawOptions& options = {});

  /// Both are valid until the next collect().
  [[nodiscard]] std::span<const Quad> quads() const;
  [[nodiscard]] std::span<const Batch> batches() const;

  /// One for each of batches(), or empty if all are plain. It is valid until the next collect().
  [[nodiscard]] std::span<const Material> materials() const;

  /// One for each of batches() and of quads(), or empty if no batch is shaded. The details of the
  /// other batches are unspecified. Both are valid until the next collect().
  [[nodiscard]] std::span<const Shading> shadings() const;
  [[nodiscard]] std::span<const QuadDetail> details() const;

  /// Empty unless DrawOptions::mesh was set. It is valid until the next collect().
  [[nodiscard]] Mesh mesh() const;

  /// The images of all the effects that the world has loaded. It is valid until the next collect().
  /// All the lists of one world share it. Loading an effect adds to it; a rollback never changes
  /// it.
  [[nodiscard]] Atlas atlas() const;

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
