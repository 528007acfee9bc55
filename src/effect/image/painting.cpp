#include "effect/image/painting.hpp"

namespace mote::painting {

Noise::Noise(std::size_t seed, int columns, int rows)
    : columns_(columns), rows_(rows), offset_{Randoms(seed)(1), Randoms(seed)(2)} {
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      gradients_.push_back(polar(Randoms(seed, row % rows * columns + column % columns)(0), 1.5F));
    }
  }
}

float Noise::operator()(float x, float y) const {
  struct Place {
    int cell;
    float within;
    float weight;
  };
  const auto locate = [](float at, int cells) {
    const float scaled = fraction_of(at) * static_cast<float>(cells);
    const int cell = std::min(static_cast<int>(scaled), cells - 1);
    const float t = scaled - static_cast<float>(cell);
    return Place{cell, t, t * t * t * (10 + t * (6 * t - 15))};
  };
  const Place u = locate(x / 2 + offset_.x, columns_);
  const Place v = locate(y / 2 + offset_.y, rows_);
  const auto along_row = [&](int row, float dy) {
    const Vec2* pair = gradients_.data() + std::ptrdiff_t{row} * (columns_ + 1) + u.cell;
    return blend(pair[0].x * u.within + pair[0].y * dy, pair[1].x * (u.within - 1) + pair[1].y * dy,
                 u.weight);
  };
  return blend(along_row(v.cell, v.within), along_row(v.cell + 1, v.within - 1), v.weight);
}

Stroke::Stroke(Vec2 from, Vec2 to, float from_radius, float to_radius)
    : from_(from),
      length_(length(to.x - from.x, to.y - from.y)),
      axis_{(to.x - from.x) / length_, (to.y - from.y) / length_},
      radius_(from_radius),
      taper_((to_radius - from_radius) / length_),
      skew_(taper_ / std::sqrt(1 - taper_ * taper_)) {}

float distance_to(std::span<const Stroke> strokes, float x, float y) {
  float nearest = 4;
  for (const Stroke& stroke : strokes) nearest = std::min(nearest, stroke.distance(x, y));
  return nearest;
}

float distance_to(std::span<const Vec2> corners, float x, float y) {
  float nearest = 16;
  bool inside = false;
  Vec2 from = corners.back();
  for (const Vec2 to : corners) {
    const Vec2 edge{to.x - from.x, to.y - from.y};
    const Vec2 point{x - from.x, y - from.y};
    const float along =
        saturate((point.x * edge.x + point.y * edge.y) / (square(edge.x) + square(edge.y)));
    nearest =
        std::min(nearest, square(point.x - along * edge.x) + square(point.y - along * edge.y));
    if ((from.y > y) != (to.y > y) && (point.x * edge.y < point.y * edge.x) == (edge.y > 0)) {
      inside = !inside;
    }
    from = to;
  }
  return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

void Density::add_billow(float x, float y, float radius, float weight) {
  const float scale = 1 / (radius * radius);
  const int left = pixel_at(x - radius);
  const int right = pixel_at(x + radius);
  for (int row = pixel_at(y - radius); row <= pixel_at(y + radius); ++row) {
    const float dy = pixel_center(row) - y;
    float* values = &values_[index(0, row)];
    for (int column = left; column <= right; ++column) {
      const float dx = pixel_center(column) - x;
      const float depth = 1 - (dx * dx + dy * dy) * scale;
      values[column] += weight * depth * (depth + std::abs(depth)) / 2;  // 0 outside
    }
  }
}

}  // namespace mote::painting
