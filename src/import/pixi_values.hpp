// The points, ranges, colours and curves of Pixi's particle-emitter.
#pragma once

#include "import/curves.hpp"
#include "import/source_value.hpp"

namespace mote::import::pixi {

Pair read_point(const SourceValue& point);
Range read_range(const SourceValue& table, const char* low = "min", const char* high = "max",
                 double absent = 0);
Rgba read_color(const SourceValue& value);

/// These read `start` and `end`, or a `list` of times and values. `ease` is the emitter's, which
/// applies before the value's own.
Curve read_curve(const SourceValue& value, double absent, const SourceValue& ease);
RgbaStops read_gradient(const SourceValue& value, const SourceValue& ease);

}  // namespace mote::import::pixi
