// What the files of the scalar model share.
#pragma once

#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "effect/effect_data.hpp"

namespace mote::test::model {

inline constexpr double kRadians = std::numbers::pi / 180;
inline constexpr double kNearPixels = 3e-3;
inline constexpr double kNearSeconds = 2e-6;

inline Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
inline Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
inline Pair operator*(Pair a, double k) { return {a.x * k, a.y * k}; }
inline double length(Pair a) { return std::hypot(a.x, a.y); }
inline Pair unit(Pair a) { return length(a) > 0 ? a * (1 / length(a)) : Pair{}; }
inline Pair clockwise(Pair a) { return {-a.y, a.x}; }
inline Pair turned(Pair a, double angle) {
  return a * std::cos(angle) + clockwise(a) * std::sin(angle);
}
inline Pair polar(double radius, double angle) {
  return Pair{std::cos(angle), std::sin(angle)} * radius;
}

inline double draw(Range range, std::uint32_t seed, RandomStream stream) {
  if (range.low == range.high) return range.low;
  return range.low + (range.high - range.low) * random_unit(seed, stream);
}

inline int draw_count(Range range, std::uint32_t seed) {
  const double u = random_bits(seed, RandomStream::count) / 4294967296.0;
  return static_cast<int>(range.low + u * (range.high - range.low + 1));
}

inline bool moves(const Emitter& emitter) {
  return emitter.path || emitter.drivers.find("position") != nullptr;
}

}  // namespace mote::test::model
