// An emitter in the form that the step wants it: floats, turns, and times in steps or ticks.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "effect/effect_data.hpp"
#include "sim/block.hpp"

namespace mote {

inline constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

/// low + width * u, for u uniform in [0, 1).
struct Spread {
  float low = 0;
  float width = 0;

  [[nodiscard]] bool is_zero() const { return low == 0 && width == 0; }
};

/// A curve as its first value plus a clamped ramp for each piece, which needs no search or gather.
template <std::size_t kChannels>
struct Ramps {
  struct Ramp {
    float start = 0;
    float per_t = 0;  ///< 1 over its length.
    std::array<float, kChannels> rise{};
  };

  std::array<float, kChannels> first{};
  std::vector<Ramp> ramps;

  /// Whether it is one straight line over the whole life, which a ramp's clamps then never touch.
  [[nodiscard]] bool is_line() const {
    return ramps.empty() || (ramps.size() == 1 && ramps[0].start == 0 && ramps[0].per_t == 1);
  }
};

struct ChangePlan {
  RandomStream
      first{};  ///< The first of its random numbers: for `to`, `by`, `period` and the phase.
  std::optional<Spread> to;
  Spread by;
  Ramps<1> curve;
  Spread period;  ///< In steps; 0 if the curve runs over the life.

  [[nodiscard]] constexpr RandomStream purpose(std::uint32_t nth) const {
    return static_cast<RandomStream>(static_cast<std::uint32_t>(first) + nth);
  }
};

struct FieldPlan {
  FieldType type = FieldType::point;
  std::uint32_t index = 0;  ///< Among its effect's.
  Vec2 position;
  Vec2 velocity;
  float strength = 0;      ///< With every constant factor of its law multiplied in.
  float core_squared = 0;  ///< A point's softening or a vortex's radius, squared.
  float kill_radius_squared = 0;
  float min_age = 0;  ///< In steps, at the end of the first step in which it acts; 0 for no delay.
  float per_pixel = 0;               ///< Turbulence: cells to a pixel.
  std::uint32_t phase_per_step = 0;  ///< Turbulence: in 1/2^24 of a renewal.
  std::uint32_t renewals = 256;      ///< Turbulence: before the pattern comes round again.
  std::uint32_t salt = 0;
};

struct BoundsPlan {
  Vec2 half;
  Edge edge = Edge::kill;
  float restitution = 1;
};

/// All that lies within `radius` of a box, which may be flat or a point. Or else a wall of the
/// bounds: the half-plane behind `centre`, facing along `axis` and `half.x` from the origin.
struct ColliderPlan {
  Vec2 centre;
  Vec2 axis{1, 0};
  Vec2 half{};
  float radius = 0;
  Vec2 reach{};    ///< Half the upright box round it.
  float skin = 0;  ///< A distance that floats can still tell from 0 anywhere on it.
  float restitution = 1;
  float friction = 0;
  bool kill = false;
  bool wall = false;
};

struct SpritePlan {
  std::uint32_t first = 0;  ///< In the world's atlas.
  std::uint32_t count = 1;
  Playback play = Playback::random;
  float pace = 0;              ///< Frames to a life, or to a step of a loop.
  std::vector<float> aspects;  ///< By frame; empty if the emitter's serves for all.
};

struct TrailPlan {
  float length = 0;          ///< In steps.
  std::uint32_t stride = 1;  ///< Steps between the places that are kept.
  std::size_t nodes = 0;
  float width = 1;
  Ramps<1> width_curve;
  Ramps<4> color_curve;
};

/// The opaque pixels of an `image` or `text` shape.
struct StencilPlan {
  std::vector<std::uint32_t> spots;   ///< x | y << 16.
  std::vector<std::uint32_t> colors;  ///< Theirs, not premultiplied; empty if they do not tint.
  Vec2 middle;
  float scale = 1;

  /// The number of spots, so rounded that no number below 1 times it is too large an index.
  [[nodiscard]] float count() const {
    return static_cast<float>(spots.size() > 1U << 24 ? spots.size() & ~std::size_t{7}
                                                      : spots.size());
  }
};

struct SpawnPlan {
  Spawn spawn;
  std::size_t target = 0;
  float per_step = 0;  ///< Events of `alive`.
};

/// When an emitter gives birth, in ticks.
struct SchedulePlan {
  std::int64_t wait_steps = 0;  ///< From the start of the effect's prewarm to that of its own.
  std::int64_t delay = 0;
  std::int64_t duration = kNever;
  std::int64_t repeat = kNever;
  double gap = 0;               ///< Between births, or its mean; 0 for no rate.
  std::int64_t quota = kNever;  ///< Even births in one duration.
  std::int64_t loop = kNever;   ///< After which it begins again with the same keys.
  std::uint32_t starts_per_loop = 0;
  std::uint32_t cycles = 0;  ///< The most starts; 0 for no limit.
};

struct EmitterPlan {
  const Emitter* source = nullptr;
  Layout layout;
  SchedulePlan schedule;
  std::uint32_t capacity = 0;
  std::uint32_t driven_capacity = 0;  ///< For an instance that the game gives births.
  bool local = false;
  float h = 0;  ///< Seconds in a step.

  Vec2 position;
  Vec2 shape_size;
  StencilPlan stencil;
  Spread radius, arc, speed, angle, velocity_x, velocity_y, orbit;
  float shape_aspect = 1;
  double angle_step = 0;
  Ramps<1> speed_curve;
  std::array<std::optional<ChangePlan>, kQuantities> changes;
  bool steers = false;   ///< Whether the velocity of its launch changes with age.
  bool brakes = false;   ///< Whether anything acts on its speed alone.
  bool circles = false;  ///< Whether it revolves, or its radius changes.
  bool aims = false;     ///< Whether it keeps the direction of its launch.

  bool mortal = false;
  bool short_lived = false;  ///< Its ages in ticks fit 31 bits.
  Spread life;               ///< In steps.
  Vec2 gravity;
  float keep = 1;  ///< What drag leaves of the velocity after a whole step.
  float log2_keep = 0;
  Spread radial, tangential, linear, damping, mass;
  Spread revolve;  ///< In turns a second.
  float max_speed = 0;
  bool accelerates = false;  ///< Whether it has a radial or tangential acceleration.
  std::vector<FieldPlan> fields;
  std::optional<BoundsPlan> bounds;  ///< Unless they are among the colliders, as walls.
  std::vector<ColliderPlan> colliders;
  bool gravitates = false;  ///< It moves by leapfrog.
  bool collides = false;
  bool linked = false;

  std::vector<SpawnPlan> spawns;
  std::array<bool, 5> triggers{};  ///< Which of the Triggers a spawn or the game waits for.
  std::array<bool, 5> reports{};   ///< Which the game does.

  Spread size, rotation, spin, alpha;  ///< Spin is in turns per step.
  float aspect = 1;
  float stretch = 0;
  Vec2 to_centre;  ///< From the pivot, in widths and heights.
  std::vector<std::uint32_t> palette;
  Ramps<1> size_curve, aspect_curve, alpha_curve;
  Ramps<4> color_curve;
  /// If all are born with one colour and opacity: those times both curves, with RGB in 0..255.
  std::optional<Ramps<4>> uniform_look;
  std::optional<SpritePlan> sprite;
  std::optional<TrailPlan> trail;

  [[nodiscard]] const std::optional<ChangePlan>& change(Quantity quantity) const {
    return changes[static_cast<std::size_t>(quantity)];
  }
  [[nodiscard]] bool has_course() const { return steers || brakes || circles; }
  /// Whether the colour and opacity that the curves multiply are not just those that were picked.
  [[nodiscard]] bool recolors() const {
    return source->color_spread || source->end_color || change(Quantity::alpha);
  }
  [[nodiscard]] bool waits_for(Trigger trigger) const {
    return triggers[static_cast<std::size_t>(trigger)];
  }
  [[nodiscard]] bool is_eventful() const { return triggers != decltype(triggers){}; }
  [[nodiscard]] bool follows_velocity() const {
    return source->align == Align::velocity || source->draw == DrawMode::streak;
  }
  [[nodiscard]] bool is_centred() const { return to_centre.x == 0 && to_centre.y == 0; }
  /// Whether the rotation or the figure differs from one quad to the next.
  [[nodiscard]] bool turns() const {
    return !rotation.is_zero() || !spin.is_zero() || follows_velocity() || !is_centred() ||
           (sprite && sprite->count > 1) || change(Quantity::rotation) ||
           source->align == Align::angle || !source->aspect_over_life.empty();
  }
  [[nodiscard]] bool has_forces() const {
    return !fields.empty() || accelerates || has_course() || layout.pull != 0;
  }
  /// Whether anything that stands in the effect's own axes acts on its particles.
  [[nodiscard]] bool has_surroundings() const {
    return !fields.empty() || accelerates || has_course() || !orbit.is_zero() || bounds ||
           !colliders.empty();
  }
  [[nodiscard]] bool interacts() const { return gravitates || collides || linked; }
};

/// The longest prewarm of any emitter, in steps.
std::int64_t prewarm_steps(const EffectData& effect, double step_rate);

/// The length of the effect's loop in steps, or 0 if it is not one.
std::int64_t loop_steps(const EffectData& effect, double step_rate);

/// Ticks between births, or 0 for none.
double gap_of(double rate, double step_rate);

/// What a plan depends on besides its effect.
struct Venue {
  double step_rate = 60;
  std::uint32_t first_frame = 0;  ///< Where the effect's images begin in the world's atlas.
  bool solid = false;             ///< Whether the world may have colliders of its own.
};

/// The plan points into `effect`, which must be sealed.
EmitterPlan make_plan(const EffectData& effect, std::size_t emitter, const Venue& venue);

FieldPlan plan_field(const Field& field, double gravitational_constant, std::uint32_t index,
                     double step_rate);
ColliderPlan plan_collider(const Collider& collider);

/// The colliders that act on an emitter. Bouncing bounds join them, in the plan's place, where a
/// particle must meet both in the right order or tell of its hits.
void plan_colliders(EmitterPlan& plan, const EffectData& effect, std::size_t emitter);

/// The changes, and the motion that follows from the age and not from forces.
void plan_course(EmitterPlan& plan, double step_rate);

/// With no stops, it is 1 throughout.
Ramps<1> ramps_of(const Curve& curve);

/// The multiple of 360 degrees that brings the emitter's `angle` near 0.
double whole_turns_of(const Emitter& emitter);

void plan_looks(EmitterPlan& plan, const EffectData& effect, double step_rate,
                std::uint32_t first_frame);

inline constexpr double kTurnsPerDegree = 1.0 / 360;

/// Rates are raised by this, so that what is due at the very end of a step or a life is not missed.
inline constexpr double kOnTime = 1 + 0x1p-22;

/// Red in the low byte, whatever the machine's byte order.
constexpr std::uint32_t pack(Color color) {
  return std::uint32_t{color.r} | std::uint32_t{color.g} << 8 | std::uint32_t{color.b} << 16 |
         std::uint32_t{color.a} << 24;
}

/// Rounds to a float, and to zero what is so small that products of it could turn subnormal.
constexpr float narrow(double value) {
  return value > -1e-15 && value < 1e-15 ? 0 : static_cast<float>(value);
}

constexpr Vec2 narrow(Pair pair) { return {narrow(pair.x), narrow(pair.y)}; }

constexpr Spread spread_of(Range range, double scale = 1) {
  return {narrow(range.low * scale), narrow((range.high - range.low) * scale)};
}

}  // namespace mote
