// Reads snapshots. The bytes are untrusted: every value that could break a later step is checked.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "effect/limits.hpp"
#include "effect/signature.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/snapshot/format.hpp"
#include "sim/snapshot/snapshot.hpp"
#include "sim/snapshot/words.hpp"
#include "sim/storage/migration.hpp"
#include "sim/world/effects.hpp"

namespace mote::sim {
namespace {

// These are far beyond any real run, and far from overflowing.
constexpr std::int64_t kMaxStep = std::int64_t{1} << 45;
constexpr std::int64_t kMaxTick = std::int64_t{1} << 62;

/// The layout that has these attributes, in the order of kOptionalAttributes.
ParticleLayout stored_layout(std::uint32_t attribute_bits, std::size_t trail_nodes) {
  ParticleLayout layout;
  layout.trail_nodes = trail_nodes;
  for (const OptionalAttribute& attribute : kOptionalAttributes) {
    if ((attribute_bits & 1) != 0) {
      layout.*attribute.column =
          std::exchange(layout.columns, layout.columns + attribute.columns_in(layout));
    }
    attribute_bits >>= 1;
  }
  return layout;
}

bool is_valid(Vec2 position) {
  return std::max(std::abs(position.x), std::abs(position.y)) <= 1e18F;
}

bool is_valid(const Transform2D& t) {
  return is_valid(t.origin) && std::abs(t.axis.x * t.axis.x + t.axis.y * t.axis.y - 1) < 1e-5F &&
         t.scale >= 1e-3F && t.scale <= 1e3F && std::abs(t.mirror_sign) == 1 && t.turns >= 0 &&
         t.turns <= 1;
}

/// Whether no later sum, ratio or conversion of these values can overflow.
bool is_valid(const MoveState& move) {
  const MoveTimer& timer = move.timer;
  const auto is_within = [](double low, std::initializer_list<double> values) {
    return std::all_of(values.begin(), values.end(),
                       [low](double value) { return value >= low && value <= 1e20; });
  };
  return move.deferred_ticks >= 0 && move.deferred_ticks < kTicksPerStep &&
         is_valid(move.velocity) && timer.hints <= 2 &&
         std::abs(std::int64_t{timer.last_jump}) < 100 &&
         is_within(-1e20, {move.displacement.x, move.displacement.y, move.turn}) &&
         is_within(0, {move.steps_left, timer.since_move, timer.since_hint, timer.last_frame,
                       timer.last_distance}) &&
         is_within(1, {timer.last_ticks}) &&
         (timer.hints == 0 ? timer.span == 0 && timer.ticks == 0
                           : is_within(1e-9, {timer.span, timer.ticks}));
}

/// Whether a schedule could have reached this state by `tick`, as far as its next step needs.
bool is_valid(const EmitterState& s, const ScheduleParams& schedule, std::int64_t tick) {
  if (s.distance_fraction < 0 || s.distance_fraction > 1) return false;
  if (s.next_update == kNever) return true;
  const auto is_time = [](std::int64_t t) { return t == kNever || (t >= 0 && t < kMaxTick); };
  if (!is_time(s.next_cycle) || !is_time(s.rate_start) || !is_time(s.loop_start) ||
      s.loop_start == kNever || s.next_cycle < tick || s.rate_births < 0 ||
      s.rate_births > kMaxTick || s.next_birth < 0 ||
      (s.interval_override > 0 && s.interval_override < 1e-6)) {
    return false;
  }
  return s.rate_start == kNever ||
         (s.rate_start <= tick && (s.interval_override >= 0 || schedule.interval > 0));
}

/// Whether every float column of a particle is finite, and its transform at birth in range.
bool is_valid(const std::uint32_t* words, const ParticleLayout& layout) {
  for (std::size_t i = 0; i < layout.columns; ++i) {
    const bool integer = (i >= kSeed && i < kBaseColumns) ||
                         (i >= kBaseColumns && (i == layout.id || i == layout.color ||
                                                i == layout.label || i == layout.death));
    if (!integer && !(std::abs(bit_cast<float>(words[i])) < 1e30F)) return false;
  }
  if (layout.birth_rotation != 0 && std::abs(bit_cast<float>(words[layout.birth_rotation])) > 2) {
    return false;
  }
  const float scale = layout.birth_scale != 0 ? bit_cast<float>(words[layout.birth_scale]) : 1;
  return scale >= 1e-3F && scale <= 1e3F;
}

/// An effect with this signature that is not among `taken`. A scene that was loaded twice gives two
/// effects with one signature, and each has a runtime of its own. Format 1 has no `images`.
const Effect* find_effect(const KnownEffects& known, std::uint64_t keys,
                          std::optional<std::uint64_t> images, EffectList taken) {
  const auto matches = [&](const Effect& effect) {
    const Signature signature = signature_of(effect);
    return signature.keys == keys && signature.images == images.value_or(signature.images) &&
           std::none_of(taken.begin(), taken.end(),
                        [&](const auto& runtime) { return runtime->is(effect); });
  };
  for (const auto& runtime : known.current) {
    if (matches(runtime->source)) return &runtime->source;
  }
  for (const std::span<const Effect> list : {known.given, known.former}) {
    const auto found = std::find_if(list.begin(), list.end(), matches);
    if (found != list.end()) return &*found;
  }
  return nullptr;
}

/// Format 1 has no MoveState. A move that no step has followed yet is still to be made.
void upgrade_instance(InstanceSlot& slot) {
  slot.ever_transformed = true;  // it may have been
  const Pair pending{double{slot.transform.origin.x} - slot.previous_position.x,
                     double{slot.transform.origin.y} - slot.previous_position.y};
  if (pending.x == 0 && pending.y == 0) return;
  slot.move = {.ever_moved = true, .calls = 1, .displacement = pending};
}

class SnapshotReader {
 public:
  SnapshotReader(WordReader& in, std::uint32_t format, Simulation& simulation)
      : in_(in), format_(format), simulation_(simulation), world_(simulation.state) {}

  void read(const KnownEffects& known) {
    clear();
    in_.require(in_.next<double>() == world_.options.step_rate, Restored::does_not_fit);
    read_effects(known);
    double& lag = simulation_.interpolation.lag;
    Pair& origin = world_.objects.context.origin = {};
    in_(lag);
    if (format_ == 1) in_.next<double>();  // an earlier lag, which is no longer needed
    in_(world_.events.lost);
    if (format_ > 1) {
      read_events();
      in_(origin.x, origin.y);
    }
    in_(world_.now, world_.plays, world_.objects.last_id);
    if (!in_.require(std::abs(lag) <= 1 && world_.now >= 0 && world_.now < kMaxStep &&
                     std::abs(origin.x) + std::abs(origin.y) < 1e30)) {
      return;
    }
    read_objects(world_.objects.fields);
    read_objects(world_.objects.colliders);
    in_.require(world_.objects.colliders_enabled || world_.objects.colliders.ids.empty());

    InstanceTable& instances = world_.instances;
    const std::size_t used = in_.next();
    const std::size_t free = in_.next();
    if (!in_.require(used <= instances.size(), Restored::does_not_fit)) return;
    instances.reset(used);
    for (std::size_t i = 0; i < used; ++i) in_(instances[i].generation);
    for (std::size_t i = 0; i < free && in_.require(free <= used); ++i) {
      const std::optional<std::uint16_t> instance = read_slot_index();
      if (!instance) return;
      instances.release(*instance);
      instances[*instance].stopped = true;  // marks the slot as seen
    }
    std::size_t seen = free;
    for (const auto& effect : world_.effects) {
      in_(effect->crowded);
      const std::size_t playing = in_.next();
      for (std::size_t i = 0; i < playing && in_.require(++seen <= used); ++i) {
        read_instance(*effect);
      }
      for (std::size_t i = 0; i < effect->emitters.size(); ++i) read_particles(*effect, i);
    }
    if (in_.require(seen == used && in_.words_left() == 0)) reserve_for_restored(simulation_);
  }

 private:
  /// Keeps the effect runtimes, with nothing playing in them.
  void clear() {
    for (const auto& effect : world_.effects) {
      world_.particles.clear(*effect);
      effect->playing.clear();
      effect->usage = {};
    }
    world_.instances.reset(0);
    world_.objects.fields.clear();
    world_.objects.colliders.clear();
    world_.events.clear();
  }

  const Effect* read_effect(WordReader& in, const KnownEffects& known, EffectList taken) const {
    const auto keys = in.next<std::uint64_t>();
    const auto images = format_ > 1 ? std::optional(in.next<std::uint64_t>()) : std::nullopt;
    return find_effect(known, keys, images, taken);
  }

  void read_effects(const KnownEffects& known) {
    auto& effects = world_.effects;
    const bool colliders_enabled = in_.next<bool>();
    const std::size_t count = in_.next();
    // Look ahead, so that a refusal leaves the runtimes in place for the next snapshot.
    WordReader ahead = in_;
    for (std::size_t i = 0; i < count && in_.require(count <= in_.words_left()); ++i) {
      in_.require(read_effect(ahead, known, {}) != nullptr, Restored::unknown_effect);
    }
    if (in_.result != Restored::ok) return;

    if (colliders_enabled != world_.objects.colliders_enabled) effects.clear();
    world_.objects.colliders_enabled = colliders_enabled;
    for (std::size_t i = 0; i < count; ++i) {
      const Effect* const effect = read_effect(in_, known, EffectList(effects).first(i));
      if (!in_.require(effect != nullptr, Restored::unknown_effect)) return;
      if (i < effects.size() && !effects[i]->is(*effect)) effects.resize(i);
      add_effect(simulation_, *effect);
    }
    if (effects.size() > count) effects.resize(count);
  }

  void read_events() {
    for (std::uint32_t count = in_.next(); count > 0; --count) {
      Event event;
      transfer_event(in_, event);
      event.emitter = in_.next();
      if (!in_.require(event.kind >= Event::Kind::death && event.kind <= Event::Kind::finished &&
                       event.emitter < limits::kEmitters)) {
        return;
      }
      world_.events.add(event);
    }
  }

  template <class Item, class Params>
  void read_objects(ObjectList<Item, Params>& objects) {
    for (std::uint32_t count = in_.next(); count > 0; --count) {
      const auto id = in_.next<std::uint64_t>();
      Item item;
      transfer_object(in_, item);
      const std::uint64_t previous = objects.ids.empty() ? 0 : objects.ids.back();
      if (!in_.require(id > previous && id <= world_.objects.last_id)) return;
      try {
        objects.add(id, item, world_.objects.context);
      } catch (const std::invalid_argument&) {
        in_.require(false);
      }
    }
  }

  /// The index of a slot that the snapshot has not named before.
  std::optional<std::uint16_t> read_slot_index() {
    const InstanceTable& instances = world_.instances;
    const std::size_t i = in_.next();
    const bool fresh =
        i < instances.used() && instances[i].effect == nullptr && !instances[i].stopped;
    return in_.require(fresh) ? std::optional(static_cast<std::uint16_t>(i)) : std::nullopt;
  }

  void read_instance(EffectRuntime& effect) {
    const std::optional<std::uint16_t> instance = read_slot_index();
    if (!instance) return;
    InstanceSlot& slot = world_.instances[*instance];
    in_(slot.paused_steps_back);
    transfer_instance(in_, slot);
    transfer_transform(in_, slot.local_transform);
    slot.previous_turns = slot.transform.turns;
    if (format_ == 1) {
      upgrade_instance(slot);
    } else {
      in_(slot.ever_transformed, slot.move.ever_moved);
      if (slot.move.ever_moved) transfer_move(in_, slot);
    }
    if (!in_.require(is_valid(slot.transform) && is_valid(slot.local_transform) &&
                     is_valid(slot.move) && slot.previous_turns >= 0 && slot.previous_turns <= 1 &&
                     is_valid(slot.previous_position) && slot.start_step <= world_.now &&
                     slot.start_step > -kMaxStep && slot.paused_steps_back >= 0 &&
                     slot.paused_steps_back <= 1)) {
      return;
    }
    slot.effect = &effect;
    effect.playing.push_back(*instance);
    effect.usage.paused += slot.paused ? 1U : 0U;
    effect.usage.transformed += slot.ever_transformed ? 1U : 0U;
    effect.usage.moving = effect.usage.moving || slot.move.ever_moved;
    world_.instances.update_params(*instance, world_.now);
    for (std::size_t i = 0; i < effect.field_count(); ++i) {
      FieldOverride& field = effect.field_override(*instance, i);
      field = {effect.compiled.field_positions[i]};
      in_(field.active, field.world_position);
      in_.require(is_valid(field.world_position));
      effect.usage.field_overrides = effect.usage.field_overrides || field.active != 0;
    }
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      EmitterState& state = effect.state(*instance, i) = {};
      transfer_emitter_state(in_, state);
      const EmitterParams& params = effect.emitters[i].params;
      in_.require(
          is_valid(state, params.emission.schedule, world_.emitter_tick(params, *instance)));
    }
  }

  void read_particles(EffectRuntime& effect, std::size_t index) {
    EmitterRuntime& emitter = effect.emitters[index];
    emitter.dropped_in_chains = format_ > 1 ? in_.next<std::uint64_t>() : 0;
    in_(emitter.counts.emitted, emitter.counts.dropped);
    const std::uint32_t attribute_bits = in_.next();
    const std::uint32_t trail_nodes = in_.next();
    if (!in_.require(attribute_bits >> std::size(kOptionalAttributes) == 0 &&
                     trail_nodes <= kMaxTrailNodes)) {
      return;
    }
    const ParticleLayout layout = stored_layout(attribute_bits, trail_nodes);
    in_.require((layout.trail != 0) == (trail_nodes > 0));
    const bool has_trails = emitter.params.has(feature::kTrail) && layout.death != 0;
    for (const ListKind& kind : kLists) {
      for (std::uint32_t count = in_.next(); count > 0; --count) {
        std::uint32_t words[kMaxColumns] = {};
        for (std::size_t i = 0; i < layout.columns; ++i) in_(words[i]);
        const std::size_t instance = words[kTag] >> 16;
        if (!in_.require(instance < world_.instances.used() && is_valid(words, layout))) return;
        const InstanceSlot& slot = world_.instances[instance];
        if (!in_.require(slot.effect == &effect && slot.paused == kind.paused &&
                         (!kind.dead_trails || has_trails))) {
          return;
        }
        if (format_ == 1 && slot.transform.mirror_sign < 0 &&
            !emitter.params.has(feature::kLocalSpace)) {
          words[kTag] ^= kBornMirrored;
        }
        in_.require(world_.particles.insert(effect, index, kind, words, layout),
                    Restored::does_not_fit);
      }
    }
  }

  WordReader& in_;
  std::uint32_t format_;
  Simulation& simulation_;
  WorldState& world_;
};

}  // namespace

Restored read_snapshot(std::span<const std::byte> snapshot, const KnownEffects& effects,
                       Simulation& simulation) {
  if (snapshot.size() < kChecksumBytes || snapshot.size() % 4 != 0) return Restored::damaged;
  const std::span<const std::byte> body = snapshot.first(snapshot.size() - kChecksumBytes);
  Checksum checksum;
  for (WordReader all(body); all.words_left() > 0;) checksum.add(all.next());

  WordReader in(body);
  in.require(WordReader(snapshot.last(kChecksumBytes)).next<std::uint64_t>() == checksum.value());
  in.require(in.next<std::uint64_t>() == kSnapshotMagic);
  const std::uint32_t format = in.next();
  if (in.require(format >= 1) && in.require(format <= kSnapshotFormat, Restored::newer_format)) {
    SnapshotReader(in, format, simulation).read(effects);
  }
  return in.result;
}

}  // namespace mote::sim
