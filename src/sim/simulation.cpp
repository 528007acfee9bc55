#include "sim/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bit_mask.hpp"
#include "base/parallel.hpp"
#include "sim/interactions.hpp"
#include "sim/traits.hpp"

namespace mote {
namespace {

// Below this, handing work to another thread costs more than it saves.
constexpr std::size_t kLeastSharedWork = 20'000;

// Launching a particle, or one more field, costs about as much as this many plain steps.
constexpr std::size_t kLaunchWork = 4;
constexpr std::size_t kFieldWork = 2;

std::size_t work_per_particle(const EmitterPlan& plan) {
  return 1 + (plan.fields.size() + plan.colliders.size()) * kFieldWork;
}

/// Whether compacting would free an eighth of a run's blocks, or a quarter of its lanes.
bool worth_compacting(std::size_t count, std::size_t slots, std::size_t used, std::size_t live) {
  const std::size_t freed = count - (live + slots - 1) / slots;
  return freed * 8 >= count || (used - live >= kGroup && (used - live) * 4 >= used);
}

}  // namespace

Simulation::Simulation(const WorldOptions& options)
    : options_(options),
      instances_(options.max_instances),
      nursery_(options, instances_),
      interactions_(std::make_unique<Interactions>(options.execution)),
      launch_(launch_kernel(options.execution.simd)),
      move_(move_kernel(options.execution.simd)),
      compact_(compact_kernel(options.execution.simd)),
      carry_(carry_kernel(options.execution.simd)) {}

Simulation::~Simulation() = default;

Jobs* Simulation::jobs_for(std::size_t work) const {
  return work >= kLeastSharedWork ? options_.execution.jobs : nullptr;
}

int Simulation::sole_instance(const Stage& stage) const {
  if (starting_) return *starting_;
  return stage.playing.size() == 1 && !stage.leaving ? stage.playing[0] : -1;
}

Surroundings Simulation::surroundings(const Stage& stage) const {
  return {.now = static_cast<std::uint32_t>(now_),
          .sole_instance = sole_instance(stage),
          .stances = instances_.stances.data(),
          .pins = stage.pinned ? stage.pins.data() : nullptr,
          .fields = static_cast<std::uint32_t>(stage.fields),
          .framed = stage.framed > 0,
          .tinted = stage.tinted > 0,
          .carrying = stage.carrying,
          .level_fields = level_.fields.plans,
          .level_colliders = level_.colliders.plans};
}

void Simulation::run(std::int64_t count, double elapsed) {
  for (std::int64_t left = count; left > 0; --left) {
    for (const auto& stage : stages_)
      pose(*stage, left, left == count ? std::optional(elapsed) : std::nullopt);
    advance(stages_);
    for (const auto& stage : stages_) {
      unpose(*stage);
      stage->moved = stage->moved && left > 1;
      hold_paused(*stage);
      retire_finished(*stage, 0);
    }
  }
}

// Puts each instance where it is at the end of the coming step.
void Simulation::pose(Stage& stage, std::int64_t steps_left, std::optional<double> elapsed) {
  if (std::exchange(stage.leaving, false) && stage.framed + stage.tinted > 0) {
    stage.framed = stage.tinted = 0;
    for (const std::uint16_t i : stage.playing) {
      stage.framed += instances_.stances[i].frame.is_plain() ? 0U : 1U;
      stage.tinted += instances_.stances[i].tint == Stance{}.tint ? 0U : 1U;
    }
  }
  for (std::size_t k = 0; stage.moved && k < stage.playing.size(); ++k) {
    const std::uint16_t i = stage.playing[k];
    Seat& seat = instances_.seats[i];
    Frame frame = instances_.stances[i].frame;
    seat.goal = frame.origin;
    const Pair way{double{seat.goal.x} - seat.last.x, double{seat.goal.y} - seat.last.y};
    const auto left = static_cast<double>(steps_left);
    seat.stride = narrow(Pair{way.x / left, way.y / left});
    if (elapsed) {
      const double per_second = options_.step_rate / *elapsed;
      seat.velocity = narrow(Pair{way.x * per_second, way.y * per_second});
    }
    if (steps_left == 1) continue;
    frame.origin = {seat.last.x + seat.stride.x, seat.last.y + seat.stride.y};
    seat.stride = {frame.origin.x - seat.last.x, frame.origin.y - seat.last.y};  // as rounded
    set_stance(i, frame, instances_.stances[i].tint);
  }
  carry_local(stage);
  for (std::size_t k = 0; stage.pinned && k < stage.playing.size(); ++k)
    aim_pins(stage, stage.playing[k]);
}

void Simulation::aim_pins(Stage& stage, std::uint16_t instance) {
  const Frame& frame = instances_.stances[instance].frame;
  for (std::size_t field = 0; field < stage.fields; ++field) {
    Pin& pin = stage.pin(instance, field);
    if (pin.held == 0) continue;
    const Vec2 own =
        frame.own_direction({pin.place.x - frame.origin.x, pin.place.y - frame.origin.y});
    pin.own = {own.x / frame.scale, own.y / frame.scale};
  }
}

void Simulation::unpose(Stage& stage) {
  for (std::size_t k = 0; stage.moved && k < stage.playing.size(); ++k) {
    const std::uint16_t i = stage.playing[k];
    Seat& seat = instances_.seats[i];
    Frame frame = instances_.stances[i].frame;
    seat.last = std::exchange(frame.origin, seat.goal);
    seat.stride = {};
    if (seat.last.x == seat.goal.x && seat.last.y == seat.goal.y) {
      seat.velocity = {};
    } else {
      set_stance(i, frame, instances_.stances[i].tint);
    }
  }
}

// Ages and schedules count from a step, so for the paused that step keeps up with the clock.
void Simulation::hold_paused(Stage& stage) {
  if (stage.paused == 0) return;
  for (const std::uint16_t i : stage.playing) {
    if (!instances_.seats[i].paused) continue;
    instances_.stances[i].start_step = static_cast<std::uint32_t>(++instances_.seats[i].start);
  }
  const auto put_off_birth = [](Block& block, std::size_t slot) {
    std::uint32_t& tag = block.words(kTag)[slot];
    if ((block.words(kBirth)[slot] += 1U << 16) >> 16 == 0)
      tag = (tag & 0xffff0000U) | ((tag + 1) & 0xffffU);
  };
  for (Stream& stream : stage.streams) {
    stream.paused_blocks.for_each(put_off_birth);
    stream.paused_remains.for_each([&](Block& block, std::size_t slot) {
      put_off_birth(block, slot);
      ++block.words(stream.plan.layout.end)[slot];
    });
  }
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
      const std::int64_t into_round = (now_ - instances_.seats[i].start) % stage->loop_steps;
      instances_.stances[i].start_step = static_cast<std::uint32_t>(now_ - into_round);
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
  if (!starting_) nursery_.pool.prefetch_headers();
  std::size_t work = 0;
  for (const auto& stage : stages) {
    for (Stream& stream : stage->streams) {
      stream.blocks.drop_empty(nursery_.pool, &Block::live);
      std::size_t index = 0;
      for (Block* block = stream.blocks.first; block != nullptr; block = block->next) {
        if (index++ % kRunBlocks == 0) runs_.push_back({stage.get(), &stream.plan, block});
        Run& run = runs_.back();
        ++run.count;
        run.used += block->used;
        run.live += block->live;
        work += block->used * work_per_particle(stream.plan);
      }
    }
  }
  parallel_for(jobs_for(work), runs_.size(), [this](std::size_t i) { move_run(runs_[i]); });
}

// Leaves in spans_ the blocks in which something may have happened.
void Simulation::list_eventful(Stages stages) {
  spans_.clear();
  if (!starting_) nursery_.pool.prefetch_headers();
  for (const auto& stage : stages) {
    for (std::size_t emitter = 0; emitter < stage->streams.size(); ++emitter) {
      Stream& stream = stage->streams[emitter];
      stream.blocks.drop_empty(nursery_.pool, &Block::used);  // the fallen are still needed
      nursery_.drop_trails(*stage, emitter);
      for (Block* block = stream.blocks.first; block != nullptr; block = block->next) {
        if (block->fallen == 0 && !stream.plan.is_eventful()) continue;
        spans_.push_back({stage.get(), emitter, block, 0, block->used});
      }
    }
  }
}

// Compacting just before the move finds the blocks in the cache for both.
void Simulation::move_run(const Run& run) const {
  if (worth_compacting(run.count, run.first->slots, run.used, run.live)) {
    compact_(run.first, run.count, run.plan->layout.columns);
  }
  const Surroundings world = surroundings(*run.stage).around(*run.plan);
  Block* block = run.first;
  for (std::size_t i = 0; i < run.count && block->used > 0; ++i, block = block->next) {
    move_(*run.plan, world, *block, false);
    block->stepped = block->used;
  }
}

void Simulation::bury(const Span& span) {
  const Block& block = *span.block;
  if (block.fallen == 0) return;
  const int sole = sole_instance(*span.stage);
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

std::int64_t Simulation::tick_of(const EmitterPlan& plan, std::uint16_t instance) const {
  return (now_ - instances_.seats[instance].start - plan.schedule.wait_steps) * kTicksPerStep;
}

Brood Simulation::brood_of(const Stage& stage, std::uint16_t instance, std::size_t emitter) const {
  const EmitterPlan& plan = stage.streams[emitter].plan;
  Brood brood{instance, emitter, instances_.stances[instance].frame.point(plan.position)};
  if (!stage.moved || plan.local) return brood;
  const Seat& seat = instances_.seats[instance];
  const float share = narrow(plan.source->inherit_velocity);
  brood.stride = seat.stride;
  brood.velocity = {seat.velocity.x * share + 0.F, seat.velocity.y * share + 0.F};
  return brood;
}

void Simulation::emit(Stage& stage, std::uint16_t instance) {
  const Seat& seat = instances_.seats[instance];
  if (seat.paused) return;
  const bool lays =
      stage.open_steps > 0 && !seat.stopped && (seat.stride.x != 0 || seat.stride.y != 0);
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const EmitterPlan& plan = stage.streams[emitter].plan;
    const std::int64_t tick = tick_of(plan, instance);
    if (tick >= stage.state(instance, emitter).due) {
      nursery_.emit(stage, brood_of(stage, instance, emitter), tick);
    }
    if (!lays || plan.source->rate_per_pixel == 0) continue;
    const Pair way{seat.stride.x, seat.stride.y};
    nursery_.lay(
        stage, brood_of(stage, instance, emitter), tick,
        std::sqrt(way.x * way.x + way.y * way.y) / instances_.stances[instance].frame.scale);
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
      const Surroundings world = surroundings(*span.stage).around(span.plan());
      launch_(span.plan(), world, *span.block);
      move_(span.plan(), world, *span.block, true);
    });
    for (const Span& span : spans_) bury(span);
    for (const Span& span : spans_) {
      nursery_.closed = generation >= span.stage->streams.size() + kSpareGenerations;
      spawn_children(span, true, nursery_);
    }
    nursery_.closed = false;
  }
}

}  // namespace mote
