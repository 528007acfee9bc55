// Measures of many particles at once.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/played.hpp"

namespace mote::test {

inline double distance(Vec2 a, Vec2 b) { return std::hypot(double{a.x} - b.x, double{a.y} - b.y); }

inline double median_speed(const std::vector<Particle>& all) {
  std::vector<double> speeds;
  speeds.reserve(all.size());
  for (const Particle& p : all) speeds.push_back(distance(p.velocity, {}));
  std::sort(speeds.begin(), speeds.end());
  return speeds.at(speeds.size() / 2);
}

/// The box round their centres.
inline Rect extent_of(const std::vector<Particle>& all) {
  Rect box{1e30F, 1e30F, -1e30F, -1e30F};
  for (const Particle& p : all) {
    box = {std::min(box.left, p.position.x), std::min(box.top, p.position.y),
           std::max(box.right, p.position.x), std::max(box.bottom, p.position.y)};
  }
  return box;
}

inline Vec2 centroid_of(const std::vector<Particle>& all) {
  double x = 0;
  double y = 0;
  for (const Particle& p : all) {
    x += p.position.x;
    y += p.position.y;
  }
  const auto count = static_cast<double>(all.size());
  return {static_cast<float>(x / count), static_cast<float>(y / count)};
}

inline bool are_finite(const std::vector<Particle>& all) {
  return std::all_of(all.begin(), all.end(), [](const Particle& p) {
    return std::isfinite(p.position.x + p.position.y + p.velocity.x + p.velocity.y);
  });
}

}  // namespace mote::test
