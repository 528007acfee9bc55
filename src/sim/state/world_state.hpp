// Everything that a world stores. The code that changes it is split by job: see simulation.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "mote/world.hpp"
#include "sim/state/effect_runtime.hpp"
#include "sim/state/event_log.hpp"
#include "sim/state/instance_table.hpp"
#include "sim/state/world_objects.hpp"
#include "sim/storage/particle_store.hpp"

namespace mote::sim {

struct WorldState {
  explicit WorldState(const WorldOptions& world_options);

  const WorldOptions options;
  std::int64_t now = 0;  ///< The current step. It goes back while an instance prewarms.
  std::uint64_t plays = 0;
  InstanceTable instances;
  std::vector<std::unique_ptr<EffectRuntime>> effects;  ///< In the order of their first plays.
  WorldObjects objects;
  ParticleStore particles;
  EventLog events;

  std::optional<std::uint16_t> starting;  ///< During a play, the only instance that is stepped.
  bool prewarming = false;                ///< Particles report no events while this is set.

  /// The low 32 bits of `now`, which is what particles store.
  [[nodiscard]] std::uint32_t now32() const { return static_cast<std::uint32_t>(now); }

  /// The time that an instance's emitter runs up to: the end of the current step, unless the
  /// instance defers its births.
  [[nodiscard]] std::int64_t emitter_tick(const EmitterParams& params,
                                          std::uint16_t instance) const {
    const InstanceSlot& slot = instances[instance];
    return (now - slot.start_step - params.emission.schedule.wait_steps) * kTicksPerStep -
           slot.move.deferred_ticks;
  }

  /// Null if the effect has not been played.
  [[nodiscard]] EffectRuntime* find(const Effect& effect) const;

  /// A list of this one effect, or an empty list if it has not been played.
  [[nodiscard]] EffectList only(const Effect& effect) const;

  /// The threads to use for this much work, in units of one plain particle's step. Null for none.
  [[nodiscard]] Jobs* jobs_for(std::size_t work) const;

  /// See KernelContext::sole_instance.
  [[nodiscard]] int sole_instance(const EffectRuntime& effect) const;

  [[nodiscard]] KernelContext kernel_context(const EffectRuntime& effect) const;
};

}  // namespace mote::sim
