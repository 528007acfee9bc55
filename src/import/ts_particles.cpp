// Imports a configuration of tsParticles, as that library plays it on a page of 1280 x 720: the
// particles that fill the page, its emitters, its edges, and what acts between pairs.

#include "import/ts_particles.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/keyframes.hpp"

namespace mote::import {
namespace {

constexpr int kRandomLives = 16;  // of an emitter, before its positions repeat
constexpr double kEdgeLength = 1e5;

/// Keys that particles.js lacks, at any depth. The case matters.
constexpr std::string_view kOwnKeys[] = {
    "fpsLimit", "fullScreen", "detectRetina", "emitters",   "background", "preset",
    "links",    "lineLinked", "outModes",     "outMode",    "animation",  "onHover",
    "onClick",  "life",       "rotate",       "collisions", "area",       "min",
    "gravity",  "wobble",     "options",      "tilt",       "roll",       "decay",
    "angle",    "zIndex",     "absorbers",    "detectsOn"};

struct Side {
  const char* name;
  Pair outward;
  double rotation;  ///< Of a one-way line that is solid from within the page.
};
constexpr Side kSides[] = {
    {"bottom", {0, 1}, 0}, {"left", {-1, 0}, 90}, {"top", {0, -1}, 180}, {"right", {1, 0}, -90}};

void add_name(std::optional<Names>& names, const std::string& name) {
  (names ? *names : names.emplace()).push_back(name);
}

class TsParticles {
 public:
  TsParticles(const SourceValue& file, Draft& draft)
      : file_(file), draft_(draft), effect_(draft.effect) {}

  void run() {
    fill_page();
    for (const SourceValue& emitter : file_["emitters"].one_or_many()) add_emitter(emitter);
    if (effect_.emitters.empty()) {
      if (file_["preset"]) file_["preset"].fail("is not in the file; save the preset's options");
      binding::fail_at({}, "", "makes no particles: it has no particles.number and no emitters");
    }
    const auto simplify = [&](std::optional<Names>& names) {
      if (names && names->size() == effect_.emitters.size()) names.reset();
    };
    if (effect_.bounds) simplify(effect_.bounds->emitters);
    if (effect_.links) simplify(effect_.links->emitters);
    if (effect_.collisions) simplify(effect_.collisions->emitters);
    for (Collider& collider : effect_.colliders) simplify(collider.emitters);

    draft_.has_canvas = true;
    effect_.canvas.size = kPage;
    const SourceValue background = file_["background"];
    effect_.canvas.background =
        read_css_color(background["color"], blank_page(effect_.emitters[0]));
    effect_.canvas.background.a = 255;
    background.skip({"opacity", "position", "repeat", "size"});
    add_pointer_reactions(file_["interactivity"], draft_);
    // These concern the page and the frame loop.
    file_.skip({"fpsLimit", "fps_limit", "fullScreen", "backgroundMode", "detectRetina",
                "retina_detect", "autoPlay", "pauseOnBlur", "pauseOnOutsideViewport", "name", "key",
                "$schema", "style", "smooth", "zLayers", "clear", "motion", "defaultThemes",
                "config_demo"});
  }

 private:
  void fill_page() {
    const SourceValue number = particles_["number"];
    const SourceValue density = number["density"];
    const SourceValue area = density.any({"area", "value_area"});
    // The default factor is that of version 2.12, the last to read an area.
    const double per_count = area ? area.number() * density["factor"].number(1080)
                                  : density["width"].number(1920) * density["height"].number(1080);
    const bool dense = density["enable"].flag() && per_count > 0;
    density.skip({"width", "height", "factor"});
    const double count =
        std::ceil(number["value"].number() * (dense ? kPage.x * kPage.y / per_count : 1) - 1e-9);
    const SourceValue limit = number.any({"limit", "max"});
    limit_ = (limit.is<Members>() ? limit["value"] : limit).number();
    limit.skip();
    if (count < 1) return;

    Emitter e = convert_ts_particles(particles_, file_[""], draft_);
    e.shape = {.type = ShapeType::rect, .size = kPage};
    e.burst.low = e.burst.high = count;
    // A particle that has lives left comes back at a random place.
    const double lives = particles_["life"]["count"].number();
    const double duration = midpoint(read_ts_range(particles_["life"]["duration"]["value"]));
    if (duration > 0 && lives != 1 && e.lifetime.high > 0) {
      e.capacity = count;
      e.rate = count * kFrameRate;
      if (lives > 0) e.duration = (lives - 1) * midpoint(e.lifetime) + 1 / kFrameRate;
    }
    add(std::move(e), "particles", particles_);
  }

  void add_emitter(const SourceValue& options) {
    const std::vector<SourceValue> choices = options["particles"].one_or_many();
    if (choices.size() > 1) {
      options["particles"].warn("only the first of these is carried over");
      options["particles"].skip();
    }
    const SourceValue particles = choices.empty() ? particles_ : choices[0].over(particles_);
    Emitter e = convert_ts_particles(particles, options["direction"], draft_);
    particles.skip({"number"});
    if (e.lifetime.high != kEndless && particles["life"]["duration"] &&
        particles["life"]["count"].number() != 1)
      particles["life"].warn("only the first life of each particle is carried over");
    if (const SourceValue color = options["spawnColor"]) set_css_colors(e, color["value"]);
    set_shape(e, options);
    if (e.aim == Aim::outward) aim_from_centre(e, options);
    if (limit_ > 0) {
      e.capacity = std::ceil(limit_);
      particles_["number"].warn("at its limit new particles are dropped, and not the oldest");
    }
    const std::string name = options["name"].text("emitter");
    options.skip({"autoPlay"});

    if (const double first = std::ceil(options["startCount"].number()); first > 0) {
      Emitter start = e;
      start.burst = {first, first};
      add(std::move(start), name + "-start", particles);
    }
    const double period = set_waves(e, options);
    if (e.burst.high <= 0 && e.rate <= 0) return;
    vary_position(e, options["position"], period);
    add(std::move(e), name, particles);
  }

  static RangePair read_position(const SourceValue& position) {
    const auto axis = [&](const char* key, double side) {
      const Range percent = position[key] ? read_ts_range(position[key]) : Range{0, 100};
      return (percent + Range{-50, -50}) * (side / 100);
    };
    return {axis("x", kPage.x), axis("y", kPage.y)};
  }

  static void set_shape(Emitter& e, const SourceValue& options) {
    const RangePair position = read_position(options["position"]);
    e.position = {midpoint(position.x), midpoint(position.y)};
    const SourceValue extent = options["size"];
    const bool in_pixels = equals_ignore_case(extent["mode"].text(), "precise");
    const Pair size{extent["width"].number() * (in_pixels ? 1 : kPage.x / 100),
                    extent["height"].number() * (in_pixels ? 1 : kPage.y / 100)};
    const SourceValue shape = options["shape"];
    const SourceValue named = shape.is<Members>() ? shape["type"] : shape;
    const std::string type = lower_case(named.text("square"));
    const bool filled = options["fill"].flag(true);
    if (type != "square" && type != "circle") {
      named.warn("the shape " + quote(type) + " is not carried over; a rectangle stands in");
      shape.skip();
    }
    if (is_zero(size)) return;
    const Pair half = size * 0.5;
    if (type == "circle" && size.x > 0) {
      e.shape = {.type = filled ? ShapeType::circle : ShapeType::ring,
                 .radius = {half.x, half.x},
                 .aspect = std::abs(size.y / size.x)};
    } else if (filled) {
      e.shape = {.type = ShapeType::rect, .size = size};
    } else {
      e.shape = {.type = ShapeType::path,
                 .points = {half, {-half.x, half.y}, half * -1, {half.x, -half.y}, half}};
    }
  }

  /// "outside" is measured from the page's centre, and a scene's from the emitter's.
  static void aim_from_centre(Emitter& e, const SourceValue& options) {
    if (is_zero(e.position)) return;
    if (e.shape.type != ShapeType::point)
      options["position"].warn("directions from the page's centre are those of this one point");
    e.aim = Aim::world;
    e.angle += angle_degrees(e.position);
  }

  /// An emitter makes a wave after each delay of its rate, but at most one in a frame. Returns the
  /// time from one of its lives to the next.
  static double set_waves(Emitter& e, const SourceValue& options) {
    const SourceValue life = options["life"];
    const Range quantity = read_ts_range(options["rate"]["quantity"], 1);
    const double gap =
        std::max(midpoint(read_ts_range(options["rate"]["delay"], 0.1)), 1 / kFrameRate);
    const double duration = midpoint(read_ts_range(life["duration"]));
    const double pause = std::max(midpoint(read_ts_range(life["delay"])), 0.0);
    const double lives =
        life["count"].number() >= 1 ? std::floor(life["count"].number()) : kEndless;
    const bool waits = life["wait"].flag();
    e.burst = {is_fixed(quantity) ? std::ceil(quantity.low) : std::floor(quantity.low) + 1,
               std::ceil(quantity.high)};
    e.delay = waits ? pause + gap : 0;
    e.repeat = gap;
    if (duration <= 0) return kEndless;

    const double waves = std::ceil(duration / gap - 1e-6) - (waits ? 1 : 0);
    if (lives == 1) {
      e.cycles = std::max(waves, 1.0);
      if (e.cycles == 1) e.repeat = kEndless;
      return kEndless;
    }
    // The time toward the next wave is kept from one life to the next.
    const double period = duration + pause;
    if (duration <= gap || pause == 0) {
      e.repeat = gap * period / duration;
      e.cycles = std::ceil(lives * duration / gap - 1e-6);
      return period;
    }
    e.rate = midpoint(e.burst) / gap;
    e.burst = {};
    e.duration = duration;
    e.repeat = period;
    e.cycles = lives;
    return period;
  }

  /// Each life draws a position from the ranges, which are the whole page if there are none.
  static void vary_position(Emitter& e, const SourceValue& position, double period) {
    const RangePair ranges = read_position(position);
    if (period == kEndless || (is_fixed(ranges.x) && is_fixed(ranges.y))) return;
    Animation moves{.of = "position", .ease = Ease::step, .repeat = kRandomLives * period};
    for (int life = 0; life < kRandomLives; ++life) {
      // It moves just before the life begins, so that no birth falls along the way.
      moves.keys.push_back(
          {std::max(life - 0.01, 0.0) * period,
           {{mix(ranges.x, cycle_draw(life, 0))}, {mix(ranges.y, cycle_draw(life, 1))}}});
    }
    e.drivers.animations.push_back(std::move(moves));
  }

  void add(Emitter emitter, const std::string& name, const SourceValue& particles) {
    Emitter& e = draft_.add_emitter(std::move(emitter), name);
    add_edges(e, particles);
    add_pairs(e.name, particles);
    const SourceValue trail = particles["move"]["trail"];
    if (trail["enable"].flag()) effect_.canvas.fade = 1 / std::max(trail["length"].number(10), 1.0);
    trail.skip();
  }

  /// A scene has one box, for whichever emitter asks first. Lines make the other edges.
  void add_edges(const Emitter& e, const SourceValue& particles) {
    const SourceValue modes = particles["move"].any({"outModes", "outMode", "out_mode"});
    const std::string usual =
        lower_case((modes.is<Members>() ? modes["default"] : modes).text("out"));
    const SourceValue bounce = particles["bounce"];
    const double kept = std::min(midpoint(read_ts_range(bounce["vertical"]["value"], 1)), 1.0);
    bounce.skip();
    Names of_sides;
    for (const Side& side : kSides) of_sides.push_back(lower_case(modes[side.name].text(usual)));
    if (!particles["move"]["enable"].flag()) return;

    const double diameter = midpoint(e.size);
    const bool wraps = std::count(of_sides.begin(), of_sides.end(), "out") > 0;
    if (wraps || std::count(of_sides.begin(), of_sides.end(), "bounce") == 4) {
      const Edge edge = wraps ? Edge::wrap : Edge::bounce;
      if (!effect_.bounds) {
        effect_.bounds = {wraps ? kPage + Pair{diameter, diameter} : kPage, edge, kept};
      }
      if (effect_.bounds->edge == edge) add_name(effect_.bounds->emitters, e.name);
      if (effect_.bounds->edge == edge && !wraps) return;
      if (effect_.bounds->edge != edge && wraps)
        modes.warn("is not carried over beside particles that bounce");
      if (e.aim == Aim::outward)
        particles["move"]["direction"].warn("particles that leave come back at the far edge");
    }
    const bool falls = particles["move"]["gravity"]["enable"].flag();
    for (std::size_t i = 0; i < of_sides.size(); ++i) {
      const std::string& mode = of_sides[i];
      const Pair out = kSides[i].outward;
      // With gravity, "none" destroys only those that fall off the page.
      if (mode == "out" || (mode == "none" && falls && out.y * e.gravity.y <= 0)) continue;
      const bool kills = mode == "destroy" || mode == "none";
      if (!kills && mode != "bounce") modes.warn(quote(mode) + " is not carried over; they bounce");
      const double beyond = kills && !wraps ? diameter : 0;  // a line meets the particle's rim
      add_line({.position = {out.x * (kPage.x / 2 + beyond), out.y * (kPage.y / 2 + beyond)},
                .shape = {.size = {kEdgeLength, 0}},
                .restitution = kills ? 1 : kept,
                .kill = kills,
                .rotation = kSides[i].rotation,
                .one_way = true},
               e.name);
    }
  }

  void add_line(Collider line, const std::string& emitter) {
    const auto same = std::find_if(
        effect_.colliders.begin(), effect_.colliders.end(), [&](const Collider& other) {
          return is_zero(other.position + line.position * -1) && other.kill == line.kill &&
                 other.restitution == line.restitution;
        });
    add_name(
        (same != effect_.colliders.end() ? *same : effect_.colliders.emplace_back(std::move(line)))
            .emitters,
        emitter);
  }

  void add_pairs(const std::string& emitter, const SourceValue& particles) {
    const SourceValue lines = particles.any({"links", "lineLinked", "line_linked"});
    if (lines["enable"].flag() && lines["distance"].number(100) > 0) {
      Links links{.distance = lines["distance"].number(100),
                  .color = read_css_color(lines["color"], kWhite),
                  .width = lines["width"].number(1),
                  .fade = true};
      links.color.a = to_color({0, 0, 0, lines["opacity"].number(1)}).a;
      if (lines["frequency"].number(1) < 1) lines["frequency"].warn("is not carried over");
      if (!effect_.links) effect_.links = links;
      if (links.distance != effect_.links->distance || links.color != effect_.links->color)
        lines.warn("is not carried over beside other links, which stand in");
      add_name(effect_.links->emitters, emitter);
    } else {
      lines.skip();
    }

    const SourceValue collisions = particles["collisions"];
    if (!collisions["enable"].flag(particles["move"].any({"collisions", "bounce"}).flag()))
      return collisions.skip();
    const SourceValue mode = collisions["mode"];
    const bool bounces = lower_case(mode.text("bounce")) == "bounce";
    if (!bounces) mode.warn("is not carried over; the particles merge");
    if (!effect_.collisions)
      effect_.collisions = {.response = bounces ? Response::bounce : Response::merge};
    add_name(effect_.collisions->emitters, emitter);
    collisions.skip({"absorb", "bounce", "maxSpeed", "overlap"});
  }

  const SourceValue& file_;
  const SourceValue particles_ = file_["particles"];
  Draft& draft_;
  EffectData& effect_;
  double limit_ = 0;
};

}  // namespace

bool is_ts_particles(const Node& root) {
  const auto* const members = root.as<Members>();
  return members != nullptr &&
         std::any_of(members->begin(), members->end(), [](const Member& member) {
           return std::count(std::begin(kOwnKeys), std::end(kOwnKeys), member.key) > 0 ||
                  is_ts_particles(member.node);
         });
}

void import_ts_particles(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  TsParticles(file, draft).run();
}

}  // namespace mote::import
