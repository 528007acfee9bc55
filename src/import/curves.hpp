// Ranges, curves and colours, on their way from other tools' forms to ours.
#pragma once

#include <array>
#include <functional>

#include "effect/effect_data.hpp"

namespace mote::import {

/// Red, green, blue and alpha, where 1 is full. They may be more.
using Shade = std::array<double, 4>;
using Shades = std::vector<Stop<Shade>>;

Shade operator*(const Shade& a, const Shade& b);
Color color_of(const Shade& shade);

/// From its two ends, in either order.
Range between(double a, double b);
inline double mean_of(Range range) { return (range.low + range.high) / 2; }
inline bool is_fixed(Range range) { return range.low == range.high; }
inline bool is_zero(Range range) { return range.low == 0 && range.high == 0; }
inline Range operator*(Range range, double k) { return between(range.low * k, range.high * k); }
inline Range operator+(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }

/// The widest range within the limits that has the mean of draws which are clamped to them.
Range clamped(Range range, double least, double most);

/// The direction of a vector, the same on every machine.
double degrees_of(Pair vector);
Pair turned(Pair vector, double degrees);

double value_at(const Curve& curve, double t);
Shade value_at(const Shades& shades, double t);

/// The least and the greatest value of a curve that has stops.
Range span_of(const Curve& curve);

/// In order, within 0..1, and without the stops that make no difference to the eye.
Curve simplified(Curve curve);
Shades simplified(Shades shades);

Curve sampled(const std::function<double(double t)>& function);
Shades sampled_shades(const std::function<Shade(double t)>& function);

/// Of two lengths, which may both be 0 at an end.
Curve ratio_of(const std::function<double(double t)>& above,
               const std::function<double(double t)>& below);

/// Sets a value at birth and the curve that multiplies it, to `factor` times a curve of values.
void set_over_life(Range& at_birth, Curve& over_life, Range factor, Curve values);

/// The same for a colour, which is set as simply as it can be.
void set_colors(Emitter& emitter, const Shades& shades);

/// Sets `angle` and `spread`.
void set_directions(Emitter& emitter, Range degrees);

}  // namespace mote::import
