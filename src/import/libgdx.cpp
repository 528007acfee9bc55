// libGDX's .p, as its ParticleEmitter.java plays it. It has y up, and times in milliseconds.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/formats.hpp"
#include "import/libgdx_text.hpp"

namespace mote::import {
namespace {

constexpr double kSecond = 1000;

/// A list, held to the count that stands before it.
std::vector<double> counted(const Keys& section, const std::string& key) {
  std::vector<double> values = section[key].numbers();
  const auto size = static_cast<double>(values.size());
  if (const Keys count = section[key + "Count"]; count.number(size) != size) {
    count.fail("is " + format_number(count.number()) + ", but " + format_number(size) +
               " values follow");
  }
  return values;
}

/// A low and a high number are drawn, and a curve blends from the one to the other.
struct Scaled {
  explicit Scaled(Keys keys, double unit = 1) : section(std::move(keys)) {
    active = section && section["active"].flag(true);
    section.skip({"independent"});
    low = between(section["lowMin"].number(), section["lowMax"].number()) * unit;
    high = between(section["highMin"].number(), section["highMax"].number()) * unit;
    relative = section["relative"].flag();
    const std::vector<double> values = counted(section, "scaling");
    const std::vector<double> times = counted(section, "timeline");
    for (std::size_t i = 0; i < std::min(values.size(), times.size()); ++i)
      curve.push_back({times[i], values[i]});
    timed = curve.size() > 1;
    curve = curve.empty() ? Curve{{0, 1}} : simplified(curve);
    if (!active) low = high = {};
  }

  [[nodiscard]] Range at(double share) const {
    return low * (relative ? 1 : 1 - share) + high * share;
  }
  [[nodiscard]] double mean_at(double t) const { return mean_of(at(value_at(curve, t))); }
  [[nodiscard]] bool changes() const {
    return curve.size() > 1 && !(is_zero(high) && (relative || is_zero(low)));
  }
  [[nodiscard]] Curve means() const {
    Curve values = curve;
    for (Stop<double>& stop : values) stop.value = mean_of(at(stop.value));
    return values;
  }

  /// For what runs over the emitter's cycle, between two shares of it.
  [[nodiscard]] double mean_over_cycle(double from = 0, double to = 1) const {
    constexpr int kPieces = 1000;
    double sum = 0;
    for (int i = 0; i < kPieces; ++i) sum += mean_at(from + (to - from) * (i + 0.5) / kPieces);
    if (!changes()) return mean_at(0);
    section.warn("its curve over the emitter's duration is not carried over; its mean stands in");
    return sum / kPieces;
  }

  Keys section;
  bool active = false;
  bool relative = false;
  bool timed = false;  ///< The file has several points, even if they are alike.
  Range low;
  Range high;
  Curve curve;
};

class Libgdx {
 public:
  Libgdx(const Keys& file, Emitter& emitter)
      : file_(file), options_(file["Options"]), e_(emitter) {}

  void births() {
    const Scaled life(file_["Life"], 1 / kSecond);
    const Range shares = span_of(life.curve);
    const Range shortest = life.at(shares.low);
    const Range longest = life.at(shares.high);
    e_.lifetime = {std::max(std::min(shortest.low, longest.low), 0.0),
                   std::max({shortest.high, longest.high, 0.0})};
    if (!is_fixed(e_.lifetime) && (life.changes() || !life.section["independent"].flag())) {
      life.section.warn(
          "each particle draws its own lifetime, where libGDX sets it by the emitter's cycle");
    }
    if (const Scaled offset(file_["Life Offset"]); !is_zero(offset.low) || !is_zero(offset.high)) {
      offset.section.warn("is not carried over");
    }

    const double wait = once_a_cycle(file_["Delay"]);
    const double cycle = once_a_cycle(file_["Duration"]);
    const bool continuous = options_["continuous"].flag();
    const Scaled emission(file_["Emission"]);
    // The ends of the cycle in which nothing is born are cut off, and the rest is evened out.
    const Curve rates = emission.means();
    const auto is_on = [](const Stop<double>& stop) { return stop.value >= 1; };
    const auto first = std::find_if(rates.begin(), rates.end(), is_on);
    const auto last = std::find_if(rates.rbegin(), rates.rend(), is_on);
    const double from = first == rates.begin() || first == rates.end() ? 0 : first[-1].t;
    const double to = last == rates.rbegin() || last == rates.rend() ? 1 : last[-1].t;
    e_.rate = std::max(emission.mean_over_cycle(from, to), 0.0);
    if (!emission.changes()) e_.rate = std::floor(e_.rate);
    e_.delay = wait + cycle * from;
    if (!continuous || (cycle > 0 && (wait > 0 || to - from < 1))) {
      e_.duration = cycle * (to - from);
      if (continuous) e_.repeat = wait + cycle;
    }

    const Keys least = file_["Count"]["min"];
    e_.capacity = std::floor(file_["Count"]["max"].number(4));
    // One is always born at the very start.
    e_.burst.low = e_.burst.high =
        std::max(std::floor(least.number()), e_.repeat == kEndless ? 1.0 : 0.0);
    const double lifetime = mean_of(e_.lifetime);
    if (least.number() > e_.rate * lifetime && lifetime > 0 && e_.duration > e_.lifetime.low) {
      e_.rate = least.number() / lifetime;
      least.warn("topping up is not carried over; a rate that keeps as many alive stands in");
    }
  }

  void set_shape() {
    const Scaled x(file_["X Offset"]);
    const Scaled y(file_["Y Offset"], -1);
    e_.position = {mean_of(x.low), mean_of(y.low)};
    const Keys shape = file_["Spawn Shape"];
    const std::string type = lower_case(shape["shape"].text("point"));
    if (type == "point") {
      file_.skip({"Spawn Width", "Spawn Height"});
      if (is_fixed(x.low) && is_fixed(y.low)) return;
      e_.shape = {.type = ShapeType::rect,
                  .size = {x.low.high - x.low.low, y.low.high - y.low.low}};
      return;
    }
    for (const Scaled* offset : {&x, &y}) {
      if (!is_fixed(offset->low))
        offset->section.warn("a range on top of a shape is not carried over; its mean stands in");
    }
    const auto side = [&](const char* key) {
      const Scaled value(file_[key]);
      if (!is_fixed(value.low) || !is_fixed(value.high)) value.section.warn(kDrawnOnce);
      return value.mean_over_cycle();
    };
    const Pair size{side("Spawn Width"), side("Spawn Height")};
    if (type == "line") {
      e_.shape = {.type = ShapeType::line, .size = {size.x, -size.y}};
      e_.position = {e_.position.x + size.x / 2, e_.position.y - size.y / 2};
    } else if (type == "square") {
      e_.shape = {.type = ShapeType::rect, .size = size};
    } else if (type == "ellipse") {
      ellipse(shape, {std::abs(size.x), std::abs(size.y)});
    } else {
      shape["shape"].fail("must be point, line, square or ellipse, not " + quote(type));
    }
  }

  void motion() {
    const Scaled speed(file_["Velocity"]);
    const Scaled angle(file_["Angle"], -1);
    const Scaled rotation(file_["Rotation"], -1);
    carry(rotation, Quantity::rotation, e_.rotation);
    if (options_["aligned"].flag() && (speed.active || (rotation.active && !rotation.timed)))
      e_.align = Align::angle;
    if (e_.shape.type == ShapeType::ring && !angle.timed) {
      e_.aim = Aim::outward;
    } else if (speed.active || e_.align == Align::angle) {
      Range degrees;
      carry(angle, Quantity::angle, degrees);
      set_directions(e_, degrees);
      if (!e_.changes.empty() && e_.changes.back().of == Quantity::angle)
        e_.angle = mean_of(degrees);
    }
    if (!speed.active) return file_.skip({"Wind", "Gravity"});
    carry(speed, Quantity::speed, e_.speed, &e_.speed_over_life);
    // These two are velocities.
    carry(Scaled(file_["Wind"]), Quantity::velocity_x, e_.velocity.x);
    carry(Scaled(file_["Gravity"], -1), Quantity::velocity_y, e_.velocity.y);
  }

  void looks(Textures& textures) {
    const Scaled width(file_["X Scale"] ? file_["X Scale"] : file_["Scale"]);
    carry(width, Quantity::size, e_.size, &e_.size_over_life);
    if (const Scaled height(file_["Y Scale"]); height.active) {
      const Curve ratios = ratio_of([&](double t) { return height.mean_at(t); },
                                    [&](double t) { return width.mean_at(t); });
      Range aspect;
      set_over_life(aspect, e_.aspect_over_life, {1, 1}, ratios);
      e_.aspect = aspect.low;
      if (!is_fixed(height.low) || !is_fixed(height.high)) {
        height.section.warn(
            "is not drawn apart from the width; the ratio of their means stands in");
      }
    }

    const Keys tint = file_["Tint"];
    const std::vector<double> channels = counted(tint, "colors");
    const std::vector<double> times = counted(tint, "timeline");
    Shades shades;
    for (std::size_t i = 0; i < std::min(channels.size() / 3, times.size()); ++i) {
      shades.push_back({times[i], {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 1}});
    }
    set_colors(e_, shades);
    if (Scaled alpha(file_["Transparency"]); alpha.active) {
      alpha.relative = false;
      carry(alpha, Quantity::alpha, e_.alpha, &e_.alpha_over_life);
    }
    if (options_["additive"].flag()) e_.blend = BlendMode::add;
    if (options_["attached"].flag()) e_.space = Space::local;
    options_.skip({"behind"});  // only the game reads it
    sprite(textures);
  }

 private:
  static constexpr const char* kDrawnOnce =
      "a range that is drawn once a cycle is not carried over; its mean stands in";

  static double once_a_cycle(const Keys& section) {
    const Scaled value(section, 1 / kSecond);
    if (!is_fixed(value.low)) section.warn(kDrawnOnce);
    return std::max(mean_of(value.low), 0.0);
  }

  void ellipse(const Keys& shape, Pair size) {
    const bool edges = shape["edges"].flag();
    const std::string side = lower_case(shape["side"].text());
    if (size.x == 0 || size.y == 0) return;
    e_.shape = {.type = edges ? ShapeType::ring : ShapeType::circle,
                .radius = {size.x / 2, size.x / 2},
                .aspect = size.y / size.x};
    if (edges && side == "top") e_.shape.arc = {0, 179};
    if (edges && side == "bottom") e_.shape.arc = {-179, 0};
  }

  /// In the simplest form that is the same thing.
  void carry(const Scaled& value, Quantity quantity, Range& at_birth, Curve* over_life = nullptr) {
    if (!value.changes()) {
      at_birth = value.at(value.curve[0].value);
    } else if (over_life != nullptr && is_zero(value.low) && span_of(value.curve).low >= 0) {
      set_over_life(at_birth, *over_life, value.high, value.curve);
    } else if (over_life != nullptr && is_fixed(value.low) && is_fixed(value.high) &&
               span_of(value.means()).low >= 0) {
      set_over_life(at_birth, *over_life, {1, 1}, value.means());
    } else if (value.relative) {
      at_birth = value.low;
      e_.changes.push_back({.of = quantity, .by = value.high, .curve = value.curve});
    } else if (value.curve[0].value == 1) {  // it starts at the high number
      at_birth = value.high;
      Change& change =
          e_.changes.emplace_back(Change{.of = quantity, .to = value.low, .curve = value.curve});
      for (Stop<double>& stop : change.curve) stop.value = 1 - stop.value;
    } else {
      at_birth = value.low;
      e_.changes.push_back({.of = quantity, .to = value.high, .curve = value.curve});
    }
  }

  void sprite(Textures& textures) {
    const std::string mode = lower_case(options_["spriteMode"].text("single"));
    std::vector<Keys> paths = file_["Image Paths"].items();
    if (paths.empty())
      file_["Image Paths"].warn("the emitter names no texture; a soft dot stands in");
    if (mode == "single" && paths.size() > 1) paths.erase(paths.begin() + 1, paths.end());
    const bool stored_premultiplied = options_["premultipliedAlpha"].flag();
    std::vector<const Texture*> frames;
    for (const Keys& path : paths) {
      const Texture* texture = textures.find(path.text(), path);
      if (texture != nullptr && stored_premultiplied) {  // so reading it multiplied once too often
        Image image = texture->image;
        for (Color& pixel : image.pixels) {
          const Color stored = unpremultiplied(pixel);
          pixel = {std::min(stored.r, pixel.a), std::min(stored.g, pixel.a),
                   std::min(stored.b, pixel.a), pixel.a};
        }
        texture = textures.add(texture->name, std::move(image));
      }
      frames.push_back(texture);
    }
    if (mode == "animated") e_.sprite = {.play = Playback::life};
    textures.set_sprite(e_, frames);
  }

  const Keys& file_;
  const Keys options_;
  Emitter& e_;
};

}  // namespace

void import_libgdx(std::string_view text, Draft& draft) {
  const Node root = read_libgdx(text);
  for (const Member& member : *root.as<Members>()) {
    const Keys file = draft.keys(member.node, shorten(member.key));
    Libgdx emitter(file, draft.add_emitter(member.key));
    emitter.births();
    emitter.set_shape();
    emitter.motion();
    emitter.looks(draft.textures);
    file.warn_of_the_rest();
  }
}

}  // namespace mote::import
