// The scalar model's own eases, keyframes and paths, written from their definitions.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "effect/effect_data.hpp"
#include "effect/track.hpp"

namespace mote::test {

/// Robert Penner's equations, in the closed forms that easings.net lists.
double reference_ease(std::string_view name, double x);
inline double reference_ease(Ease ease, double x) {
  return reference_ease(ease_names()[static_cast<std::size_t>(ease)], x);
}

/// One component of an animation, with no limits.
double keyed_value(const Animation& animation, std::size_t component, double seconds,
                   const Parameters& parameters);

/// How near this time is to a keyframe or to the start of a repeat.
double distance_to_keyframe(const Animation& animation, double seconds);

/// A copy of an emitter or a field whose driven keys can be set to their values at any time.
template <class Entry>
class Animated {
 public:
  explicit Animated(const Entry& entry) : copy_(std::make_shared<Entry>(entry)) {
    for (std::size_t i = 0; i < entry.drivers.size(); ++i) {
      const Key key = find_key_at(keys_of(*copy_), entry.drivers[i].of).value();
      keys_.emplace_back(key.limits, components_of(key));
    }
  }

  const Entry& at(double seconds, const Parameters& parameters) const {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const auto& [limits, components] = keys_[i];
      for (std::size_t c = 0; c < components.size(); ++c) {
        double value = keyed_value(copy_->drivers[i], c, seconds, parameters);
        value = components[c].channel != nullptr
                    ? std::clamp(value, 0.0, 255.0)
                    : std::clamp(value, limits.low + (limits.above_low ? 1e-9 : 0), limits.high);
        components[c].set(limits.whole ? std::round(value) : value);
      }
    }
    return *copy_;
  }

 private:
  std::shared_ptr<Entry> copy_;
  std::vector<std::pair<Limits, std::vector<Component>>> keys_;
};

/// A path as very many short lines.
class ReferencePath {
 public:
  ReferencePath(const Points& points, bool smooth);

  struct Point {
    Pair position;
    double radians;
  };

  /// At this share of its length. It goes straight on beyond its ends.
  Point at(double share) const;
  double length() const { return distances_.back(); }

 private:
  Points points_;
  std::vector<double> distances_;
};

}  // namespace mote::test
