// Finds the key that an Animation drives, and evaluates it. Nothing here knows any key by name.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "effect/schema.hpp"

namespace mote {

/// Where one component of a key's value is stored.
struct Component {
  double* number = nullptr;
  std::uint8_t* channel = nullptr;  ///< Of a colour, in place of `number`.

  [[nodiscard]] double get() const { return number != nullptr ? *number : *channel; }

  void set(double value) const {
    if (number != nullptr) {
      *number = value;
    } else {
      *channel = static_cast<std::uint8_t>(std::floor(value + 0.5));
    }
  }
};

/// The components of a value, in the order in which they are written. The times of a curve's stops
/// are not among them.
std::vector<Component> components_of(const Key& key);

/// Whether its components are the two ends of one range after another.
bool holds_ranges(const Key& key);

bool is_curve(const Key& key);

/// The key at a path such as "shape.radius" or "spawn.0.count", among these and their tables.
std::optional<Key> find_key_at(const std::vector<Key>& keys, std::string_view path);

/// The paths of all the keys that can be driven, among these and the tables that they hold.
std::vector<std::string> drivable_paths(const std::vector<Key>& keys);

/// A valid Animation, ready to be evaluated.
class Track {
 public:
  /// A time within `slack` seconds before a keyframe counts as on it.
  Track(const Animation& animation, const Key& key, const Parameters& parameters, double slack = 0);

  /// A point between two keyframes, which are the same one where the value is level.
  struct Place {
    std::size_t from = 0;
    std::size_t to = 0;
    double progress = 0;  ///< From 0 to 1, before easing.
    double weight = 0;    ///< After it.
  };

  /// One passage between two keyframes.
  struct Segment {
    std::size_t from = 0;
    std::size_t to = 0;
    double start = 0;  ///< When it begins, in this repeat.
    double inverse_length = 0;

    friend bool operator==(const Segment&, const Segment&) = default;
  };

  [[nodiscard]] Segment segment_at(double seconds, ParameterValues parameters) const;

  /// `input` is the time, or else the parameter that it is over.
  [[nodiscard]] Place place_in(const Segment& segment, double input) const {
    const double progress = std::clamp((input - segment.start) * segment.inverse_length, 0.0, 1.0);
    const Ease ease = *keys_[segment.from].ease;
    return {segment.from, segment.to, progress,
            ease == Ease::linear ? progress : eased(ease, progress)};
  }

  [[nodiscard]] Place locate(double seconds, ParameterValues parameters) const {
    return place_in(segment_at(seconds, parameters), input_of(seconds, parameters));
  }

  /// One component, within the key's limits.
  [[nodiscard]] double value(const Place& place, std::size_t component,
                             ParameterValues parameters) const {
    const double from = keys_[place.from].value[component].value(parameters);
    const double to = keys_[place.to].value[component].value(parameters);
    return limited(from + (to - from) * place.weight);
  }

  [[nodiscard]] double limited(double value) const {
    value = std::clamp(value, low_, high_);
    return whole_ ? std::floor(value + 0.5) : value;
  }

  /// The change of a component per second. Jumps and changes of parameters count for nothing.
  [[nodiscard]] double slope(const Place& place, std::size_t component,
                             ParameterValues parameters) const;

  /// Whether the value may jump after the first of these times and up to the second.
  [[nodiscard]] bool may_jump(double from, double to) const;

  /// For how long from this time on the value is smooth, and bends by little.
  [[nodiscard]] double smooth_span(double seconds) const;

  [[nodiscard]] bool follows_time() const { return over_ < 0 && keys_.size() > 1; }
  [[nodiscard]] std::size_t width() const { return keys_[0].value.size(); }
  [[nodiscard]] const Keyframes& keys() const { return keys_; }
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }

 private:
  [[nodiscard]] double input_of(double seconds, ParameterValues parameters) const {
    return over_ < 0 ? seconds : parameters[static_cast<std::size_t>(over_)];
  }

  /// When the repeat that holds this input began.
  [[nodiscard]] double repeat_start(double input, double slack) const;

  /// The number of keyframes at or before this input.
  [[nodiscard]] std::size_t count_up_to(double input) const;

  Keyframes keys_;  ///< Each has its ease.
  int over_ = -1;   ///< An index into ParameterValues, or -1 for time.
  double repeat_;
  double slack_;
  double low_, high_;
  bool whole_;
};

}  // namespace mote
