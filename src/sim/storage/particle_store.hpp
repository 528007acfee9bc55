// Owns the block pool, and counts particles against the world's budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/motion/move_kernel.hpp"
#include "sim/state/effect_table.hpp"
#include "sim/state/instance_table.hpp"
#include "sim/storage/block_pool.hpp"

namespace mote::sim {

class ParticleStore {
 public:
  ParticleStore(const WorldOptions& options, const InstanceTable& instances);

  /// The number of blocks that holds the budget, however it is spread over these effects.
  /// `either_layout` also allows for CompiledEffect::switch_layouts().
  [[nodiscard]] std::size_t blocks_needed(const EffectTable& effects, bool either_layout) const;

  /// How many more live particles the budget allows.
  [[nodiscard]] std::size_t available() const { return budget_ - alive_; }

  void count_births(EffectRuntime& effect, std::size_t emitter, std::size_t instance,
                    std::size_t count) {
    effect.state(instance, emitter).alive += static_cast<std::uint32_t>(count);
    effect.emitters[emitter].alive += count;
    alive_ += count;
  }

  void count_deaths(EffectRuntime& effect, std::size_t emitter, std::size_t instance,
                    std::size_t count) {
    effect.state(instance, emitter).alive -= static_cast<std::uint32_t>(count);
    effect.emitters[emitter].alive -= count;
    alive_ -= count;
  }

  /// Counts particles or dead trails into one kind of list, or out of it.
  void count_added(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                   std::size_t instance, std::size_t count);
  void count_removed(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
                     std::size_t instance, std::size_t count = 1);

  /// Keeps the trail of a particle that died in step `now` at this age. The world keeps at most as
  /// many dead trails as its budget has particles.
  void add_dead_trail(EffectRuntime& effect, std::size_t emitter, const Block& block,
                      std::size_t slot, std::uint32_t now, float age);

  /// After the move: removes the dead trails that have faded, or cuts pieces off endless ones.
  void update_trails(EffectRuntime& effect, std::size_t emitter, std::uint32_t now);

  /// Appends a particle whose columns are given in `layout` to a list, and counts it. Returns false
  /// if the budget or the pool is exhausted.
  bool insert(EffectRuntime& effect, std::size_t emitter, const ListKind& kind,
              const std::uint32_t* words, const ParticleLayout& layout);

  /// Releases the empty blocks of a list from which particles have been taken.
  void shrink(EmitterRuntime& emitter, const ListKind& kind);

  /// Empties a list, calling visit(block, slot) for each live particle. Each block is released once
  /// it has been visited.
  template <class Visit>
  void drain(EffectRuntime& effect, std::size_t emitter, const ListKind& kind, Visit visit) {
    Block* block = std::exchange(effect.emitters[emitter].*kind.list, {}).first;
    while (block != nullptr) {
      block->for_each([&](std::size_t slot) {
        count_removed(effect, emitter, kind, block->instance(slot));
        visit(*block, slot);
      });
      pool.release(std::exchange(block, block->next));
    }
  }

  /// Removes every particle of an effect. Its instances' own counts are no longer valid.
  void clear(EffectRuntime& effect);

  /// Brings positions and velocities up to the present. A step may have deferred that, so call one
  /// of these before reading or changing them, or before adding to a block. They change no state.
  void catch_up(const EmitterParams& params, const Block& block) const {
    if (block.deferred.any()) run_deferred_steps(params, block);
  }
  void catch_up(const EmitterRuntime& emitter) const;
  void catch_up(const EffectRuntime& effect) const;
  void catch_up(const EffectTable& effects) const;

  BlockPool pool;
  const CatchUpKernel run_deferred_steps;
  const CompactKernel compact;
  std::size_t unswept = 0;  ///< Particles of killed instances that still take up slots.

 private:
  void keep_trail_pieces(EffectRuntime& effect, std::size_t emitter, std::uint32_t now);
  void remove_oldest_trail(EffectRuntime& effect, std::size_t emitter, std::uint16_t instance);

  const InstanceTable& instances_;
  std::size_t budget_;
  std::size_t alive_ = 0;
  std::size_t dead_trails_ = 0;
};

}  // namespace mote::sim
