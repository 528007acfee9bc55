// Everything that a simulation stores. The code that changes it is split by job: see
// simulation.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "mote/world.hpp"
#include "sim/kernel/extent_kernel.hpp"
#include "sim/level/level.hpp"
#include "sim/state/effect_table.hpp"
#include "sim/state/event_log.hpp"
#include "sim/state/instance_table.hpp"
#include "sim/storage/particle_store.hpp"

namespace mote::sim {

/// A density is a count out of this many births.
inline constexpr std::uint32_t kFullDensity = 1024;

struct WorldState {
  WorldState(const WorldOptions& world_options, const Level& world_level, bool cosmetic);

  const WorldOptions options;
  const Level& level;
  std::int64_t now = 0;  ///< The current step. It goes back while an instance prewarms.
  std::uint64_t plays = 0;
  std::uint32_t density = kFullDensity;
  /// Whether the world has ever had a collider, for which particles need more columns.
  bool collider_columns = false;
  InstanceTable instances;
  EffectTable effects;
  ParticleStore particles;
  EventLog events;
  const ExtentKernel measure_extents;

  int lowest_priority = 0;   ///< No loaded emitter has a lower one.
  bool needs_sweep = false;  ///< Whether any InstanceUsage says so.

  std::optional<std::uint16_t> starting;  ///< During a play, the only instance that is stepped.
  bool prewarming = false;                ///< Particles report no events while this is set.
  bool colliders_move = false;            ///< Set during the steps of the world's own clock.
  bool in_step = false;                   ///< Set during any step.
  const EffectRuntime* clock_owner = nullptr;  ///< See ClockScope.

  /// The low 32 bits of `now`, which is what particles store.
  [[nodiscard]] std::uint32_t now32() const { return static_cast<std::uint32_t>(now); }

  /// The current step of these instances.
  [[nodiscard]] std::int64_t now_of(const EffectRuntime& effect) const {
    return effect.own_clock && clock_owner != &effect ? effect.clock.now : now;
  }

  /// See InstanceSlot::emitter_tick().
  [[nodiscard]] std::int64_t emitter_tick(const EmitterParams& params,
                                          std::uint16_t instance) const {
    const InstanceSlot& slot = instances[instance];
    return slot.emitter_tick(params, now_of(*slot.effect));
  }

  /// Call this after changing an instance's slot.
  void update_params(std::uint16_t instance) {
    instances.update_params(instance, now_of(*instances[instance].effect));
  }

  /// The threads to use for this much work, in units of one plain particle's step. Null for none.
  [[nodiscard]] Jobs* jobs_for(std::size_t work) const;

  /// See KernelContext::sole_instance.
  [[nodiscard]] int sole_instance(const EffectRuntime& effect) const;

  [[nodiscard]] KernelContext kernel_context(const EffectRuntime& effect) const;
};

/// While this lives, WorldState::now is the clock of these instances. So the code that steps and
/// spawns needs to know nothing of time scales.
class ClockScope {
 public:
  ClockScope(WorldState& world, EffectRuntime& effect);
  ~ClockScope();
  ClockScope(const ClockScope&) = delete;
  ClockScope& operator=(const ClockScope&) = delete;

 private:
  WorldState& world_;
  EffectRuntime& effect_;
};

}  // namespace mote::sim
