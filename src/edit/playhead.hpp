// Reads and writes keys at one moment of the timeline, whether they are plain, bound to parameters
// or animated.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "edit/document.hpp"
#include "edit/stops.hpp"

namespace mote::edit {

/// It must not outlive a change to the document, other than the one that it is making.
class Playhead {
 public:
  Playhead(const Document& document, double time);

  /// The position among an animation's keyframes: the time in this repeat, or its parameter.
  [[nodiscard]] double input(const Path& animation) const;

  /// The animation's keyframe at the playhead, or kNone.
  [[nodiscard]] std::size_t keyframe(const Path& animation) const;

  /// The key's value here, with its `$parameters`. Empty if it is unset.
  [[nodiscard]] std::optional<Value> value(const Path& path, const Key& key) const;

  /// A copy of the effect in which each driven key has its value here.
  [[nodiscard]] EffectData evaluate() const;

  /// Sets the key. If it is animated, this sets its keyframe here, or adds one.
  void set(SceneText& text, const Path& path, const Value& value) const;

  /// Adds a keyframe with the present value, or removes the one that is here. The first starts
  /// an animation, and removing the last ends it.
  void toggle_keyframe(SceneText& text, const Path& path) const;

 private:
  [[nodiscard]] double new_keyframe_time(double input) const;

  const Document& document_;
  Parameters parameters_;
  double time_;
  double half_step_;
};

/// Removing the last keyframe ends the animation, and leaves the key with its value.
void remove_keyframe(SceneText& text, const Path& animation, std::size_t index);

/// The edits of a handle or a bar, which know only numbers. They leave each `$parameter` in place.
class HandleWriter {
 public:
  HandleWriter(const Document& document, SceneText& text, double time)
      : document_(document), text_(text), playhead_(document, time) {}

  void set(const Path& path, const Value& value);

  /// The same, but if the whole value is one parameter, it sets that parameter.
  void set_through_parameter(const Path& path, const Value& value);

  /// These change a list of points, in all of its keyframes.
  [[nodiscard]] std::size_t point_count(const Path& path) const;
  void insert_point(const Path& path, std::size_t index, Pair point);
  void remove_point(const Path& path, std::size_t index);

  /// Says which parameter has kept a key from changing, or is empty.
  [[nodiscard]] const std::string& notice() const { return notice_; }
  [[nodiscard]] bool wrote_keyframe() const { return wrote_keyframe_; }

 private:
  void change_points(const Path& path, const std::function<void(std::vector<Value>&)>& change);

  const Document& document_;
  SceneText& text_;
  Playhead playhead_;
  std::string notice_;
  bool wrote_keyframe_ = false;
};

}  // namespace mote::edit
