#include "sim/state/world_state.hpp"

#include <utility>

namespace mote::sim {
namespace {

// Below this, handing work to another thread costs more than it saves.
constexpr std::size_t kMinParallelWork = 20'000;

}  // namespace

WorldState::WorldState(const WorldOptions& world_options, const Level& world_level, bool cosmetic)
    : options(world_options),
      level(world_level),
      instances(options.max_instances, cosmetic ? kFirstCosmeticGeneration : 0),
      particles(options, instances),
      events(options.max_events, options.max_instances),
      measure_extents(extent_kernel(options.execution.simd)) {}

Jobs* WorldState::jobs_for(std::size_t work) const {
  return work >= kMinParallelWork ? options.execution.jobs : nullptr;
}

int WorldState::sole_instance(const EffectRuntime& effect) const {
  if (starting) return *starting;
  return effect.playing.size() == 1 && !effect.usage.recently_finished ? effect.playing[0] : -1;
}

KernelContext WorldState::kernel_context(const EffectRuntime& effect) const {
  const InstanceUsage& usage = effect.usage;
  // A reload may have removed the last field.
  const bool overrides = usage.field_overrides && effect.field_count() > 0;
  return {.now = static_cast<std::uint32_t>(now_of(effect)),
          .sole_instance = sole_instance(effect),
          .instances = &instances.params(0),
          .field_overrides = overrides ? &effect.field_override(0, 0) : nullptr,
          .field_count = static_cast<std::uint32_t>(effect.row_stride() * effect.field_count()),
          .any_transformed = usage.transformed > 0,
          .any_tinted = usage.tinted > 0,
          .local_deltas_pending = usage.local_deltas_pending,
          .paused = usage.needs_regroup,
          .colliders_move = colliders_move,
          .in_step = in_step,
          .live = &effect.live,
          .world_fields = level.fields.params(),
          .world_colliders = level.colliders.list()};
}

ClockScope::ClockScope(WorldState& world, EffectRuntime& effect) : world_(world), effect_(effect) {
  if (!effect.own_clock) return;
  std::swap(world.now, effect.clock.now);
  world.clock_owner = &effect;
}

ClockScope::~ClockScope() {
  if (!effect_.own_clock) return;
  std::swap(world_.now, effect_.clock.now);
  world_.clock_owner = nullptr;
}

}  // namespace mote::sim
