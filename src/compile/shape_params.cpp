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

/// Each triangle gets a share of the births in proportion to its area.
std::vector<Triangle> compile_polygon(const Points& points) {
  std::vector<Vec2> corners = without_repeats(to_floats(points), true);
  const double total = std::max(make_clockwise(corners), 1e-300);
  std::vector<Triangle> triangles;
  double before = 0;
  for (const auto& [a, b, c] : triangulate(std::move(corners))) {
    const double share = std::clamp(turn_of(a, b, c) / total, 0.0, 1.0);
    triangles.push_back({narrow(before),
                         narrow(1 / std::max(share, 1e-9)),
                         b,
                         {a.x - b.x, a.y - b.y},
                         {c.x - b.x, c.y - b.y}});
    before += share;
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
  if (shape.type == ShapeType::polygon) params.triangles = compile_polygon(shape.points);
  if (shape.type == ShapeType::path) params.path = compile_path(shape.points, shape.smooth);
  return params;
}

}  // namespace mote::compile
