// How a particle of tsParticles moves and looks. This follows the movers, updaters and shapes of
// its version 3, and also reads the older spellings of their options.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/strings.hpp"
#include "import/ts_particles.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxShapes = 64;

/// A speed of 1 in a rotation, in degrees a second.
constexpr double kTurnUnit = kFrameRate / 360 * 180 / std::numbers::pi;

constexpr std::string_view kDirections[] = {"right", "bottom-right", "bottom", "bottom-left",
                                            "left",  "top-left",     "top",    "top-right"};

/// A `value`, whose lower end older versions give apart.
Range read_value(const SourceValue& table, double absent, double absent_lowest = 0) {
  Range range = read_ts_range(table.is<Members>() ? table["value"] : table, absent);
  const SourceValue random = table["random"];
  const double lowest = random["minimumValue"].number(absent_lowest);
  if (random.is<Members>() ? random["enable"].flag() : random.flag())
    range.low = std::min(lowest, range.low);
  return range;
}

/// One of the shapes that particles pick from.
struct Figure {
  Points corners{};  ///< In radii of the particle. Empty for an image.
  const Texture* image = nullptr;
  double aspect = 0;  ///< Of an image, if the options set it.
};

class Converter {
 public:
  Converter(const SourceValue& particles, Draft& draft) : particles_(particles), draft_(draft) {}

  Emitter run(const SourceValue& direction) {
    convert_life();
    convert_motion(direction);
    convert_wobble();
    convert_rotation();
    const SourceValue color = particles_["color"];
    set_css_colors(e_, color.is<Members>() ? color["value"] : color);
    convert_hue(color["animation"]);
    const Wave size = read_wave(particles_["size"], 3, 1, 5);
    const Wave opacity = read_wave(particles_["opacity"], 1, 0.1, 2);
    apply(opacity, Quantity::alpha, e_.alpha, 1, 1);
    apply(size, Quantity::size, e_.size, 2 * convert_shapes(), kEndless);
    if (particles_["move"]["size"].flag() && !is_fixed(size.value)) {
      e_.speed.low *= size.value.low / size.value.high;
      particles_["move"]["size"].warn("the speeds vary, but not with the sizes");
    }
    if (is_zero(read_value(particles_["zIndex"], 0))) {
      particles_.skip({"zIndex"});
    } else {
      particles_["zIndex"].skip();
      particles_["zIndex"].warn("is not carried over");
    }
    for (const SourceValue& stroke : {particles_["stroke"], particles_["shape"]["stroke"]}) {
      stroke.skip();
      for (const SourceValue& one : stroke.one_or_many()) {
        if (!is_zero(read_ts_range(one["width"]))) one.warn("an outline is not carried over");
      }
    }
    if (lower_case(particles_["destroy"]["mode"].text("none")) != "none")
      particles_["destroy"]["mode"].warn("is not carried over");
    particles_["destroy"].skip({"split"});
    particles_["effect"].skip({"close", "fill", "options"});
    particles_.skip({"reduceDuplicates"});
    return e_;
  }

 private:
  /// A size or an opacity, which may swing between the ends of its range.
  struct Wave {
    SourceValue animation;
    Range value;
    Range sweep{};  ///< The seconds from one end to the other; 0 if it is still.
    std::string start{};
    double sweeps = kEndless;  ///< Until it stops, or destroys the particle.
  };

  void convert_life() {
    const SourceValue life = particles_["life"];
    const auto seconds = [](const SourceValue& table) {
      const Range range = read_value(table, 0);
      if (table["sync"].flag()) return range;
      return Range{0, midpoint(range)};  // it is multiplied by a random share
    };
    if (const Range duration = seconds(life["duration"]); duration.high > 0) e_.lifetime = duration;
    if (seconds(life["delay"]).high > 0) life["delay"].warn("is not carried over");
    life.skip({"count"});
  }

  void convert_direction(const SourceValue& named, const SourceValue& move) {
    const SourceValue cone = move["angle"];
    const double width = midpoint(read_value(cone, 90));
    const double offset = midpoint(read_ts_range(cone["offset"]));
    const bool straight = move["straight"].flag();
    e_.spread = 180;
    std::string name = named.is<double>() ? "" : lower_case(named.text());
    if (const std::size_t at = name.find_first_of("lr");
        at != 0 && at < name.size() && name[at - 1] != '-')
      name.insert(at, "-");  // topLeft
    if (name == "inside" || name == "outside") {
      e_.aim = Aim::outward;
      e_.angle = name == "inside" ? 180 : 0;
      e_.spread = 0;
      return;
    }
    const auto* const known = std::find(std::begin(kDirections), std::end(kDirections), name);
    if (known == std::end(kDirections) && !named.is<double>()) return;
    const double angle =
        named.is<double>() ? named.number() : 45.0 * static_cast<double>(known - kDirections);
    set_directions(e_, straight ? Range{angle, angle}
                                : between(angle + offset - width / 2, angle + offset + width / 2));
  }

  void convert_motion(const SourceValue& direction) {
    const SourceValue move = particles_["move"];
    if (!move["enable"].flag()) return move.skip();
    convert_direction(move["direction"] ? move["direction"] : direction, move);
    const SourceValue speed = move["speed"];
    e_.speed = read_ts_range(speed, 2) * (kFrameRate / 2);
    if (move["random"].flag() && !speed.is<Members>()) e_.speed = between(0, e_.speed.high);
    e_.drag = 1 - mean_of(move["decay"], 0);
    e_.gravity.x = mean_of(move["drift"], 0) * kFrameRate;
    const SourceValue gravity = move["gravity"];
    if (gravity["enable"].flag()) {
      e_.gravity.y = mean_of(gravity["acceleration"], 9.81) * kFrameRate *
                     (gravity["inverse"].flag() ? -1 : 1);
      limit_fall(gravity["maxSpeed"]);
    }
    if (is_zero(e_.speed)) e_.gravity = {};  // both are scaled by the speed
    if (!gravity["enable"].flag()) gravity.skip();
    const SourceValue center = move["center"];
    const bool is_central = center["x"].number(50) == 50 && center["y"].number(50) == 50;
    if (e_.aim == Aim::outward && !is_central) center.warn("is not carried over");
    center.skip();
    move.skip({"warp", "bounce", "collisions"});
  }

  static double mean_of(const SourceValue& value, double absent) {
    const Range range = read_ts_range(value, absent);
    if (!is_fixed(range)) value.warn("a range is not carried over; its mean stands in");
    return midpoint(range);
  }

  /// tsParticles limits the speed of falling alone, where a scene limits the whole speed.
  void limit_fall(const SourceValue& limit) {
    const double top = midpoint(read_ts_range(limit, 50)) * kFrameRate;
    const double pull = std::abs(e_.gravity.y);
    const double terminal = e_.drag < 1 ? pull / kFrameRate * e_.drag / (1 - e_.drag) : kEndless;
    if (top <= 0 || std::min(terminal, std::sqrt(2 * pull * kPage.y)) <= top) return;
    if (e_.speed.high > top) return limit.warn("is not carried over beside a faster launch");
    e_.max_speed = top;
  }

  /// Each frame moves it by (cos a, |sin a|) times a distance, as the angle a goes round.
  void convert_wobble() {
    const SourceValue wobble = particles_["wobble"];
    if (!wobble["enable"].flag()) return wobble.skip();
    const SourceValue speed = wobble["speed"];
    const bool apart = speed["angle"] || speed["move"];
    const Range turning = read_ts_range(apart ? speed["angle"] : speed, 50) * kTurnUnit;
    const Range drift =
        (apart ? read_ts_range(speed["move"], 10) : Range{10, 10}) *
        (midpoint(read_ts_range(wobble["distance"], 5)) * kFrameRate * kFrameRate / 1e4);
    const double fastest = std::max({turning.high, -turning.low, 1.0});
    const double slowest = std::max({turning.low, -turning.high, fastest / 4});
    // Drag acts on these velocities too, and so they are raised by what it takes.
    const double loss = (1 - e_.drag) / std::max(e_.drag, 0.01) * kFrameRate;
    const double gain = length({1, loss / ((fastest + slowest) / 2 * std::numbers::pi / 180)});
    e_.changes.push_back({.of = Quantity::velocity_x,
                          .by = drift * gain,
                          .curve = sampled([](double t) {
                            return rotated({1, 0}, 360 * t).x;
                          }),
                          .period = Range{360 / fastest, 360.1 / slowest}});
    e_.velocity.y = drift * (2 / std::numbers::pi);
    e_.gravity.y += midpoint(e_.velocity.y) * loss;
  }

  static Range read_turning(const SourceValue& table) {
    const SourceValue animation = table["animation"];
    const std::string way = lower_case(table["direction"].text());
    const bool together = animation["sync"].flag();
    Range speed = read_ts_range(animation["speed"]) * kTurnUnit;
    if (!animation["enable"].flag()) return {};
    if (!together) speed = between(0, midpoint(speed));
    if (way == "random") return between(-2 * midpoint(speed), 2 * midpoint(speed));
    return way.starts_with("counter") ? speed * -1 : speed;
  }

  void convert_rotation() {
    const SourceValue rotate = particles_["rotate"];
    e_.rotation = read_value(rotate, 0);
    e_.spin = read_turning(rotate);
    if (rotate["path"].flag()) e_.align = Align::velocity;

    const SourceValue tilt = particles_["tilt"];
    if (tilt["enable"].flag()) {
      e_.tumble = read_turning(tilt);
      tilt.warn("a shear is not carried over; tumbling stands in");
    }
    tilt.skip();
    const SourceValue roll = particles_["roll"];
    if (!roll["enable"].flag()) return roll.skip();
    e_.tumble = read_ts_range(roll["speed"], 25) * kTurnUnit;
    if (roll["backColor"]) e_.back_color = read_css_color(roll["backColor"], kWhite);
    if (lower_case(roll["mode"].text("vertical")) != "vertical")
      roll["mode"].warn("is not carried over; particles roll about their own x axis");
  }

  /// A hue that goes round becomes a choice among hues.
  void convert_hue(const SourceValue& animation) {
    const SourceValue hue = animation["enable"] ? animation : animation["h"];
    if (!hue["enable"].flag()) return hue.skip();
    hue.skip();
    hue.warn("a hue that goes round is not carried over; each particle keeps one of its hues");
    const Color base = e_.color[0];
    const double high = std::max({base.r, base.g, base.b}) / 255.0;
    const double low = std::min({base.r, base.g, base.b}) / 255.0;
    e_.color.clear();
    for (int step = 0; step < 12; ++step) {
      const auto channel = [&](int offset) {
        return mix({low, high}, std::clamp(std::abs((step + offset) % 12 - 6) / 2.0 - 1, 0.0, 1.0));
      };
      e_.color.push_back(to_color({channel(0), channel(8), channel(4), 1}));
    }
  }

  Wave read_wave(const SourceValue& table, double absent, double absent_lowest,
                 double absent_speed) {
    Wave wave{table.any({"animation", "anim"}), read_value(table, absent, absent_lowest)};
    const SourceValue& animation = wave.animation;
    const Range speed = read_ts_range(animation["speed"], absent_speed) * (kFrameRate / 100);
    if (!animation["enable"].flag() || speed.high <= 0) {
      animation.skip();
      return wave;
    }
    if (const SourceValue lowest = animation.any({"minimumValue", "size_min", "opacity_min"}))
      wave.value.low = std::min(wave.value.low, lowest.number());
    // Without `sync`, each particle has a random share of the speed, assumed to be at least 1/5.
    const bool together = animation["sync"].flag();
    const double slowest = std::max(together ? speed.low : 0, speed.high / 5);
    wave.sweep = Range{1 / speed.high, 1 / slowest} * (wave.value.high - wave.value.low);
    wave.start = lower_case(animation["startValue"].text("random"));
    if (const double count = midpoint(read_ts_range(animation["count"])); count > 0)
      wave.sweeps = std::ceil(count);
    animation.skip({"mode"});

    const std::string end = lower_case(animation["destroy"].text("none"));
    if (end != "min" && end != "max") return wave;
    const bool from_end = wave.start == "min" || wave.start == "max";
    if (!from_end || !together)
      animation["destroy"].warn("the time until then varies less than in tsParticles");
    if (!from_end) wave.start = end == "min" ? "max" : "min";
    const Range life = wave.sweep * (wave.start == end ? 2 : 1);
    if (midpoint(life) < midpoint(e_.lifetime)) e_.lifetime = life;
    return wave;
  }

  /// `top` is the largest value that shows.
  void apply(const Wave& wave, Quantity quantity, Range& initial, double unit, double top) {
    initial = clamped(wave.value, 0, top) * unit;
    if (wave.sweep.high <= 0) return;
    const auto value_after = [&](double sweeps) {
      sweeps = std::min(sweeps, wave.sweeps);
      const double away = 1 - std::abs(sweeps - 2 * std::floor(sweeps / 2) - 1);
      return std::clamp(mix(wave.value, wave.start == "min" ? away : 1 - away), 0.0, top);
    };
    const bool from_end = wave.start == "min" || wave.start == "max";
    const double sweeps = midpoint(e_.lifetime) / midpoint(wave.sweep);
    if (from_end && sweeps <= 16) {
      Curve& curve = quantity == Quantity::size ? e_.size_over_life : e_.alpha_over_life;
      return set_over_life(initial, curve, {unit, unit},
                           sampled([&](double t) { return value_after(t * sweeps); }));
    }
    if (wave.sweeps != kEndless) wave.animation["count"].warn("is not carried over; it goes on");
    const double first = value_after(0);
    const double other =
        std::clamp(wave.start == "min" ? wave.value.high : wave.value.low, 0.0, top);
    initial.low = initial.high = first * unit;
    Range periods = wave.sweep * 2;
    if (!from_end) periods.high *= 1.001;  // a range gives each particle a phase of its own
    e_.changes.push_back(
        {quantity, Range{other, other} * unit, {}, {{0, 0}, {0.5, 1}, {1, 0}}, periods});
  }

  Figure read_figure(const std::string& type, const SourceValue& named,
                     const SourceValue& options) {
    options.skip({"fill", "close", "name", "replaceColor", "replace_color"});
    if (!options["fill"].flag(true))
      options["fill"].warn("is not carried over; the shape is filled");
    if (type == "image" || type == "images") {
      const Texture* const image = draft_.textures.find(options["src"].text(), options["src"]);
      const Pair size{options["width"].number(), options["height"].number()};
      tinted_ = tinted_ || options.any({"replaceColor", "replace_color"}).flag();
      if (image != nullptr) return {.image = image, .aspect = size.x > 0 ? size.y / size.x : 0};
      return {regular_polygon(48, 1, 1)};
    }
    if (type == "square" || type == "edge") return {regular_polygon(4, 1, 1)};
    if (type == "triangle") {
      Points corners = regular_polygon(3, 1, 2 / std::numbers::sqrt3);
      for (Pair& corner : corners) corner = corner * -1;
      return {corners};
    }
    if (type != "polygon" && type != "star") {
      if (type != "circle") {
        options.skip();
        named.warn("the shape " + quote(type) + " is not carried over; a circle stands in");
      }
      return {regular_polygon(48, 1, 1)};
    }
    const double sides = std::clamp(
        std::floor(midpoint(read_ts_range(options.any({"sides", "nb_sides"}), 5))), 3.0, 64.0);
    if (type == "polygon")
      return {regular_polygon(sides, 1, 2.66 * 3 / sides / (2 * rotated({1, 0}, 180 / sides).y))};
    const double inset = std::clamp(midpoint(read_ts_range(options["inset"], 2)), 0.01, 100.0);
    Figure star;
    for (int i = 0; i < 2 * sides; ++i)
      star.corners.push_back(rotated({0, i % 2 == 0 ? -1 : -inset}, i * 180 / sides));
    return star;
  }

  /// Returns the particle's width, relative to that of a circle.
  double convert_shapes() {
    const SourceValue shape = particles_["shape"];
    const SourceValue all_options = shape["options"];
    std::vector<Figure> figures;
    std::vector<std::string> types;
    for (const SourceValue& named : shape["type"].one_or_many()) {
      const std::string& type = types.emplace_back(lower_case(named.text("circle")));
      const std::string_view older = type == "star" ? "polygon" : type == "images" ? "image" : "";
      const SourceValue options = all_options[type] ? all_options[type] : shape.any({type, older});
      const std::vector<SourceValue> choices =
          options ? options.one_or_many() : std::vector{options};
      for (const SourceValue& choice : choices) {
        if (figures.size() == kMaxShapes) shape.fail("has more than 64 shapes");
        figures.push_back(read_figure(type, named, choice));
      }
    }
    // The options of the shapes that are not used.
    for (const std::string& key : all_options.keys()) {
      if (std::count(types.begin(), types.end(), lower_case(key)) == 0) all_options.skip({key});
    }
    shape.skip({"fill", "close", "polygon", "image", "images", "character", "custom"});
    if (figures.empty() || types == Names{"circle"}) return 1;
    if (types == Names{"square"} || types == Names{"edge"}) {
      e_.draw = DrawMode::square;
      return 1 / std::numbers::sqrt2;
    }
    return set_frames(figures, shape);
  }

  double set_frames(const std::vector<Figure>& figures, const SourceValue& shape) {
    double reach = 0;
    int width = 0;
    for (const Figure& figure : figures) {
      for (const Pair corner : figure.corners) reach = std::max(reach, length(corner));
      if (figure.image != nullptr)
        width = std::max(width, std::min(figure.image->image.width, 512));
    }
    std::vector<const Texture*> frames;
    for (const Figure& figure : figures) {
      if (width == 0) {
        Points corners = figure.corners;
        for (Pair& corner : corners) corner = corner * (1 / reach);
        frames.push_back(add_figure("shape", corners, draft_));
      } else if (figure.image != nullptr) {
        const Image& image = figure.image->image;
        const double aspect = figure.aspect > 0 ? figure.aspect : 1.0 * image.height / image.width;
        const auto height = static_cast<int>(std::clamp(width * aspect + 0.5, 1.0, 2048.0));
        frames.push_back(draft_.textures.resized(*figure.image, width, height));
      } else {
        shape["type"].warn("shapes beside images are not carried over");
      }
    }
    draft_.textures.set_sprite(e_, frames);
    if (width == 0) return reach / kFigureRadius;
    if (!tinted_) {
      e_.color = {kWhite};
      e_.color_spread.reset();
    }
    return 1;
  }

  const SourceValue& particles_;
  Draft& draft_;
  Emitter e_;
  bool tinted_ = false;
};

}  // namespace

Range read_ts_range(const SourceValue& value, double absent) {
  if (!value.is<Members>()) return between(value.number(absent), value.number(absent));
  return between(value["min"].number(absent), value["max"].number(absent));
}

Emitter convert_ts_particles(const SourceValue& particles, const SourceValue& direction,
                             Draft& draft) {
  return Converter(particles, draft).run(direction);
}

}  // namespace mote::import
