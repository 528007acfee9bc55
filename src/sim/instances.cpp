// The lives of instances, and what a game does to them between steps.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "effect/shared_effect.hpp"
#include "sim/interactions.hpp"
#include "sim/simulation.hpp"

namespace mote {
namespace {

constexpr std::uint32_t kUntinted = Stance{}.tint;

Vec2 within_reach(Vec2 place) {
  return {narrow(std::clamp(place.x, -kFastest, kFastest)),
          narrow(std::clamp(place.y, -kFastest, kFastest))};
}

Frame frame_of(const Transform& transform) {
  const double turns = transform.rotation / 360.0 - std::floor(transform.rotation / 360.0);
  const std::array<double, 2> axis = portable_cos_sin(turns);
  return {within_reach(transform.position), narrow(Pair{axis[0], axis[1]}),
          std::clamp(transform.scale, 1e-3F, 1e3F), transform.mirror ? -1.F : 1.F, narrow(turns)};
}

void move_back(Vec2& place, Vec2 by) { place = {place.x - by.x, place.y - by.y}; }

}  // namespace

std::optional<std::uint16_t> Simulation::find(Instance handle) const {
  const auto instance = static_cast<std::uint16_t>(handle.id);
  if (instance >= instances_.opened || instances_.seats[instance].stage == nullptr ||
      instances_.handle(instance) != handle) {
    return std::nullopt;
  }
  return instance;
}

Instance Simulation::play(const Effect& effect, const PlayOptions& options) {
  if (instances_.vacant.empty() && instances_.opened == instances_.seats.size()) return {};
  const Stages admitted = admit(effect);
  Stage& stage = *admitted[0];
  const std::uint64_t seed = options.seed.value_or(combine(effect.seed(), plays_));
  ++plays_;

  if (instances_.vacant.empty()) {
    instances_.vacant.push_back(static_cast<std::uint16_t>(instances_.opened++));
  }
  const std::uint16_t instance = instances_.vacant.back();
  instances_.vacant.pop_back();
  const Frame frame = frame_of({options.position, options.rotation, options.scale, options.mirror});
  Seat& seat = instances_.seats[instance];
  seat = {.stage = &stage,
          .generation = seat.generation + 1,
          .start = now_ - stage.prewarm_steps,
          .seed = seed,
          .last = frame.origin,
          .carried = frame,
          .keep = options.keep,
          .driven = stage.open_steps > 0};
  instances_.stances[instance] = {.start_step = static_cast<std::uint32_t>(seat.start),
                                  .noise_seed = static_cast<std::uint32_t>(mix64(seed))};
  set_stance(instance, frame, pack(options.tint));
  for (std::size_t i = 0; i < stage.streams.size(); ++i) {
    stage.state(instance, i) = initial_state(stage.streams[i].plan, seed, i);
  }
  for (std::size_t i = 0; i < stage.fields; ++i) {
    stage.pin(instance, i) = {narrow(data_of(effect).fields[i].position)};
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
  const std::int64_t first = instances_.seats[instance].start;
  const auto pulled = [](const Stream& stream) { return stream.plan.layout.pull != 0; };
  const bool alone = first < present || std::any_of(streams.begin(), streams.end(), pulled);
  const auto swap_parked = [](Stream& stream) {
    std::swap(stream.blocks, stream.parked_blocks);
    std::swap(stream.remains, stream.parked_remains);
  };
  if (alone) std::for_each(streams.begin(), streams.end(), swap_parked);
  starting_ = instance;
  nursery_.quiet = first < present;
  set_clock(first);
  emit(*stage[0], instance);
  settle(stage, false);
  interactions_->pull(*stage[0], surroundings(*stage[0]));
  while (now_ < present) advance(stage);
  nursery_.quiet = false;
  starting_.reset();
  if (!alone) return;
  for (Stream& stream : streams) {
    swap_parked(stream);
    stream.blocks.adopt(stream.parked_blocks, nursery_.pool, stream.plan.layout.columns);
    stream.remains.adopt(stream.parked_remains, nursery_.pool, stream.plan.layout.columns);
  }
}

void Simulation::set_stance(std::uint16_t instance, const Frame& frame, std::uint32_t tint) {
  const Seat& seat = instances_.seats[instance];
  Stance& stance = instances_.stances[instance];
  Stage& stage = *seat.stage;
  stage.framed += (frame.is_plain() ? 0U : 1U);
  stage.framed -= (stance.frame.is_plain() ? 0U : 1U);
  stage.tinted += (tint == kUntinted ? 0U : 1U);
  stage.tinted -= (stance.tint == kUntinted ? 0U : 1U);
  stance.frame = frame;
  stance.tint = tint;
  if (!stage.has_local) return;
  stance.carry = Carry(seat.carried, frame);
  const Carry& carry = stance.carry;
  stage.carrying = stage.carrying || !carry.change.is_plain() || carry.from.x != frame.origin.x ||
                   carry.from.y != frame.origin.y;
}

void Simulation::carry_local(Stage& stage) {
  if (!std::exchange(stage.carrying, false)) return;
  runs_.clear();
  std::size_t work = 0;
  for (Stream& stream : stage.streams) {
    for (const ListKind& kind : kLists) {
      Block* block = stream.plan.local ? (stream.*kind.list).first : nullptr;
      for (; block != nullptr; block = block->next) {
        runs_.push_back({&stage, &stream.plan, block, 1});
        work += block->used;
      }
    }
  }
  const Surroundings world = surroundings(stage);
  parallel_for(jobs_for(work), runs_.size(),
               [&](std::size_t i) { carry_(*runs_[i].plan, world, *runs_[i].first); });
  for (const std::uint16_t i : stage.playing) {
    instances_.seats[i].carried = instances_.stances[i].frame;
    instances_.stances[i].carry = {};
  }
}

void Simulation::move(std::uint16_t instance, const Transform& transform, bool teleport) {
  const Frame frame = frame_of(transform);
  set_stance(instance, frame, instances_.stances[instance].tint);
  Seat& seat = instances_.seats[instance];
  if (teleport || seat.paused) seat.last = frame.origin;
  seat.stage->moved = true;
}

void Simulation::set_tint(std::uint16_t instance, Color tint) {
  set_stance(instance, instances_.stances[instance].frame, pack(tint));
}

void Simulation::set_paused(std::uint16_t instance, bool paused, float steps_back) {
  Seat& seat = instances_.seats[instance];
  if (seat.paused == paused) return;
  Stage& stage = *seat.stage;
  seat.paused = paused;
  stage.paused = paused ? stage.paused + 1 : stage.paused - 1;
  Stance& stance = instances_.stances[instance];
  if (paused) seat.last = stance.frame.origin;
  stance.held_back = paused && seat.start + stage.prewarm_steps < now_ ? steps_back : 0;
  shift_particles(instance, paused);
}

void Simulation::shift_particles(std::uint16_t instance, bool into_pause) {
  Stage& stage = *instances_.seats[instance].stage;
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    const Layout& layout = stage.streams[emitter].plan.layout;
    for (const std::size_t remains : {0U, 1U}) {
      const ListKind& from = kLists[remains + (into_pause ? 0 : 2)];
      const ListKind& to = kLists[remains + (into_pause ? 2 : 0)];
      nursery_.take_out(stage, emitter, from, instance, [&](const Block& block, std::size_t slot) {
        std::uint32_t words[kMaxColumns];
        block.read(slot, layout.columns, words);
        nursery_.take_in(stage, emitter, to, words, layout);
      });
    }
  }
}

void Simulation::burst(std::uint16_t instance, std::size_t emitter, std::uint32_t count) {
  Seat& seat = instances_.seats[instance];
  if (seat.paused || seat.stopped) return;
  Stage& stage = *seat.stage;
  seat.driven = true;
  carry_local(stage);
  aim_pins(stage, instance);
  Brood brood = brood_of(stage, instance, emitter);
  brood.keys = stage.state(instance, emitter).keys;
  nursery_.burst(stage, brood, count);
  settle(admit(stage.effect), false);
}

void Simulation::set_rate(std::uint16_t instance, std::size_t emitter, double rate) {
  Seat& seat = instances_.seats[instance];
  if (seat.stopped) return;
  seat.driven = true;
  const EmitterPlan& plan = seat.stage->streams[emitter].plan;
  set_gap(plan, seat.stage->state(instance, emitter), gap_of(rate, options_.step_rate),
          tick_of(plan, instance));
}

void Simulation::move_field(std::uint16_t instance, std::size_t field, Vec2 position) {
  Stage& stage = *instances_.seats[instance].stage;
  stage.pin(instance, field).place = within_reach(position);
  stage.pin(instance, field).held = 1;
  stage.pinned = true;
}

void Simulation::stop(std::uint16_t instance) {
  Seat& seat = instances_.seats[instance];
  Stage& stage = *seat.stage;
  seat.stopped = true;
  for (std::size_t i = 0; i < stage.streams.size(); ++i) stage.state(instance, i).due = kNever;
  if (!is_finished(stage, instance)) return;
  const auto place = std::find(stage.playing.begin(), stage.playing.end(), instance);
  retire_finished(stage, static_cast<std::size_t>(place - stage.playing.begin()));
}

void Simulation::kill(std::uint16_t instance) {
  Stage& stage = *instances_.seats[instance].stage;
  for (std::size_t emitter = 0; emitter < stage.streams.size(); ++emitter) {
    for (const ListKind& kind : kLists) {
      nursery_.take_out(stage, emitter, kind, instance, [](const Block&, std::size_t) {});
    }
  }
  stop(instance);
}

void Simulation::shift_origin(Vec2 new_origin) {
  new_origin = within_reach(new_origin);
  const Stance shift{.carry = Carry(Frame{new_origin}, Frame{})};
  const Surroundings all{.sole_instance = 0, .stances = &shift};
  for (const auto& stage : stages_) {
    carry_local(*stage);
    for (Stream& stream : stage->streams) {
      for (const ListKind& kind : kLists) {
        for (Block* block = (stream.*kind.list).first; block != nullptr; block = block->next) {
          carry_(stream.plan, all, *block);
        }
      }
    }
    for (const std::uint16_t i : stage->playing) {
      move_back(instances_.stances[i].frame.origin, new_origin);
      move_back(instances_.seats[i].last, new_origin);
      move_back(instances_.seats[i].carried.origin, new_origin);
      for (std::size_t field = 0; field < stage->fields; ++field) {
        if (Pin& pin = stage->pin(i, field); pin.held != 0) move_back(pin.place, new_origin);
      }
    }
  }
  level_.fields.shift(new_origin, options_.step_rate);
  level_.colliders.shift(new_origin, options_.step_rate);
  for (Event& event : nursery_.events.all()) move_back(event.position, new_origin);
}

bool Simulation::is_finished(const Stage& stage, std::uint16_t instance) const {
  for (std::size_t i = 0; i < stage.streams.size(); ++i) {
    const EmitterState& own = stage.state(instance, i);
    if (own.alive > 0 || own.remains > 0 || own.due != kNever) return false;
  }
  const Seat& seat = instances_.seats[instance];
  return seat.stopped || (!seat.keep && now_ - seat.start >= stage.open_steps);
}

void Simulation::retire_finished(Stage& stage, std::size_t from) {
  const auto retire = [&](std::uint16_t instance) {
    if (!is_finished(stage, instance)) return false;
    Seat& seat = instances_.seats[instance];
    const Stance& stance = instances_.stances[instance];
    nursery_.events.add({.instance = instances_.handle(instance), .position = stance.frame.origin});
    stage.paused -= seat.paused ? 1U : 0U;
    // Its last particles are still drawn within the step, so its looks count until the next one.
    stage.leaving = true;
    seat.stage = nullptr;
    instances_.vacant.push_back(instance);
    return true;
  };
  std::vector<std::uint16_t>& playing = stage.playing;
  const auto first = playing.begin() + static_cast<std::ptrdiff_t>(from);
  playing.erase(std::remove_if(first, playing.end(), retire), playing.end());
}

}  // namespace mote
