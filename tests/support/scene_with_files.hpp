// A scene that takes every kind of thing from a file.
#pragma once

#include <map>
#include <string>

#include "import/codecs.hpp"
#include "mote/scene.hpp"

namespace mote::test {

inline constexpr std::string_view kSceneWithFiles = R"(
canvas.size = [96, 64]
post.palette = "colors.hex"
params = { power = 1, main = "orange", to = [20, 5] }
variant.ice = { main = "cyan", power = 2 }
[[emitter]]
name = "grid"
rate = 40
lifetime = 1
speed = "$power"
color = "$main"
size = 9
shape = { type = "image", file = "a.png", colors = true }
sprite = { file = "a.png", grid = [2, 2] }
erode = { texture = "a.png" }
color_map = ["red", "white"]
[[emitter]]
name = "atlas"
burst = 3
size = 12
velocity = "$to"
sprite = { atlas = "a.json" }
trail = { texture = "a.png" }
[[emitter]]
name = "rows"
particle = [{ position = [-30, 0], label = "Io" }]
particles = "rows.csv"
draw = "ring"
[[emitter]]
name = "text"
burst = 30
size = 2
shape = { type = "text", text = "Hi", font_size = 20 }
[[export]]
file = "out.png"
time = 0.5
)";

/// What it reads, by name.
inline std::map<std::string, std::string> files_of_scene() {
  Image image{16, 16};
  for (int i = 0; i < 256; ++i) {
    const auto level = [&](int factor) { return static_cast<std::uint8_t>(i * factor % 256); };
    image.pixels.push_back(premultiplied({level(1), level(7), level(13), level(29)}));
  }
  return {{"a.png", import::encode_png(image)},
          {"a.json", R"({"meta": {"image": "a.png"}, "frames": {
              "one": {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}},
              "two": {"frame": {"x": 8, "y": 8, "w": 8, "h": 6}}}})"},
          {"rows.csv", "x,y,mass,label\n10,20,,\"a, \"\"b\"\"\"\n0.1,-20,3,\n"},
          {"colors.hex", "ff8800\n0a141e\nffffff\n00ffff\n"}};
}

inline Effect effect_with_files(const std::vector<std::string>& settings = {}) {
  const auto read_file = [files = files_of_scene()](const std::string& path) {
    return files.count(path) > 0 ? std::optional(files.at(path)) : std::nullopt;
  };
  return parse_scene(kSceneWithFiles, "scene.toml", {settings, read_file}).effect.value();
}

}  // namespace mote::test
