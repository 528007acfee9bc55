#include "effect/look_images.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/image/pixels.hpp"
#include "effect/looks.hpp"

namespace mote {
namespace {

constexpr int kLikenessSide = 96;

std::uint8_t to_level(double value) {
  return static_cast<std::uint8_t>(std::floor(std::clamp(value, 0.0, 255.0) + 0.5));
}

/// The value of stops that are not empty, where `number` picks a number from a stop's value.
template <class Value, class Number>
double value_at(const std::vector<Stop<Value>>& stops, double t, Number number) {
  std::size_t i = 0;
  while (i + 1 < stops.size() && stops[i + 1].t <= t) ++i;
  const double from = number(stops[i].value);
  if (i + 1 == stops.size() || t <= stops[i].t) return from;
  const double share = eased(stops[i].ease, (t - stops[i].t) / (stops[i + 1].t - stops[i].t));
  return from + (number(stops[i + 1].value) - from) * share;
}

double at_midlife(const Curve& curve) {
  return curve.empty() ? 1 : value_at(curve, 0.5, [](double value) { return value; });
}

/// As a share of the radius.
double typical_thickness(const Emitter& emitter) {
  const double size =
      (emitter.size.low + emitter.size.high) / 2 * at_midlife(emitter.size_over_life);
  const double share =
      emitter.thickness ? (emitter.thickness->low + emitter.thickness->high) / std::max(size, 1e-9)
      : emitter.draw == DrawMode::ring ? 0.2
                                       : 1;
  return share * at_midlife(emitter.thickness_over_life);
}

}  // namespace

Image draw_color_map(const Gradient& gradient) {
  Image image = make_blank_image(kColorMapWidth, 1);
  for (int x = 0; x < kColorMapWidth; ++x) {
    const auto channel = [&](std::uint8_t Color::*member) {
      return to_level(value_at(gradient, x / (kColorMapWidth - 1.0),
                               [&](Color color) -> double { return color.*member; }));
    };
    image.pixels[pixel_index(image, x, 0)] = premultiplied(
        {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)});
  }
  return image;
}

Image draw_shape_likeness(const Emitter& emitter) {
  constexpr double kHalfSide = kLikenessSide / 2.0;
  const double thickness = typical_thickness(emitter) * kHalfSide;
  const Pair arc = arc_in_turns(emitter);
  const double sides = emitter.sides;
  const bool polygon = emitter.draw == DrawMode::polygon;
  const double apothem = kHalfSide * (polygon ? portable_cos_sin(0.5 / sides)[0] : 1);
  Image image = make_blank_image(kLikenessSide, kLikenessSide);
  for (int y = 0; y < kLikenessSide; ++y) {
    for (int x = 0; x < kLikenessSide; ++x) {
      const Pair at{x + 0.5 - kHalfSide, y + 0.5 - kHalfSide};
      double distance = std::sqrt(at.x * at.x + at.y * at.y);
      if (polygon || arc.y < 1) {
        const double turns = portable_atan2(at.y, at.x) / (2 * std::numbers::pi);
        if (std::abs(turns - arc.x - std::floor(turns - arc.x + 0.5)) > arc.y / 2) continue;
        const double side = (turns + 0.25) * sides;
        if (polygon)
          distance *= portable_cos_sin(std::abs(side - std::floor(side) - 0.5) / sides)[0];
      }
      const auto within = [&](double radius) {
        return std::clamp(radius - distance + 0.5, 0., 1.);
      };
      const double hole = thickness < apothem ? within(apothem - thickness) : 0;
      image.pixels[pixel_index(image, x, y)] = white_at(to_level(255 * (within(apothem) - hole)));
    }
  }
  return image;
}

}  // namespace mote
