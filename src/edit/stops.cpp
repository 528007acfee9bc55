#include "edit/stops.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/values.hpp"
#include "edit/written_value.hpp"

namespace mote::edit {
namespace {

Ease parse_ease(std::string_view name) {
  const auto names = ease_names();
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? Ease::linear : static_cast<Ease>(found - names.begin());
}

Value ease_value(Ease ease) { return ease_names()[static_cast<std::size_t>(ease)]; }

double even_time(std::size_t index, std::size_t count) {
  return index == 0 ? 0 : static_cast<double>(index) / static_cast<double>(count - 1);
}

Value points_value(const StopList& list) {
  const std::vector<WrittenStop>& stops = list.stops;
  bool pairs = list.pairs;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    pairs = pairs || stops[i].ease || stops[i].t != even_time(i, stops.size());
  }
  std::vector<Value> points;
  for (const WrittenStop& stop : stops) {
    points.push_back(pairs ? Value{list.pairs ? stop.t : rounded(stop.t, 4), stop.value}
                           : stop.value);
    if (stop.ease) items_of(points.back())->push_back(ease_value(*stop.ease));
  }
  return points;
}

void write_ease(SceneText& text, const Path& table, Ease ease) {
  if (ease == parse_ease(text.string_at(table / "ease"))) return;
  ease == Ease::linear ? text.erase(table / "ease") : text.set(table / "ease", ease_value(ease));
}

std::vector<WrittenStop>::const_iterator first_after(const std::vector<WrittenStop>& stops,
                                                     double t) {
  return std::find_if(stops.begin(), stops.end(), [&](const WrittenStop& s) { return s.t > t; });
}

}  // namespace

Value StopList::value_at(double t, const Parameters& parameters) const {
  const auto to = first_after(stops, t);
  if (to == stops.begin()) return to->value;
  const WrittenStop& from = to[-1];
  if (to == stops.end()) return from.value;
  const double weight = eased(from.ease.value_or(ease), (t - from.t) / (to->t - from.t));
  return blend(from.value, to->value, weight, parameters);
}

std::size_t StopList::find(double t, double tolerance) const {
  std::size_t nearest = kNone;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    if (std::abs(stops[i].t - t) > tolerance) continue;
    tolerance = std::abs(stops[i].t - t);
    nearest = i;
  }
  return nearest;
}

std::size_t StopList::insert(double t, Value value) {
  const auto next = first_after(stops, t);
  WrittenStop stop{t, std::move(value)};
  if (next != stops.begin()) stop.ease = next[-1].ease;
  const auto inserted = stops.insert(next, std::move(stop));
  return static_cast<std::size_t>(inserted - stops.begin());
}

void StopList::move(std::size_t index, double t) {
  if (index > 0) t = std::max(t, stops[index - 1].t);
  if (index + 1 < stops.size()) t = std::min(t, stops[index + 1].t);
  stops[index].t = t;
}

void StopList::erase(std::size_t index) {
  stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(index));
}

StopList to_stops(const Value& points) {
  const std::vector<Value> items =
      items_of(points) != nullptr ? *items_of(points) : std::vector<Value>(1, points);
  StopList list{.pairs = !items.empty() && items_of(items[0]) != nullptr};
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::vector<Value>* parts = items_of(items[i]);
    if (parts == nullptr) {
      list.stops.push_back({even_time(i, items.size()), items[i]});
      continue;
    }
    list.stops.push_back({number_of(parts->at(0)), parts->at(1)});
    if (parts->size() > 2) {
      list.stops.back().ease = parse_ease(std::get<std::string>(parts->back().held));
    }
  }
  return list;
}

StopList read_curve(const SceneText& text, const Path& path, const Key& key) {
  const auto written = text.value_at(text.has(path / "points") ? path / "points" : path);
  StopList curve = to_stops(written ? *written : *slot_value(key));
  curve.ease = parse_ease(text.string_at(path / "ease"));
  return curve;
}

void write_curve(SceneText& text, const Path& path, const StopList& curve) {
  text.set(text.has(path / "points") ? path / "points" : path, points_value(curve));
  write_ease(text, path, curve.ease);
}

StopList read_keyframes(const SceneText& text, const Path& animation) {
  const std::optional<Value> keys = text.value_at(animation / "keys");
  if (!keys) throw Error(Error::Kind::edit, "there is no such animation");
  StopList keyframes = to_stops(*keys);
  keyframes.ease = parse_ease(text.string_at(animation / "ease"));
  return keyframes;
}

void write_keyframes(SceneText& text, const Path& animation, const StopList& keyframes) {
  text.set(animation / "keys", points_value(keyframes));
  write_ease(text, animation, keyframes.ease);
}

double keyframe_input(const SceneText& text, const Path& animation, double input) {
  const double repeat = number_of(text.value_at(animation / "repeat").value_or(kEndless));
  return repeat == kEndless ? input : input - std::floor(input / repeat) * repeat;
}

}  // namespace mote::edit
