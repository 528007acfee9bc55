// What keyframes and parameters drive in one emitter, and where those values go.
//
// A key that is read at birth has a track, whose value the spawner stores in a column. A live key
// is compiled again for each instance, into a LiveEmitter.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "compile/emission_params.hpp"
#include "compile/motion_params.hpp"
#include "effect/track.hpp"

namespace mote::compile {

struct EmitterParams;

/// One value that is written at each birth. A number is offset + scale * (low + (high - low) * u),
/// where `low` and `high` are components of the track and u is the particle's own.
struct StoredValue {
  enum class Kind : std::uint8_t {
    number,
    spread,  ///< From -high to high, added to the column.
    color,   ///< The four components from `low` on, packed.
  };

  Kind kind = Kind::number;
  std::size_t track = 0;
  std::size_t low = 0, high = 0;
  RandomStream stream{};
  double scale = 1;
  double offset = 0;
  StoredIndex index = 0;
  std::size_t ParticleLayout::*column = nullptr;  ///< In place of `index`, for a size or a mass.
  StoredIndex unit = 0;                           ///< If it is set, that value is u.
  bool of_goal = false;                           ///< u comes from the seed of the goal.

  [[nodiscard]] std::size_t column_in(const ParticleLayout& layout) const {
    return column != nullptr ? layout.*column : stored_column(index);
  }
};

/// What a stored value is, for hot reloads and for checking snapshots.
struct StoredColumn {
  std::string name;
  bool is_float = true;
};

struct DriverParams {
  std::vector<Track> tracks{};
  std::vector<StoredValue> values{};
  std::vector<StoredColumn> columns{};  ///< By StoredIndex, less 1.

  // These keys are read from their tracks at the exact time of a birth.
  std::optional<std::size_t> rate{}, burst{}, position{}, palette{};

  bool at_birth = false;       ///< Whether anything is stored at birth.
  bool writes_color = false;   ///< Whether the colour cannot be computed from the seed.
  bool timing = false;         ///< Whether `delay`, `duration`, `repeat` or `cycles` is driven.
  bool by_parameters = false;  ///< Whether a game can change its births or lifetimes.
  double step_rate = 0;
  std::int64_t loop_ticks = 0;  ///< 0 if the effect is not a loop.
  Pair rest_position{};         ///< Its `position`, unless that is driven.

  // Where its rows begin among those of an instance.
  std::size_t first_spawn = 0;
  std::size_t first_collider = 0;

  [[nodiscard]] bool stores(std::size_t ParticleLayout::*column) const;
};

/// Where an emitter is in effect space.
struct EmitterPose {
  Vec2 position{};
  float turn = 0;
};

/// The live keys of one emitter in one instance.
struct LiveEmitter {
  ForceParams forces{};
  EmitterPose pose{};  ///< At the end of the step.
  float inherit_velocity = 0;
  Vec2 beam_end{};
  double rate_per_pixel = 0;
  double angle_step = 0;
  PathTiming path{};
  ScheduleParams schedule{};
};

/// Sets `params.drivers`, and tells the other blocks of `params` which values are stored. Returns
/// the features that this needs. `emitter` must be at its widest().
FeatureMask compile_drivers(const EffectData& effect, const Emitter& emitter, double step_rate,
                            EmitterParams& params);

/// A time within half a tick of a keyframe counts as on it.
constexpr double keyframe_slack(double step_rate) { return 0.51 / (step_rate * kTicksPerStep); }

}  // namespace mote::compile
