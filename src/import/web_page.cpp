#include "import/web_page.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "effect/image/pixels.hpp"
#include "scene/parse_number.hpp"

namespace mote::import {
namespace {

constexpr int kFigureSide = 128;
constexpr double kNever = 1e6;        // seconds
constexpr Pair kOffThePage{0, -1e5};  // where a field waits for the pointer

Color from_hsl(double hue, double saturation, double lightness) {
  const double light = lightness / 100;
  const double chroma = saturation / 100 * std::min(light, 1 - light);
  const auto channel = [&](double offset) {
    double sector = offset + hue / 30;
    sector -= 12 * std::floor(sector / 12);
    return light - chroma * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
  };
  return to_color({channel(0), channel(8), channel(4), 1});
}

/// Parses "rgb(1, 2, 3)" and "hsl(1, 2%, 3%)". Neither library uses an alpha among them.
std::optional<Color> parse_function(std::string_view text) {
  const bool is_hsl = text.starts_with("hsl");
  if (!is_hsl && !text.starts_with("rgb")) return std::nullopt;
  text.remove_prefix(std::min(text.find('('), text.size()));
  std::array<double, 3> numbers{};
  for (double& number : numbers) {
    text = trim(text, "(), %");
    const std::string_view word = text.substr(0, text.find_first_of(", %"));
    text.remove_prefix(word.size());
    const std::optional<double> parsed = scene::parse_number(word);
    if (!parsed || !(std::abs(*parsed) < 1e6)) return std::nullopt;
    number = *parsed;
  }
  if (is_hsl) return from_hsl(numbers[0], numbers[1], numbers[2]);
  return to_color({numbers[0] / 255, numbers[1] / 255, numbers[2] / 255, 1});
}

/// tsParticles allows a range in each channel. `share` picks from it.
double read_channel(const SourceValue& value, double share) {
  if (!value.is<Members>()) return value.number();
  return mix({value["min"].number(), value["max"].number()}, share);
}

Color read_color_at(const SourceValue& value, Color absent, double share) {
  if (!value) return absent;
  if (const SourceValue inner = value.any({"value", "rgb", "hsl"}))
    return read_color_at(inner, absent, share);
  const auto channel = [&](const char* name) { return read_channel(value[name], share); };
  if (value["r"]) return to_color({channel("r") / 255, channel("g") / 255, channel("b") / 255, 1});
  if (value["h"]) return from_hsl(channel("h"), channel("s"), channel("l"));
  if (value.is<Members>()) return absent;
  if (value.is<List>()) {
    const std::vector<SourceValue> items = value.items();
    if (items.size() > 1) value.warn("only its first colour is carried over");
    return items.empty() ? absent : read_color_at(items[0], absent, share);
  }
  const std::string text = lower_case(trim(value.text()));
  for (const auto& color :
       {binding::parse_color(text), binding::parse_color('#' + text), parse_function(text)}) {
    if (color) return *color;
  }
  if (!text.empty()) value.warn(quote(text) + " is not a colour that is carried over");
  return absent;
}

/// Strong enough to turn back the fastest particles.
void add_pointer_field(double range, double sign, Draft& draft) {
  double speed = 30;
  for (const Emitter& e : draft.effect.emitters) {
    speed = std::max({speed, e.speed.high, length({e.velocity.x.high, e.velocity.y.high}),
                      length({e.velocity.x.low, e.velocity.y.low})});
  }
  range = std::max(range, 1.0);
  draft.effect.fields.push_back({.type = FieldType::target,
                                 .name = "pointer",
                                 .position = kOffThePage,
                                 .strength = sign * std::ceil(16 * speed * speed / range),
                                 .range = range});
  draft.comments.emplace_back(
      R"(On a page, pointer="field:pointer" makes it react to the pointer.)");
}

void add_click_emitter(double count, Draft& draft) {
  Emitter model = draft.effect.emitters.at(0);
  model.shape = {};
  model.position = {};
  model.rate = 0;
  model.burst.low = model.burst.high = std::max(std::floor(count), 1.0);
  model.delay = kNever;
  model.repeat = kEndless;
  model.capacity = 2000;
  model.drivers = {};
  const std::string first = model.name;
  const std::string name = draft.add_emitter(std::move(model), "click").name;
  const auto share = [&](std::optional<Names>& names) {
    if (names && std::count(names->begin(), names->end(), first) > 0) names->push_back(name);
  };
  EffectData& effect = draft.effect;
  if (effect.bounds) share(effect.bounds->emitters);
  if (effect.links) share(effect.links->emitters);
  if (effect.collisions) share(effect.collisions->emitters);
  for (Collider& collider : effect.colliders) share(collider.emitters);
  draft.comments.push_back("On a page, player.burst(event, { emitter: \"" + name +
                           "\" }) adds particles as a click did.");
}

}  // namespace

Color read_css_color(const SourceValue& value, Color absent) {
  return read_color_at(value, absent, 0.5);
}

void set_css_colors(Emitter& emitter, const SourceValue& value) {
  constexpr int kShades = 12;
  if (value.is<std::string>() && equals_ignore_case(value.text(), "random")) {
    emitter.color = {{128, 128, 128, 255}};
    emitter.color_spread = emitter.color[0];
    return;
  }
  emitter.color.clear();
  std::vector<SourceValue> items = value.one_or_many();
  if (value["0"]) {  // tsParticles exports a list as a table
    items.clear();
    for (const std::string& key : value.keys()) items.push_back(value[key]);
  }
  for (const SourceValue& item : items) {
    const bool varies =
        value.is<Members>() && read_color_at(item, kWhite, 0.1) != read_color_at(item, kWhite, 0.9);
    const int shades = varies ? kShades : 1;
    for (int i = 0; i < shades; ++i)
      emitter.color.push_back(read_color_at(item, kWhite, (i + 0.5) / shades));
  }
  if (emitter.color.empty()) emitter.color = {kWhite};
}

Color blank_page(const Emitter& emitter) {
  const auto is_dark = [](Color color) { return std::max({color.r, color.g, color.b}) < 80; };
  return std::all_of(emitter.color.begin(), emitter.color.end(), is_dark) ? kWhite : Color{};
}

Points regular_polygon(double corners, int stride, double radius) {
  Points points;
  for (int i = 0; i < corners; ++i)
    points.push_back(rotated({0, -radius}, 360 * stride / corners * (i - 0.5)));
  return points;
}

const Texture* add_figure(const std::string& name, const Points& corners, Draft& draft) {
  constexpr int kSubpixels = 4;  // along each side of a pixel
  constexpr int kSide = kFigureSide * kSubpixels;
  const auto coordinate = [](int sample) {
    return ((sample + 0.5) * 2 / kSide - 1) / kFigureRadius;
  };
  std::vector<int> hits(std::size_t{kFigureSide} * kFigureSide);
  Image image = make_blank_image(kFigureSide, kFigureSide);
  for (int row = 0; row < kSide; ++row) {
    const double y = coordinate(row);
    std::vector<std::pair<double, int>> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Pair a = corners[i];
      const Pair b = corners[(i + 1) % corners.size()];
      if ((a.y <= y) != (b.y <= y))
        crossings.emplace_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y < b.y ? 1 : -1);
    }
    draft.log.count_steps(kSide * (1 + crossings.size()) / 4);
    for (int column = 0; column < kSide; ++column) {
      int winding = 0;
      for (const auto& [x, turn] : crossings) winding += coordinate(column) < x ? turn : 0;
      hits[pixel_index(image, column / kSubpixels, row / kSubpixels)] += winding != 0 ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < hits.size(); ++i)
    image.pixels[i] =
        white_at(static_cast<std::uint8_t>(hits[i] * 255 / (kSubpixels * kSubpixels)));
  return draft.textures.add(name, std::move(image));
}

void add_pointer_reactions(const SourceValue& interactivity, Draft& draft) {
  const SourceValue modes = interactivity["modes"];
  const SourceValue events = interactivity["events"];
  for (const std::string_view event : {"onhover", "onclick"}) {
    const SourceValue reaction = events[event];
    if (!reaction["enable"].flag()) {
      reaction.skip();
      continue;
    }
    bool has_one = draft.effect.emitters.empty();
    for (const SourceValue& named : reaction["mode"].one_or_many()) {
      const std::string mode = lower_case(named.text());
      if (!has_one && event == "onhover" && (mode == "repulse" || mode == "attract")) {
        add_pointer_field(modes[mode]["distance"].number(200), mode == "attract" ? 1 : -1, draft);
        has_one = true;
      } else if (!has_one && event == "onclick" && mode == "push") {
        const SourceValue count = modes[mode].any({"quantity", "particles_nb"});
        add_click_emitter(count ? read_channel(count, 0.5) : 4, draft);
        has_one = true;
      } else if (!mode.empty()) {
        named.warn("the reaction " + quote(mode) + " to the pointer is not carried over");
      }
    }
  }
  events.skip({"resize"});
  interactivity.skip({"modes", "detect_on", "detectsOn"});
}

}  // namespace mote::import
