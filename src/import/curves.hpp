// Converts other tools' ranges, curves and colours to mote's.
#pragma once

#include <array>
#include <functional>

#include "effect/effect_data.hpp"

namespace mote::import {

/// Red, green, blue and alpha, where 1 is full intensity. Values may exceed 1.
using Rgba = std::array<double, 4>;
using RgbaStops = std::vector<Stop<Rgba>>;

Rgba operator*(const Rgba& a, const Rgba& b);
Color to_color(const Rgba& rgba);

/// Makes a range from its two ends, in either order.
Range between(double a, double b);
inline double midpoint(Range range) { return (range.low + range.high) / 2; }
inline bool is_fixed(Range range) { return range.low == range.high; }
inline bool is_zero(Range range) { return range.low == 0 && range.high == 0; }
inline bool is_zero(Pair pair) { return pair.x == 0 && pair.y == 0; }
inline double mix(Range range, double share) {
  return range.low + (range.high - range.low) * share;
}
inline Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
inline Pair operator*(Pair pair, double k) { return {pair.x * k, pair.y * k}; }
inline Range operator*(Range range, double k) { return between(range.low * k, range.high * k); }
inline Range operator+(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }

/// The widest range within the limits whose mean is that of random values clamped to them.
Range clamped(Range range, double lower, double upper);

/// The angle of a vector in degrees, identical on every machine.
double angle_degrees(Pair vector);
Pair rotated(Pair vector, double degrees);
double length(Pair vector);

double value_at(const Curve& curve, double t);
Rgba value_at(const RgbaStops& gradient, double t);

/// The minimum and maximum of a curve, which must not be empty.
Range value_range(const Curve& curve);

double mean_value(const Curve& curve);

/// Sorts the stops, limits them to 0..1, and drops those that make no visible difference.
Curve simplified(Curve curve);
RgbaStops simplified(RgbaStops gradient);

Curve sampled(const std::function<double(double t)>& function);
RgbaStops sampled_gradient(const std::function<Rgba(double t)>& function);

/// Samples the ratio of two lengths, which may both be 0 at an end.
Curve sample_ratio(const std::function<double(double t)>& above,
                   const std::function<double(double t)>& below);

/// Sets an initial value and its over-life multiplier so that their product is `factor` * `values`.
void set_over_life(Range& initial, Curve& over_life, Range factor, Curve values);

/// Like set_over_life() for a colour, using the simplest keys that express it.
void set_colors(Emitter& emitter, const RgbaStops& gradient);

/// Sets a value to `drawn` times a curve over the lifetime, or over `period` if there is one.
void set_scaled(Emitter& emitter, Quantity quantity, Range& initial, Range drawn, Curve curve,
                std::optional<Range> period = {});

/// Sets `angle` and `spread`.
void set_directions(Emitter& emitter, Range degrees);

}  // namespace mote::import
