#include "effect/effect_data.hpp"

#include <algorithm>

namespace mote {

std::string name_of(const EffectData& effect, std::size_t emitter) {
  const std::string& name = effect.emitters[emitter].name;
  return name.empty() ? "emitter" + std::to_string(emitter) : name;
}

std::optional<std::size_t> find_emitter(const EffectData& effect, const std::string& name) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (name_of(effect, i) == name) return i;
  }
  return std::nullopt;
}

bool is_delayed(const Emitter& parent, std::size_t spawn) {
  return parent.spawns[spawn].delay.high > 0 ||
         (!parent.drivers.empty() &&
          parent.drivers.find("spawn." + std::to_string(spawn) + ".delay") != nullptr);
}

std::size_t delayed_spawn_count(const EffectData& effect) {
  std::size_t count = 0;
  for (const Emitter& emitter : effect.emitters) {
    for (std::size_t i = 0; i < emitter.spawns.size(); ++i)
      count += is_delayed(emitter, i) ? 1U : 0U;
  }
  return count;
}

bool is_spawned(const EffectData& effect, std::size_t emitter) {
  const std::string name = name_of(effect, emitter);
  for (const Emitter& parent : effect.emitters) {
    for (const Spawn& spawn : parent.spawns) {
      if (spawn.emitter == name) return true;
    }
  }
  return false;
}

bool acts_on(const std::optional<Names>& names, const EffectData& effect, std::size_t emitter) {
  return !names || std::count(names->begin(), names->end(), name_of(effect, emitter)) > 0;
}

}  // namespace mote
