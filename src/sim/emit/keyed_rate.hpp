// The area under a keyed rate, piece by piece.
#pragma once

#include "sim/emit/spawner.hpp"

namespace mote::sim {

struct RatePiece {
  RateRamp ramp;  ///< A straight line with the same area. Its `first_area` is not set.
  double area;    ///< In births.
};

/// The piece that starts at `seconds` and ends at the next corner, or after `max_ticks`. Its area
/// is by Simpson's rule, and so is exact for every ease that is a cubic or simpler.
RatePiece rate_piece(const Track& rate, ParameterValues parameters, double seconds,
                     double max_ticks, double ticks_per_second);

}  // namespace mote::sim
