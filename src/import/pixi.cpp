// Imports the JSON of Pixi's particle-emitter, following its Emitter.ts and behaviours. Files from
// before version 5 are read as its EmitterConfig.ts would upgrade them.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/formats.hpp"
#include "import/pixi_path.hpp"
#include "import/pixi_values.hpp"

namespace mote::import {
namespace {

using namespace pixi;

constexpr double kShortestRepeat = 0.001;

/// Of textures in order, or of animations, each of which becomes an emitter.
constexpr std::size_t kMaxTurns = 32;

/// Pixi is exact under constant acceleration and along a path, where our steps are half a step
/// ahead. This rate keeps that within about a pixel.
constexpr double kFineStepRate = 240;

/// Pixi takes a name that it does not know for "normal".
bool is_other_blend_mode(std::string name) {
  constexpr std::string_view kNames[] = {
      "overlay",    "darken",     "lighten",   "color_dodge", "color_burn", "hard_light",
      "soft_light", "difference", "exclusion", "hue",         "saturation", "color",
      "luminosity", "none",       "erase",     "subtract",    "xor"};
  std::replace(name.begin(), name.end(), ' ', '_');
  return name.starts_with("src_") || name.starts_with("dst_") ||
         std::count(std::begin(kNames), std::end(kNames), name) > 0;
}

class Pixi {
 public:
  Pixi(const SourceValue& file, Draft& draft) : file_(file), draft_(draft), ease_(file["ease"]) {}

  void run() {
    convert_emission();
    emitter_.position = read_point(file_["pos"]);
    emitter_.align = Align::angle;
    if (const SourceValue behaviors = file_["behaviors"]) {
      for (const SourceValue& behavior : behaviors.items())
        apply(behavior["type"], behavior["config"]);
      // Beside behaviours, Pixi ignores the keys of its older versions.
      file_.skip({"alpha", "scale", "color", "speed", "acceleration", "maxSpeed", "startRotation",
                  "noRotation", "rotationSpeed", "blendMode", "spawnType", "spawnCircle",
                  "spawnRect", "particleSpacing", "angleStart"});
    } else {
      read_legacy_config();
    }
    set_directions(emitter_, directions_);
    if (emitter_.align == Align::velocity) {  // which overrides all other rotation
      emitter_.spin = emitter_.rotation = {};
      std::erase_if(emitter_.changes, [](const Change& c) { return c.of == Quantity::rotation; });
    }
    if (path_) {
      follow_pixi_path(path_, emitter_);
      draft_.effect.step_rate = kFineStepRate;
    }
    if (file_["addAtBack"].flag()) emitter_.sort = Sort::newest;
    if (looks_.empty()) use_unnamed_textures();
    if (looks_.size() > 1 && !can_take_turns()) merge_looks();
    for (std::size_t turn = 0; turn < looks_.size(); ++turn) add_emitter(turn);
    file_.skip({"emit", "autoUpdate"});
  }

 private:
  /// The images of one particle.
  struct Look {
    std::vector<const Texture*> frames{};
    Sprite sprite{};
  };

  /// Before version 5, the game supplied the textures.
  void use_unnamed_textures() {
    const std::vector<const Texture*> given = draft_.textures.unnamed();
    if (given.empty()) {
      draft_.comments.emplace_back(
          "The file names no texture, so a soft dot stands in; `mote import --texture` gives one.");
    }
    several_ = file_["orderedArt"];
    add_textures(given, several_.flag());
  }

  void add_textures(const std::vector<const Texture*>& textures, bool in_order) {
    looks_.clear();
    if (!in_order || textures.empty()) return looks_.push_back({textures});
    for (const Texture* texture : textures) looks_.push_back({{texture}});
  }

  /// Whether each look can have an emitter that makes every n-th particle.
  [[nodiscard]] bool can_take_turns() const {
    const auto turns = static_cast<double>(looks_.size());
    return looks_.size() <= kMaxTurns && is_fixed(emitter_.burst) &&
           (emitter_.rate > 0 || emitter_.repeat == kEndless ||
            std::fmod(emitter_.burst.low, turns) == 0);
  }

  void merge_looks() {
    if (looks_[0].sprite.play != Playback::random) {
      several_.warn("only the first animation is carried over");
    } else {
      several_.warn("the order is not carried over; each particle picks a texture");
      for (std::size_t i = 1; i < looks_.size(); ++i)
        looks_[0].frames.push_back(looks_[i].frames[0]);
    }
    looks_.resize(1);
  }

  void add_emitter(std::size_t turn) {
    Emitter& e = draft_.add_emitter(emitter_, "");
    const auto turns = static_cast<double>(looks_.size());
    const auto nth = static_cast<double>(turn);
    if (turns > 1) {
      e.capacity = std::ceil((*e.capacity - nth) / turns);
      if (e.rate > 0) {
        e.delay = nth / e.rate;
        e.duration = std::max(e.duration - e.delay, 0.0);
        e.rate /= turns;
      } else {
        e.burst.low = e.burst.high = std::ceil((e.burst.low - nth) / turns);
      }
      (e.shape.type == ShapeType::ring ? e.shape.arc.low : e.angle) += nth * e.angle_step;
      if (e.shape.type == ShapeType::ring) e.shape.arc.high += nth * e.angle_step;
      e.angle_step *= turns;
    }
    e.sprite = looks_[turn].sprite;
    e.size = e.size * draft_.textures.set_sprite(e, looks_[turn].frames).x;
    if (e.sprite->file == "dot" && e.align == Align::angle) e.align = Align::none;
    if (turn > 0 && e.burst.high <= 0 && (e.rate == 0 || e.duration == 0))
      draft_.effect.emitters.pop_back();
  }

  void convert_emission() {
    if (!file_["lifetime"]) file_["lifetime"].warn("is missing; 1 second stands in");
    emitter_.lifetime = read_range(file_["lifetime"], "min", "max", 1);
    emitter_.size = {1, 1};
    const auto positive = [&](const char* key, double otherwise) {
      return file_[key].number() > 0 ? file_[key].number() : otherwise;
    };
    const double gap = positive("frequency", 1);
    const double wave = std::ceil(std::max(positive("particlesPerWave", 1), 1.0));
    const double chance = std::min(positive("spawnChance", 1), 1.0);
    emitter_.capacity = std::ceil(positive("maxParticles", 1000));
    const double waves = count_waves(positive("emitterLifetime", kEndless), gap);
    if (wave > 1 && gap >= kShortestRepeat) {
      // The width of a uniform range with the variance of the binomial count.
      const double half = std::min(
          {std::sqrt(3 * wave * chance * (1 - chance)), wave * chance, wave - wave * chance});
      emitter_.burst = {std::floor(wave * chance - half + 0.5),
                        std::floor(wave * chance + half + 0.5)};
      if (waves > 1) {
        emitter_.repeat = gap;
        emitter_.cycles = waves;
      }
      return;
    }
    // The first wave comes at once.
    emitter_.burst.low = emitter_.burst.high = std::floor(wave * chance + 0.5);
    if (waves == 1) return;
    emitter_.rate = wave * chance / gap;
    emitter_.duration = (waves - 1) * gap + gap / wave / 2;
    if (chance < 1) emitter_.timing = Timing::random;
  }

  /// Pixi subtracts from the emitter's life before each wave. Rounding decides whether the last
  /// wave happens, so this subtracts in the same way.
  [[nodiscard]] double count_waves(double life, double gap) const {
    if (life / gap > 1e6) return std::ceil(life / gap) - 1;
    double waves = 0;
    while ((life -= gap) > 0) ++waves;
    if (waves == 0)
      file_["emitterLifetime"].warn("is too short for Pixi to emit anything; one wave stands in");
    return std::max(waves, 1.0);
  }

  void set_alpha(const SourceValue& value) {
    Curve curve = read_curve(value, 1, ease_);
    for (Stop<double>& stop : curve) stop.value = std::min(stop.value, 1.0);
    set_over_life(emitter_.alpha, emitter_.alpha_over_life, {1, 1}, curve);
  }

  void set_tint(const RgbaStops& gradient) {
    Emitter tinted;
    set_colors(tinted, gradient);
    emitter_.color = tinted.color;
    emitter_.color_over_life = tinted.color_over_life;
  }

  void set_scale(const SourceValue& value, double lower) {
    set_over_life(emitter_.size, emitter_.size_over_life, between(lower, 1),
                  read_curve(value, 1, ease_));
  }

  void set_speed(const SourceValue& value, double lower) {
    Curve curve = read_curve(value, 0, ease_);
    const Range span = value_range(curve);
    const double peak = span.high >= -span.low ? span.high : span.low;
    if (peak == 0) return;
    for (Stop<double>& stop : curve) stop.value /= peak;
    const Range speed = between(lower, 1) * peak;
    if (span.low * span.high < 0)
      return set_scaled(emitter_, Quantity::speed, emitter_.speed, speed, curve);
    set_over_life(emitter_.speed, emitter_.speed_over_life, speed, curve);
  }

  void accelerate(Range speed, Pair acceleration, double top_speed, bool turn) {
    emitter_.speed = speed;
    emitter_.gravity = acceleration;
    if (top_speed > 0) emitter_.max_speed = top_speed;
    if (turn) emitter_.align = Align::velocity;
    draft_.effect.step_rate = kFineStepRate;
  }

  /// The first rotation is also the direction of the launch.
  void rotate(Range first, Range spin, double acceleration) {
    directions_ = directions_ + first;
    emitter_.spin = spin;
    if (acceleration == 0) return;
    const Range squares{emitter_.lifetime.low * emitter_.lifetime.low,
                        emitter_.lifetime.high * emitter_.lifetime.high};
    emitter_.changes.push_back({.of = Quantity::rotation,
                                .by = squares * (acceleration / 2),
                                .curve = sampled([](double t) { return t * t; })});
  }

  void fix_rotation(double degrees) {
    if (emitter_.align != Align::velocity) emitter_.align = Align::none;
    emitter_.rotation = {degrees, degrees};
  }

  void set_blend(const SourceValue& mode) {
    const std::string name = lower_case(mode.text("normal"));
    if (name.starts_with("add")) {
      emitter_.blend = BlendMode::add;
    } else if (name.starts_with("screen")) {
      emitter_.blend = BlendMode::screen;
    } else if (name == "multiply") {
      emitter_.blend = BlendMode::multiply;
    } else if (is_other_blend_mode(name)) {
      mode.warn(quote(name) + R"( is not carried over; "alpha" stands in)");
    }
  }

  void shift(Pair by) {
    emitter_.position = {emitter_.position.x + by.x, emitter_.position.y + by.y};
  }

  void spawn_in_ring(const SourceValue& data, Range radius, bool outward) {
    shift(read_point(data));
    emitter_.shape = {.type = ShapeType::ring, .radius = radius};
    if (outward) emitter_.aim = Aim::outward;
  }

  void spawn_in_rect(const SourceValue& data) {
    emitter_.shape = {.type = ShapeType::rect, .size = {data["w"].number(), data["h"].number()}};
    shift(read_point(data));
    shift({emitter_.shape.size.x / 2, emitter_.shape.size.y / 2});
  }

  void spawn_in_fan(double start, double spacing, double distance) {
    emitter_.angle_step = spacing;
    emitter_.shape = {.type = ShapeType::ring, .radius = {distance, distance}};
    if (spacing != 0) emitter_.shape.arc = {start, start};
    if (distance != 0) {
      emitter_.aim = Aim::outward;
    } else {
      directions_ = directions_ + emitter_.shape.arc;
      emitter_.shape = {};
    }
    if (emitter_.rate > 0) emitter_.angle_step = 0;  // each wave is one particle
  }

  /// Spawns along polylines, which are drawn into a stencil as strokes of constant width.
  void spawn_on_chains(const SourceValue& data) {
    std::vector<SourceValue> chains = data.items();
    if (!chains.empty() && !chains[0].is<List>()) chains = {data};
    std::vector<SpawnPoint> spawn_points;
    for (const SourceValue& chain : chains) {
      const std::vector<SourceValue> points = chain.items();
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Pair from = read_point(points[i - 1]);
        const Pair to = read_point(points[i]);
        const Pair delta{to.x - from.x, to.y - from.y};
        const double length = std::sqrt(delta.x * delta.x + delta.y * delta.y);
        const auto steps = static_cast<int>(std::min(std::ceil(length * 2), 4096.0));
        if (spawn_points.size() > 1'000'000) data.fail("has lines that are too long in all");
        for (int step = 0; step < steps; ++step) {
          const double fraction = (step + 0.5) / steps;
          for (const double side : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
            spawn_points.push_back({{from.x + delta.x * fraction - delta.y / length * side,
                                     from.y + delta.y * fraction + delta.x / length * side}});
          }
        }
      }
    }
    draft_.textures.set_stencil(emitter_, spawn_points);
  }

  std::vector<const Texture*> find_frames(const std::vector<SourceValue>& names) {
    std::vector<const Texture*> frames;
    for (const SourceValue& item : names) {
      const SourceValue name = item.is<Members>() ? item["texture"] : item;
      const double count = std::clamp(item["count"].number(1), 1.0, 256.0);
      frames.insert(frames.end(), static_cast<std::size_t>(count),
                    draft_.textures.find(name.text(), name));
      if (frames.size() > kMaxKeys)
        item.fail("makes more than " + std::to_string(kMaxKeys) + " frames");
    }
    return frames;
  }

  void add_animation(const SourceValue& animation) {
    const SourceValue rate = animation["framerate"];
    const bool loops = animation["loop"].flag();
    const double fps =
        rate.is<std::string>() && equals_ignore_case(rate.text(), "matchLife") ? -1 : rate.number();
    looks_.push_back({find_frames(animation["textures"].items()),
                      {.play = fps < 0 ? Playback::life
                               : loops ? Playback::loop
                                       : Playback::once,
                       .fps = fps > 0 ? fps : 60}});
  }

  /// The editor saves an empty field as null.
  static double read_top_speed(const SourceValue& value) { return value ? value.number() : 0; }

  void apply_motion(const SourceValue& named, const std::string& type, const SourceValue& config) {
    if (type == "movespeed" || type == "movepath") {
      set_speed(config["speed"], config["minMult"].number(1));
      path_ = config["path"];
    } else if (type == "movespeedstatic") {
      emitter_.speed = read_range(config);
    } else if (type == "moveacceleration") {
      accelerate(read_range(config, "minStart", "maxStart"), read_point(config["accel"]),
                 read_top_speed(config["maxSpeed"]), config["rotate"].flag());
    } else if (type == "rotation") {
      rotate(read_range(config, "minStart", "maxStart"), read_range(config, "minSpeed", "maxSpeed"),
             config["accel"].number());
    } else if (type == "rotationstatic") {
      rotate(read_range(config), emitter_.spin, 0);
    } else if (type == "norotation") {
      fix_rotation(config["rotation"].number());
    } else if (type == "spawnburst") {
      spawn_in_fan(config["start"].number(), config["spacing"].number(),
                   config["distance"].number());
    } else if (type == "spawnshape") {
      const std::string shape = lower_case(config["type"].text());
      const SourceValue data = config["data"];
      if (shape == "rect") return spawn_in_rect(data);
      if (shape == "polygonalchain") return spawn_on_chains(data);
      if (shape != "torus" && shape != "circle") {
        data.skip();
        return config["type"].warn("the shape " + quote(shape) + " is not carried over");
      }
      spawn_in_ring(data, read_range(data, "innerRadius", "radius"), data["affectRotation"].flag());
    } else if (type != "spawnpoint") {
      config.skip();
      named.warn("the behaviour " + quote(named.text()) + " is not carried over");
    }
  }

  void apply(const SourceValue& named, const SourceValue& config) {
    const std::string type = lower_case(named.text());
    if (type == "alpha") {
      set_alpha(config["alpha"]);
    } else if (type == "alphastatic") {
      emitter_.alpha.low = emitter_.alpha.high = std::min(config["alpha"].number(1), 1.0);
    } else if (type == "color") {
      set_tint(read_gradient(config["color"], ease_));
    } else if (type == "colorstatic") {
      set_tint({{0, read_color(config["color"])}});
    } else if (type == "scale") {
      set_scale(config["scale"], config["minMult"].number(1));
    } else if (type == "scalestatic") {
      emitter_.size = read_range(config, "min", "max", 1);
    } else if (type == "blendmode") {
      set_blend(config["blendMode"]);
    } else if (type == "texturesingle") {
      add_textures(find_frames({config["texture"]}), false);
    } else if (type == "texturerandom" || type == "textureordered") {
      several_ = named;
      add_textures(find_frames(config["textures"].items()), type == "textureordered");
    } else if (type == "animatedsingle" || type == "animatedrandom") {
      several_ = named;
      looks_.clear();
      for (const SourceValue& animation : config.any({"anims", "anim"}).one_or_many())
        add_animation(animation);
    } else {
      apply_motion(named, type, config);
    }
  }

  void read_legacy_config() {
    const auto lower = [&](const char* value, const char* key) {
      return file_[value][key].number(file_[key].number(1));
    };
    set_alpha(file_["alpha"]);
    set_tint(read_gradient(file_["color"], ease_));
    set_scale(file_["scale"], lower("scale", "minimumScaleMultiplier"));
    set_speed(file_["speed"], lower("speed", "minimumSpeedMultiplier"));
    const bool upright = file_["noRotation"].flag();
    const double top_speed = read_top_speed(file_["maxSpeed"]);
    path_ = file_["extraData"]["path"];
    if (const Pair push = read_point(file_["acceleration"]); !is_zero(push)) {
      const Curve speeds = read_curve(file_["speed"], 0, ease_);
      accelerate(between(lower("speed", "minimumSpeedMultiplier"), 1) * value_at(speeds, 0), push,
                 top_speed, !upright);
      emitter_.speed_over_life.clear();
      emitter_.changes.clear();
      path_ = file_[""];
    }
    rotate(read_range(file_["startRotation"]), read_range(file_["rotationSpeed"]),
           file_["rotationAcceleration"].number());
    if (upright) fix_rotation(0);
    set_blend(file_["blendMode"]);

    const SourceValue named = file_["spawnType"];
    const std::string type = lower_case(named.text("point"));
    const SourceValue circle = file_["spawnCircle"];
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
    // The settings of the other shapes.
    if (type != "ring" && type != "circle") circle.skip();
    if (type != "rect") file_.skip({"spawnRect"});
    circle.skip({"minR"});
    file_.skip({"spawnPolygon", "angleStart", "particleSpacing"});
  }

  const SourceValue& file_;
  Draft& draft_;
  const SourceValue ease_;
  Emitter emitter_;
  Range directions_;
  SourceValue path_ = file_[""];
  std::vector<Look> looks_;
  SourceValue several_ = file_[""];  ///< The key that asks for more than one look.
};

}  // namespace

void import_pixi(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  if (file["lifespan"] && !file["lifetime"])
    file["lifespan"].fail(
        "is a key of Phaser's emitters, which are not read; Pixi's have `lifetime`");
  Pixi(file, draft).run();
}

}  // namespace mote::import
