// The values of a libGDX emitter, and those of them that follow its cycle.
#pragma once

#include "import/formats.hpp"

namespace mote::import {

/// Reads a list, and checks it against the count that precedes it.
std::vector<double> read_counted(const SourceValue& section, const std::string& key);

/// libGDX's scaled value: a curve interpolates between a random low and a random high value.
struct ScaledValue {
  explicit ScaledValue(SourceValue keys, double unit = 1);

  [[nodiscard]] Range at(double fraction) const {
    return low * (relative ? 1 : 1 - fraction) + high * fraction;
  }
  [[nodiscard]] double mean_at(double t) const { return midpoint(at(value_at(curve, t))); }
  [[nodiscard]] bool changes() const {
    return curve.size() > 1 && !(is_zero(high) && (relative || is_zero(low)));
  }
  [[nodiscard]] bool is_random() const { return !is_fixed(low) || !is_fixed(high); }
  [[nodiscard]] Curve means() const;

  SourceValue section;
  bool active = false;
  bool relative = false;
  bool timed = false;  ///< The file has several points, even if they are alike.
  Range low;
  Range high;
  Curve curve;
};

/// Sets the births, the lifetime and the shape of one of the draft's emitters. It may add another.
void convert_libgdx_cycle(const SourceValue& file, std::size_t emitter, Draft& draft);

}  // namespace mote::import
