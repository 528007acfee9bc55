// Leaves and petals, which point up from a stalk at the bottom.
#include <cmath>
#include <vector>

#include "effect/image/painters.hpp"
#include "effect/image/painting.hpp"

namespace mote::painting {
namespace {

/// The signed distance to the zero contour of a function, to first order.
template <class Function>
float contour_distance(const Function& function, float x, float y) {
  constexpr float kStep = kPixel / 2;
  const float here = function(x, y);
  if (std::abs(here) > 0.15F) return here;
  return here * kStep /
         std::max(length(function(x + kStep, y) - here, function(x, y + kStep) - here), kStep / 2);
}

/// What sets a species apart at a point.
struct Blade {
  float outside;  ///< The signed distance to its edge.
  float vein;     ///< From 0 to 1.
};

/// Bends and shades `blade(x, y)`, which is symmetric, and adds a stalk from `base` down.
template <class Species>
Image paint_leaf(const Species& blade, float base, float bend) {
  const Stroke stalk({0, base - 0.05F}, {0, 0.93F}, 0.018F, 0.028F);
  const Noise mottle(140, 6, 6);
  return paint([&](float x, float y) {
    const float across = x - bend * (y * y - 0.3F);
    const Blade here = blade(std::abs(across), y);
    const float leaf = coverage(here.outside);
    const float stem = coverage(stalk.distance(across, y));
    if (leaf + stem <= 0) return Shade{};
    // The leaf is folded a little along its midrib.
    const float fold = blend(0.68F + 0.2F * across, 0.83F + 0.1F * across, coverage(across));
    const float light = fold - 0.07F * y + 0.035F * mottle(x, y) - 0.1F * bell(here.outside, 0.05F);
    return Shade{blend(0.66F, blend(light, 1, 0.8F * here.vein), leaf), std::max(leaf, stem)};
  });
}

/// A midrib, and side veins that leave it wherever `rank` is a whole number.
float pinnate_veins(float x, float y, float rank, float spacing) {
  const float side = std::abs(fraction_of(rank + 0.5F) - 0.5F) * spacing;
  return std::max(coverage(x - 0.012F - 0.01F * y), bell(side, 0.013F) * saturate(0.85F - x));
}

Blade birch(float x, float y) {
  const auto edge = [](float u, float v) {
    const float t = (0.66F - v) / 1.6F;
    const float s = saturate(t);
    const float teeth = 0.03F * fraction_of(14 * t - 3 * u) * saturate(5 * u);
    return u - 2.1F * s * square(1 - s) - 0.62F * std::sqrt(s) * (1 - s) - teeth +
           std::abs(t - s) * 4;
  };
  return {contour_distance(edge, x, y),
          pinnate_veins(x, y, (y + x * (0.7F + 0.4F * x)) / 0.24F + 0.7F, 0.17F)};
}

Blade oak(float x, float y) {
  static const Stroke kLobes[] = {Stroke({0, 0.62F}, {0, -0.8F}, 0.05F, 0.13F),
                                  Stroke({0, 0.55F}, {0.2F, 0.37F}, 0.06F, 0.085F),
                                  Stroke({0, 0.34F}, {0.36F, 0.04F}, 0.11F, 0.115F),
                                  Stroke({0, 0.03F}, {0.42F, -0.33F}, 0.13F, 0.125F),
                                  Stroke({0, -0.3F}, {0.26F, -0.62F}, 0.11F, 0.11F)};
  static const Stroke kVeins[] = {
      Stroke({0, 0.7F}, {0, -0.82F}, 0.022F, 0.003F), Stroke({0, 0.55F}, {0.2F, 0.37F}, 0.009F, 0),
      Stroke({0, 0.34F}, {0.38F, 0.02F}, 0.011F, 0), Stroke({0, 0.03F}, {0.44F, -0.35F}, 0.011F, 0),
      Stroke({0, -0.3F}, {0.27F, -0.63F}, 0.009F, 0)};
  float outside = length(x, 0.42F * (y + 0.1F)) - 0.25F;
  if (outside > 0.42F) return {outside, 0};
  for (const Stroke& lobe : kLobes) outside = smooth_min(outside, lobe.distance(x, y), 0.06F);
  return {outside, coverage(distance_to(kVeins, x, y))};
}

Blade maple(float x, float y) {
  // The right half. It is closed beyond the midrib, so that the midrib is not an edge.
  static constexpr Vec2 kOutline[] = {
      {0, -0.94F},     {0.13F, -0.62F}, {0.3F, -0.68F}, {0.19F, -0.17F}, {0.43F, -0.42F},
      {0.49F, -0.31F}, {0.84F, -0.42F}, {0.72F, -0.1F}, {0.86F, 0},      {0.46F, 0.24F},
      {0.66F, 0.5F},   {0.28F, 0.52F},  {0, 0.42F},     {-0.5F, 0}};
  static const Stroke kVeins[] = {Stroke({0, 0.42F}, {0, -0.82F}, 0.02F, 0.002F),
                                  Stroke({0, 0.38F}, {0.74F, -0.33F}, 0.016F, 0),
                                  Stroke({0, 0.38F}, {0.54F, 0.46F}, 0.012F, 0),
                                  Stroke({0, -0.3F}, {0.23F, -0.6F}, 0.006F, 0),
                                  Stroke({0.33F, 0.06F}, {0.73F, 0}, 0.006F, 0),
                                  Stroke({0.3F, 0.09F}, {0.41F, -0.31F}, 0.006F, 0)};
  const float outside = distance_to(kOutline, x, y) - 0.012F;
  return {outside, outside < 0 ? coverage(distance_to(kVeins, x, y)) : 0};
}

Blade ginkgo(float x, float y) {
  constexpr float kBase = 0.5F;
  const auto angle = [](float u, float v) { return turns_of(kBase + 0.12F - v, u + 0.0001F); };
  const auto edge = [&](float u, float v) {
    const float turns = angle(u, v);
    const float rim = length(0.95F * u, v - 0.12F) - 0.9F + 0.014F * wave(26 * turns) +
                      0.4F * square(saturate(1 - u / 0.13F)) * saturate(-2 * v);
    const float flank = 0.8F * (v - kBase + 0.56F * u / (u + 0.22F)) - 0.04F;
    return -smooth_min(-rim, -flank, 0.1F);
  };
  const float ribs = 0.5F + 0.5F * wave(70 * angle(x, y) + 0.25F);
  return {contour_distance(edge, x, y),
          0.45F * square(ribs) * smoothstep(0.2F, 0.7F, length(x, y - kBase))};
}

}  // namespace

Image draw_leaf(std::size_t frame) {
  struct Kind {
    Blade (*blade)(float x, float y);
    float base;
    float bend;
  };
  constexpr Kind kKinds[kVariants] = {
      {birch, 0.64F, 0.12F}, {maple, 0.42F, -0.05F}, {oak, 0.64F, -0.1F}, {ginkgo, 0.46F, 0.06F}};
  return paint_leaf(kKinds[frame].blade, kKinds[frame].base, kKinds[frame].bend);
}

/// A cherry petal: cupped, notched at the tip, and darker toward its base.
Image draw_petal(std::size_t /*frame*/) {
  const auto edge = [](float x, float y) {
    const float waist = 1 - 0.26F * y - 0.2F * square(std::max(y, 0.0F));
    const float oval = 0.6F * (length(x / (0.6F * waist), y / 0.93F) - 1) +
                       0.25F * std::abs(x) * smoothstep(0.3F, 0.9F, y);
    return -smooth_min(-oval, 0.6F * (y + 0.66F + 1.3F * std::abs(x)), 0.06F);
  };
  return paint([&](float x, float y) {
    const float across = x - 0.12F * (y * y - 0.3F);
    const float outside = contour_distance(edge, across, y);
    const float fan = across / (1.15F - y) * (1 + 0.3F * square(y - 0.2F));
    const float veins = square(0.5F + 0.5F * wave(6 * fan + 0.25F)) * smoothstep(-0.6F, 0.5F, y) *
                        smoothstep(0.95F, 0.6F, y);
    const float cup =
        0.12F * smoothstep(-0.1F, 0.6F, across) * smoothstep(-0.02F, -0.08F, edge(across, y));
    return Shade{1 - 0.36F * smoothstep(-0.5F, 1, y) - 0.07F * veins - cup, coverage(outside)};
  });
}

}  // namespace mote::painting
