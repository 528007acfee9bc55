#include "sim/storage/particle_store.hpp"

#include <algorithm>
#include <cmath>

#include "sim/kernel/attributes.hpp"
#include "sim/storage/migration.hpp"

namespace mote::sim {

ParticleStore::ParticleStore(const WorldOptions& options, const InstanceTable& instances)
    : run_deferred_steps(catch_up_kernel(options.execution.simd)),
      compact(compact_kernel(options.execution.simd)),
      instances_(instances),
      budget_(options.max_particles) {}

// The worst case has the live particles, their uncompacted dead, as many births again in one step,
// as many dead trails, and a partly filled end on every list.
std::size_t ParticleStore::blocks_needed(const EffectTable& effects, bool either_layout) const {
  std::size_t slots = kMaxSlots;
  std::size_t lists = 0;
  bool trails = false;
  for (const auto& effect : effects.loaded()) {
    for (const EmitterParams& params : effect->compiled.emitters) {
      slots =
          std::min({slots, params.layout.slots, either_layout ? params.other_layout.slots : slots});
      lists += (params.has(feature::kTrail) ? 2U : 1U) * (1 + (effect->time_scaled.size() + 1) / 2);
    }
    trails = trails || effect->compiled.has(feature::kTrail);
  }
  return budget_ / slots * (trails ? 14 : 9) / 4 + lists * 8 + 3;
}

void ParticleStore::catch_up(const EmitterRuntime& emitter) const {
  for (const Block* block = emitter.blocks.first; block != nullptr; block = block->next) {
    catch_up(emitter.params, *block);
  }
}

void ParticleStore::catch_up(const EffectRuntime& effect) const {
  for (const EmitterRuntime& emitter : effect.emitters) catch_up(emitter);
}

void ParticleStore::catch_up(const EffectTable& effects) const {
  effects.for_each_active([this](const EffectRuntime& effect) { catch_up(effect); });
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
  count_added(effect, emitter, kind, instance, 1);
  return true;
}

void ParticleStore::clear(EffectRuntime& effect) {
  for (EmitterRuntime& emitter : effect.emitters) {
    for (const ListKind& kind : kLists) {
      (emitter.*kind.list).release_if(pool, [](const Block& /*block*/) { return true; });
    }
    alive_ -= std::exchange(emitter.alive, 0);
    dead_trails_ -= std::exchange(emitter.dead_trail_count, 0);
  }
}

void ParticleStore::count_added(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                                std::size_t instance, std::size_t count) {
  if (!kind.dead_trails) return count_births(effect, emitter, instance, count);
  effect.state(instance, emitter).dead_trails += static_cast<std::uint32_t>(count);
  effect.emitters[emitter].dead_trail_count += count;
  dead_trails_ += count;
}

void ParticleStore::count_removed(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                                  std::size_t instance, std::size_t count) {
  if (!kind.dead_trails) return count_deaths(effect, emitter, instance, count);
  effect.state(instance, emitter).dead_trails -= static_cast<std::uint32_t>(count);
  effect.emitters[emitter].dead_trail_count -= count;
  dead_trails_ -= count;
}

// The step never visits the lists of paused instances, so they are compacted here.
void ParticleStore::shrink(EmitterRuntime& emitter, const ListKind& kind) {
  BlockList& list = emitter.*kind.list;
  const ParticleLayout& layout = emitter.params.layout;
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
  if (const std::uint32_t most = runtime.params.looks.trail.max_pieces; most > 0) {
    const std::uint16_t instance = block.instance(slot);
    if (effect.state(instance, emitter).dead_trails >= most || dead_trails_ >= budget_) {
      remove_oldest_trail(effect, emitter, instance);
    }
  }
  if (dead_trails_ >= budget_) return;
  Block* const to = runtime.dead_trails.block_with_space(pool, layout.slots);
  if (to == nullptr) return;
  const std::size_t copy = to->append(block, slot, layout.columns);
  to->words(layout.death)[copy] = now;
  to->floats(layout.death + 1)[copy] = age;
  to->stepped = to->used;
  if (copy % kGroupSize == 0) to->pad(layout.columns);
  count_added(effect, emitter, list_kind(true, false), block.instance(slot), 1);
}

void ParticleStore::remove_oldest_trail(EffectRuntime& effect, std::size_t emitter,
                                        std::uint16_t instance) {
  BlockList& list = effect.emitters[emitter].dead_trails;
  for (Block* block = list.first; block != nullptr; block = block->next) {
    std::size_t oldest = kMaxSlots;
    block->for_each([&](std::size_t slot) {
      if (block->instance(slot) == instance) oldest = std::min(oldest, slot);
    });
    if (oldest == kMaxSlots) continue;
    block->remove(oldest, false);
    count_removed(effect, emitter, list_kind(true, false), instance);
    if (block->live == 0) list.release_empty(pool, &Block::live);
    return;
  }
}

void ParticleStore::keep_trail_pieces(EffectRuntime& effect, std::size_t emitter,
                                      std::uint32_t now) {
  EmitterRuntime& runtime = effect.emitters[emitter];
  const auto period = static_cast<std::uint32_t>(runtime.params.looks.trail.length);
  runtime.blocks.for_each([&](const Block& block, std::size_t slot) {
    const ParticleRef particle{runtime.params, block, slot, now};
    if ((particle.whole_steps() & kTrailStepMask) % period != 0) return;
    add_dead_trail(effect, emitter, block, slot, now, particle.age());
  });
}

void ParticleStore::update_trails(EffectRuntime& effect, std::size_t emitter, std::uint32_t now) {
  EmitterRuntime& runtime = effect.emitters[emitter];
  const EmitterParams& params = runtime.params;
  if (params.looks.trail.max_pieces > 0) return keep_trail_pieces(effect, emitter, now);
  if (runtime.dead_trails.first == nullptr) return;
  // A trail is kept for one more step, since drawing can interpolate back by that much.
  const auto kept_steps = static_cast<std::uint32_t>(std::ceil(params.looks.trail.length + 1));
  for (Block* block = runtime.dead_trails.first; block != nullptr; block = block->next) {
    const std::uint32_t* const deaths = block->words(params.layout.death);
    std::uint32_t oldest = 0;
    for (std::size_t slot = 0, end = block->used; slot < end; ++slot) {
      oldest = std::max(oldest, now - deaths[slot]);
    }
    if (oldest < kept_steps) continue;
    block->for_each([&](std::size_t slot) {
      if (now - deaths[slot] < kept_steps) return;
      block->remove(slot, false);
      count_removed(effect, emitter, list_kind(true, false), block->instance(slot));
    });
  }
  runtime.dead_trails.release_empty(pool, &Block::live);
}

}  // namespace mote::sim
