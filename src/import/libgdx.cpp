// Imports libGDX's .p, following ParticleEmitter.java. It has y up, and times in milliseconds.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/formats.hpp"
#include "import/libgdx_text.hpp"

namespace mote::import {
namespace {

constexpr double kSecond = 1000;

/// Reads a list, and checks it against the count that precedes it.
std::vector<double> read_counted(const SourceValue& section, const std::string& key) {
  std::vector<double> values = section[key].numbers();
  const auto size = static_cast<double>(values.size());
  if (const SourceValue count = section[key + "Count"]; count.number(size) != size) {
    count.fail("is " + format_number(count.number()) + ", but " + format_number(size) +
               " values follow");
  }
  return values;
}

/// libGDX's scaled value: a curve interpolates between a random low and a random high value.
struct ScaledValue {
  explicit ScaledValue(SourceValue keys, double unit = 1) : section(std::move(keys)) {
    active = section && section["active"].flag(true);
    section.skip({"independent"});
    low = between(section["lowMin"].number(), section["lowMax"].number()) * unit;
    high = between(section["highMin"].number(), section["highMax"].number()) * unit;
    relative = section["relative"].flag();
    const std::vector<double> values = read_counted(section, "scaling");
    const std::vector<double> times = read_counted(section, "timeline");
    for (std::size_t i = 0; i < std::min(values.size(), times.size()); ++i)
      curve.push_back({times[i], values[i]});
    timed = curve.size() > 1;
    curve = curve.empty() ? Curve{{0, 1}} : simplified(curve);
    if (!active) low = high = {};
  }

  [[nodiscard]] Range at(double fraction) const {
    return low * (relative ? 1 : 1 - fraction) + high * fraction;
  }
  [[nodiscard]] double mean_at(double t) const { return midpoint(at(value_at(curve, t))); }
  [[nodiscard]] bool changes() const {
    return curve.size() > 1 && !(is_zero(high) && (relative || is_zero(low)));
  }
  [[nodiscard]] Curve means() const {
    Curve values = curve;
    for (Stop<double>& stop : values) stop.value = midpoint(at(stop.value));
    return values;
  }

  /// For values that vary over the emitter's cycle: the mean between two fractions of it.
  [[nodiscard]] double mean_over_cycle(double from = 0, double to = 1) const {
    constexpr int kPieces = 1000;
    double sum = 0;
    for (int i = 0; i < kPieces; ++i) sum += mean_at(from + (to - from) * (i + 0.5) / kPieces);
    if (!changes()) return mean_at(0);
    section.warn("its curve over the emitter's duration is not carried over; its mean stands in");
    return sum / kPieces;
  }

  SourceValue section;
  bool active = false;
  bool relative = false;
  bool timed = false;  ///< The file has several points, even if they are alike.
  Range low;
  Range high;
  Curve curve;
};

class Libgdx {
 public:
  Libgdx(const SourceValue& file, Emitter& emitter)
      : file_(file), options_(file["Options"]), emitter_(emitter) {}

  void convert_emission() {
    const ScaledValue life(file_["Life"], 1 / kSecond);
    const Range fractions = value_range(life.curve);
    const Range shortest = life.at(fractions.low);
    const Range longest = life.at(fractions.high);
    emitter_.lifetime = {std::max(std::min(shortest.low, longest.low), 0.0),
                         std::max({shortest.high, longest.high, 0.0})};
    if (!is_fixed(emitter_.lifetime) && (life.changes() || !life.section["independent"].flag())) {
      life.section.warn(
          "each particle draws its own lifetime, where libGDX sets it by the emitter's cycle");
    }
    if (const ScaledValue offset(file_["Life Offset"]);
        !is_zero(offset.low) || !is_zero(offset.high)) {
      offset.section.warn("is not carried over");
    }

    const double wait = read_per_cycle(file_["Delay"]);
    const double cycle = read_per_cycle(file_["Duration"]);
    const bool continuous = options_["continuous"].flag();
    const ScaledValue emission(file_["Emission"]);
    // Trim the ends of the cycle in which nothing spawns, and average the rate over the rest.
    const Curve rates = emission.means();
    const auto is_on = [](const Stop<double>& stop) { return stop.value >= 1; };
    const auto first = std::find_if(rates.begin(), rates.end(), is_on);
    const auto last = std::find_if(rates.rbegin(), rates.rend(), is_on);
    const double from = first == rates.begin() || first == rates.end() ? 0 : first[-1].t;
    const double to = last == rates.rbegin() || last == rates.rend() ? 1 : last[-1].t;
    emitter_.rate = std::max(emission.mean_over_cycle(from, to), 0.0);
    if (!emission.changes()) emitter_.rate = std::floor(emitter_.rate);
    emitter_.delay = wait + cycle * from;
    if (!continuous || (cycle > 0 && (wait > 0 || to - from < 1))) {
      emitter_.duration = cycle * (to - from);
      if (continuous) emitter_.repeat = wait + cycle;
    }

    const SourceValue lower = file_["Count"]["min"];
    emitter_.capacity = std::floor(file_["Count"]["max"].number(4));
    // One particle always spawns at the very start.
    emitter_.burst.low = emitter_.burst.high =
        std::max(std::floor(lower.number()), emitter_.repeat == kEndless ? 1.0 : 0.0);
    const double lifetime = midpoint(emitter_.lifetime);
    if (lower.number() > emitter_.rate * lifetime && lifetime > 0 &&
        emitter_.duration > emitter_.lifetime.low) {
      emitter_.rate = lower.number() / lifetime;
      lower.warn("topping up is not carried over; a rate that keeps as many alive stands in");
    }
  }

  void set_shape() {
    const ScaledValue x(file_["X Offset"]);
    const ScaledValue y(file_["Y Offset"], -1);
    emitter_.position = {midpoint(x.low), midpoint(y.low)};
    const SourceValue shape = file_["Spawn Shape"];
    const std::string type = lower_case(shape["shape"].text("point"));
    if (type == "point") {
      file_.skip({"Spawn Width", "Spawn Height"});
      if (is_fixed(x.low) && is_fixed(y.low)) return;
      emitter_.shape = {.type = ShapeType::rect,
                        .size = {x.low.high - x.low.low, y.low.high - y.low.low}};
      return;
    }
    for (const ScaledValue* offset : {&x, &y}) {
      if (!is_fixed(offset->low))
        offset->section.warn("a range on top of a shape is not carried over; its mean stands in");
    }
    const auto side = [&](const char* key) {
      const ScaledValue value(file_[key]);
      if (!is_fixed(value.low) || !is_fixed(value.high)) value.section.warn(kDrawnOnce);
      return value.mean_over_cycle();
    };
    const Pair size{side("Spawn Width"), side("Spawn Height")};
    if (type == "line") {
      emitter_.shape = {.type = ShapeType::line, .size = {size.x, -size.y}};
      emitter_.position = {emitter_.position.x + size.x / 2, emitter_.position.y - size.y / 2};
    } else if (type == "square") {
      emitter_.shape = {.type = ShapeType::rect, .size = size};
    } else if (type == "ellipse") {
      ellipse(shape, {std::abs(size.x), std::abs(size.y)});
    } else {
      shape["shape"].fail("must be point, line, square or ellipse, not " + quote(type));
    }
  }

  void convert_motion() {
    const ScaledValue speed(file_["Velocity"]);
    const ScaledValue angle(file_["Angle"], -1);
    const ScaledValue rotation(file_["Rotation"], -1);
    convert_value(rotation, Quantity::rotation, emitter_.rotation);
    if (options_["aligned"].flag() && (speed.active || (rotation.active && !rotation.timed)))
      emitter_.align = Align::angle;
    if (emitter_.shape.type == ShapeType::ring && !angle.timed) {
      emitter_.aim = Aim::outward;
    } else if (speed.active || emitter_.align == Align::angle) {
      Range degrees;
      convert_value(angle, Quantity::angle, degrees);
      set_directions(emitter_, degrees);
      if (!emitter_.changes.empty() && emitter_.changes.back().of == Quantity::angle)
        emitter_.angle = midpoint(degrees);
    }
    if (!speed.active) return file_.skip({"Wind", "Gravity"});
    convert_value(speed, Quantity::speed, emitter_.speed, &emitter_.speed_over_life);
    // These two are velocities.
    convert_value(ScaledValue(file_["Wind"]), Quantity::velocity_x, emitter_.velocity.x);
    convert_value(ScaledValue(file_["Gravity"], -1), Quantity::velocity_y, emitter_.velocity.y);
  }

  void convert_appearance(Textures& textures) {
    const ScaledValue width(file_["X Scale"] ? file_["X Scale"] : file_["Scale"]);
    convert_value(width, Quantity::size, emitter_.size, &emitter_.size_over_life);
    if (const ScaledValue height(file_["Y Scale"]); height.active) {
      const Curve ratios = sample_ratio([&](double t) { return height.mean_at(t); },
                                        [&](double t) { return width.mean_at(t); });
      Range aspect;
      set_over_life(aspect, emitter_.aspect_over_life, {1, 1}, ratios);
      emitter_.aspect = aspect.low;
      if (!is_fixed(height.low) || !is_fixed(height.high)) {
        height.section.warn(
            "is not drawn apart from the width; the ratio of their means stands in");
      }
    }

    const SourceValue tint = file_["Tint"];
    const std::vector<double> channels = read_counted(tint, "colors");
    const std::vector<double> times = read_counted(tint, "timeline");
    RgbaStops gradient;
    for (std::size_t i = 0; i < std::min(channels.size() / 3, times.size()); ++i) {
      gradient.push_back(
          {times[i], {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 1}});
    }
    set_colors(emitter_, gradient);
    if (ScaledValue alpha(file_["Transparency"]); alpha.active) {
      alpha.relative = false;
      convert_value(alpha, Quantity::alpha, emitter_.alpha, &emitter_.alpha_over_life);
    }
    if (options_["additive"].flag()) emitter_.blend = BlendMode::add;
    if (options_["attached"].flag()) emitter_.space = Space::local;
    options_.skip({"behind"});  // only the game reads it
    sprite(textures);
  }

 private:
  static constexpr const char* kDrawnOnce =
      "a range that is drawn once a cycle is not carried over; its mean stands in";

  static double read_per_cycle(const SourceValue& section) {
    const ScaledValue value(section, 1 / kSecond);
    if (!is_fixed(value.low)) section.warn(kDrawnOnce);
    return std::max(midpoint(value.low), 0.0);
  }

  void ellipse(const SourceValue& shape, Pair size) {
    const bool edges = shape["edges"].flag();
    const std::string side = lower_case(shape["side"].text());
    if (size.x == 0 || size.y == 0) return;
    emitter_.shape = {.type = edges ? ShapeType::ring : ShapeType::circle,
                      .radius = {size.x / 2, size.x / 2},
                      .aspect = size.y / size.x};
    if (edges && side == "top") emitter_.shape.arc = {0, 179};
    if (edges && side == "bottom") emitter_.shape.arc = {-179, 0};
  }

  /// Converts a value to the simplest equivalent keys.
  void convert_value(const ScaledValue& value, Quantity quantity, Range& initial,
                     Curve* over_life = nullptr) {
    if (!value.changes()) {
      initial = value.at(value.curve[0].value);
    } else if (over_life != nullptr && is_zero(value.low) && value_range(value.curve).low >= 0) {
      set_over_life(initial, *over_life, value.high, value.curve);
    } else if (over_life != nullptr && is_fixed(value.low) && is_fixed(value.high) &&
               value_range(value.means()).low >= 0) {
      set_over_life(initial, *over_life, {1, 1}, value.means());
    } else if (value.relative) {
      initial = value.low;
      emitter_.changes.push_back({.of = quantity, .by = value.high, .curve = value.curve});
    } else if (value.curve[0].value == 1) {  // it starts at the high number
      initial = value.high;
      Change& change = emitter_.changes.emplace_back(
          Change{.of = quantity, .to = value.low, .curve = value.curve});
      for (Stop<double>& stop : change.curve) stop.value = 1 - stop.value;
    } else {
      initial = value.low;
      emitter_.changes.push_back({.of = quantity, .to = value.high, .curve = value.curve});
    }
  }

  void sprite(Textures& textures) {
    const std::string mode = lower_case(options_["spriteMode"].text("single"));
    std::vector<SourceValue> paths = file_["Image Paths"].items();
    if (paths.empty())
      file_["Image Paths"].warn("the emitter names no texture; a soft dot stands in");
    if (mode == "single" && paths.size() > 1) paths.erase(paths.begin() + 1, paths.end());
    const bool stored_premultiplied = options_["premultipliedAlpha"].flag();
    std::vector<const Texture*> frames;
    for (const SourceValue& path : paths) {
      const Texture* texture = textures.find(path.text(), path);
      if (texture != nullptr && stored_premultiplied) {  // decoding premultiplied it again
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
    if (mode == "animated") emitter_.sprite = {.play = Playback::life};
    textures.set_sprite(emitter_, frames);
  }

  const SourceValue& file_;
  const SourceValue options_;
  Emitter& emitter_;
};

}  // namespace

void import_libgdx(std::string_view text, Draft& draft) {
  const Node root = read_libgdx(text);
  for (const Member& member : *root.as<Members>()) {
    const SourceValue file = draft.keys(member.node, shorten(member.key));
    Libgdx emitter(file, draft.add_emitter(member.key));
    emitter.convert_emission();
    emitter.set_shape();
    emitter.convert_motion();
    emitter.convert_appearance(draft.textures);
    file.warn_unread();
  }
}

}  // namespace mote::import
