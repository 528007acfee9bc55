#include "simulation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "interactions.hpp"
#include "packing.hpp"
#include "parallel.hpp"
#include "sealed_effect.hpp"
#include "traits.hpp"

namespace mote {
namespace {

// Below this, handing work to another thread costs more than it saves.
constexpr std::size_t kLeastSharedWork = 20'000;

// Launching a particle, or one more field, costs about as much as this many plain steps.
constexpr std::size_t kLaunchWork = 4;
constexpr std::size_t kFieldWork = 2;

// A quad has 16 bits for its figure, and the lowest values are not frames.
constexpr std::size_t kMostFrames = 65'520;

std::size_t work_per_particle(const EmitterPlan& plan) {
  return 1 + (plan.fields.size() + plan.colliders.size()) * kFieldWork;
}

/// Whether compacting would free an eighth of a run's blocks, or a quarter of its lanes.
bool worth_compacting(const Block* block, std::size_t count) {
  const std::size_t slots = block->slots;
  std::size_t live = 0;
  std::size_t used = 0;
  for (std::size_t i = 0; i < count; ++i, block = block->next) {
    live += block->live;
    used += block->used;
  }
  const std::size_t freed = count - (live + slots - 1) / slots;
  return freed * 8 >= count || (used - live >= kGroup && (used - live) * 4 >= used);
}

/// Enough blocks for the budget however it is spread: the living, their uncompacted dead, as many
/// births again in one step, as many trails of the dead, and the partly filled ends of every list.
std::size_t blocks_needed(std::span<const std::unique_ptr<Stage>> stages, std::size_t budget) {
  std::size_t slots = kMaxSlots;
  std::size_t lists = 0;
  bool trails = false;
  for (const auto& stage : stages) {
    for (const Stream& stream : stage->streams) {
      slots = std::min(slots, stream.plan.layout.slots);
      lists += stream.plan.trail ? 2U : 1U;
      trails = trails || stream.plan.trail;
    }
  }
  return budget / slots * (trails ? 14 : 9) / 4 + lists * 6 + 3;
}

}  // namespace

Simulation::Simulation(const WorldOptions& options)
    : options_(options),
      instances_(options.max_instances),
      nursery_(options.max_particles, options.execution.simd),
      interactions_(std::make_unique<Interactions>(options.execution)),
      launch_(launch_kernel(options.execution.simd)),
      move_(move_kernel(options.execution.simd)),
      compact_(compact_kernel(options.execution.simd)) {}

Simulation::~Simulation() = default;

std::optional<std::uint16_t> Simulation::find(Instance handle) const {
  const auto instance = static_cast<std::uint16_t>(handle.id);
  if (instance >= instances_.stage.size() || instances_.stage[instance] == nullptr ||
      instances_.handle(instance) != handle) {
    return std::nullopt;
  }
  return instance;
}

const Stage* Simulation::find(const Effect& effect) const {
  for (const auto& stage : stages_) {
    if (&data_of(stage->effect) == &data_of(effect)) return stage.get();
  }
  return nullptr;
}

Jobs* Simulation::jobs_for(std::size_t work) const {
  return work >= kLeastSharedWork ? options_.execution.jobs : nullptr;
}

Surroundings Simulation::surroundings(const Stage& stage) const {
  const int sole = stage.playing.size() == 1 ? stage.playing[0] : -1;
  return {.now = static_cast<std::uint32_t>(now_),
          .sole_instance = starting_ ? *starting_ : sole,
          .origin_x = instances_.origin_x.data(),
          .origin_y = instances_.origin_y.data(),
          .start_step = instances_.start_step.data(),
          .noise_seed = instances_.noise_seed.data()};
}

// All the allocation that an effect needs happens here, once.
Simulation::Stages Simulation::admit(const Effect& effect) {
  const EffectData& data = data_of(effect);
  for (const auto& stage : stages_) {
    if (&data_of(stage->effect) == &data) return {&stage, 1};
  }
  auto stage = std::make_unique<Stage>(Stage{effect});
  for (const auto& other : stages_) {
    stage->first_frame += static_cast<std::uint32_t>(data_of(other->effect).images.size());
  }
  if (stage->first_frame + data.images.size() > kMostFrames) {
    throw std::length_error("mote::World: the effects of one world may have 65,520 images");
  }
  for (std::size_t i = 0; i < data.emitters.size(); ++i) {
    stage->streams.push_back({make_plan(data, i, options_.step_rate, stage->first_frame)});
  }
  stage->loop_steps = loop_steps(data, options_.step_rate);
  stage->prewarm_steps = prewarm_steps(data, options_.step_rate);
  stage->playing.reserve(options_.max_instances);
  stage->states = Buffer<EmitterState>(options_.max_instances * data.emitters.size());
  stages_.push_back(std::move(stage));
  try {
    const std::size_t blocks = blocks_needed(stages_, options_.max_particles);
    runs_.reserve(blocks);
    spans_.reserve(blocks);
    for (const auto& each : stages_) interactions_->reserve(*each, options_, blocks);
    nursery_.pool.reserve(blocks);
  } catch (...) {
    stages_.pop_back();
    throw;
  }
  return {&stages_.back(), 1};
}

Instance Simulation::play(const Effect& effect, const PlayOptions& options) {
  if (instances_.vacant.empty() || !std::isfinite(options.position.x) ||
      !std::isfinite(options.position.y)) {
    return {};
  }
  const Stages admitted = admit(effect);
  Stage& stage = *admitted[0];
  const std::uint64_t seed = options.seed.value_or(combine(effect.seed(), plays_));
  ++plays_;

  const std::uint16_t instance = instances_.vacant.back();
  instances_.vacant.pop_back();
  instances_.stage[instance] = &stage;
  ++instances_.generation[instance];
  instances_.start[instance] = now_ - stage.prewarm_steps;
  instances_.start_step[instance] = static_cast<std::uint32_t>(instances_.start[instance]);
  instances_.origin_x[instance] = narrow(std::clamp(options.position.x, -kFastest, kFastest));
  instances_.origin_y[instance] = narrow(std::clamp(options.position.y, -kFastest, kFastest));
  instances_.noise_seed[instance] = static_cast<std::uint32_t>(mix64(seed));
  for (std::size_t i = 0; i < stage.streams.size(); ++i) {
    stage.state(instance, i) = initial_state(stage.streams[i].plan, seed, i);
  }
  stage.playing.push_back(instance);
  start(admitted, instance);
  retire_finished(stage, stage.playing.size() - 1);
  return instances_.handle(instance);
}

// A prewarm is the ordinary step, run on streams that hold the new instance alone. So is the
// reckoning of its first forces.
void Simulation::start(Stages stage, std::uint16_t instance) {
  std::vector<Stream>& streams = stage[0]->streams;
  const std::int64_t present = now_;
  const auto pulled = [](const Stream& stream) { return stream.plan.layout.pull != 0; };
  const bool alone =
      instances_.start[instance] < present || std::any_of(streams.begin(), streams.end(), pulled);
  const auto swap_parked = [](Stream& stream) {
    std::swap(stream.blocks, stream.parked_blocks);
    std::swap(stream.remains, stream.parked_remains);
  };
  if (alone) std::for_each(streams.begin(), streams.end(), swap_parked);
  starting_ = instance;
  set_clock(instances_.start[instance]);
  emit(*stage[0], instance);
  settle(stage, false);
  interactions_->pull(*stage[0], surroundings(*stage[0]));
  while (now_ < present) advance(stage);
  starting_.reset();
  if (!alone) return;
  for (Stream& stream : streams) {
    swap_parked(stream);
    stream.blocks.adopt(stream.parked_blocks, nursery_.pool, stream.plan.layout.columns);
    stream.remains.adopt(stream.parked_remains, nursery_.pool, stream.plan.layout.columns);
  }
}

void Simulation::stop(std::uint16_t instance) {
  Stage& stage = *instances_.stage[instance];
  for (std::size_t i = 0; i < stage.streams.size(); ++i) stage.state(instance, i).due = kNever;
  if (stage.is_finished(instance)) retire_finished(stage, 0);
}

void Simulation::step() {
  advance(stages_);
  for (const auto& stage : stages_) retire_finished(*stage, 0);
}

void Simulation::set_clock(std::int64_t step) {
  now_ = step;
  nursery_.now = static_cast<std::uint32_t>(step);
}

// Threads only ever change blocks of their own. Whatever has an order, which is births and counts,
// happens on this thread and in particle order, so the number of threads cannot reach the state.
void Simulation::advance(Stages stages) {
  set_clock(now_ + 1);
  for (const auto& stage : stages) {
    if (stage->loop_steps == 0) continue;
    for (const std::uint16_t i : stage->playing) {
      const std::int64_t into_round = (now_ - instances_.start[i]) % stage->loop_steps;
      instances_.start_step[i] = static_cast<std::uint32_t>(now_ - into_round);
    }
  }
  move_all(stages);
  for (const auto& stage : stages) interactions_->collide(*stage, surroundings(*stage));
  list_eventful(stages);
  for (const Span& span : spans_) bury(span);
  for (const Span& span : spans_) spawn_children(span, false, nursery_);
  for (const auto& stage : stages) {
    if (starting_) {
      emit(*stage, *starting_);
    } else {
      for (const std::uint16_t instance : stage->playing) emit(*stage, instance);
    }
  }
  settle(stages, true);
  for (const auto& stage : stages) interactions_->pull(*stage, surroundings(*stage));
}

void Simulation::move_all(Stages stages) {
  runs_.clear();
  std::size_t work = 0;
  for (const auto& stage : stages) {
    for (Stream& stream : stage->streams) {
      stream.blocks.drop_empty(nursery_.pool, &Block::live);
      std::size_t index = 0;
      for (Block* block = stream.blocks.first; block != nullptr; block = block->next) {
        if (index++ % kRunBlocks == 0) runs_.push_back({stage.get(), &stream.plan, block, 0});
        ++runs_.back().count;
        work += block->used * work_per_particle(stream.plan);
      }
    }
  }
  parallel_for(jobs_for(work), runs_.size(), [this](std::size_t i) { move_run(runs_[i]); });
}

// Leaves in spans_ the blocks in which something may have happened.
void Simulation::list_eventful(Stages stages) {
  spans_.clear();
  for (const auto& stage : stages) {
    for (std::size_t emitter = 0; emitter < stage->streams.size(); ++emitter) {
      Stream& stream = stage->streams[emitter];
      stream.blocks.drop_empty(nursery_.pool, &Block::used);  // the fallen are still needed
      nursery_.drop_trails(*stage, emitter);
      for (Block* block = stream.blocks.first; block != nullptr; block = block->next) {
        if (block->fallen == 0 && stream.plan.spawns.empty()) continue;
        spans_.push_back({stage.get(), emitter, block, 0, block->used});
      }
    }
  }
}

// Compacting just before the move finds the blocks in the cache for both.
void Simulation::move_run(const Run& run) const {
  if (worth_compacting(run.first, run.count)) {
    compact_(run.first, run.count, run.plan->layout.columns);
  }
  const Surroundings world = surroundings(*run.stage);
  Block* block = run.first;
  for (std::size_t i = 0; i < run.count && block->used > 0; ++i, block = block->next) {
    move_(*run.plan, world, *block, false);
    block->stepped = block->used;
  }
}

void Simulation::bury(const Span& span) {
  const Block& block = *span.block;
  if (block.fallen == 0) return;
  const int sole = surroundings(*span.stage).sole_instance;
  const bool trails = span.plan().trail.has_value();
  if (sole >= 0 && span.begin == 0 && !trails) {
    nursery_.bury(*span.stage, span.emitter, static_cast<std::size_t>(sole), block.fallen);
    return;
  }
  for (std::size_t first = group_floor(span.begin); first < span.end; first += kGroup) {
    const std::uint32_t died = block.died[first / kGroup] & group_mask(first, span.begin, span.end);
    for_each_bit(died, [&](std::size_t bit) {
      nursery_.bury(*span.stage, span.emitter, block.instance(first + bit), 1);
      if (!trails) return;
      const Specimen dead{span.plan(), block, first + bit, nursery_.now};
      nursery_.keep_trail(*span.stage, span.emitter, block, dead.slot,
                          std::min(dead.age(), dead.life()));
    });
  }
}

void Simulation::emit(Stage& stage, std::uint16_t instance) {
  const std::int64_t steps = now_ - instances_.start[instance];
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const EmitterPlan& plan = stage.streams[emitter].plan;
    const std::int64_t tick = (steps - plan.schedule.wait_steps) * kTicksPerStep;
    if (tick < stage.state(instance, emitter).due) continue;
    const Vec2 position{instances_.origin_x[instance] + plan.position.x,
                        instances_.origin_y[instance] + plan.position.y};
    nursery_.emit(stage, {.instance = instance, .emitter = emitter, .position = position}, tick);
  }
}

// Newborns are launched and moved to the end of the step. They may die or spawn on the way, so this
// goes on, a generation at a time, until one has no children.
void Simulation::settle(Stages stages, bool within_step) {
  for (std::size_t generation = 1;; ++generation) {
    spans_.clear();
    std::size_t work = 0;
    for (const auto& stage : stages) {
      for (std::size_t emitter = 0; emitter < stage->streams.size(); ++emitter) {
        Stream& stream = stage->streams[emitter];
        Block* block = std::exchange(stream.blocks.unsettled, nullptr);
        for (; block != nullptr; block = block->next) {
          spans_.push_back({stage.get(), emitter, block, block->settled, block->used});
          work +=
              (spans_.back().end - block->settled) * (kLaunchWork + work_per_particle(stream.plan));
          if (within_step) block->stepped = block->used;
        }
      }
    }
    if (spans_.empty()) return;

    parallel_for(jobs_for(work), spans_.size(), [this](std::size_t i) {
      const Span& span = spans_[i];
      launch_(span.plan(), *span.block);
      move_(span.plan(), surroundings(*span.stage), *span.block, true);
    });
    for (const Span& span : spans_) bury(span);
    for (const Span& span : spans_) {
      nursery_.closed = generation >= span.stage->streams.size() + kSpareGenerations;
      spawn_children(span, true, nursery_);
    }
    nursery_.closed = false;
  }
}

void Simulation::retire_finished(Stage& stage, std::size_t from) {
  const auto retire = [&](std::uint16_t instance) {
    if (!stage.is_finished(instance)) return false;
    instances_.stage[instance] = nullptr;
    instances_.vacant.push_back(instance);
    return true;
  };
  std::vector<std::uint16_t>& playing = stage.playing;
  const auto first = playing.begin() + static_cast<std::ptrdiff_t>(from);
  playing.erase(std::remove_if(first, playing.end(), retire), playing.end());
}

}  // namespace mote
