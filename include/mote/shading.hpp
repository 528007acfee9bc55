// What a draw list holds beyond its quads, for the batches of Material::shaded. A renderer that
// ignores it still draws a fair picture. docs/looks.md gives the formulas that use it.
#pragma once

#include <cstdint>

#include "mote/types.hpp"

namespace mote {

/// How the quads of one batch are shaded. Frames are those of the atlas, or -1 for none.
struct Shading {
  enum class Output : std::uint8_t {
    color,
    erase,    ///< Its alpha brings back the picture from before its `group`.
    distort,  ///< It shifts the picture below, by up to QuadDetail::color[0] units of the world.
  };

  /// A shape that replaces the sprite of each quad, which is only a likeness of it.
  enum class Shape : std::uint8_t { none, ring, polygon };

  Output output = Output::color;
  Shape shape = Shape::none;
  bool antialias = true;  ///< If false, edges are hard and quads snap to the grid of pixels.
  bool nearest = false;   ///< Whether textures are sampled with no filter.

  bool repeat = false;        ///< Whether textures wrap around, after QuadDetail::u and v.
  bool blend_frames = false;  ///< Whether QuadDetail::next_frame is in use.
  bool erode_self = false;    ///< Whether the quad's own brightness is its erosion map.
  /// Whether the colour map looks up a texel's brightness after dividing it by the texel's alpha.
  bool map_straight = false;
  std::uint8_t sides = 0;  ///< Of a polygon, whose first corner is at the quad's top.

  /// Unless it is 0: the same number for the neighbouring batches, of any material, of an effect
  /// that erases.
  std::uint32_t group = 0;

  std::int32_t ribbon_frame = -1;
  std::int32_t color_map = -1;  ///< One row, from dark at the left to bright at the right.
  std::int32_t erosion_map = -1;
  float erosion_repeats = 1;  ///< How often that fits across the quad.
  float softness = 0;         ///< The range of the erosion map's values over which a texel fades.
  float edge_width = 0;       ///< The range above that, which has the colour of the edge.

  // The part of a ring or a polygon that is drawn, in turns clockwise from the quad's +x.
  float arc_middle = 0;
  float arc_length = 1;

  friend bool operator==(const Shading&, const Shading&) = default;
};

/// What one quad of a shaded batch has beyond its Quad. 48 bytes, with no padding.
struct QuadDetail {
  float color[4];  ///< Replaces Quad::color. It is premultiplied, and may exceed 1.
  /// Added to a sprite's texture coordinates. A ribbon has `u` at this cross-section.
  float u, v;
  float erosion;    ///< Texels whose value in the erosion map is below this vanish.
  float thickness;  ///< Of the line of a ring or a polygon, in the world.
  std::uint16_t next_frame;
  std::uint16_t frame_blend;           ///< The share of `next_frame`, in 1/65535.
  std::uint16_t erosion_u, erosion_v;  ///< Added to the erosion map's coordinates, in 1/65535.
  Color edge_color;                    ///< Straight. Its alpha is how far it replaces `color`.
  float edge_light;                    ///< Multiplies that: the opacity times the intensity.
};

}  // namespace mote
