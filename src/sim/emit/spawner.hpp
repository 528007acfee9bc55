// Spawning: checks capacities and writes new particles into their slots. The launch kernel then
// gives them their positions and velocities. schedule.hpp decides when births are due.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <algorithm>
#include <cmath>

#include "sim/emit/launch_kernel.hpp"
#include "sim/state/world_state.hpp"

namespace mote::sim {

/// A piece of a keyed rate, within which the rate changes linearly. Times are in ticks.
struct RateRamp {
  double first_area = 0;  ///< The area from its start to the first birth.
  double rate = 0;        ///< At its start.
  double slope = 0;
  double length = 0;

  /// The time from its start until the area under it is this much.
  [[nodiscard]] double time_of(double area) const {
    const double root = rate + std::sqrt(std::max(rate * rate + 2 * slope * area, 0.0));
    return root * length > 2 * area ? 2 * area / root : length;
  }
};

/// What the particles of one burst, one step of a rate, or one spawn event have in common.
struct SpawnBatch {
  std::uint16_t instance = 0;
  std::size_t emitter = 0;
  /// The rotation, scale and mirror that the particles are launched with: their instance's, or
  /// those that their parent was born with.
  Transform2D transform{};
  Vec2 position{};
  /// The path that led to `position` and `transform`. Earlier births lie back along it.
  PathSegment segment{};
  std::int32_t segment_end = 0;  ///< In ticks before the end of the step.
  Vec2 velocity{};
  Vec2 heading{1, 0};  ///< In effect space.
  std::optional<std::uint32_t> color{};
  SeedSequence seeds{};
  std::uint32_t first_number = 0;
  std::uint32_t angle_step_origin = 0;  ///< The birth number that `angle_step` counts from.
  double ticks_ago = 0;                 ///< From the first birth to the end of the step.
  double interval = 0;                  ///< Ticks from one birth to the next.
  bool thinned = false;                 ///< Whether the world's density applies.
  /// In place of `interval`. `ticks_ago` is then that of its start.
  const RateRamp* ramp = nullptr;
  std::uint64_t burst_size = 0;  ///< The births of the burst or the event; 0 for a rate.
  bool is_child = false;

  /// How far back along `segment` a birth of so many ticks ago lies, from 0 to 1.
  [[nodiscard]] float share_back(std::int32_t ticks) const {
    return static_cast<float>(std::min(std::max(ticks - segment_end, 0), segment.ticks)) /
           static_cast<float>(segment.ticks);
  }
};

std::uint64_t sample_count(CountRange range, std::uint32_t seed);

class Spawner {
 public:
  explicit Spawner(WorldState& world);

  /// A batch at the emitter's position, with its seeds and the velocity that it inherits.
  [[nodiscard]] SpawnBatch make_batch(const EffectRuntime& effect, std::uint16_t instance,
                                      std::size_t emitter) const;

  /// Spawns as many of `count` particles as the density, the capacity and the budget allow. Returns
  /// how many it counted as dropped, which are not those that the density leaves out.
  std::uint64_t spawn(EffectRuntime& effect, const SpawnBatch& batch, std::uint64_t count);

  /// The same, with the emitter's own next birth numbers.
  std::uint64_t spawn_next(EffectRuntime& effect, SpawnBatch& batch, std::uint64_t count);

  /// The same for a burst, which restarts `angle_step`.
  void spawn_burst(EffectRuntime& effect, SpawnBatch batch, std::uint64_t count);

  /// Spawns the emitter's placed particles.
  void spawn_placed(EffectRuntime& effect, SpawnBatch& batch);

  /// Makes an event wait, in the emitter `timer`, for so many steps before it spawns this batch.
  void spawn_later(EffectRuntime& effect, const SpawnBatch& batch, std::size_t timer, float steps);

  [[nodiscard]] UnitKernel write_units() const { return write_units_; }

  bool drop_all = false;  ///< While this is set, every birth is dropped and counts as in a chain.

 private:
  /// Writes births [first, first + count) of the batch. Returns how many the pool had room for.
  std::size_t write_births(EmitterRuntime& emitter, const SpawnBatch& batch, std::size_t first,
                           std::size_t count, std::uint32_t first_id);
  void write_slots(const EmitterParams& params, Block& block, std::size_t slot, std::size_t count,
                   const SpawnBatch& batch, std::size_t done, std::uint32_t first_id) const;

  WorldState& world_;
  SeedKernel write_seeds_;
  UnitKernel write_units_;
  LaunchKernel launch_;
};

}  // namespace mote::sim
