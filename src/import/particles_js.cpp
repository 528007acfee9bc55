// Imports the JSON of particles.js, as that library plays it on a canvas of 1280 x 720.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "effect/image/pixels.hpp"
#include "import/formats.hpp"

namespace mote::import {
namespace {

constexpr Pair kPage{1280, 720};
constexpr int kFigureSide = 128;

struct Heading {
  std::string_view name;
  Pair direction;
};

constexpr Heading kHeadings[] = {
    {"top", {0, -1}},   {"top-right", {0.5, -0.5}}, {"right", {1, 0}}, {"bottom-right", {0.5, 0.5}},
    {"bottom", {0, 1}}, {"bottom-left", {-0.5, 1}}, {"left", {-1, 0}}, {"top-left", {-0.5, -0.5}}};

Color read_color(const SourceValue& value, Color absent) {
  if (!value) return absent;
  if (value["r"])
    return to_color(
        {value["r"].number() / 255, value["g"].number() / 255, value["b"].number() / 255, 1});
  if (value["h"]) {
    const double light = value["l"].number() / 100;
    const double chroma = value["s"].number() / 100 * std::min(light, 1 - light);
    const auto channel = [&](double offset) {
      double sector = offset + value["h"].number() / 30;
      sector -= 12 * std::floor(sector / 12);
      return light - chroma * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
    };
    return to_color({channel(0), channel(8), channel(4), 1});
  }
  const std::string text(trim(value.text()));
  const std::optional<Color> color = binding::parse_color(text);
  if (const std::optional<Color> found = color ? color : binding::parse_color('#' + text))
    return *found;
  if (!text.empty()) value.warn(quote(text) + " is not a colour that is carried over");
  return absent;
}

/// A regular polygon, or a star whose lines skip a corner, that fills the image. The top is flat.
Image draw_figure(int corners, bool star) {
  std::vector<Pair> points;
  const double turn = (star ? 720.0 : 360.0) / corners;
  for (int i = 0; i <= corners; ++i) points.push_back(rotated({0, -0.98}, turn * (i - 0.5)));
  const auto is_inside = [&](Pair p) {
    int winding = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Pair a = points[i - 1];
      const Pair b = points[i];
      if ((a.y <= p.y) == (b.y <= p.y) || p.x >= a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y))
        continue;
      winding += a.y < b.y ? 1 : -1;
    }
    return winding != 0;
  };
  Image image = make_blank_image(kFigureSide, kFigureSide);
  for (int y = 0; y < kFigureSide; ++y) {
    for (int x = 0; x < kFigureSide; ++x) {
      int hits = 0;
      for (const double across : {0.125, 0.375, 0.625, 0.875}) {
        for (const double down : {0.125, 0.375, 0.625, 0.875}) {
          hits += is_inside({(x + across) * 2 / kFigureSide - 1, (y + down) * 2 / kFigureSide - 1})
                      ? 1
                      : 0;
        }
      }
      image.pixels[pixel_index(image, x, y)] = white_at(static_cast<std::uint8_t>(hits * 255 / 16));
    }
  }
  return image;
}

/// Sets the particle's shape, and returns its width relative to a circle of the same `size`.
double set_figure(Emitter& e, const std::string& type, const SourceValue& shape,
                  Textures& textures) {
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
  textures.set_sprite(e, {textures.add(type, draw_figure(static_cast<int>(corners), star))});
  if (type == "triangle") e.rotation = {180, 180};
  const double side = type == "triangle" ? 2 : (star ? 2 : 1) * 2.66 * 3 / corners;  // in radii
  return side / (2 * rotated({1, 0}, (star ? 360 : 180) / corners).y) / 0.98;
}

/// Sets a size or an opacity, which may be random and may oscillate.
void set_oscillating(Emitter& e, Quantity quantity, Range& initial, const SourceValue& table,
                     double value, double unit) {
  const bool is_size = quantity == Quantity::size;
  // tsParticles writes a table here, which particles.js takes for true.
  const SourceValue chosen = table["random"];
  const bool random = chosen.is<Members>() ? chosen["enable"].flag(true) : chosen.flag();
  initial = Range{random ? 0 : value, value} * unit;
  const SourceValue animation = table["anim"];
  const double lower = animation[is_size ? "size_min" : "opacity_min"].number();
  const double speed = animation["speed"].number(is_size ? 20 : 2) / 100 * kFrameRate;
  const bool together = animation["sync"].flag();
  if (!animation["enable"].flag() || speed <= 0 || lower >= value) return table.skip({"anim"});
  // Without `sync`, each particle has a random fraction of the speed, assumed to be at least 1/5.
  const double period = 2 * (value - lower) / speed;
  const Range periods{period, together ? period * (random ? 1.001 : 1) : period * 5};
  initial = Range{value, value} * unit;
  e.changes.push_back(
      {quantity, Range{lower, lower} * unit, {}, {{0, 0}, {0.5, 1}, {1, 0}}, periods});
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
  if (move["attract"]["enable"].flag()) move["attract"].warn("is not carried over");
  move.skip({"attract"});
}

void set_links(EffectData& effect, const SourceValue& particles) {
  const SourceValue lines = particles["line_linked"];
  if (!lines["enable"].flag(true)) return particles.skip({"line_linked"});
  Color color = read_color(lines["color"], kWhite);
  color.a = to_color({0, 0, 0, lines["opacity"].number(1)}).a;
  effect.links = {.distance = lines["distance"].number(100),
                  .color = color,
                  .width = lines["width"].number(1),
                  .fade = true};
}

}  // namespace

void import_particles_js(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  const SourceValue particles = file["particles"];
  Emitter model;
  model.shape = {.type = ShapeType::rect, .size = kPage};
  set_motion(model, particles["move"]);
  set_oscillating(model, Quantity::alpha, model.alpha, particles["opacity"],
                  std::min(particles["opacity"]["value"].number(1), 1.0), 1);

  const SourceValue color = particles["color"]["value"];
  if (color.is<List>()) {
    model.color.clear();
    for (const SourceValue& item : color.items()) model.color.push_back(read_color(item, kWhite));
    if (model.color.empty()) model.color = {kWhite};
  } else if (color.is<std::string>() && equals_ignore_case(color.text(), "random")) {
    model.color = {{128, 128, 128, 255}};
    model.color_spread = model.color[0];
  } else {
    model.color = {read_color(color, kWhite)};
  }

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
  const double radius = particles["size"]["value"].number(20);
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::string type = lower_case(types[i].text("circle"));
    Emitter& e = draft.add_emitter(type);
    model.name = e.name;
    e = model;
    e.burst.low = e.burst.high = fraction(i + 1) - fraction(i);
    set_oscillating(e, Quantity::size, e.size, particles["size"], radius,
                    2 * set_figure(e, type, shape, draft.textures));
  }
  if (shape["stroke"]["width"].number() > 0) shape["stroke"].warn("an outline is not carried over");
  shape.skip({"stroke", "polygon", "image"});

  EffectData& effect = draft.effect;
  draft.has_canvas = true;
  effect.canvas.size = kPage;
  effect.canvas.background = read_color(file["config_demo"]["background_color"], Color{});
  effect.canvas.background.a = 255;
  effect.bounds = {.edge = Edge::bounce};
  if (!equals_ignore_case(particles["move"]["out_mode"].text(), "bounce")) {
    effect.bounds = {Pair{kPage.x + 2 * radius, kPage.y + 2 * radius}, Edge::wrap};
  }
  if (particles["move"]["bounce"].flag()) effect.collisions.emplace();
  set_links(effect, particles);

  for (const char* event : {"onhover", "onclick"}) {
    const SourceValue reaction = file["interactivity"]["events"][event];
    if (reaction["enable"].flag()) reaction.warn("reactions to the pointer are not carried over");
  }
  file.skip({"interactivity", "retina_detect", "config_demo"});
  file.warn_unread();
}

}  // namespace mote::import
