#include "sim/state/world_state.hpp"

#include "effect/shared_effect.hpp"

namespace mote::sim {
namespace {

// Below this, handing work to another thread costs more than it saves.
constexpr std::size_t kMinParallelWork = 20'000;

}  // namespace

EffectRuntime::EffectRuntime(const Effect& effect, const CompileOptions& options,
                             std::size_t instances)
    : source(effect),
      compiled(compile_effect(data_of(effect), options)),
      max_instances(instances),
      states_(max_instances * compiled.emitters.size()),
      field_overrides_(max_instances * field_count()) {
  emitters.reserve(compiled.emitters.size());
  for (const EmitterParams& params : compiled.emitters) emitters.push_back({params});
  playing.reserve(max_instances);
}

bool EffectRuntime::is(const Effect& effect) const { return &data_of(source) == &data_of(effect); }

WorldState::WorldState(const WorldOptions& world_options)
    : options(world_options),
      instances(options.max_instances),
      particles(options, instances),
      events(options.max_events, options.max_instances) {
  objects.context.step_rate = options.step_rate;
}

EffectRuntime* WorldState::find(const Effect& effect) const {
  const EffectList found = only(effect);
  return found.empty() ? nullptr : found[0].get();
}

EffectList WorldState::only(const Effect& effect) const {
  for (const auto& runtime : effects) {
    if (runtime->is(effect)) return {&runtime, 1};
  }
  return {};
}

Jobs* WorldState::jobs_for(std::size_t work) const {
  return work >= kMinParallelWork ? options.execution.jobs : nullptr;
}

int WorldState::sole_instance(const EffectRuntime& effect) const {
  if (starting) return *starting;
  return effect.playing.size() == 1 && !effect.usage.recently_finished ? effect.playing[0] : -1;
}

KernelContext WorldState::kernel_context(const EffectRuntime& effect) const {
  const InstanceUsage& usage = effect.usage;
  return {.now = now32(),
          .sole_instance = sole_instance(effect),
          .instances = &instances.params(0),
          .field_overrides = usage.field_overrides ? &effect.field_override(0, 0) : nullptr,
          .field_count = static_cast<std::uint32_t>(effect.field_count()),
          .any_transformed = usage.transformed > 0,
          .any_tinted = usage.tinted > 0,
          .local_deltas_pending = usage.local_deltas_pending,
          .world_fields = objects.fields.params,
          .world_colliders = objects.colliders.params};
}

}  // namespace mote::sim
