#include "effect/without_parameters.hpp"

#include <algorithm>

#include "effect/driven_tables.hpp"
#include "effect/shared_effect.hpp"
#include "effect/track.hpp"

namespace mote {
namespace {

/// Writes the value of each key that does not follow time, and removes its driver.
void substitute(const DrivenTable& table, const Parameters& parameters) {
  const std::vector<double> defaults = parameter_values(parameters);
  table.drivers->bindings.clear();
  std::erase_if(table.drivers->animations, [&](Animation& animation) {
    for (Keyframe& keyframe : animation.keys) {
      for (Operand& operand : keyframe.value) operand = {operand.value(defaults)};
    }
    if (animation.over.empty()) return false;
    const Key key = *find_key_at(table.keys, animation.of);
    const Track track(animation, key, parameters);
    const std::vector<Component> components = components_of(key);
    for (std::size_t c = 0; c < components.size(); ++c) {
      components[c].set(track.value(track.locate(0, defaults), c, defaults));
    }
    return true;
  });
}

/// The number of emitters up to the last that has births, or that an earlier one of those spawns.
std::size_t count_active(const EffectData& effect) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& e = effect.emitters[i];
    const bool emits =
        e.rate > 0 || e.rate_per_pixel > 0 || e.burst.high > 0 || !e.particles.empty();
    if (emits || !e.drivers.empty()) count = i + 1;
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (const Spawn& spawn : effect.emitters[i].spawns) {
      count = std::max(count, *find_emitter(effect, spawn.emitter) + 1);
    }
  }
  return count;
}

}  // namespace

std::optional<Effect> without_parameters(const Effect& effect) {
  if (effect.params().empty()) return std::nullopt;
  EffectData data = data_of(effect);
  for (const DrivenTable& table : driven_tables(data)) substitute(table, data.parameters);
  data.parameters.clear();
  data.variants.clear();
  EffectData shorter = data;
  shorter.emitters.resize(count_active(data));
  for (EffectData* candidate : {&shorter, &data}) {
    if (passes_validation(*candidate)) return make_effect(std::move(*candidate));
  }
  return std::nullopt;
}

}  // namespace mote
