// Imports the JSON of particles.js, as that library plays it on a canvas of 1280 x 720.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/web_page.hpp"

namespace mote::import {
namespace {

struct Heading {
  std::string_view name;
  Pair direction;
};

constexpr Heading kHeadings[] = {
    {"top", {0, -1}},   {"top-right", {0.5, -0.5}}, {"right", {1, 0}}, {"bottom-right", {0.5, 0.5}},
    {"bottom", {0, 1}}, {"bottom-left", {-0.5, 1}}, {"left", {-1, 0}}, {"top-left", {-0.5, -0.5}}};

/// Sets the particle's shape, and returns its width relative to a circle of the same `size`.
double set_figure(Emitter& e, const std::string& type, const SourceValue& shape, Draft& draft) {
  Textures& textures = draft.textures;
  if (type == "circle") return 1;
  if (type == "edge") {
    e.draw = DrawMode::square;
    return 1;
  }
  if (type == "image") {
    const SourceValue image = shape["image"];
    const Texture* texture = textures.find(image["src"].text(), image["src"]);
    textures.set_sprite(e, {texture});
    const Pair size{image["width"].number(100), image["height"].number(100)};
    if (texture != nullptr) {
      e.aspect = size.x > 0 && size.y > 0 ? size.y / size.x : 1;
      e.color = {kWhite};  // an image is drawn as it is
      e.color_spread.reset();
      e.alpha = {1, 1};
      std::erase_if(e.changes, [](const Change& change) { return change.of == Quantity::alpha; });
    }
    return 1;
  }
  const bool star = type == "star";
  if (type != "triangle" && type != "polygon" && !star) {
    shape["type"].warn("the shape " + quote(type) + " is not carried over; a circle stands in");
    return 1;
  }
  const double corners =
      type == "triangle"
          ? 3
          : std::clamp(std::floor(shape["polygon"]["nb_sides"].number(5)), star ? 5.0 : 3.0, 64.0);
  textures.set_sprite(e, {add_figure(type, regular_polygon(corners, star ? 2 : 1, 1), draft)});
  if (type == "triangle") e.rotation = {180, 180};
  const double side = type == "triangle" ? 2 : (star ? 2 : 1) * 2.66 * 3 / corners;  // in radii
  return side / (2 * rotated({1, 0}, (star ? 360 : 180) / corners).y) / kFigureRadius;
}

bool is_random(const SourceValue& table) {
  // tsParticles writes a table here, which particles.js takes for true.
  const SourceValue chosen = table["random"];
  return chosen.is<Members>() ? chosen["enable"].flag(true) : chosen.flag();
}

/// Sets a size or an opacity, which may be random and may oscillate.
void set_oscillating(Emitter& e, Quantity quantity, Range& initial, const SourceValue& table,
                     double value, double unit) {
  const bool is_size = quantity == Quantity::size;
  const bool random = is_random(table);
  const double top = is_size ? kEndless : 1;  // a canvas draws any greater opacity as 1
  initial = clamped({random ? 0 : value, value}, 0, top) * unit;
  const SourceValue animation = table["anim"];
  const double lower = animation[is_size ? "size_min" : "opacity_min"].number();
  const double speed = animation["speed"].number(is_size ? 20 : 2) / 100 * kFrameRate;
  const bool together = animation["sync"].flag();
  if (!animation["enable"].flag() || speed <= 0 || lower >= std::min(value, top))
    return table.skip({"anim"});
  // Without `sync`, each particle has a random fraction of the speed, assumed to be at least 1/5.
  const double period = 2 * (value - lower) / speed;
  const Range periods{period, together ? period * (random ? 1.001 : 1) : period * 5};
  initial.low = initial.high = std::min(value, top) * unit;
  const double level = std::max(value - top, 0.0) / (value - lower) / 2;  // of the period, twice
  Curve wave{{0, 0}, {0.5, 1}, {1, 0}};
  if (level > 0) wave = {{level, 0}, {0.5, 1}, {1 - level, 0}};
  e.changes.push_back({quantity, Range{lower, lower} * unit, {}, wave, periods});
}

/// The library moves a particle that starts within two radii of an edge inward by one. This is the
/// interval about the page's centre that has the same mean and spread.
Range start_interval(double side, double radius) {
  constexpr int kPoints = 1000;
  double mean = 0;
  double square = 0;
  for (int i = 0; i < kPoints; ++i) {
    const double drawn = (i + 0.5) / kPoints * side;
    const double shift = drawn > side - 2 * radius ? -radius : drawn < 2 * radius ? radius : 0;
    const double x = drawn + shift - side / 2;
    mean += x / kPoints;
    square += x * x / kPoints;
  }
  const double half = std::sqrt(3 * std::max(square - mean * mean, 0.0));
  return {std::floor(mean - half + 0.5), std::floor(mean + half + 0.5)};
}

void set_motion(Emitter& e, const SourceValue& move) {
  const std::string name = lower_case(move["direction"].text());
  Pair direction;
  for (const Heading& heading : kHeadings) {
    if (heading.name == name) direction = heading.direction;
  }
  const bool straight = move["straight"].flag();
  const bool random = move["random"].flag();
  const double speed =
      move["speed"].number(2) / 2 * kFrameRate * (move["enable"].flag(true) ? 1 : 0);
  const auto axis = [&](double base) {
    return (straight ? between(random ? 0 : base, base) : Range{base - 0.5, base + 0.5}) * speed;
  };
  e.velocity = {axis(direction.x), axis(direction.y)};
}

/// The library looks at pairs of particles only if they are linked or attract each other.
void set_pairs(EffectData& effect, const SourceValue& particles) {
  const SourceValue lines = particles["line_linked"];
  const SourceValue move = particles["move"];
  const SourceValue attract = move["attract"];
  const bool linked = lines["enable"].flag(true);
  const bool attracted = attract["enable"].flag();
  if (move["bounce"].flag() && (linked || attracted)) effect.collisions.emplace();
  if (!linked) lines.skip();
  if (!attracted) attract.skip();
  if ((!linked && !attracted) || lines["distance"].number(100) <= 0) {
    lines.skip();
    return attract.skip();
  }
  Links& links = effect.links.emplace(Links{.distance = lines["distance"].number(100), .width = 0});
  if (linked) {
    links.color = read_css_color(lines["color"], kWhite);
    links.color.a = to_color({0, 0, 0, lines["opacity"].number(1)}).a;
    links.width = lines["width"].number(1);
    links.fade = true;
  }
  if (!attracted) return;
  const Pair softness{attract["rotateX"].number(3000), attract["rotateY"].number(3000)};
  if (softness.x != softness.y)
    attract.warn("a pull that differs between the axes is not carried over; its mean stands in");
  for (const double axis : {softness.x, softness.y}) {
    if (axis != 0)
      links.spring += move["speed"].number(2) / 4 * kFrameRate * kFrameRate / 1000 / axis;
  }
}

}  // namespace

void import_particles_js(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  const SourceValue particles = file["particles"];
  Emitter model;
  const double radius = particles["size"]["value"].number(20);
  const double mean_radius = is_random(particles["size"]) ? radius / 2 : radius;
  const Range across = start_interval(kPage.x, mean_radius);
  const Range down = start_interval(kPage.y, mean_radius);
  model.position = {midpoint(across), midpoint(down)};
  model.shape = {.type = ShapeType::rect, .size = {across.high - across.low, down.high - down.low}};
  set_motion(model, particles["move"]);
  set_oscillating(model, Quantity::alpha, model.alpha, particles["opacity"],
                  particles["opacity"]["value"].number(1), 1);

  set_css_colors(model, particles["color"]["value"]);

  const SourceValue number = particles["number"];
  const double area = number["density"]["value_area"].number(800);
  const bool dense = number["density"]["enable"].flag(true) && area > 0;
  const double count =
      std::ceil(number["value"].number(400) * (dense ? kPage.x * kPage.y / 1000 / area : 1) - 1e-9);

  // One emitter for each shape.
  const SourceValue shape = particles["shape"];
  const std::vector<SourceValue> types =
      shape["type"].is<List>() ? shape["type"].items() : std::vector{shape["type"]};
  const auto fraction = [&](std::size_t nth) {
    return std::floor(count * static_cast<double>(nth) / static_cast<double>(types.size()));
  };
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::string type = lower_case(types[i].text("circle"));
    Emitter& e = draft.add_emitter(model, type);
    e.burst.low = e.burst.high = fraction(i + 1) - fraction(i);
    set_oscillating(e, Quantity::size, e.size, particles["size"], radius,
                    2 * set_figure(e, type, shape, draft));
  }
  if (shape["stroke"]["width"].number() > 0) shape["stroke"].warn("an outline is not carried over");
  shape.skip({"stroke", "polygon", "image"});

  EffectData& effect = draft.effect;
  draft.has_canvas = true;
  effect.canvas.size = kPage;
  effect.canvas.background =
      read_css_color(file["config_demo"]["background_color"], blank_page(model));
  effect.canvas.background.a = 255;
  effect.bounds = {.edge = Edge::bounce};
  if (!equals_ignore_case(particles["move"]["out_mode"].text(), "bounce")) {
    effect.bounds = {Pair{kPage.x + 2 * radius, kPage.y + 2 * radius}, Edge::wrap};
  }
  set_pairs(effect, particles);
  add_pointer_reactions(file["interactivity"], draft);
  file.skip({"retina_detect", "config_demo"});
}

}  // namespace mote::import
