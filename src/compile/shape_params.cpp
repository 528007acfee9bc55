#include "compile/shape_params.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "effect/image/pixels.hpp"
#include "effect/outline.hpp"

namespace mote::compile {
namespace {

ShapeMask compile_mask(const Shape& shape) {
  const Image& image = shape.stencil;
  const bool from_file = shape.type == ShapeType::image;
  ShapeMask mask{.center = narrow(Pair{image.width / 2.0, image.height / 2.0}),
                 .scale = from_file ? narrow(shape.scale) : 1};
  const auto width = static_cast<std::uint32_t>(image.width);
  for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
    const Color pixel = image.pixels[i];
    if (pixel.a < 128) continue;
    mask.pixels.push_back(i % width | i / width << 16);
    if (!from_file || !shape.colors) continue;
    const Color tint = unpremultiplied(pixel);
    mask.colors.push_back(pack_rgba({tint.r, tint.g, tint.b, 255}));
  }
  return mask;
}

/// Sorts the pixels by their thresholds in an ordered dither, so that any run of them is spread
/// evenly over the mask. It is a counting sort.
void spread_pixels(ShapeMask& mask) {
  const auto threshold = [](std::uint32_t pixel) {
    return ((pixel & 0xffff) * kSquareSteps[0] + (pixel >> 16) * kSquareSteps[1]) >> 16;
  };
  std::vector<std::uint32_t> next(0x10001);
  for (const std::uint32_t pixel : mask.pixels) ++next[threshold(pixel) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  const ShapeMask unsorted = mask;
  for (std::size_t i = 0; i < mask.pixels.size(); ++i) {
    const std::uint32_t to = next[threshold(unsorted.pixels[i])]++;
    mask.pixels[to] = unsorted.pixels[i];
    if (!mask.colors.empty()) mask.colors[to] = unsorted.colors[i];
  }
}

/// Whether the corner at `index` can be cut off a polygon whose corners run clockwise.
bool is_ear(const std::vector<Vec2>& corners, std::size_t index) {
  const std::size_t count = corners.size();
  const Vec2 a = corners[(index + count - 1) % count];
  const Vec2 b = corners[index];
  const Vec2 c = corners[(index + 1) % count];
  if (turn_of(a, b, c) < 0) return false;
  for (std::size_t i = 2; i + 1 < count; ++i) {
    const Vec2 p = corners[(index + i) % count];
    if (turn_of(a, b, p) > 0 && turn_of(b, c, p) > 0 && turn_of(c, a, p) >= 0) return false;
  }
  return true;
}

/// By ear clipping.
std::vector<Triangle> triangulate(const Points& points) {
  std::vector<Vec2> corners = without_repeats(to_floats(points), true);
  double total = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    total += turn_of(corners[0], corners[i - 1], corners[i]);
  }
  if (total < 0) std::reverse(corners.begin(), corners.end());
  total = std::max(std::abs(total), 1e-300);

  std::vector<Triangle> triangles;
  double before = 0;
  for (std::size_t i = 0, tries = 0; corners.size() >= 3; i = (i + 1) % corners.size()) {
    const std::size_t count = corners.size();
    if (!is_ear(corners, i) && ++tries <= count) continue;  // rounding may leave no ear
    const Vec2 a = corners[(i + count - 1) % count];
    const Vec2 b = corners[i];
    const Vec2 c = corners[(i + 1) % count];
    const double share = std::clamp(turn_of(a, b, c) / total, 0.0, 1.0);
    triangles.push_back({narrow(before),
                         narrow(1 / std::max(share, 1e-9)),
                         b,
                         {a.x - b.x, a.y - b.y},
                         {c.x - b.x, c.y - b.y}});
    before += share;
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
    tries = 0;
  }
  return triangles;
}

}  // namespace

ShapeParams compile_shape(const Shape& shape) {
  ShapeParams params{.type = shape.type,
                     .size = narrow(shape.size),
                     .radius = random_range(shape.radius),
                     .arc = random_range(shape.arc, kTurnsPerDegree),
                     .aspect = narrow(shape.aspect),
                     .mask = compile_mask(shape),
                     .even = shape.order == Order::even && shape.type != ShapeType::point};
  if (params.even && !params.mask.pixels.empty()) spread_pixels(params.mask);
  if (shape.type == ShapeType::polygon) params.triangles = triangulate(shape.points);
  if (shape.type == ShapeType::path) params.path = compile_path(shape.points, shape.smooth);
  return params;
}

}  // namespace mote::compile
