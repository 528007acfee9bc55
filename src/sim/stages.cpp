// How effects come into a simulation, and are changed in it. All its allocation happens here.

#include <algorithm>
#include <stdexcept>

#include "effect/shared_effect.hpp"
#include "sim/interactions.hpp"
#include "sim/simulation.hpp"
#include "sim/traits.hpp"

namespace mote {
namespace {

// A quad has 16 bits for its figure, and the lowest values are not frames.
constexpr std::size_t kMostFrames = 65'520;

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
  return budget / slots * (trails ? 14 : 9) / 4 + lists * 8 + 3;
}

std::int64_t open_steps_of(const EmitterPlan& plan) {
  const SchedulePlan& schedule = plan.schedule;
  if (plan.source->rate_per_pixel == 0) return 0;
  if (schedule.duration == kNever || schedule.repeat != kNever) return kNever;
  return schedule.wait_steps + (schedule.delay + schedule.duration - 1) / kTicksPerStep + 1;
}

/// The field of `before` that one of `after` takes over from: by name, or by place if it has none.
std::optional<std::size_t> forerunner(const Effect& before, const Effect& after,
                                      std::size_t field) {
  const std::string& name = data_of(after).fields[field].name;
  if (!name.empty()) return before.find_field(name);
  return field < data_of(before).fields.size() ? std::optional(field) : std::nullopt;
}

}  // namespace

const Stage* Simulation::find(const Effect& effect) const {
  for (const auto& stage : stages_) {
    if (&data_of(stage->effect) == &data_of(effect)) return stage.get();
  }
  return nullptr;
}

std::unique_ptr<Stage> Simulation::make_stage(const Effect& effect, Stages before,
                                              bool solid) const {
  const EffectData& data = data_of(effect);
  auto stage = std::make_unique<Stage>(Stage{effect});
  for (const auto& other : before) {
    stage->first_frame += static_cast<std::uint32_t>(data_of(other->effect).images.size());
  }
  if (stage->first_frame + data.images.size() > kMostFrames) {
    throw std::length_error("mote::World: the effects of one world may have 65,520 images");
  }
  for (std::size_t i = 0; i < data.emitters.size(); ++i) {
    stage->streams.push_back({make_plan(data, i, {options_.step_rate, stage->first_frame, solid})});
    const EmitterPlan& plan = stage->streams.back().plan;
    stage->open_steps = std::max(stage->open_steps, open_steps_of(plan));
    stage->has_local = stage->has_local || plan.local;
  }
  stage->fields = data.fields.size();
  stage->loop_steps = loop_steps(data, options_.step_rate);
  stage->prewarm_steps = prewarm_steps(data, options_.step_rate);
  stage->playing.reserve(options_.max_instances);
  stage->states = Buffer<EmitterState>(options_.max_instances * data.emitters.size());
  stage->pins = Buffer<Pin>(options_.max_instances * stage->fields);
  return stage;
}

void Simulation::reserve_for(Stages stages) {
  const std::size_t blocks = blocks_needed(stages, options_.max_particles);
  runs_.reserve(blocks);
  spans_.reserve(blocks);
  for (const auto& stage : stages) interactions_->reserve(*stage, options_, blocks);
  nursery_.pool.reserve(blocks);
}

Simulation::Stages Simulation::admit(const Effect& effect) {
  for (const auto& stage : stages_) {
    if (&data_of(stage->effect) == &data_of(effect)) return {&stage, 1};
  }
  stages_.push_back(make_stage(effect, stages_, level_.solid));
  try {
    reserve_for(stages_);
  } catch (...) {
    stages_.pop_back();
    throw;
  }
  return {&stages_.back(), 1};
}

void Simulation::reload(const Effect& before, const Effect& after) {
  const Stage* const old = find(before);
  if (old == nullptr || old == find(after)) return;
  if (find(after) != nullptr) {
    throw std::invalid_argument("mote::World: reload() needs an effect that is new to the world");
  }
  std::vector<Effect> effects;
  for (const auto& stage : stages_) effects.push_back(stage.get() == old ? after : stage->effect);
  restage(effects, level_.solid);
}

void Simulation::make_solid() {
  if (level_.solid) return;
  std::vector<Effect> effects;
  for (const auto& stage : stages_) effects.push_back(stage->effect);
  restage(effects, true);
  level_.solid = true;
}

// All that can fail comes before anything is changed.
void Simulation::restage(const std::vector<Effect>& effects, bool solid) {
  std::vector<std::unique_ptr<Stage>> stages;
  stages.reserve(effects.size());
  for (const Effect& effect : effects) stages.push_back(make_stage(effect, stages, solid));
  reserve_for(stages);
  for (std::size_t i = 0; i < stages.size(); ++i) hand_over(*stages_[i], *stages[i]);
  stages_ = std::move(stages);
  for (const auto& stage : stages_) retire_finished(*stage, 0);
}

// Runs a fresh schedule up to the present, with no births, and keeps the counts of the old one.
void Simulation::catch_up(Stage& stage, std::uint16_t instance, std::size_t emitter) {
  Stream& stream = stage.streams[emitter];
  EmitterState& state = stage.state(instance, emitter);
  const EmitterState old = state;
  const Counts counts = stream.counts;
  const Seat& seat = instances_.seats[instance];
  const std::int64_t tick = tick_of(stream.plan, instance);
  state = initial_state(stream.plan, seat.seed, emitter);
  nursery_.closed = true;
  nursery_.emit(stage, brood_of(stage, instance, emitter), tick);
  nursery_.closed = false;
  stream.counts = counts;
  state.keys = old.keys;
  state.next_number = old.next_number;
  state.next_id = old.next_id;
  state.travelled = old.travelled;
  if (old.gap >= 0) set_gap(stream.plan, state, old.gap, tick);
  if (seat.stopped) state.due = kNever;
}

void Simulation::hand_over(Stage& from, Stage& to) {
  carry_local(from);
  const bool edited = &data_of(from.effect) != &data_of(to.effect);
  to.playing.assign(from.playing.begin(), from.playing.end());
  to.crowded = from.crowded;
  to.framed = from.framed;
  to.tinted = from.tinted;
  to.paused = from.paused;
  to.moved = from.moved;
  to.pinned = from.pinned;
  to.leaving = from.leaving;
  for (const std::uint16_t i : to.playing) {
    Seat& seat = instances_.seats[i];
    seat.stage = &to;
    seat.start += from.prewarm_steps - to.prewarm_steps;
    seat.carried = instances_.stances[i].frame;
    seat.driven = seat.driven || to.open_steps > 0;
    for (std::size_t field = 0; field < to.fields; ++field) {
      const auto old = forerunner(from.effect, to.effect, field);
      to.pin(i, field) = old ? from.pin(i, *old) : Pin{};
      to.pin(i, field).own = narrow(data_of(to.effect).fields[field].position);
    }
  }

  for (std::size_t emitter = 0; emitter < to.streams.size(); ++emitter) {
    Stream& stream = to.streams[emitter];
    const auto old = from.effect.find_emitter(stream.plan.source->name);
    for (const std::uint16_t i : to.playing) {
      EmitterState& state = to.state(i, emitter);
      state =
          old ? from.state(i, *old) : initial_state(stream.plan, instances_.seats[i].seed, emitter);
      state.alive = state.remains = 0;
      if (edited) catch_up(to, i, emitter);
    }
    if (!old) continue;

    Stream& source = from.streams[*old];
    stream.counts = {0, source.counts.emitted, source.counts.dropped};
    for (const ListKind& kind : kLists) {
      nursery_.drain(from, *old, kind, [&](const Block& block, std::size_t slot) {
        const Specimen was{source.plan, block, slot, nursery_.now};
        const Specimen is{stream.plan, block, slot, nursery_.now};
        if (kind.remains ? !stream.plan.trail : was.age() >= is.life()) return;
        std::uint32_t words[kMaxColumns];
        block.read(slot, source.plan.layout.columns, words);
        nursery_.take_in(to, emitter, kind, words, source.plan.layout);
      });
    }
  }
  for (std::size_t emitter = 0; emitter < from.streams.size(); ++emitter) {
    for (const ListKind& kind : kLists) nursery_.drain(from, emitter, kind, [](auto&&...) {});
  }
}

}  // namespace mote
