#include "compile/animated_table.hpp"

namespace mote::compile {

LiveKeys::LiveKeys(const std::vector<Key>& keys, const Drivers& drivers,
                   const Parameters& parameters, double step_rate) {
  for (std::size_t i = 0; i < drivers.size(); ++i) {
    const Key key = *find_key_at(keys, drivers[i].of);
    if (key.limits.drive != Drive::live) continue;
    keys_.push_back({drivers[i].of,
                     {drivers[i], key, parameters, keyframe_slack(step_rate)},
                     components_of(key)});
    if (!keys_.back().track.follows_time()) continue;
    follow_time = true;
    points_follow_time = points_follow_time || std::holds_alternative<Points*>(key.slot);
  }
}

const Track* LiveKeys::find(std::string_view of) const {
  for (const LiveKey& key : keys_) {
    if (key.of == of) return &key.track;
  }
  return nullptr;
}

void LiveKeys::evaluate(double seconds, ParameterValues parameters) const {
  for (const auto& [of, track, members] : keys_) {
    const Track::Place place = track.locate(seconds, parameters);
    for (std::size_t c = 0; c < members.size(); ++c) {
      members[c].set(track.value(place, c, parameters));
    }
  }
}

}  // namespace mote::compile
