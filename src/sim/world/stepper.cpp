#include "sim/world/stepper.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "sim/animate/live_update.hpp"
#include "sim/emit/schedule.hpp"

namespace mote::sim {
namespace {

// Launching a particle, or one more field or collider, costs about this many plain steps.
constexpr std::size_t kLaunchWork = 4;
constexpr std::size_t kFieldWork = 2;

std::size_t work_per_particle(const EmitterParams& params) {
  const std::size_t colliders = std::min<std::size_t>(params.motion.colliders.colliders.size(), 8);
  return 1 + (params.motion.fields.size() + colliders) * kFieldWork;
}

/// Whether compaction would free an eighth of a run's blocks, or a quarter of its lanes.
bool worth_compacting(std::size_t count, std::size_t slots, std::size_t used, std::size_t live) {
  const std::size_t freed = count - (live + slots - 1) / slots;
  return freed * 8 >= count || (used - live >= kGroupSize && (used - live) * 4 >= used);
}

void swap_stash(EmitterRuntime& emitter) {
  std::swap(emitter.blocks, emitter.stashed_blocks);
  std::swap(emitter.dead_trails, emitter.stashed_dead_trails);
}

}  // namespace

Stepper::Stepper(WorldState& world, Spawner& spawner)
    : world_(world),
      spawner_(spawner),
      solvers_(world.options.execution),
      launch_(launch_kernel(world.options.execution.simd)),
      move_(move_kernel(world.options.execution.simd)) {}

void Stepper::reserve(const EffectTable& effects, std::size_t blocks) {
  runs_.reserve(blocks);
  ranges_.reserve(blocks);
  for (const auto& effect : effects.loaded())
    solvers_.reserve(effect->shared, world_.options, blocks);
}

// Threads change only their own blocks. Everything that has an order, such as births and counts,
// happens on this thread and in particle order, so the number of threads cannot affect the state.
void Stepper::step(EffectList effects) {
  ++world_.now;
  for (const auto& effect : effects) {
    if (effect->compiled.loop_steps == 0) continue;
    for (const std::uint16_t i : effect->playing) {
      if (world_.instances[i].effect != nullptr) world_.instances.update_noise_clock(i, world_.now);
    }
  }
  for (const auto& effect : effects) {
    if (!effect->compiled.live.empty()) animate(*effect);
  }
  world_.in_step = true;
  move_particles(effects);
  run_solvers(SolverPhase::constraints, effects);
  collect_event_ranges(effects);
  for (const SlotRange& range : ranges_) process_deaths(range, world_);
  for (const SlotRange& range : ranges_) process_events(range, false, world_, spawner_);
  if (world_.starting) {
    emit_instance(world_, spawner_, *world_.starting);
  } else {
    for (const auto& effect : effects) {
      if (effect->usage.frozen == effect->playing.size()) continue;
      for (const std::uint16_t i : effect->playing) emit_instance(world_, spawner_, i);
    }
  }
  integrate_newborns(effects, true);
  run_solvers(SolverPhase::forces, effects);
  world_.in_step = false;
}

void Stepper::animate(const EffectRuntime& effect) const {
  if (world_.starting) return update_live(world_, *world_.starting, LiveUpdate::step);
  for (const std::uint16_t instance : effect.playing) {
    const InstanceSlot& slot = world_.instances[instance];
    if (slot.effect != nullptr && !slot.is_frozen())
      update_live(world_, instance, LiveUpdate::step);
  }
}

void Stepper::spawn_deferred(EffectList effects) {
  for (const auto& effect : effects) {
    for (const std::uint16_t i : effect->playing) {
      if (world_.instances[i].segment.ticks > 0) emit_instance(world_, spawner_, i);
    }
  }
  integrate_newborns(effects, false);
}

// A prewarm is the ordinary step, run on lists that hold the new instance alone. The first
// accelerations of interacting particles are computed in the same isolation.
void Stepper::start_instance(std::uint16_t instance) {
  EffectRuntime& effect = *world_.instances[instance].effect;
  EffectRuntime* const only[] = {&effect};
  const std::int64_t present = std::exchange(world_.now, world_.instances[instance].start_step);
  world_.starting = instance;
  world_.prewarming = world_.now < present;
  const bool isolated =
      world_.prewarming || effect.compiled.has(feature::kGravitation | feature::kSprings);
  if (isolated) std::for_each(effect.emitters.begin(), effect.emitters.end(), swap_stash);

  world_.instances.update_noise_clock(instance, world_.now);
  emit_instance(world_, spawner_, instance);
  integrate_newborns(only, false);
  run_solvers(SolverPhase::forces, only);
  while (world_.now < present) step(only);
  world_.prewarming = false;
  world_.starting.reset();

  if (!isolated) return;
  for (EmitterRuntime& emitter : effect.emitters) {
    const std::size_t columns = emitter.params.layout.columns;
    world_.particles.catch_up(emitter);
    swap_stash(emitter);
    if (const Block* last = emitter.blocks.last) world_.particles.catch_up(emitter.params, *last);
    emitter.blocks.splice(emitter.stashed_blocks, world_.particles.pool, columns);
    emitter.dead_trails.splice(emitter.stashed_dead_trails, world_.particles.pool, columns);
  }
}

void Stepper::move_particles(EffectList effects) {
  runs_.clear();
  BlockPool& pool = world_.particles.pool;
  if (!world_.starting) pool.prefetch_headers();
  std::size_t work = 0;
  const std::uint64_t tree_version = world_.level.colliders.tree_version();
  for (const auto& effect : effects) {
    const bool level_changed = effect->tree_version != tree_version;
    if (!world_.starting)
      effect->tree_version = tree_version;  // a prewarm skips the stashed blocks
    for (EmitterRuntime& emitter : effect->emitters) {
      emitter.blocks.release_empty(pool, &Block::live);
      std::size_t index = 0;
      for (Block* block = emitter.blocks.first; block != nullptr; block = block->next) {
        if (index++ % kRunBlocks == 0) runs_.push_back({effect, &emitter.params, block});
        if (level_changed) block->clear_steps = 0;
        BlockRun& run = runs_.back();
        ++run.count;
        run.used += block->used;
        run.live += block->live;
        work += block->used * work_per_particle(emitter.params);
      }
    }
  }
  parallel_for(world_.jobs_for(work), runs_.size(), [this](std::size_t i) { move_run(runs_[i]); });
}

// Compacting just before the move means that both find the blocks in the cache.
void Stepper::move_run(const BlockRun& run) const {
  if (worth_compacting(run.count, run.first->slots, run.used, run.live)) {
    const Block* block = run.first;
    for (std::size_t i = 0; i < run.count; ++i, block = block->next) {
      world_.particles.catch_up(*run.params, *block);
    }
    world_.particles.compact(run.first, run.count, run.params->layout.columns);
  }
  const KernelContext context = world_.kernel_context(*run.effect).for_emitter(*run.params);
  Block* block = run.first;
  for (std::size_t i = 0; i < run.count && block->used > 0; ++i, block = block->next) {
    move_(*run.params, context, *block, false);
    block->stepped = block->used;
  }
}

void Stepper::run_solvers(SolverPhase phase, EffectList effects) {
  for (const auto& effect : effects) {
    if (!effect->compiled.has(feature::kInteractions) || effect->playing.empty()) continue;
    solvers_.run(phase, *effect, world_.kernel_context(*effect));
    world_.effects.history.totals_of(*effect, 0).crowded += std::exchange(effect->crowded, 0);
  }
}

// Leaves in ranges_ the blocks that may have deaths or events.
void Stepper::collect_event_ranges(EffectList effects) {
  ranges_.clear();
  BlockPool& pool = world_.particles.pool;
  if (!world_.starting) pool.prefetch_headers();
  for (const auto& effect : effects) {
    for (std::size_t index = 0; index < effect->emitters.size(); ++index) {
      EmitterRuntime& emitter = effect->emitters[index];
      emitter.blocks.release_empty(pool, &Block::used);  // the newly dead are still needed
      world_.particles.update_trails(*effect, index, world_.now32());
      const bool has_events = emitter.params.has(feature::kEvents);
      for (Block* block = emitter.blocks.first; block != nullptr; block = block->next) {
        if (block->died_count == 0 && !has_events) continue;
        ranges_.push_back({effect, index, block, 0, block->used});
      }
    }
  }
}

// Newborns are launched and moved to the end of the step. They may die or spawn on the way, so this
// repeats, one generation at a time, until a generation has no children.
void Stepper::integrate_newborns(EffectList effects, bool within_step) {
  for (std::size_t generation = 1;; ++generation) {
    ranges_.clear();
    std::size_t work = 0;
    for (const auto& effect : effects) {
      for (std::size_t index = 0; index < effect->emitters.size(); ++index) {
        EmitterRuntime& emitter = effect->emitters[index];
        Block* block = std::exchange(emitter.blocks.first_newborn, nullptr);
        for (; block != nullptr; block = block->next) {
          ranges_.push_back({effect, index, block, block->integrated, block->used});
          work += (ranges_.back().end - block->integrated) *
                  (kLaunchWork + work_per_particle(emitter.params));
          if (within_step) block->stepped = block->used;
        }
      }
    }
    if (ranges_.empty()) return;

    parallel_for(world_.jobs_for(work), ranges_.size(), [this](std::size_t i) {
      const SlotRange& range = ranges_[i];
      const KernelContext context =
          world_.kernel_context(*range.effect).for_emitter(range.params());
      launch_(range.params(), context, *range.block);
      move_(range.params(), context, *range.block, true);
    });
    for (const SlotRange& range : ranges_) process_deaths(range, world_);
    for (const SlotRange& range : ranges_) {
      spawner_.drop_all = generation >= range.effect->emitters.size() + kExtraGenerations;
      process_events(range, true, world_, spawner_);
    }
    spawner_.drop_all = false;
  }
}

}  // namespace mote::sim
