// What an effect is, as plain data in the units of a scene file. The initialisers are the defaults;
// schema.cpp says what each member means and which values it may take.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "mote/types.hpp"

namespace mote {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();
inline constexpr Color kWhite{255, 255, 255, 255};

struct Pair {
  double x = 0;
  double y = 0;
};

/// Drawn uniformly for each particle.
struct Range {
  double low = 0;
  double high = 0;
};

struct RangePair {
  Range x{};
  Range y{};
};

template <class Value>
struct Stop {
  double t = 0;
  Value value{};
};

// Linear between stops and level beyond them. With no stops, a curve changes nothing.
using Curve = std::vector<Stop<double>>;
using Gradient = std::vector<Stop<Color>>;

using Palette = std::vector<Color>;
using Names = std::vector<std::string>;

enum class ShapeType : std::uint8_t { point, line, rect, circle, ring };
enum class Timing : std::uint8_t { even, random };
enum class Align : std::uint8_t { none, velocity };
enum class DrawAs : std::uint8_t { circle, square, glow, streak };
enum class BlendAs : std::uint8_t { alpha, add, multiply, screen };
enum class Trigger : std::uint8_t { birth, death, apex, alive };
enum class Orient : std::uint8_t { world, velocity };
enum class FieldType : std::uint8_t { point, target, vortex, wind, turbulence };
enum class Edge : std::uint8_t { kill, wrap, bounce };

struct Shape {
  ShapeType type = ShapeType::point;
  Pair size{100, 100};
  Range radius{50, 50};
};

struct Placed {
  std::optional<Pair> position{};
  std::optional<Pair> velocity{};
  std::optional<double> mass{};
  std::optional<double> size{};
  std::optional<Color> color{};
};

/// A probability that may also be written as true or false.
struct Chance {
  double value = 0;
};

struct Spawn {
  Trigger on = Trigger::death;
  std::string emitter{};
  Range count{1, 1};
  double rate = 10;
  double chance = 1;
  double inherit_velocity = 0;
  Chance inherit_color{};
  bool kill = false;
  Orient orient = Orient::world;
};

struct Emitter {
  std::string name{};
  Pair position{};
  Shape shape{};

  double rate = 0;
  Timing timing = Timing::even;
  Range burst{};
  double delay = 0;
  double duration = kEndless;
  double repeat = kEndless;
  double prewarm = 0;
  std::optional<double> capacity{};
  Range lifetime{kEndless, kEndless};

  Range speed{};
  double angle = 0;
  double spread = 0;
  RangePair velocity{};
  Pair gravity{};
  double drag = 1;
  Range radial_acceleration{};
  Range tangential_acceleration{};
  Range mass{1, 1};

  Range size{4, 4};
  Range rotation{};
  Range spin{};
  double aspect = 1;
  Pair pivot{0.5, 0.5};
  Align align = Align::none;
  double layer = 0;
  Palette color{kWhite};
  Range alpha{1, 1};
  Curve size_over_life{};
  Curve alpha_over_life{};
  Gradient color_over_life{};
  DrawAs draw = DrawAs::circle;
  double stretch = 0.04;
  BlendAs blend = BlendAs::alpha;

  std::vector<Placed> particles{};
  std::vector<Spawn> spawns{};
};

struct Field {
  FieldType type = FieldType::point;
  std::string name{};
  double delay = 0;
  std::optional<Names> emitters{};
  Pair position{};
  double kill_radius = 0;
  double mass = 100;
  double softening = 0;
  std::optional<double> strength{};
  double radius = 100;
  Pair velocity{};
  double scale = 100;
  double speed = 0.5;
};

struct Bounds {
  std::optional<Pair> size{};
  Edge edge = Edge::kill;
  double restitution = 1;
  std::optional<Names> emitters{};
};

struct CanvasData {
  Pair size{800, 600};
  Color background{};
  double duration = 5;
  double fade = 1;
  bool markers = false;
};

struct EffectData {
  double format = 1;
  double seed = 1;
  double step_rate = 60;
  double gravitational_constant = 3600;
  CanvasData canvas{};
  std::optional<Bounds> bounds{};
  std::vector<Emitter> emitters{};
  std::vector<Field> fields{};
};

/// The emitter's own name, or "emitter0", "emitter1"... by its place if it has none.
std::string name_of(const EffectData& effect, std::size_t emitter);

std::optional<std::size_t> find_emitter(const EffectData& effect, const std::string& name);

/// Whether a table's `emitters` key takes in this emitter.
bool acts_on(const std::optional<Names>& names, const EffectData& effect, std::size_t emitter);

/// The field's strength, or the default for its type.
double strength_of(const Field& field);

}  // namespace mote
