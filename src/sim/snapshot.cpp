#include "sim/snapshot.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "effect/shared_effect.hpp"
#include "effect/signature.hpp"
#include "sim/migration.hpp"
#include "sim/snapshot_words.hpp"

namespace mote {
namespace {

constexpr std::uint64_t kMagic = 0x70616e7365746f6d;  // "motesnap"
constexpr std::uint32_t kFormat = 1;
constexpr std::size_t kDigestBytes = 8;

// Of steps or ticks: far beyond any real run, and far from overflowing.
constexpr std::int64_t kLatestStep = std::int64_t{1} << 45;
constexpr std::int64_t kLatestTick = std::int64_t{1} << 62;

// Each of these lists the members once, for writing and for reading.

void transfer_frame(auto& io, auto& f) { io(f.origin, f.axis, f.scale, f.side, f.turns); }

void transfer_seat(auto& io, auto& seat, auto& frame, auto& tint) {
  io(seat.start, seat.seed, seat.last, seat.keep, seat.stopped, seat.paused, seat.driven, tint);
  transfer_frame(io, frame);
}

void transfer_state(auto& io, auto& s) {
  io(s.due, s.next_start, s.flow_start, s.flowed, s.next_birth, s.gap, s.travelled, s.loop_start,
     s.keys.offset, s.keys.mask, s.starts, s.next_number, s.next_id);
}

template <class Item>
void transfer_fixture(auto& io, Item& f) {
  if constexpr (std::is_same_v<std::remove_const_t<Item>, WorldField>) {
    io(f.type, f.position, f.strength, f.size, f.velocity, f.speed, f.kill_radius);
  } else {
    io(f.shape, f.position, f.size, f.radius, f.restitution, f.friction, f.kill);
  }
}

/// The layout that has these parts, in the order of kParts.
Layout stored_layout(std::uint32_t parts, std::size_t nodes) {
  Layout layout;
  layout.nodes = nodes;
  for (const Part& part : kParts) {
    if ((parts & 1) != 0)
      layout.*part.column = std::exchange(layout.columns, layout.columns + width_of(part, layout));
    parts >>= 1;
  }
  return layout;
}

bool is_sound(const Frame& f) {
  return std::max(std::abs(f.origin.x), std::abs(f.origin.y)) <= 1e18F &&
         std::abs(f.axis.x * f.axis.x + f.axis.y * f.axis.y - 1) < 1e-5F && f.scale >= 1e-3F &&
         f.scale <= 1e3F && std::abs(f.side) == 1 && f.turns >= 0 && f.turns <= 1;
}

/// Whether a schedule could have come to this by `tick`, as far as its next step depends on that.
bool is_sound(const EmitterState& s, const SchedulePlan& schedule, std::int64_t tick) {
  if (s.due == kNever) return true;
  const auto is_time = [](std::int64_t t) { return t == kNever || (t >= 0 && t < kLatestTick); };
  if (!is_time(s.next_start) || !is_time(s.flow_start) || !is_time(s.loop_start) ||
      s.loop_start == kNever || s.next_start < tick || s.flowed < 0 || s.flowed > kLatestTick ||
      s.next_birth < 0 || (s.gap > 0 && s.gap < 1e-6)) {
    return false;
  }
  return s.flow_start == kNever || (s.flow_start <= tick && (s.gap >= 0 || schedule.gap > 0));
}

/// Whether the columns that hold floats hold finite ones.
bool is_sound(const std::uint32_t* words, const Layout& layout) {
  for (std::size_t i = 0; i < layout.columns; ++i) {
    const bool integer = (i >= kKey && i < kBaseColumns) ||
                         (i >= kBaseColumns && (i == layout.id || i == layout.color ||
                                                i == layout.label || i == layout.end));
    if (!integer && !(std::abs(bit_cast<float>(words[i])) < 1e30F)) return false;
  }
  return true;
}

const Effect* find_effect(const EffectsAtHand& effects, std::uint64_t signature, std::size_t place,
                          const Simulation& taken) {
  // Effects that were loaded twice have one signature, and each has a stage of its own.
  const auto suits = [&](const Effect& effect) {
    const auto earlier = taken.stages().first(place);
    return signature_of(effect) == signature &&
           std::none_of(earlier.begin(), earlier.end(), [&](const auto& stage) {
             return &data_of(stage->effect) == &data_of(effect);
           });
  };
  for (const auto& stage : effects.present.stages()) {
    if (suits(stage->effect)) return &stage->effect;
  }
  for (const std::span<const Effect> list : {effects.given, effects.forgotten}) {
    const auto found = std::find_if(list.begin(), list.end(), suits);
    if (found != list.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

class Archive {
 public:
  /// `lags` is null for a hash.
  static void write(WordWriter& out, const Simulation& from, const Lags* lags) {
    out(from.options_.step_rate, from.level_.solid,
        static_cast<std::uint32_t>(from.stages_.size()));
    if (lags != nullptr) {
      for (const auto& stage : from.stages_) out(signature_of(stage->effect));
      out(lags->now, lags->after_steps, from.nursery_.events.lost);
    }
    out(from.now_, from.plays_, from.level_.last_id);
    write_fixtures(out, from.level_.fields);
    write_fixtures(out, from.level_.colliders);
    const InstanceTable& table = from.instances_;
    out(static_cast<std::uint32_t>(table.opened), static_cast<std::uint32_t>(table.vacant.size()));
    for (std::size_t i = 0; i < table.opened; ++i) out(table.seats[i].generation);
    for (const std::uint16_t instance : table.vacant) out(instance);

    for (const auto& stage : from.stages_) {
      out(stage->crowded, static_cast<std::uint32_t>(stage->playing.size()));
      for (const std::uint16_t i : stage->playing) {
        const Stance& stance = table.stances[i];
        out(i, lags != nullptr ? stance.held_back : 0.F);
        transfer_seat(out, table.seats[i], stance.frame, stance.tint);
        transfer_frame(out, stage->has_local ? table.seats[i].carried : stance.frame);
        for (std::size_t f = 0; f < stage->fields; ++f)
          out(stage->pin(i, f).held, stage->pin(i, f).place);
        for (std::size_t e = 0; e < stage->streams.size(); ++e)
          transfer_state(out, stage->state(i, e));
      }
      for (const Stream& stream : stage->streams) write_stream(out, stream);
    }
  }

  static void read(WordReader& in, const EffectsAtHand& effects, Simulation& to, Lags& lags) {
    empty(to);
    in.require(in.next<double>() == to.options_.step_rate, Restored::does_not_fit);
    read_stages(in, effects, to);
    in(lags.now, lags.after_steps, to.nursery_.events.lost, to.now_, to.plays_, to.level_.last_id);
    if (!in.require(std::max(std::abs(lags.now), std::abs(lags.after_steps)) <= 1 && to.now_ >= 0 &&
                    to.now_ < kLatestStep)) {
      return;
    }
    to.set_clock(to.now_);
    read_fixtures(in, to, to.level_.fields);
    read_fixtures(in, to, to.level_.colliders);
    in.require(to.level_.solid || to.level_.colliders.ids.empty());

    InstanceTable& table = to.instances_;
    const std::size_t opened = in.next();
    const std::size_t vacant = in.next();
    if (!in.require(opened <= table.seats.size(), Restored::does_not_fit)) return;
    table.opened = opened;
    for (std::size_t i = 0; i < opened; ++i) in(table.seats[i].generation);
    std::size_t seated = vacant;
    for (std::size_t i = 0; i < vacant && in.require(vacant <= opened); ++i) {
      table.vacant.push_back(read_seat(in, table));
      table.seats[table.vacant.back()].stopped = true;  // marks it as accounted for
    }
    for (const auto& stage : to.stages_) {
      in(stage->crowded);
      const std::size_t playing = in.next();
      for (std::size_t i = 0; i < playing && in.require(++seated <= opened); ++i) {
        read_instance(in, to, *stage);
      }
      for (std::size_t e = 0; e < stage->streams.size(); ++e) read_stream(in, to, *stage, e);
    }
    in.require(seated == opened && in.words_left() == 0);
  }

 private:
  template <class Item, class Plan>
  static void write_fixtures(WordWriter& out, const Fixtures<Item, Plan>& fixtures) {
    out(static_cast<std::uint32_t>(fixtures.ids.size()));
    for (std::size_t i = 0; i < fixtures.ids.size(); ++i) {
      out(fixtures.ids[i]);
      transfer_fixture(out, fixtures.items[i]);
    }
  }

  template <class Item, class Plan>
  static void read_fixtures(WordReader& in, const Simulation& to, Fixtures<Item, Plan>& fixtures) {
    for (std::uint32_t count = in.next(); count > 0; --count) {
      const auto id = in.next<std::uint64_t>();
      Item item;
      transfer_fixture(in, item);
      if (!in.require(id > (fixtures.ids.empty() ? 0 : fixtures.ids.back()) &&
                      id <= to.level_.last_id))
        return;
      try {
        fixtures.add(id, item, to.options_.step_rate);
      } catch (const std::invalid_argument&) {
        in.require(false);
      }
    }
  }

  static void write_stream(WordWriter& out, const Stream& stream) {
    const Layout& layout = stream.plan.layout;
    std::uint32_t parts = 0;
    std::size_t order[kMaxColumns] = {kX, kY, kVx, kVy, kKey, kBirth, kTag};
    std::size_t columns = kBaseColumns;
    for (std::size_t p = 0; p < std::size(kParts); ++p) {
      const std::size_t first = layout.*kParts[p].column;
      if (first == 0) continue;
      parts |= 1U << p;
      for (std::size_t i = 0; i < width_of(kParts[p], layout); ++i) order[columns++] = first + i;
    }
    out(stream.counts.emitted, stream.counts.dropped, parts,
        static_cast<std::uint32_t>(layout.nodes));
    for (const ListKind& kind : kLists) {
      const BlockList& list = stream.*kind.list;
      std::uint32_t count = 0;
      for (const Block* block = list.first; block != nullptr; block = block->next)
        count += block->live;
      out(count);
      WordWriter own = out;  // which the bytes that it writes cannot alias
      list.for_each([&](const Block& block, std::size_t slot) {
        for (std::size_t i = 0; i < columns; ++i)
          own(bit_cast<std::uint32_t>(block.words(order[i])[slot]));
      });
      out = own;
    }
  }

  static void read_stream(WordReader& in, Simulation& to, Stage& stage, std::size_t emitter) {
    Stream& stream = stage.streams[emitter];
    in(stream.counts.emitted, stream.counts.dropped);
    const std::uint32_t parts = in.next();
    const std::uint32_t nodes = in.next();
    if (!in.require(parts >> std::size(kParts) == 0 && nodes <= kMostTrailNodes)) return;
    const Layout layout = stored_layout(parts, nodes);
    in.require((layout.trail != 0) == (nodes > 0));
    for (const ListKind& kind : kLists) {
      for (std::uint32_t count = in.next(); count > 0; --count) {
        std::uint32_t words[kMaxColumns] = {};
        for (std::size_t i = 0; i < layout.columns; ++i) in(words[i]);
        const std::size_t instance = words[kTag] >> 16;
        if (!in.require(instance < to.instances_.opened && is_sound(words, layout))) return;
        const Seat& seat = to.instances_.seats[instance];
        if (!in.require(seat.stage == &stage && seat.paused == kind.paused &&
                        (!kind.remains || (stream.plan.trail && layout.end != 0)))) {
          return;
        }
        in.require(to.nursery_.take_in(stage, emitter, kind, words, layout),
                   Restored::does_not_fit);
      }
    }
  }

  /// A seat that has not been named before; the first, after a fault.
  static std::uint16_t read_seat(WordReader& in, const InstanceTable& table) {
    const std::size_t i = in.next();
    const bool free =
        i < table.opened && table.seats[i].stage == nullptr && !table.seats[i].stopped;
    return in.require(free) ? static_cast<std::uint16_t>(i) : 0;
  }

  static void read_instance(WordReader& in, Simulation& to, Stage& stage) {
    const std::uint16_t i = read_seat(in, to.instances_);
    Seat& seat = to.instances_.seats[i];
    Stance& stance = to.instances_.stances[i] = {};
    Frame frame;
    std::uint32_t tint = 0;
    in(stance.held_back);
    transfer_seat(in, seat, frame, tint);
    transfer_frame(in, seat.carried);
    if (!in.require(is_sound(frame) && is_sound(seat.carried) && is_sound(Frame{seat.last}) &&
                    seat.start <= to.now_ && seat.start > -kLatestStep && stance.held_back >= 0 &&
                    stance.held_back <= 1)) {
      return;
    }
    seat.stage = &stage;
    stage.playing.push_back(i);
    stage.paused += seat.paused ? 1U : 0U;
    stage.moved = true;
    stance.start_step = static_cast<std::uint32_t>(seat.start);
    stance.noise_seed = static_cast<std::uint32_t>(mix64(seat.seed));
    to.set_stance(i, frame, tint);
    for (std::size_t f = 0; f < stage.fields; ++f) {
      Pin& pin = stage.pin(i, f) = {narrow(data_of(stage.effect).fields[f].position)};
      in(pin.held, pin.place);
      in.require(is_sound(Frame{pin.place}));
      stage.pinned = stage.pinned || pin.held != 0;
    }
    for (std::size_t e = 0; e < stage.streams.size(); ++e) {
      EmitterState& state = stage.state(i, e) = {};
      transfer_state(in, state);
      const EmitterPlan& plan = stage.streams[e].plan;
      in.require(is_sound(state, plan.schedule, to.tick_of(plan, i)) && state.travelled >= 0 &&
                 state.travelled <= 1);
    }
  }

  static void read_stages(WordReader& in, const EffectsAtHand& effects, Simulation& to) {
    const bool solid = in.next<bool>();
    const std::size_t count = in.next();
    if (solid != to.level_.solid) to.stages_.clear();
    to.level_.solid = solid;
    for (std::size_t i = 0; i < count && in.require(count <= in.words_left()); ++i) {
      const Effect* const effect = find_effect(effects, in.next<std::uint64_t>(), i, to);
      if (!in.require(effect != nullptr, Restored::unknown_effect)) return;
      if (i < to.stages_.size() && &data_of(to.stages_[i]->effect) != &data_of(*effect)) {
        to.stages_.resize(i);
      }
      to.admit(*effect);
    }
    if (to.stages_.size() > count) to.stages_.resize(count);
  }

  /// Leaves its stages, with nothing on them.
  static void empty(Simulation& simulation) {
    for (const auto& stage : simulation.stages_) {
      for (std::size_t e = 0; e < stage->streams.size(); ++e) {
        for (const ListKind& kind : kLists)
          simulation.nursery_.drain(*stage, e, kind, [](auto&&...) {});
      }
      stage->playing.clear();
      stage->framed = stage->tinted = stage->paused = 0;
      stage->moved = stage->carrying = stage->pinned = stage->leaving = false;
    }
    InstanceTable& table = simulation.instances_;
    std::fill_n(table.seats.begin(), std::max<std::size_t>(std::exchange(table.opened, 0), 1),
                Seat{});
    table.vacant.clear();
    simulation.level_.fields.clear();
    simulation.level_.colliders.clear();
    simulation.nursery_.events.clear();
  }
};

std::uint64_t state_hash(const Simulation& simulation) {
  WordWriter out(nullptr);
  Archive::write(out, simulation, nullptr);
  return out.digest.value();
}

std::size_t write_snapshot(const Simulation& simulation, Lags lags, std::span<std::byte> buffer) {
  const auto write = [&](std::byte* to) {
    WordWriter out(to);
    out(kMagic, kFormat);
    Archive::write(out, simulation, &lags);
    out(out.digest.value());
    return out.bytes;
  };
  const std::size_t size = write(nullptr);
  if (size <= buffer.size()) write(buffer.data());
  return size;
}

Restored read_snapshot(std::span<const std::byte> snapshot, const EffectsAtHand& effects,
                       Simulation& simulation, Lags& lags) {
  if (snapshot.size() < kDigestBytes || snapshot.size() % 4 != 0) return Restored::damaged;
  const std::span<const std::byte> body = snapshot.first(snapshot.size() - kDigestBytes);
  Digest digest;
  for (WordReader all(body); all.words_left() > 0;) digest.add(all.next());

  WordReader in(body);
  in.require(WordReader(snapshot.last(kDigestBytes)).next<std::uint64_t>() == digest.value());
  in.require(in.next<std::uint64_t>() == kMagic);
  const std::uint32_t format = in.next();
  if (in.require(format >= 1) && in.require(format <= kFormat, Restored::newer_format)) {
    Archive::read(in, effects, simulation, lags);
  }
  return in.verdict;
}

}  // namespace mote
