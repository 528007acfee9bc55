#include "sim/emit/eviction.hpp"

namespace mote::sim {
namespace {

// A victim keeps its event bits, since the events of its group may be under way already.
void evict_from(WorldState& world, EffectRuntime& effect, std::size_t emitter, std::size_t wanted) {
  ParticleStore& particles = world.particles;
  Block* block = effect.emitters[emitter].blocks.first;
  for (; block != nullptr && particles.available() < wanted; block = block->next) {
    if (block->live == 0) continue;
    block->for_each([&](std::size_t slot) {
      const std::uint16_t instance = block->instance(slot);
      if (particles.available() >= wanted || world.instances[instance].killed) return;
      block->remove(slot, false);
      particles.count_deaths(effect, emitter, instance, 1);
    });
  }
}

}  // namespace

void evict_below(WorldState& world, int priority, std::size_t wanted) {
  for (int level = world.lowest_priority;
       level < priority && world.particles.available() < wanted;) {
    int next = priority;
    world.effects.for_each_active([&](EffectRuntime& effect) {
      for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const int own = effect.emitters[i].params.emission.priority;
        if (own == level) evict_from(world, effect, i, wanted);
        if (own > level) next = std::min(next, own);
      }
    });
    level = next;
  }
}

}  // namespace mote::sim
