// The points of a curve or a gradient, and the keyframes of an animation, as a scene writes them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "edit/scene_text.hpp"
#include "effect/schema.hpp"

namespace mote::edit {

struct WrittenStop {
  double t = 0;
  Value value = 0;
  std::optional<Ease> ease{};  ///< To the next stop, in place of the list's.
};

/// The calls require at least one stop.
struct StopList {
  std::vector<WrittenStop> stops{};
  Ease ease = Ease::linear;
  bool pairs = true;  ///< Whether the times are written even if they are evenly spaced.

  [[nodiscard]] Value value_at(double t, const Parameters& parameters) const;

  /// The nearest stop that is no further than `tolerance` from `t`, or kNone.
  [[nodiscard]] std::size_t find(double t, double tolerance) const;

  /// Adds a stop, with the ease of the stop before it, and returns its index.
  std::size_t insert(double t, Value value);

  /// Moves a stop, but not past its neighbours.
  void move(std::size_t index, double t);
  void erase(std::size_t index);
};

/// Reads a list of values, of [t, value] or of [t, value, ease].
StopList to_stops(const Value& points);

/// A curve that is not in the text has the stops of the key's default.
StopList read_curve(const SceneText& text, const Path& path, const Key& key);
void write_curve(SceneText& text, const Path& path, const StopList& curve);

/// `animation` is an entry of an `animate` list.
StopList read_keyframes(const SceneText& text, const Path& animation);
void write_keyframes(SceneText& text, const Path& animation, const StopList& keyframes);

/// Where a time, or a value of its parameter, falls within the animation's `repeat`.
double keyframe_input(const SceneText& text, const Path& animation, double input);

}  // namespace mote::edit
