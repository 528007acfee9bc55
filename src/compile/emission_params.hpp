// When an emitter spawns particles, and where and how fast they start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compile/features.hpp"
#include "compile/shape_params.hpp"
#include "compile/values.hpp"

namespace mote::compile {

/// Times are in ticks.
struct ScheduleParams {
  std::int64_t wait_steps = 0;  ///< From the start of the effect's prewarm to the emitter's own.
  std::int64_t delay = 0;
  std::int64_t duration = kNever;
  std::int64_t repeat = kNever;
  double interval = 0;          ///< Between births, or its mean; 0 if there is no rate.
  std::int64_t quota = kNever;  ///< The number of evenly timed births in one duration.
  std::int64_t loop = kNever;   ///< After this, the schedule restarts with the same seeds.
  std::uint32_t cycles_per_loop = 0;
  std::uint32_t max_cycles = 0;    ///< 0 for no limit.
  std::int64_t rate_end = kNever;  ///< A keyed rate stays at 0 from then on.
};

/// The values that a placed particle overrides.
struct PlacedParams {
  Vec2 position, velocity;
  float size, mass;
  std::uint32_t color;
  bool has_position, has_velocity, has_size, has_mass, has_color, has_label;
};

/// A sub-emitter: an [[emitter.spawn]].
struct SpawnParams {
  Trigger trigger = Trigger::death;
  std::size_t target = 0;  ///< The index of the children's emitter.
  CountRange count{};
  float events_per_step = 0;  ///< For Trigger::alive.
  double chance = 1;
  double inherit_color_chance = 0;
  float inherit_velocity = 0;
  Orient orient = Orient::world;
  bool kill = false;
  bool thinned = false;   ///< Whether the world's density applies to the children.
  RandomRange delay{};    ///< In steps.
  std::size_t timer = 0;  ///< The emitter in which its events wait, or 0 if it has no delay.
};

/// In seconds.
struct PathTiming {
  double delay = 0;
  double duration = 1;
  double repeat = kEndless;
};

struct MotionPathParams {
  PathTable table{};  ///< It has no nodes if the emitter has no path.
  Ease ease = Ease::linear;
};

struct GoalParams {
  ShapeParams shape{};
  std::optional<Vec2>
      position{};        ///< Otherwise the shape is centred where each particle is spawned.
  RandomRange arrive{};  ///< In steps, as is `hold`.
  float hold = 0;
  StoredIndex stored_x = 0, stored_y = 0, stored_hold = 0;
};

struct EmissionParams {
  ScheduleParams schedule{};
  CountRange burst{};
  double rate_per_pixel = 0;
  std::uint32_t capacity = 0;
  std::uint32_t driven_capacity = 0;  ///< For an instance whose emission the game drives.

  int priority = 0;
  bool thinned = false;  ///< Whether the world's density applies to the emitter's own births.

  Vec2 position{};  ///< Zero with kMovingEmitter: see EmitterPose.
  MotionPathParams path{};
  ShapeParams shape{};
  GoalParams goal{};
  RandomRange speed{}, angle{}, velocity_x{}, velocity_y{}, orbit{};
  double angle_step = 0;
  float inherit_velocity = 0;

  std::vector<PlacedParams> placed{};
  std::vector<SpawnParams> spawns{};
};

EmissionParams compile_emission(const EffectData& effect, const Emitter& emitter, double step_rate);

FeatureMask emission_features(const Emitter& emitter, const EmissionParams& emission);

/// These set the members that can be driven. They do not allocate.
void set_timing(const Emitter& emitter, double step_rate, ScheduleParams& schedule);
void set_spawn_values(const Spawn& spawn, double step_rate, SpawnParams& params);

/// Whether it has a path or a driven position.
bool moves(const Emitter& emitter);

/// The ticks between births at this rate, or 0 if there are none.
double birth_interval(double rate, double step_rate);

/// The longest prewarm of any emitter, in steps.
std::int64_t prewarm_steps(const EffectData& effect, double step_rate);

/// The length of the effect's loop in steps, or 0 if it is not a loop.
std::int64_t loop_steps(const EffectData& effect, double step_rate);

/// The multiple of 360 degrees nearest to the emitter's `angle`. Subtracting it keeps precision. It
/// is 0 for an emitter with driven keys.
double whole_turns(const Emitter& emitter);

}  // namespace mote::compile
