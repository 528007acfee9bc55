// The tables of effect_data.hpp that say how particles and the finished picture look. Their rows
// are in look_schema.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "effect/value_types.hpp"
#include "mote/post.hpp"

namespace mote {

enum class DrawMode : std::uint8_t {
  circle,
  square,
  glow,
  streak,
  sprite,
  liquid,
  ring,
  polygon,
  beam,
  ribbon
};
enum class Sort : std::uint8_t { oldest, newest, y };
enum class Filter : std::uint8_t { linear, nearest };
enum class Arrows : std::uint8_t { none, velocity, acceleration };
enum class Playback : std::uint8_t { random, life, loop, once };
enum class BlendMode : std::uint8_t { alpha, add, multiply, screen, erase, distort };

struct Sprite {
  std::string file{};
  Pair grid{1, 1};
  std::string atlas{};
  std::string frames{};
  Playback play = Playback::random;
  double fps = 15;
  std::optional<Range> start_frame{};
  bool blend_frames = false;
  Chance flip_x{};
  Filter filter = Filter::linear;
  Pair scroll{};
  std::optional<double> tile{};

  // Loaded: its frames, in order, among the effect's images. There is at least one.
  std::uint32_t first_image = 0;
  std::uint32_t image_count = 0;
};

struct Trail {
  double length = 0.3;
  double width = 1;
  Curve width_over_length{{0, 1}, {1, 0}};
  Gradient color_over_length{};
  bool head = true;
  std::string texture{};
  std::optional<double> tile{};
  double scroll = 0;

  ImageIndex image{};  ///< Loaded.
};

struct Erode {
  static constexpr const char* kSelf = "self";

  std::string texture = "noise";
  double scale = 1;
  Curve over_life{{0, 0}, {1, 1}};
  double softness = 0;
  std::optional<Color> edge_color{};
  double edge_width = 0.08;

  // Loaded.
  ImageIndex image{};
  bool tileable = false;
};

struct Beam {
  Pair to{200, 0};
  double jitter = 0;
  double branches = 0;
  double refresh = 15;
  double taper = 0;
  std::optional<double> seed{};
};

struct Bloom {
  double threshold = 0.8;
  double radius = 32;
  double strength = 1;
};

/// A list of colours, or the name of a file from which they are loaded.
struct ColorTable {
  Palette colors{};
  std::string file{};
};

struct PostData {
  std::optional<Bloom> bloom{};
  Tonemap tonemap = Tonemap::none;
  ColorTable palette{};
  double dither = 0;
  std::optional<double> alpha_cutoff{};
  std::optional<Color> outline{};
};

}  // namespace mote
