// The shapes on which particles are born, and to which they fly.
#pragma once

#include <cstdint>
#include <vector>

#include "compile/path_table.hpp"
#include "compile/values.hpp"

namespace mote::compile {

// Steps of additive recurrences that cover a line and a square evenly, in units of 2^-32: the
// inverse of the golden ratio, and the first two inverse powers of the plastic number (Roberts,
// "The unreasonable effectiveness of quasirandom sequences", 2018).
inline constexpr std::uint32_t kLineStep = 0x9e3779b9;
inline constexpr std::uint32_t kSquareSteps[] = {0xc13fa9a9, 0x91e10da5};

/// The opaque pixels of an `image` or `text` shape.
struct ShapeMask {
  std::vector<std::uint32_t> pixels{};  ///< x | y << 16. With an even order, any run is spread out.
  std::vector<std::uint32_t> colors{};  ///< Not premultiplied. Empty if they do not tint.
  Vec2 center{};
  float scale = 1;

  /// The number of pixels, rounded so that any float below 1 times it is a valid index.
  [[nodiscard]] float count() const {
    return static_cast<float>(pixels.size() > 1U << 24 ? pixels.size() & ~std::size_t{7}
                                                       : pixels.size());
  }
};

/// A part of a polygon. Kernels gather its members, so they are all floats.
struct Triangle {
  float area_before = 0;   ///< That of the earlier triangles, as a share of the whole.
  float inverse_area = 0;  ///< Of its own share.
  Vec2 corner{};
  Vec2 first_side{}, second_side{};
};

/// Where each particle has its own value of the shape.
struct StoredShape {
  StoredIndex width = 0, height = 0, aspect = 0, scale = 0;
  /// With an even order: two values from 0 to 1, in place of the random ones that pick a point. For
  /// a mask, the first is the index of a pixel instead.
  StoredIndex units = 0;
};

struct ShapeParams {
  ShapeType type = ShapeType::point;
  Vec2 size{};
  RandomRange radius{}, arc{};
  float aspect = 1;
  ShapeMask mask{};
  PathTable path{};
  std::vector<Triangle> triangles{};
  bool even = false;
  StoredShape stored{};

  [[nodiscard]] bool is_round() const {
    return type == ShapeType::circle || type == ShapeType::ring;
  }
};

ShapeParams compile_shape(const Shape& shape);

}  // namespace mote::compile
