#include "sim/storage/particle_store.hpp"

#include <algorithm>

#include "sim/storage/migration.hpp"

namespace mote::sim {

ParticleStore::ParticleStore(const WorldOptions& options, const InstanceTable& instances)
    : compact(compact_kernel(options.execution.simd)),
      instances_(instances),
      budget_(options.max_particles) {}

// The worst case has the live particles, their uncompacted dead, as many births again in one step,
// as many dead trails, and a partly filled end on every list.
std::size_t ParticleStore::blocks_needed(EffectList effects) const {
  std::size_t slots = kMaxSlots;
  std::size_t lists = 0;
  bool trails = false;
  for (const auto& effect : effects) {
    for (const EmitterParams& params : effect->compiled.emitters) {
      slots = std::min(slots, params.layout.slots);
      lists += params.has(feature::kTrail) ? 2U : 1U;
    }
    trails = trails || effect->compiled.has(feature::kTrail);
  }
  return budget_ / slots * (trails ? 14 : 9) / 4 + lists * 8 + 3;
}

bool ParticleStore::insert(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                           const std::uint32_t* words, const ParticleLayout& layout) {
  EmitterRuntime& runtime = effect.emitters[emitter];
  const std::size_t instance = words[kTag] >> 16;
  EmitterState& state = effect.state(instance, emitter);
  if ((kind.dead_trails ? dead_trails_ : alive_) >= budget_ ||
      !migrate(words, layout, runtime.params, state.seeds, instances_[instance].transform,
               runtime.*kind.list, pool)) {
    return false;
  }
  if (kind.dead_trails) {
    ++state.dead_trails;
    ++dead_trails_;
  } else {
    count_births(effect, emitter, instance, 1);
  }
  return true;
}

void ParticleStore::clear(EffectRuntime& effect) {
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    for (const ListKind& kind : kLists) drain(effect, emitter, kind, [](auto&&...) {});
  }
}

void ParticleStore::count_removal(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                                  std::size_t instance) {
  if (!kind.dead_trails) return count_deaths(effect, emitter, instance, 1);
  --effect.state(instance, emitter).dead_trails;
  --dead_trails_;
}

// The step never visits the lists of paused instances, so they are compacted here.
void ParticleStore::shrink(BlockList& list, const ListKind& kind, const ParticleLayout& layout) {
  std::size_t blocks = 0;
  std::size_t live = 0;
  for (const Block* block = list.first; kind.paused && block != nullptr; block = block->next) {
    ++blocks;
    live += block->live;
  }
  if (blocks > 1 && 4 * live < 3 * blocks * layout.slots) {
    compact(list.first, blocks, layout.columns);
  }
  list.release_if(pool, [](const Block& block) { return block.live + block.died_count == 0; });
}

void ParticleStore::add_dead_trail(EffectRuntime& effect, std::size_t emitter, const Block& block,
                                   std::size_t slot, std::uint32_t now, float age) {
  EmitterRuntime& runtime = effect.emitters[emitter];
  const ParticleLayout& layout = runtime.params.layout;
  if (dead_trails_ >= budget_) return;
  Block* const to = runtime.dead_trails.block_with_space(pool, layout.slots);
  if (to == nullptr) return;
  const std::size_t copy = to->append(block, slot, layout.columns);
  to->words(layout.death)[copy] = now;
  to->floats(layout.death + 1)[copy] = age;
  to->stepped = to->used;
  if (copy % kGroupSize == 0) to->pad(layout.columns);
  ++effect.state(block.instance(slot), emitter).dead_trails;
  ++dead_trails_;
}

void ParticleStore::remove_faded_trails(EffectRuntime& effect, std::size_t emitter,
                                        std::uint32_t now) {
  EmitterRuntime& runtime = effect.emitters[emitter];
  if (runtime.dead_trails.first == nullptr) return;
  const EmitterParams& params = runtime.params;
  runtime.dead_trails.for_each([&](Block& block, std::size_t slot) {
    // A trail is kept for one more step, since drawing can interpolate back by that much.
    const std::uint32_t steps = now - block.words(params.layout.death)[slot];
    if (static_cast<float>(steps) < params.looks.trail.length + 1) return;
    block.remove(slot, false);
    count_removal(effect, emitter, list_kind(true, false), block.instance(slot));
  });
  runtime.dead_trails.release_empty(pool, &Block::live);
}

}  // namespace mote::sim
