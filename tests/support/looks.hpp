// Small scenes, rendered for the tests of looks.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {

/// A picture whose pixels are addressed from its centre.
struct Shot {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;

  /// The pixel that has its top left corner here.
  [[nodiscard]] Color at(int x, int y) const {
    return pixels.at((y + height / 2) * width + x + width / 2);
  }

  /// The sum of a channel, in fully lit pixels.
  [[nodiscard]] double total(std::uint8_t Color::*channel = &Color::r) const {
    double sum = 0;
    for (const Color pixel : pixels) sum += pixel.*channel / 255.0;
    return sum;
  }

  [[nodiscard]] std::size_t count(Color color) const {
    return std::count(pixels.begin(), pixels.end(), color);
  }
};

inline Shot shot_of(const Effect& effect, double time = 0, const FilmOptions& options = {},
                    const PlayOptions& play = {.seed = 1}) {
  Played played(effect, play);
  Film film(effect.canvas(), options);
  const Picture picture = film.shoot(played.world, time);
  return {picture.width, picture.height, {picture.pixels.begin(), picture.pixels.end()}};
}

/// A scene of 200 x 200 pixels. Each emitter makes one particle, unless it says otherwise.
inline Effect scene_of(const std::vector<std::string>& emitters, const std::string& top = "") {
  std::string text = "canvas.size = [200, 200]\n" + top;
  for (const std::string& keys : emitters) {
    const bool has_births = keys.find("burst =") != std::string::npos ||
                            keys.find("rate") != std::string::npos ||
                            keys.find("particle =") != std::string::npos;
    text += std::string("\n[[emitter]]\n") + (has_births ? "" : "burst = 1\n") + keys;
  }
  return effect_of(text);
}

inline testing::AssertionResult is_color(Color pixel, double r, double g, double b,
                                         double tolerance = 1) {
  if (std::max({std::abs(pixel.r - r), std::abs(pixel.g - g), std::abs(pixel.b - b)}) <=
      tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "it is (" << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ")";
}

/// One scene for each look. Each has a few moving particles, and shows them at 0.3 s.
inline std::vector<std::pair<std::string, Effect>> scenes_of_each_look() {
  const std::string some =
      "burst = 7\nlifetime = 0.7\nspeed = [40, 200]\nspread = 180\ncolor = ['#ff8030', "
      "'#40c0ffc0']\n";
  const std::string large = some + "size = [25, 70]\nrotation = [0, 360]\n";
  const std::string stripes =
      "burst = 9\nshape = { type = 'line', size = [190, 0], order = 'even' }\nsize = 14\naspect = "
      "14\ndraw = 'glow'";
  std::vector<std::pair<std::string, Effect>> scenes;
  const auto add = [&](const std::string& base, const std::string& keys,
                       const std::string& top = "", const std::string& below = "") {
    std::vector<std::string> emitters{base + keys};
    if (!below.empty()) emitters.insert(emitters.begin(), below);
    scenes.emplace_back(keys + '\n' + top,
                        scene_of(emitters, "canvas.background = '#203040'\n" + top));
  };
  for (const char* keys :
       {"intensity = 3\ndraw = 'glow'\nadditive = 0.6",
        "draw = 'ring'\narc = [20, 250]\naspect = 0.6", "draw = 'polygon'\nsides = 5",
        "draw = 'polygon'\nthickness = 6\ncolor_map = ['red', 'white']",
        "sprite = 'puff'\ncolor_map = { points = [[0, 'navy'], [0.6, 'white']], ease = 'step' }",
        "sprite = 'puff'\nerode = { edge_color = 'yellow' }",
        "erode = { texture = 'cells', scale = 0.7, softness = 0.3 }\nblend = 'screen'",
        "draw = 'glow'\nerode = { texture = 'self', softness = 0.1 }\nblend = 'multiply'",
        "draw = 'streak'\ncolor_map = ['#00f0', 'red', 'white']",
        "sprite = { file = 'noise', scroll = [1, -0.6] }",
        "sprite = { file = 'fire', play = 'loop', blend_frames = true, start_frame = [0, 7], "
        "flip_x = 0.5 }",
        "sprite = { file = 'leaf', filter = 'nearest' }\ntumble = [200, 900]\nback_color = "
        "'green'\nsort = 'y'"}) {
    add(large, keys);
  }
  for (const char* keys :
       {"size = 5\ndraw = 'beam'\nbeam = { to = [80, 60], jitter = 15, branches = 2 }\nintensity = "
        "2",
        "size = 20\ndraw = 'beam'\nsprite = { file = 'energy', tile = 60, scroll = [1, 0] }",
        "size = 16\ngravity = [0, 900]\ntrail = { texture = 'dashes', tile = 20, scroll = 2, head "
        "= false }",
        "size = 16\ntrail = { color_over_length = ['white', '#f000'] }\nerode = { edge_color = "
        "'lime', softness = 0.1 }"}) {
    add(some, keys);
  }
  add("",
      "rate = 40\nlifetime = 0.4\nsize = 30\ndraw = 'ribbon'\nsprite = 'swipe'\n"
      "path = { points = [[-80, 0], [0, -60], [80, 40]], smooth = true, duration = 0.3 }");
  for (const char* keys : {"blend = 'erase'", "blend = 'distort'\ndraw = 'glow'",
                           "blend = 'distort'\ndraw = 'ring'\nthickness = 12"}) {
    add(large, keys, "", stripes);
  }
  for (const char* top :
       {"post.bloom = { threshold = 0.4, radius = 40 }\npost.tonemap = 'neutral'",
        "post.bloom = { radius = 9 }\npost.tonemap = 'aces'\ncanvas.fade = 0.3",
        "post.tonemap = 'reinhard'", "canvas.antialias = false",
        "post = { palette = ['#400', '#f80', '#48f', '#fff'], dither = 1, outline = 'black' }"}) {
    add(large, "intensity = 2\nsprite = 'flame'", top);
  }
  return scenes;
}

}  // namespace mote::test
