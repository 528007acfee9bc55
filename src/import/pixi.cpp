// The JSON of Pixi's particle-emitter, as its Emitter.ts and behaviours play it. Files from before
// version 5 are read as its EmitterConfig.ts would upgrade them.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "import/formats.hpp"

namespace mote::import {
namespace {

constexpr double kShortestRepeat = 0.001;

/// Pixi is exact under constant acceleration, where our steps are half a step ahead. This rate
/// keeps that within about a pixel.
constexpr double kAcceleratedStepRate = 240;

Pair point_of(const Keys& point) { return {point["x"].number(), point["y"].number()}; }

Range range_of(const Keys& table, const char* low = "min", const char* high = "max",
               double absent = 0) {
  return between(table[low].number(absent), table[high].number(absent));
}

Shade shade_of(const Keys& value) {
  std::string digits = lower_case(trim(value.text("ffffff")));
  digits.erase(0, digits.starts_with('#') ? 1 : digits.starts_with("0x") ? 2 : 0);
  if (digits.size() == 8) digits.erase(0, 2);  // an alpha, which Pixi does not use
  if (value.is<double>() && digits.size() < 6) digits.insert(0, 6 - digits.size(), '0');
  const std::optional<Color> color = binding::parse_color('#' + digits);
  if (!color) value.fail("must be a colour such as \"ff8800\", not " + quote(value.text()));
  return {color->r / 255.0, color->g / 255.0, color->b / 255.0, 1};
}

/// Quadratic pieces of equal length, which warp the share of a life.
class Ease {
 public:
  explicit Ease(const Keys& list) {
    for (const Keys& piece : list.items())
      pieces_.push_back({piece["s"].number(), piece["cp"].number(), piece["e"].number()});
  }

  explicit operator bool() const { return !pieces_.empty(); }

  double operator()(double t) const {
    if (pieces_.empty()) return t;
    const auto count = static_cast<double>(pieces_.size());
    const double nth = std::clamp(std::floor(t * count), 0.0, count - 1);
    const auto [start, control, end] = pieces_[static_cast<std::size_t>(nth)];
    const double u = std::clamp(t * count - nth, 0.0, 1.0);
    return start + u * (2 * (1 - u) * (control - start) + u * (end - start));
  }

 private:
  std::vector<std::array<double, 3>> pieces_;
};

class Pixi {
 public:
  Pixi(const Keys& file, Draft& draft)
      : file_(file), draft_(draft), e_(draft.add_emitter("")), ease_(file["ease"]) {}

  void run() {
    births();
    e_.position = point_of(file_["pos"]);
    e_.align = Align::angle;
    if (const Keys behaviors = file_["behaviors"]) {
      for (const Keys& behavior : behaviors.items()) apply(behavior["type"], behavior["config"]);
    } else {
      read_old();
    }
    set_directions(e_, directions_);
    if (e_.align == Align::velocity) {  // which overrides all other turning
      e_.spin = e_.rotation = {};
      e_.changes.clear();
    }
    if (!textured_) file_["textures"].warn("the file names no texture; a soft dot stands in");
    e_.size = e_.size * draft_.textures.set_sprite(e_, frames_).x;
    if (e_.sprite->file == "dot" && e_.align == Align::angle) e_.align = Align::none;
    file_.skip({"emit", "autoUpdate"});
    file_.warn_of_the_rest();
  }

 private:
  void births() {
    if (!file_["lifetime"]) file_["lifetime"].warn("is missing; 1 second stands in");
    e_.lifetime = range_of(file_["lifetime"], "min", "max", 1);
    e_.size = {1, 1};
    const auto positive = [&](const char* key, double otherwise) {
      return file_[key].number() > 0 ? file_[key].number() : otherwise;
    };
    const double gap = positive("frequency", 1);
    const double wave = std::ceil(std::max(positive("particlesPerWave", 1), 1.0));
    const double chance = std::min(positive("spawnChance", 1), 1.0);
    e_.capacity = std::ceil(positive("maxParticles", 1000));
    const double waves = count_waves(positive("emitterLifetime", kEndless), gap);
    if (wave > 1 && gap >= kShortestRepeat) {
      // As wide as gives the variance of the binomial count.
      const double half = std::min(
          {std::sqrt(3 * wave * chance * (1 - chance)), wave * chance, wave - wave * chance});
      e_.burst = {std::floor(wave * chance - half + 0.5), std::floor(wave * chance + half + 0.5)};
      if (waves > 1) {
        e_.repeat = gap;
        e_.cycles = waves;
      }
      return;
    }
    // The first wave comes at once.
    e_.burst.low = e_.burst.high = std::floor(wave * chance + 0.5);
    if (waves == 1) return;
    e_.rate = wave * chance / gap;
    e_.duration = (waves - 1) * gap + gap / wave / 2;
    if (chance < 1) e_.timing = Timing::random;
  }

  /// The emitter's life is spent before each wave. Rounding decides the last, so this subtracts as
  /// Pixi does.
  [[nodiscard]] double count_waves(double life, double gap) const {
    if (life / gap > 1e6) return std::ceil(life / gap) - 1;
    double waves = 0;
    while ((life -= gap) > 0) ++waves;
    if (waves == 0)
      file_["emitterLifetime"].warn("is too short for Pixi to emit anything; one wave stands in");
    return std::max(waves, 1.0);
  }

  /// From `start` and `end`, or from a `list` of times and values.
  template <class Value, class Read, class Sample>
  std::vector<Stop<Value>> over_life(const Keys& value, const Read& read,
                                     const Sample& sample) const {
    std::vector<Stop<Value>> stops;
    const std::vector<Keys> list = value["list"].items();
    const bool stepped =
        value["isStepped"].flag() && list.size() > 1 && list[1]["time"].number() < 1;
    for (const Keys& item : list) {
      const double t = item["time"].number();
      if (stepped && !stops.empty()) stops.push_back({t, stops.back().value});
      stops.push_back({t, read(item["value"])});
    }
    if (list.empty())
      stops = {{0, read(value["start"])}, {1, read(value["end"] ? value["end"] : value["start"])}};
    stops = simplified(stops);
    const Ease own(value["ease"]);
    if (!own && !ease_) return stops;
    return sample([&](double t) { return value_at(stops, own(ease_(t))); });
  }

  [[nodiscard]] Curve curve_of(const Keys& value, double absent) const {
    return over_life<double>(
        value, [&](const Keys& number) { return number.number(absent); }, sampled);
  }

  void set_alpha(const Keys& value) {
    Curve curve = curve_of(value, 1);
    for (Stop<double>& stop : curve) stop.value = std::min(stop.value, 1.0);
    set_over_life(e_.alpha, e_.alpha_over_life, {1, 1}, curve);
  }

  void set_tint(const Shades& shades) {
    Emitter tinted;
    set_colors(tinted, shades);
    e_.color = tinted.color;
    e_.color_over_life = tinted.color_over_life;
  }

  void set_scale(const Keys& value, double least) {
    set_over_life(e_.size, e_.size_over_life, between(least, 1), curve_of(value, 1));
  }

  void set_speed(const Keys& value, double least) {
    Curve curve = curve_of(value, 0);
    const double sign = span_of(curve).high <= 0 ? -1 : 1;
    if (span_of(curve).low * span_of(curve).high < 0)
      value.warn("a speed that changes sign is not carried over; it stops instead");
    for (Stop<double>& stop : curve) stop.value *= sign;
    set_over_life(e_.speed, e_.speed_over_life, between(least, 1) * sign, curve);
  }

  void accelerate(Range speed, Pair acceleration, double top_speed, bool turn) {
    e_.speed = speed;
    e_.gravity = acceleration;
    if (top_speed > 0) e_.max_speed = top_speed;
    if (turn) e_.align = Align::velocity;
    draft_.effect.step_rate = kAcceleratedStepRate;
  }

  /// The first rotation is also the direction of the launch.
  void rotate(Range first, Range spin, double acceleration) {
    directions_ = directions_ + first;
    e_.spin = spin;
    if (acceleration == 0) return;
    const Range squares{e_.lifetime.low * e_.lifetime.low, e_.lifetime.high * e_.lifetime.high};
    e_.changes = {{.of = Quantity::rotation,
                   .by = squares * (acceleration / 2),
                   .curve = sampled([](double t) { return t * t; })}};
  }

  void stand_upright(double degrees) {
    if (e_.align != Align::velocity) e_.align = Align::none;
    e_.rotation = {degrees, degrees};
  }

  void set_blend(const Keys& mode) {
    const std::string name = lower_case(mode.text("normal"));
    if (name.starts_with("add")) {
      e_.blend = BlendMode::add;
    } else if (name.starts_with("screen")) {
      e_.blend = BlendMode::screen;
    } else if (name == "multiply") {
      e_.blend = BlendMode::multiply;
    } else if (!name.empty() && !name.starts_with("normal")) {
      mode.warn(quote(name) + R"( is not carried over; "alpha" stands in)");
    }
  }

  void shift(Pair by) { e_.position = {e_.position.x + by.x, e_.position.y + by.y}; }

  void spawn_in_ring(const Keys& data, Range radius, bool outward) {
    shift(point_of(data));
    e_.shape = {.type = ShapeType::ring, .radius = radius};
    if (outward) e_.aim = Aim::outward;
  }

  void spawn_in_rect(const Keys& data) {
    e_.shape = {.type = ShapeType::rect, .size = {data["w"].number(), data["h"].number()}};
    shift(point_of(data));
    shift({e_.shape.size.x / 2, e_.shape.size.y / 2});
  }

  void spawn_in_fan(double start, double spacing, double distance) {
    e_.angle_step = spacing;
    e_.shape = {.type = ShapeType::ring, .radius = {distance, distance}};
    if (spacing != 0) e_.shape.arc = {start, start};
    if (distance != 0) {
      e_.aim = Aim::outward;
    } else {
      directions_ = directions_ + e_.shape.arc;
      e_.shape = {};
    }
    if (e_.rate > 0) e_.angle_step = 0;  // each wave is one particle
  }

  /// Along chains of lines, which become strokes of an even width in an image.
  void spawn_on_chains(const Keys& data) {
    std::vector<Keys> chains = data.items();
    if (!chains.empty() && !chains[0].is<List>()) chains = {data};
    std::vector<Spot> spots;
    for (const Keys& chain : chains) {
      const std::vector<Keys> points = chain.items();
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Pair from = point_of(points[i - 1]);
        const Pair to = point_of(points[i]);
        const Pair way{to.x - from.x, to.y - from.y};
        const double length = std::sqrt(way.x * way.x + way.y * way.y);
        const auto steps = static_cast<int>(std::min(std::ceil(length * 2), 4096.0));
        if (spots.size() > 1'000'000) data.fail("has lines that are too long in all");
        for (int step = 0; step < steps; ++step) {
          const double share = (step + 0.5) / steps;
          for (const double side : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
            spots.push_back({{from.x + way.x * share - way.y / length * side,
                              from.y + way.y * share + way.x / length * side}});
          }
        }
      }
    }
    draft_.textures.set_stencil(e_, spots);
  }

  void add_frames(const std::vector<Keys>& names) {
    textured_ = textured_ || !names.empty();
    for (const Keys& item : names) {
      const Keys name = item.is<Members>() ? item["texture"] : item;
      const double count = std::clamp(item["count"].number(1), 1.0, 256.0);
      frames_.insert(frames_.end(), static_cast<std::size_t>(count),
                     draft_.textures.find(name.text(), name));
      if (frames_.size() > kMostKeys)
        item.fail("makes more than " + std::to_string(kMostKeys) + " frames");
    }
  }

  void animate(const Keys& animation) {
    add_frames(animation["textures"].items());
    const Keys rate = animation["framerate"];
    const bool loops = animation["loop"].flag();
    const double fps =
        rate.is<std::string>() && equals_ignore_case(rate.text(), "matchLife") ? -1 : rate.number();
    e_.sprite = {.play = fps < 0 ? Playback::life
                         : loops ? Playback::loop
                                 : Playback::once,
                 .fps = fps > 0 ? fps : 60};
  }

  static void drop_path(const Keys& path) {
    if (path) path.warn("a formula for the path is not carried over; particles fly straight");
  }

  void apply_motion(const Keys& named, const std::string& type, const Keys& config) {
    if (type == "movespeed" || type == "movepath") {
      set_speed(config["speed"], config["minMult"].number(1));
      drop_path(config["path"]);
    } else if (type == "movespeedstatic") {
      e_.speed = range_of(config);
    } else if (type == "moveacceleration") {
      accelerate(range_of(config, "minStart", "maxStart"), point_of(config["accel"]),
                 config["maxSpeed"].number(), config["rotate"].flag());
    } else if (type == "rotation") {
      rotate(range_of(config, "minStart", "maxStart"), range_of(config, "minSpeed", "maxSpeed"),
             config["accel"].number());
    } else if (type == "rotationstatic") {
      rotate(range_of(config), e_.spin, 0);
    } else if (type == "norotation") {
      stand_upright(config["rotation"].number());
    } else if (type == "spawnburst") {
      spawn_in_fan(config["start"].number(), config["spacing"].number(),
                   config["distance"].number());
    } else if (type == "spawnshape") {
      const std::string shape = lower_case(config["type"].text());
      const Keys data = config["data"];
      if (shape == "rect") return spawn_in_rect(data);
      if (shape == "polygonalchain") return spawn_on_chains(data);
      if (shape != "torus" && shape != "circle")
        return config["type"].warn("the shape " + quote(shape) + " is not carried over");
      spawn_in_ring(data, range_of(data, "innerRadius", "radius"), data["affectRotation"].flag());
    } else if (type != "spawnpoint") {
      named.warn("the behaviour " + quote(named.text()) + " is not carried over");
    }
  }

  void apply(const Keys& named, const Keys& config) {
    const std::string type = lower_case(named.text());
    if (type == "alpha") {
      set_alpha(config["alpha"]);
    } else if (type == "alphastatic") {
      e_.alpha.low = e_.alpha.high = std::min(config["alpha"].number(1), 1.0);
    } else if (type == "color") {
      set_tint(over_life<Shade>(config["color"], shade_of, sampled_shades));
    } else if (type == "colorstatic") {
      set_tint({{0, shade_of(config["color"])}});
    } else if (type == "scale") {
      set_scale(config["scale"], config["minMult"].number(1));
    } else if (type == "scalestatic") {
      e_.size = range_of(config, "min", "max", 1);
    } else if (type == "blendmode") {
      set_blend(config["blendMode"]);
    } else if (type == "texturesingle") {
      add_frames({config["texture"]});
    } else if (type == "texturerandom" || type == "textureordered") {
      add_frames(config["textures"].items());
      if (type == "textureordered" && frames_.size() > 1)
        named.warn("the order is not carried over; each particle picks a texture");
    } else if (type == "animatedsingle") {
      animate(config["anim"]);
    } else if (type == "animatedrandom") {
      const std::vector<Keys> animations = config["anims"].items();
      if (!animations.empty()) animate(animations[0]);
      if (animations.size() > 1) animations[1].warn("only the first animation is carried over");
    } else {
      apply_motion(named, type, config);
    }
  }

  void read_old() {
    const auto least = [&](const char* value, const char* key) {
      return file_[value][key].number(file_[key].number(1));
    };
    set_alpha(file_["alpha"]);
    set_tint(over_life<Shade>(file_["color"], shade_of, sampled_shades));
    set_scale(file_["scale"], least("scale", "minimumScaleMultiplier"));
    set_speed(file_["speed"], least("speed", "minimumSpeedMultiplier"));
    const bool upright = file_["noRotation"].flag();
    const double top_speed = file_["maxSpeed"].number();
    if (const Pair push = point_of(file_["acceleration"]); push.x != 0 || push.y != 0) {
      accelerate(e_.speed * value_at(e_.speed_over_life, 0), push, top_speed, !upright);
      e_.speed_over_life.clear();
    } else {
      drop_path(file_["extraData"]["path"]);
    }
    rotate(range_of(file_["startRotation"]), range_of(file_["rotationSpeed"]),
           file_["rotationAcceleration"].number());
    if (upright) stand_upright(0);
    set_blend(file_["blendMode"]);

    const Keys named = file_["spawnType"];
    const std::string type = lower_case(named.text("point"));
    const Keys circle = file_["spawnCircle"];
    if (type == "ring" || type == "circle") {
      spawn_in_ring(circle,
                    between(type == "ring" ? circle["minR"].number() : 0, circle["r"].number()),
                    type == "ring");
    } else if (type == "rect") {
      spawn_in_rect(file_["spawnRect"]);
    } else if (type == "polygonalchain") {
      spawn_on_chains(file_["spawnPolygon"]);
    } else if (type == "burst") {
      spawn_in_fan(file_["angleStart"].number(), file_["particleSpacing"].number(), 0);
    } else if (type != "point") {
      named.warn("the shape " + quote(type) + " is not carried over");
    }
    file_.skip({"spawnCircle", "spawnRect", "spawnPolygon", "angleStart", "particleSpacing"});
  }

  const Keys& file_;
  Draft& draft_;
  Emitter& e_;
  const Ease ease_;
  Range directions_;
  std::vector<const Texture*> frames_;
  bool textured_ = false;
};

}  // namespace

void import_pixi(const Node& root, Draft& draft) {
  const Keys file = draft.keys(root);
  Pixi(file, draft).run();
}

}  // namespace mote::import
