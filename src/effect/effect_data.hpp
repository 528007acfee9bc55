// An effect as plain data, in the units of a scene file. The initialisers are the defaults.
// schema.cpp says what each member means and which values it may take. Members marked "loaded" have
// no key: the reader fills them in from the files that the keys name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "effect/animation.hpp"
#include "effect/export_data.hpp"
#include "effect/image/shared_image.hpp"
#include "effect/look_data.hpp"
#include "effect/value_types.hpp"
#include "mote/level.hpp"
#include "mote/types.hpp"

namespace mote {

/// One row of a tile map. `#` is a solid tile, and any other character an empty one.
struct TileRow {
  std::string cells{};
};
using TileRows = std::vector<TileRow>;

enum class ShapeType : std::uint8_t { point, line, rect, circle, ring, image, text, polygon, path };
enum class Order : std::uint8_t { random, even };
enum class Space : std::uint8_t { world, local };
enum class Timing : std::uint8_t { even, random };
enum class Aim : std::uint8_t { world, outward };
enum class Align : std::uint8_t { none, velocity, angle };
enum class Trigger : std::uint8_t { birth, death, apex, alive, collision };
enum class Orient : std::uint8_t { world, velocity, normal };
using FieldType = WorldField::Type;  // described in field_types.cpp
enum class Edge : std::uint8_t { kill, wrap, bounce };
enum class Method : std::uint8_t { automatic, direct, tree };
enum class Response : std::uint8_t { bounce, merge };
enum class ColliderType : std::uint8_t { line, circle, rect, polygon, chain, tiles };

/// What a Change can modify. The values select random streams: add new ones at the end.
enum class Quantity : std::uint8_t {
  size,
  rotation,
  alpha,
  speed,
  angle,
  velocity_x,
  velocity_y,
  radius,
  revolve,
  linear_acceleration,
  damping,
  radial_acceleration,
  tangential_acceleration,
};
inline constexpr std::size_t kQuantities = 13;

struct Shape {
  ShapeType type = ShapeType::point;
  Pair size{100, 100};
  Range radius{50, 50};
  Range arc{0, 360};
  double aspect = 1;
  std::string file{};
  std::string text{};
  double font_size = 100;
  double scale = 1;
  bool colors = false;
  Points points{{0, -50}, {50, 50}, {-50, 50}};
  bool smooth = false;
  Order order = Order::random;

  Image stencil{};  ///< Loaded, for `image` and `text`. It has at least one opaque pixel.

  [[nodiscard]] bool is_round() const {
    return type == ShapeType::circle || type == ShapeType::ring;
  }
};

struct MotionPath {
  Points points{{0, 0}, {100, 0}};
  bool smooth = false;
  double delay = 0;
  double duration = 1;
  double repeat = kEndless;
  Ease ease = Ease::linear;
  bool orient = false;
};

struct Goal {
  Shape shape{.order = Order::even};
  std::optional<Pair> position{};
  Range arrive{1, 1};
  double hold = kEndless;
};

/// One of the effect's images, as part of a line of text. The box is in pixels, relative to the
/// point at the left end of the line and halfway up its capitals.
struct Glyph {
  std::uint32_t image = 0;
  Vec2 centre{};
  Vec2 size{};
};

struct PlacedParticle {
  std::optional<Pair> position{};
  std::optional<Pair> velocity{};
  std::optional<double> mass{};
  std::optional<double> size{};
  std::optional<Color> color{};
  std::string label{};

  std::vector<Glyph> glyphs{};  ///< Loaded.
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
  Range delay{};
  double resolved_capacity = 0;  ///< Set by make_effect(): the events that may be waiting at once.
};

struct Change {
  Quantity of = Quantity::size;
  std::optional<Range> to{};
  Range by{};
  Curve curve{{0, 0}, {1, 1}};
  std::optional<Range> period{};
};

struct Emitter {
  std::string name{};
  Pair position{};
  std::optional<MotionPath> path{};
  Shape shape{};
  Space space = Space::world;

  double rate = 0;
  double rate_per_pixel = 0;
  Timing timing = Timing::even;
  Range burst{};
  double delay = 0;
  double duration = kEndless;
  double repeat = kEndless;
  double cycles = kEndless;
  double prewarm = 0;
  std::optional<double> capacity{};
  double resolved_capacity = 0;  ///< Set by make_effect(): `capacity`, or an estimate if unset.
  double priority = 0;
  Range lifetime{kEndless, kEndless};

  Range speed{};
  double angle = 0;
  double spread = 0;
  Aim aim = Aim::world;
  double angle_step = 0;
  Curve speed_over_life{};
  RangePair velocity{};
  double inherit_velocity = 0;
  Range orbit{};
  Pair gravity{};
  double drag = 1;
  Range radial_acceleration{};
  Range tangential_acceleration{};
  Range linear_acceleration{};
  Range damping{};
  double max_speed = kEndless;
  Range revolve{};
  std::optional<Goal> goal{};
  Range mass{1, 1};
  std::optional<double> collision_size{};
  double mask = kAllMaskBits;
  bool ignore_level = false;

  Range size{4, 4};
  Range rotation{};
  Range spin{};
  std::optional<double> aspect{};
  Pair pivot{0.5, 0.5};
  Align align = Align::none;
  double layer = 0;
  Palette color{kWhite};
  std::optional<Color> color_spread{};
  std::optional<Color> end_color{};
  std::optional<Color> end_color_spread{};
  Range alpha{1, 1};
  Curve size_over_life{};
  Curve aspect_over_life{};
  Curve alpha_over_life{};
  Gradient color_over_life{};
  Curve size_over_speed{};
  Gradient color_over_speed{};
  Range speed_range{0, 100};
  DrawMode draw = DrawMode::circle;
  double stretch = 0.04;
  std::optional<Range> thickness{};
  Curve thickness_over_life{};
  Range arc{360, 360};
  double sides = 6;
  Beam beam{};
  BlendMode blend = BlendMode::alpha;
  double additive = 0;
  double distortion = 8;
  double intensity = 1;
  Gradient color_map{};
  std::optional<Erode> erode{};
  Range tumble{};
  std::optional<Color> back_color{};
  Sort sort = Sort::oldest;
  ImageIndex shape_image{}, color_map_image{};  ///< Loaded.
  std::optional<Sprite> sprite{};
  std::optional<Trail> trail{};
  Arrows arrows = Arrows::none;
  double arrow_time = 0.2;
  std::vector<Change> changes{};

  std::vector<PlacedParticle>
      particles{};  ///< The rows of `particles_file` are loaded after the others.
  std::string particles_file{};
  std::vector<Spawn> spawns{};
  std::optional<Names> report{};
  Drivers drivers{};
  double rate_end = kEndless;  ///< Set by widest(): the time from which a keyed rate stays at 0.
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
  double range = kEndless;
  double mask = kAllMaskBits;
  Drivers drivers{};
};

struct Bounds {
  std::optional<Pair> size{};
  Edge edge = Edge::kill;
  double restitution = 1;
  std::optional<Names> emitters{};
};

struct Gravitation {
  double softening = 0;
  Method method = Method::automatic;
  double accuracy = 0.002;
  std::optional<Names> emitters{};
};

struct Collisions {
  Response response = Response::bounce;
  double restitution = 1;
  std::optional<Names> emitters{};
  double friction = 0;
  double substeps = 8;
};

struct Fluid {
  double spacing = 6;
  double viscosity = 0;
  double cohesion = 0.1;
  double substeps = 4;
  std::optional<Names> emitters{};
};

struct Flock {
  double radius = 40;
  double separation = 1;
  double alignment = 1;
  double cohesion = 1;
  double speed = 100;
  std::optional<Names> emitters{};
};

struct Links {
  double distance = 80;
  double spring = 0;
  Color color = kWhite;
  double width = 1;
  bool fade = false;
  std::optional<Names> emitters{};
};

struct ColliderShape {
  ColliderType type = ColliderType::line;
  Pair size{100, 100};
  double radius = 50;
  Points points{{0, -50}, {50, 50}, {-50, 50}};
  TileRows rows{{"#..#"}, {"####"}};
  double tile = 32;
};

struct Collider {
  std::string name{};
  Pair position{};
  ColliderShape shape{};
  double restitution = 1;
  double friction = 0;
  bool kill = false;
  std::optional<Color> color{};
  std::optional<Names> emitters{};
  double rotation = 0;
  bool one_way = false;
  double mask = kAllMaskBits;
  Drivers drivers{};
};

struct LabelStyle {
  std::string font{};
  double size = 13;
  Color color = kWhite;
};

struct CanvasData {
  Pair size{800, 600};
  Color background{};
  double duration = 5;
  double fade = 1;
  bool markers = false;
  Pair center{};
  double scale = 1;
  bool antialias = true;

  /// What it shows, in the scene's units.
  [[nodiscard]] Pair extent() const { return {size.x / scale, size.y / scale}; }
};

struct EffectData {
  double format = 1;
  double seed = 1;
  double step_rate = 60;
  double gravitational_constant = 3600;
  Parameters parameters{};
  Variants variants{};
  CanvasData canvas{};
  PostData post{};
  std::optional<Bounds> bounds{};
  std::vector<Emitter> emitters{};
  std::vector<Field> fields{};
  std::vector<Collider> colliders{};
  std::optional<Gravitation> gravitation{};
  std::optional<Collisions> collisions{};
  std::optional<Links> links{};
  std::optional<Fluid> fluid{};
  std::optional<Flock> flock{};
  LabelStyle labels{};
#ifndef __EMSCRIPTEN__
  std::vector<Export> exports{};
#endif

  std::vector<SharedImage>
      images{};  ///< Loaded: the frames of all sprites, and the glyphs of labels.

  /// The length of a loop in seconds, set by make_loop() and by no key. It is a whole number of
  /// steps and of each emitter's `repeat`, so every round has the same births and the same
  /// turbulence.
  double loop = kEndless;
};

/// The emitter's name, or "emitter0", "emitter1"... by its index if it has none.
std::string name_of(const EffectData& effect, std::size_t emitter);

std::optional<std::size_t> find_emitter(const EffectData& effect, const std::string& name);

/// Calls visit(shape, whether it is the goal's) for the emitter's shape, and for that of its goal.
template <class AnyEmitter, class Visit>
void for_each_shape(AnyEmitter& emitter, Visit visit) {
  visit(emitter.shape, false);
  if (emitter.goal) visit(emitter.goal->shape, true);
}

/// Whether the children of an emitter's spawn may come after their event.
bool is_delayed(const Emitter& parent, std::size_t spawn);

/// How many of the effect's spawns are delayed.
std::size_t delayed_spawn_count(const EffectData& effect);

/// Whether any spawn names this emitter.
bool is_spawned(const EffectData& effect, std::size_t emitter);

/// Whether a table's `emitters` key includes this emitter.
bool acts_on(const std::optional<Names>& names, const EffectData& effect, std::size_t emitter);

/// Whether a field or a collider acts on this emitter, by its `emitters` and by their masks.
template <class Entry>
bool meets(const Entry& entry, const EffectData& effect, std::size_t emitter) {
  const auto bits = [](double mask) { return static_cast<std::uint32_t>(mask); };
  return (bits(entry.mask) & bits(effect.emitters[emitter].mask)) != 0 &&
         acts_on(entry.emitters, effect, emitter);
}

/// Whether the effect has this table, and it includes this emitter.
template <class Table>
bool applies_to(const std::optional<Table>& table, const EffectData& effect, std::size_t emitter) {
  return table && acts_on(table->emitters, effect, emitter);
}

}  // namespace mote
