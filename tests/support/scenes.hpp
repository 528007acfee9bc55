// What the tests of the scene reader share.
#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "effect/schema.hpp"
#include "effect/shared_effect.hpp"
#include "mote/scene.hpp"

namespace mote::scene_test {

using Lines = std::vector<std::string>;

inline Lines lines_of(const LoadResult& result) {
  Lines lines;
  for (const Diagnostic& diagnostic : result.diagnostics) lines.push_back(to_string(diagnostic));
  return lines;
}

/// The diagnostics of a scene named "s" that must be refused.
inline Lines errors_of(std::string_view text, const Lines& settings = {}) {
  const LoadResult result = parse_scene(text, "s", {settings});
  EXPECT_FALSE(result.effect.has_value());
  return lines_of(result);
}

/// The same for one that must load.
inline Lines warnings_of(std::string_view text, const Lines& settings = {}) {
  const LoadResult result = parse_scene(text, "s", {settings});
  EXPECT_TRUE(result.effect.has_value());
  return lines_of(result);
}

inline EffectData data_from(std::string_view text, const Lines& settings = {}) {
  const LoadResult result = parse_scene(text, "s", {settings});
  if (!result.effect) throw std::runtime_error(testing::PrintToString(lines_of(result)));
  return data_of(*result.effect);
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

/// Spells out every value, exactly, so that data can be compared.
class Dumper {
 public:
  template <class T>
  static std::string dump(T value) {
    Dumper dumper;
    dumper.text_.imbue(std::locale::classic());
    dumper.text_.precision(17);
    dumper.add(value);
    return dumper.text_.str();
  }

 private:
  void add(double number) { text_ << number << ' '; }
  void add(const std::string& name) { text_ << name << ' '; }
  void add(const TileRow& row) { add(row.cells); }
  void add(ColorTable& table) { add_all(table.file, &table.colors); }
  void add(Chance chance) { add(chance.value); }
  void add(Pair pair) { add_all(pair.x, pair.y); }
  void add(Range range) { add_all(range.low, range.high); }
  void add(RangePair pair) { add_all(pair.x, pair.y); }
  void add(Color color) { add_all(color.r, color.g, color.b, color.a); }
  void add(Choice choice) { text_ << choice.names[*choice.value] << ' '; }

  template <class... T>
  void add_all(const T&... values) {
    (add(values), ...);
  }
  template <class T>
  void add(T* slot) {
    add(*slot);
  }
  template <class T>
  void add(Stop<T> stop) {
    add_all(stop.t, stop.value);
    if (stop.ease != Ease::linear) add(stop.ease);
  }
  void add(Ease ease) { text_ << ease_names()[static_cast<std::size_t>(ease)] << ' '; }
  void add(Operand operand) { add_all(operand.number, 1.0 * operand.parameter); }
  void add(Keyframe& key) { add_all(key.at, &key.value, &key.ease); }
  void add(Variant& variant) { add_all(variant.name, &variant.values); }
  void add(const Parameter& parameter) {
    add(parameter.name);
    for (const double component : parameter.value) add(component);
  }
  template <class T>
  void add(std::optional<T>& value) {
    if (value) add(*value);
  }
  template <class T>
  void add(std::vector<T>& items) {
    for (T& item : items) add(item);
  }
  template <Table T>
  void add(T& table) {
    for (const Key& key : keys_of(table)) {
      text_ << '\n' << key.name << ": ";
      std::visit([&](auto slot) { add(slot); }, key.slot);
    }
  }

  std::ostringstream text_;
};

template <class T>
std::string dump(const T& value) {
  return Dumper::dump(value);
}

// One scene, with every type of value, in both languages.

inline constexpr std::string_view kToml = R"(# Größe
seed = 7.0
[canvas]
size = [320, 200]
background = "Navy"
fade = 0.2
markers = true
[bounds]
edge = "bounce"
emitters = "a"
[[emitter]]
name = "a"
shape = { type = "ring", radius = [1, 2.5] }
rate = 1e1
duration = inf
lifetime = [0.5, 2]
velocity = [[-1, 1], 3]
color = ["#f00", '#00FF0080']
size_over_life = [1, 0.5, 0]
color_over_life = [[0.25, "red"], [1, "blue"]]
spawn = [{ on = "apex", emitter = "é", inherit_color = true }]
[[emitter]]
name = "é"
shape = "circle"
[[emitter.particle]]
position = [1, -2]
[[field]]
type = "wind"
strength = 2
emitters = ["a", "é"]
)";

inline constexpr std::string_view kJson = R"({
  "$schema": "scene.schema.json", "seed": 7,
  "canvas": {"size": [320.0, 200], "background": "#000080", "fade": 0.2, "markers": true},
  "bounds": {"edge": "bounce", "emitters": ["a"]},
  "emitter": [
    {"name": "a", "shape": {"type": "ring", "radius": [1, 2.5]}, "rate": 10, "duration": "inf",
     "lifetime": [0.5, 2], "velocity": [[-1, 1], [3, 3]], "color": ["red", "#00ff0080"],
     "size_over_life": [[0, 1], [0.5, 0.5], [1, 0]],
     "color_over_life": [[0.25, "red"], [1, "blue"]],
     "spawn": {"on": "apex", "emitter": "\u00e9", "inherit_color": 1}},
    {"name": "é", "shape": {"type": "circle"}, "particle": [{"position": [1, -2]}]}
  ],
  "field": [{"type": "wind", "strength": 2, "emitters": ["a", "é"]}]
})";

}  // namespace mote::scene_test
