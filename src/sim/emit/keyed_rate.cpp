#include "sim/emit/keyed_rate.hpp"

#include <algorithm>

namespace mote::sim {

RatePiece rate_piece(const Track& rate, ParameterValues parameters, double seconds,
                     double max_ticks, double ticks_per_second) {
  if (!rate.follows_time()) {
    const double per_tick =
        rate.value(rate.locate(0, parameters), 0, parameters) / ticks_per_second;
    return {{.rate = per_tick, .length = max_ticks}, per_tick * max_ticks};
  }
  // At least a tick, which bounds the work of a step whatever the keys are.
  const double ticks =
      std::min(std::max(rate.smooth_span(seconds) * ticks_per_second, 1.0), max_ticks);
  const double length = ticks / ticks_per_second;
  const Track::Segment segment = rate.segment_at(seconds + length / 2, parameters);
  const auto per_tick = [&](double share) {
    return rate.value(rate.place_in(segment, seconds + length * share), 0, parameters) /
           ticks_per_second;
  };
  const double first = per_tick(0);
  const double last = per_tick(1);
  const double mean = (first + 4 * per_tick(0.5) + last) / 6;
  const double rise = std::clamp(last - first, -2 * mean, 2 * mean);
  return {{.rate = mean - rise / 2, .slope = rise / ticks, .length = ticks}, mean * ticks};
}

}  // namespace mote::sim
