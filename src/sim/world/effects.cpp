#include "sim/world/effects.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"
#include "effect/shared_effect.hpp"
#include "sim/world/regroup.hpp"

namespace mote::sim {
namespace {

// A quad has 16 bits for its figure, and the lowest 16 values are not images.
constexpr std::size_t kMaxWorldImages = 65'520;

void migrate_to_new_layout(WorldState& world, EffectRuntime& effect, std::size_t emitter) {
  const EmitterParams& params = effect.emitters[emitter].params;
  if (params.layout.columns == params.other_layout.columns) return;
  for (const ListKind& kind : kLists) {
    world.particles.drain(effect, emitter, kind, [&](const Block& block, std::size_t slot) {
      std::uint32_t words[kMaxColumns];
      block.read(slot, params.other_layout.columns, words);
      world.particles.insert(effect, emitter, kind, words, params.other_layout);
    });
  }
}

}  // namespace

void reserve(Simulation& simulation, bool either_layout) {
  WorldState& world = simulation.state;
  const std::size_t blocks = world.particles.blocks_needed(world.effects, either_layout);
  simulation.motion.reserve(blocks);
  simulation.stepper.reserve(world.effects, blocks);
  world.particles.pool.reserve(blocks);
}

LoadedEffect& load_effect(Simulation& simulation, const Effect& source) {
  WorldState& world = simulation.state;
  if (LoadedEffect* const found = world.effects.find(source)) return *found;
  std::size_t images = data_of(source).images.size();
  for (const auto& other : world.effects.loaded()) images += data_of(other->source).images.size();
  if (images > kMaxWorldImages) {
    throw_or_abort(
        std::length_error("mote::World: the effects of one world may have 65,520 images"));
  }
  LoadedEffect& effect = world.effects.add(std::make_unique<LoadedEffect>(
      source, CompileOptions{world.options.step_rate, world.collider_columns},
      world.options.max_instances));
  ScopeGuard guard([&] { world.effects.remove(effect); });
  reserve(simulation);
  guard.dismiss();
  for (const EmitterParams& params : effect.compiled.emitters) {
    world.lowest_priority = std::min(world.lowest_priority, params.emission.priority);
  }
  return effect;
}

bool is_playing(const WorldState& world, const Effect& source) {
  bool playing = false;
  if (LoadedEffect* const effect = world.effects.find(source)) {
    effect->for_each_active(
        [&](const EffectRuntime& runtime) { playing = playing || !runtime.playing.empty(); });
  }
  return playing;
}

void unload_effect(WorldState& world, const Effect& source) {
  LoadedEffect* const effect = world.effects.find(source);
  if (effect == nullptr) return;
  effect->for_each_active([&](EffectRuntime& runtime) { world.particles.clear(runtime); });
  world.effects.deactivate_if([&](const EffectRuntime& other) { return &other.loaded == effect; });
  world.effects.history.disown(*effect);
  world.effects.remove(*effect);
}

void reserve_time_scaled(Simulation& simulation, LoadedEffect& effect, std::size_t count) {
  if (effect.spare.size() >= count) return;
  WorldState& world = simulation.state;
  world.effects.on_own_clocks.reserve(2 * world.options.max_instances);
  while (effect.spare.size() < count) {
    effect.time_scaled.push_back(
        std::make_unique<EffectRuntime>(effect, world.options.max_instances, true));
    effect.spare.reserve(effect.time_scaled.capacity());
    effect.spare.push_back(effect.time_scaled.back().get());
  }
  reserve(simulation);
}

void set_collider_columns(Simulation& simulation, bool enabled) {
  WorldState& world = simulation.state;
  if (world.collider_columns == enabled) return;
  reserve(simulation, true);
  sweep(world);
  world.particles.catch_up(world.effects);
  world.collider_columns = enabled;
  for (const auto& effect : world.effects.loaded()) effect->compiled.switch_layouts();
  world.effects.for_each_active([&](EffectRuntime& effect) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i)
      migrate_to_new_layout(world, effect, i);
  });
}

}  // namespace mote::sim
