#include "edit/playhead.hpp"

#include <cmath>

#include "edit/animated_keys.hpp"
#include "edit/parameter_edits.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "effect/driven_tables.hpp"
#include "effect/shared_effect.hpp"
#include "effect/track.hpp"

namespace mote::edit {

Playhead::Playhead(const Document& document, double time)
    : document_(document),
      parameters_(document.parameters()),
      time_(time),
      half_step_(0.5 / document.effect()->step_rate() + 1e-9) {}

double Playhead::input(const Path& animation) const {
  const SceneText& text = document_.scene();
  const Parameter* over = find_parameter(parameters_, text.string_at(animation / "over"));
  return keyframe_input(text, animation, over != nullptr ? over->value[0] : time_);
}

std::size_t Playhead::keyframe(const Path& animation) const {
  const bool timed = document_.scene().string_at(animation / "over").empty();
  return read_keyframes(document_.scene(), animation)
      .find(input(animation), timed ? half_step_ : 1e-6);
}

/// Hundredths of a second, where those are in the same step.
double Playhead::new_keyframe_time(double input) const {
  return rounded(input, std::abs(rounded(input, 2) - input) < half_step_ ? 2 : 6);
}

std::optional<Value> Playhead::value(const Path& path, const Key& key) const {
  const SceneText& text = document_.scene();
  if (const std::optional<Path> animation = find_animation(text, path)) {
    const StopList keyframes = read_keyframes(text, *animation);
    const std::size_t here = keyframe(*animation);
    return here != kNone ? keyframes.stops[here].value
                         : clamped(keyframes.value_at(input(*animation), parameters_), key.limits);
  }
  const std::optional<Value> written = text.value_at(path);
  return written ? written : slot_value(key);
}

EffectData Playhead::evaluate() const {
  EffectData effect = data_of(*document_.effect());
  const std::vector<double> values = parameter_values(parameters_);
  for (const DrivenTable& table : driven_tables(effect)) {
    for (std::size_t i = 0; i < table.drivers->size(); ++i) {
      const Animation& animation = (*table.drivers)[i];
      const Key key = *find_key_at(table.keys, animation.of);
      const Track track(animation, key, parameters_, half_step_);
      const Track::Place place = track.locate(time_, values);
      const std::vector<Component> components = components_of(key);
      for (std::size_t c = 0; c < components.size(); ++c) {
        components[c].set(rounded(track.value(place, c, values), 4));
      }
    }
  }
  return effect;
}

void Playhead::set(SceneText& text, const Path& path, const Value& value) const {
  const std::optional<Path> animation = find_animation(text, path);
  if (!animation) return text.set(path, value);
  StopList keyframes = read_keyframes(text, *animation);
  if (const std::size_t here = keyframe(*animation); here != kNone) {
    keyframes.stops[here].value = value;
  } else {
    const bool timed = text.string_at(*animation / "over").empty();
    const double at = input(*animation);
    keyframes.insert(timed ? new_keyframe_time(at) : rounded(at, 6), value);
  }
  write_keyframes(text, *animation, keyframes);
}

void Playhead::toggle_keyframe(SceneText& text, const Path& path) const {
  const std::optional<Value> present = value(path, key_at(*document_.effect(), path));
  if (!present || format_value(*present).starts_with("inf")) {
    throw Error(Error::Kind::edit, "Give " + last_key(path) + " a value before you animate it");
  }
  if (const std::optional<Path> animation = find_animation(text, path)) {
    const std::size_t here = keyframe(*animation);
    return here == kNone ? set(text, path, *present) : remove_keyframe(text, *animation, here);
  }
  if (!first_parameter(*present).empty()) text.erase(path);  // a key can have only one driver
  write_keyframes(text, add_animation(text, path), {{{new_keyframe_time(time_), *present}}});
}

void remove_keyframe(SceneText& text, const Path& animation, std::size_t index) {
  StopList keyframes = read_keyframes(text, animation);
  if (keyframes.stops.size() == 1) {
    return replace_animation(text, animation, keyframes.stops[0].value);
  }
  keyframes.erase(index);
  write_keyframes(text, animation, keyframes);
}

void HandleWriter::set(const Path& path, const Value& value) {
  const std::optional<Value> written = playhead_.value(path, key_at(*document_.effect(), path));
  const Value kept = written ? keep_parameters(*written, value) : value;
  if (!first_parameter(kept).empty() &&
      format_value(resolved(kept, document_.parameters())) != format_value(value)) {
    notice_ = '$' + first_parameter(kept) + " drives " + last_key(path) +
              ". Change the parameter, or unbind it.";
  }
  if (written && format_value(kept) == format_value(*written)) return;
  wrote_keyframe_ = wrote_keyframe_ || find_animation(text_, path);
  playhead_.set(text_, path, kept);
}

void HandleWriter::set_through_parameter(const Path& path, const Value& value) {
  const std::optional<Value> written = playhead_.value(path, key_at(*document_.effect(), path));
  const std::string name = written ? parameter_name(*written) : "";
  name.empty() ? set(path, value) : text_.set(parameter_path(document_, name), value);
}

std::size_t HandleWriter::point_count(const Path& path) const {
  return items_of(*playhead_.value(path, key_at(*document_.effect(), path)))->size();
}

void HandleWriter::change_points(const Path& path,
                                 const std::function<void(std::vector<Value>&)>& change) {
  if (!text_.has(path) && !find_animation(text_, path)) {
    text_.set(path, *slot_value(key_at(*document_.effect(), path)));
  }
  // Under an animation, the written list is unused and may have another length.
  const std::size_t count = point_count(path);
  change_values(text_, path, [&](Value& points) {
    if (auto* items = items_of(points); items != nullptr && items->size() == count) change(*items);
  });
}

void HandleWriter::insert_point(const Path& path, std::size_t index, Pair point) {
  change_points(path, [&](std::vector<Value>& points) {
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(index), to_value(point));
  });
}

void HandleWriter::remove_point(const Path& path, std::size_t index) {
  change_points(path, [&](std::vector<Value>& points) {
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
  });
}

}  // namespace mote::edit
