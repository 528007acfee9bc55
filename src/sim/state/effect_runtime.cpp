#include "sim/state/effect_runtime.hpp"

#include "effect/shared_effect.hpp"

namespace mote::sim {

EffectRuntime::EffectRuntime(LoadedEffect& effect, std::size_t instances, bool with_own_clock)
    : loaded(effect),
      compiled(effect.compiled),
      max_instances(instances),
      own_clock(with_own_clock),
      live(compiled, own_clock ? 1 : instances),
      state_stride_(row_stride() * compiled.emitters.size()),
      states_((own_clock ? 1 : instances) * compiled.emitters.size()),
      field_overrides_((own_clock ? 1 : instances) * field_count()) {
  emitters.reserve(compiled.emitters.size());
  for (const EmitterParams& params : compiled.emitters) emitters.push_back({params});
  playing.reserve(own_clock ? 1 : instances);
}

LoadedEffect::LoadedEffect(const Effect& effect, const CompileOptions& options,
                           std::size_t instances)
    : source(effect),
      compiled(compile_effect(data_of(effect), options)),
      shared(*this, instances, false) {}

}  // namespace mote::sim
