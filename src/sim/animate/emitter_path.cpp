#include "sim/animate/emitter_path.hpp"

#include <algorithm>
#include <cmath>

namespace mote::sim {

EmitterPath::EmitterPath(const EmitterParams& params, const LiveState& live, std::size_t instance)
    : params_(params),
      position_(params.drivers.position ? &params.drivers.tracks[*params.drivers.position]
                                        : nullptr),
      parameters_(live.values[instance]),
      nodes_(live.nodes(instance, params.emission.path.table)),
      timing_(live.emitters[instance][params.index].path),
      slack_(keyframe_slack(params.drivers.step_rate)) {}

double EmitterPath::progress(double seconds) const {
  double since = seconds - timing_.delay;
  if (timing_.repeat != kEndless && since > 0) {
    since -= std::floor((since + slack_) / timing_.repeat) * timing_.repeat;
  }
  return since / timing_.duration;
}

EmitterPose EmitterPath::pose(double seconds) const {
  Pair position = params_.drivers.rest_position;
  if (position_ != nullptr) {
    const Track::Place place = position_->locate(seconds, parameters_);
    position = {position_->value(place, 0, parameters_), position_->value(place, 1, parameters_)};
  }
  if (nodes_.empty()) return {narrow(position)};
  const MotionPathParams& path = params_.emission.path;
  const PathPoint point =
      point_along(nodes_, path.table.smooth, eased(path.ease, progress(seconds)));
  return {narrow(Pair{position.x + point.position.x, position.y + point.position.y}),
          params_.has(feature::kOriented) ? narrow(point.turn - std::floor(point.turn + 0.5)) : 0};
}

Pair EmitterPath::keyed_velocity(double seconds) const {
  if (position_ == nullptr) return {};
  const Track::Place place = position_->locate(seconds, parameters_);
  return {position_->slope(place, 0, parameters_), position_->slope(place, 1, parameters_)};
}

Pair EmitterPath::velocity(double seconds) const {
  const Pair keyed = keyed_velocity(seconds);
  const double u = progress(seconds);
  if (nodes_.empty() || std::abs(u - 0.5) > 0.5 + slack_ / timing_.duration) return keyed;
  const MotionPathParams& path = params_.emission.path;
  const Pair along = point_along(nodes_, path.table.smooth, eased(path.ease, u)).direction;
  const double speed =
      ease_slope(path.ease, std::clamp(u, 0.0, 1.0)) * nodes_.back().distance / timing_.duration;
  return {keyed.x + along.x * speed, keyed.y + along.y * speed};
}

double EmitterPath::distance(double seconds, double duration) const {
  const Pair keyed = keyed_velocity(seconds - duration / 2);
  const double by_keys = std::sqrt(keyed.x * keyed.x + keyed.y * keyed.y) * duration;
  const Ease ease = params_.emission.path.ease;
  if (nodes_.empty() || ease == Ease::step) return by_keys;
  const double from = progress(seconds - duration);
  const double to = progress(seconds);
  const double share =
      to >= from ? std::abs(eased(ease, to) - eased(ease, from))
                 : std::abs(eased(ease, timing_.repeat / timing_.duration) - eased(ease, from)) +
                       std::abs(eased(ease, to));
  return by_keys + share * nodes_.back().distance;
}

}  // namespace mote::sim
