// Reads snapshots. The bytes are untrusted: every value that could break a later step is checked.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/access.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "effect/without_parameters.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/snapshot/snapshot.hpp"
#include "sim/snapshot/validation.hpp"
#include "sim/snapshot/words.hpp"
#include "sim/storage/migration.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/reload.hpp"

namespace mote::sim {
namespace {

// SavedState::scratch has one of these for each slot, or else its index in SavedState::instances.
constexpr std::uint32_t kUnnamedSlot = 0xffffffff;
constexpr std::uint32_t kFreeSlot = 0xfffffffe;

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
  SnapshotReader(WordReader& in, std::uint32_t format, std::span<const Effect> effects,
                 WorldData& world, SavedState& saved)
      : in_(in),
        format_(format),
        given_(effects),
        world_(world),
        state_(world.simulation.state),
        saved_(saved) {}

  void read() {
    saved_.clear();
    saved_.reserve_for(state_);
    in_.require(in_.next<double>() == state_.options.step_rate, Restored::does_not_fit);
    in_(saved_.collider_columns);
    if (format_ == 1) {
      read_format_1();
    } else {
      read_format_2();
    }
    in_.require(in_.words_left() == 0 && saved_.generations.size() == saved_.instances.size() +
                                                                          saved_.free_list.size() +
                                                                          saved_.retired.size());
    in_.require(std::max(alive_, dead_trails_) <= state_.options.max_particles,
                Restored::does_not_fit);
  }

 private:
  [[nodiscard]] bool ok() const { return in_.result == Restored::ok; }

  /// A count of items that take a word or more each.
  std::size_t read_count() {
    const std::size_t count = in_.next();
    return in_.require(count <= in_.words_left()) ? count : 0;
  }

  void read_format_2() {
    in_(saved_.density, saved_.now, saved_.plays, saved_.last_id, saved_.origin.x, saved_.origin.y,
        saved_.interpolation.lag, saved_.lost_events);
    check_clock();
    read_events();
    copy_items(in_.take(read_count(), sizeof(EffectRecord)), saved_.records);
    std::size_t emitters = 0;
    for (const EffectRecord& record : saved_.records) {
      if (!in_.require(record.emitters <= limits::kEmitters + limits::kDelayedSpawns &&
                       emitters <= in_.words_left()))
        return;
      emitters += static_cast<std::size_t>(record.emitters);
    }
    copy_items(in_.take(emitters, sizeof(EmitterTotals)), saved_.totals);
    read_fields();
    read_colliders();
    read_slots();
    for (std::size_t count = read_count(); count > 0 && ok(); --count) read_runtime();
  }

  // Format 1 needs every effect that was ever played, and has their totals among their particles.
  void read_format_1() {
    const std::span<const std::byte> keys = in_.take(read_count(), sizeof(std::uint64_t));
    in_(saved_.interpolation.lag);
    in_.next<double>();  // an earlier lag, which is no longer needed
    in_(saved_.lost_events, saved_.now, saved_.plays, saved_.last_id);
    saved_.density = kFullDensity;
    saved_.origin = {};
    check_clock();
    read_fields();
    read_format_1_colliders();
    read_slots();
    saved_.words.reserve_discard(in_.words_left());
    for (std::size_t record = 0; record < keys.size() / 8 && ok(); ++record) {
      const Effect* const effect = find_effect(record, {item_at<std::uint64_t>(keys, record)});
      if (!in_.require(effect != nullptr, Restored::unknown_effect)) return;
      saved_.records.push_back({signature_of(*effect), compiled_emitter_count(data_of(*effect))});
      const std::size_t first_total = saved_.totals.size();
      const auto crowded = in_.next<std::uint64_t>();
      read_instances_and_particles(saved_.runtimes.emplace_back(SavedRuntime{*effect, record}));
      if (first_total < saved_.totals.size()) saved_.totals[first_total].crowded = crowded;
    }
    std::erase_if(saved_.runtimes, [](const SavedRuntime& each) { return each.instances == 0; });
  }

  void check_clock() {
    in_.require(is_valid(OwnClock{saved_.now, saved_.interpolation}) &&
                saved_.density <= kFullDensity &&
                std::abs(saved_.origin.x) + std::abs(saved_.origin.y) < 1e30);
  }

  void read_events() {
    for (std::size_t count = read_count(); count > 0 && ok(); --count) {
      Event& event = saved_.events.events.emplace_back();
      transfer_event(in_, event, saved_.events.details.emplace_back());
      event.emitter = in_.next();
      in_.require(event.kind >= Event::Kind::death && event.kind <= Event::Kind::finished &&
                  event.emitter < limits::kEmitters);
    }
  }

  /// Ids rise through a list.
  void check_id(std::uint64_t id, std::uint64_t& previous) {
    in_.require(id > std::exchange(previous, id) && id <= saved_.last_id);
  }

  void read_fields() {
    std::uint64_t previous = 0;
    for (std::size_t count = read_count(); count > 0 && ok(); --count) {
      auto& [id, field] = saved_.fields.emplace_back();
      in_(id);
      transfer_field(in_, field);
      if (format_ > 1) in_(field.range, field.mask);
      check_id(id, previous);
      in_.require(field_error(field) == nullptr);
    }
  }

  // What equals the world's present colliders needs no check.
  void read_colliders() {
    const WorldColliders& present = world_.level.colliders;
    saved_.collider_states = in_.take(read_count(), sizeof(ColliderState));
    WordReader ahead = in_;
    bool same = are_same(saved_.collider_states, std::as_bytes(present.states())) &&
                (present.states().empty() || present.states().back().id <= saved_.last_id);
    if (same) {
      present.for_each_geometry([&](std::span<const std::byte> geometry) {
        same = same && are_same(ahead.take(geometry.size(), 1), geometry);
      });
    }
    saved_.collider_version = same ? std::optional(present.version) : std::nullopt;
    if (!same) check_colliders(ahead = in_);
    saved_.collider_geometries = in_.take(in_.words_left() - ahead.words_left(), 4);
    in_.require(saved_.collider_columns || saved_.collider_states.empty());

    copy_items(in_.take(read_count(), sizeof(ColliderMotion)), saved_.collider_motions);
    std::uint64_t previous = 0;
    for (const ColliderMotion& motion : saved_.collider_motions) {
      check_id(motion.id, previous);
      in_.require(is_valid(motion));
    }
  }

  void check_colliders(WordReader& geometries) {
    std::uint64_t previous = 0;
    for (std::size_t i = 0; i < saved_.collider_states.size() / sizeof(ColliderState) && ok();
         ++i) {
      const auto state = item_at<ColliderState>(saved_.collider_states, i);
      const std::span<const std::byte> geometry = geometries.take(state.geometry_bytes(), 1);
      check_id(state.id, previous);
      in_.require(geometries.result == Restored::ok &&
                  (world_.level.colliders.holds(i, state, geometry) ||
                   collider_error(state, geometry) == nullptr));
    }
  }

  void read_format_1_colliders() {
    Vector<std::byte>& bytes = saved_.level_bytes;
    bytes.clear();
    for (std::size_t count = read_count(); count > 0 && ok(); --count) {
      ColliderState state{.mask = WorldCollider{}.mask};
      in_(state.id, state.shape, state.pose.position, state.size, state.radius, state.restitution,
          state.friction, state.kill);
      const std::span<const std::byte> words = std::as_bytes(std::span(&state, 1));
      bytes.insert(bytes.end(), words.begin(), words.end());
    }
    saved_.collider_states = bytes;
    saved_.collider_geometries = {};
    saved_.collider_version.reset();
    WordReader none({});
    check_colliders(none);
    in_.require(saved_.collider_columns || bytes.empty());
  }

  /// Reads the index of a slot that the snapshot has not named before, and gives it this use.
  std::uint16_t read_slot_index(std::uint32_t use) {
    const std::size_t i = in_.next();
    if (!in_.require(i < saved_.scratch.size() && saved_.scratch[i] == kUnnamedSlot)) return 0;
    saved_.scratch[i] = use;
    return static_cast<std::uint16_t>(i);
  }

  void read_slots() {
    const std::size_t used = read_count();
    const std::size_t free_in_format_1 = format_ == 1 ? read_count() : 0;
    if (!in_.require(used <= state_.instances.size(), Restored::does_not_fit)) return;
    saved_.scratch.assign(used, kUnnamedSlot);
    for (std::size_t i = 0; i < used; ++i) {
      in_(saved_.generations.emplace_back());
      in_.require(saved_.generations.back() < kFirstCosmeticGeneration / 2);
    }
    const auto read_list = [&](std::size_t count, Vector<std::uint16_t>& list) {
      for (; count > 0 && ok(); --count) list.push_back(read_slot_index(kFreeSlot));
    };
    read_list(format_ == 1 ? free_in_format_1 : read_count(), saved_.free_list);
    if (format_ > 1) read_list(read_count(), saved_.retired);
  }

  /// A scene that was loaded twice gives two effects with one signature, and each has a record of
  /// its own. Format 1 has no `images`.
  [[nodiscard]] const Effect* find_effect(std::size_t record, Signature wanted) const {
    const Vector<SavedRuntime>& earlier = saved_.runtimes;
    for (const SavedRuntime& runtime : earlier) {
      if (runtime.record == record) return &runtime.effect;
    }
    const auto matches = [&](const Effect& effect) {
      const Signature signature = signature_of(effect);
      return (format_ == 1 ? signature.keys == wanted.keys : signature == wanted) &&
             std::none_of(earlier.begin(), earlier.end(), [&](const SavedRuntime& runtime) {
               return &data_of(runtime.effect) == &data_of(effect);
             });
    };
    const Vector<LoadedEffect*>& owners = state_.effects.history.owners;
    if (record < owners.size() && owners[record] != nullptr && matches(owners[record]->source)) {
      return &owners[record]->source;
    }
    for (const LoadedEffect* owner : owners) {
      if (owner != nullptr && matches(owner->source)) return &owner->source;
    }
    const auto found = std::find_if(given_.begin(), given_.end(), matches);
    if (found != given_.end()) return &*found;
    for (const auto& loaded : state_.effects.loaded()) {
      if (matches(loaded->source)) return &loaded->source;
    }
    return nullptr;
  }

  void read_runtime() {
    const std::size_t record = in_.next();
    std::optional<OwnClock> clock;
    if (in_.next<bool>()) {
      clock.emplace();
      in_(clock->now, clock->interpolation.lag, clock->last_scale);
    }
    // Those on the world's clock come first, and in the order of their records.
    const SavedRuntime* const last = saved_.runtimes.empty() ? nullptr : &saved_.runtimes.back();
    if (!in_.require(record < saved_.records.size() &&
                     (clock ? is_valid(*clock)
                            : last == nullptr || (!last->clock && last->record < record)))) {
      return;
    }
    const auto& [signature, emitters] = saved_.records[record];
    const Effect* const effect = find_effect(record, signature);
    if (!in_.require(effect != nullptr, Restored::unknown_effect)) return;
    if (!in_.require(compiled_emitter_count(data_of(*effect)) == emitters)) return;
    SavedRuntime& runtime =
        saved_.runtimes.emplace_back(SavedRuntime{*effect, record, clock, in_.next<bool>()});
    read_instances_and_particles(runtime);
    in_.require(clock ? runtime.instances == 1 && saved_.instances.back().slot.time_scaled
                      : runtime.instances > 0);
  }

  void read_instances_and_particles(SavedRuntime& runtime) {
    const CompiledEffect& effect = load_effect(world_.simulation, runtime.effect).compiled;
    first_instance_ = saved_.instances.size();
    first_state_ = saved_.emitter_states.size();
    const std::int64_t now = runtime.clock ? runtime.clock->now : saved_.now;
    for (std::size_t count = read_count(); count > 0 && ok(); --count, ++runtime.instances) {
      read_instance(effect, now);
    }
    const std::size_t lists = saved_.lists.size();
    for (std::size_t i = 0; i < effect.emitters.size() && ok(); ++i) read_particles(effect, i);
    if (runtime.instances == 0) saved_.lists.resize(lists);
  }

  void read_instance(const CompiledEffect& effect, std::int64_t now) {
    const std::uint16_t index =
        read_slot_index(static_cast<std::uint32_t>(saved_.instances.size()));
    InstanceSlot& slot = saved_.instances.emplace_back(SavedInstance{index}).slot;
    in_(slot.paused_steps_back);
    transfer_instance(in_, slot);
    transfer_transform(in_, slot.local_transform);
    slot.previous_turns = slot.transform.turns;
    if (format_ == 1) {
      upgrade_instance(slot);
    } else {
      in_(slot.time_scale, slot.time_scaled, slot.move.ever_moved, slot.ever_transformed,
          slot.hidden, slot.layer);
      if (slot.move.ever_moved) transfer_move(in_, slot);
    }
    if (!in_.require(is_valid(slot, now))) return;
    for (const Vec2 position : effect.field_positions) {
      FieldOverride& field = saved_.field_overrides.emplace_back(FieldOverride{position});
      in_(field.active, field.world_position);
      in_.require(is_valid(field.world_position));
    }
    for (std::size_t i = 0; i < live_value_count(effect); ++i) {
      in_.require(std::abs(saved_.live_values.emplace_back(in_.next<double>())) <=
                  limits::kMagnitude);
    }
    for (const EmitterParams& params : effect.emitters) {
      EmitterState& state = saved_.emitter_states.emplace_back();
      transfer_emitter_state(in_, state);
      if (format_ > 1) in_(state.stopped);
      in_.require(is_valid(state, params.emission.schedule, slot.emitter_tick(params, now)));
    }
  }

  void read_particles(const CompiledEffect& effect, std::size_t emitter) {
    const EmitterParams& params = effect.emitters[emitter];
    if (format_ == 1) {
      EmitterTotals& totals = saved_.totals.emplace_back();
      in_(totals.emitted, totals.dropped);
    }
    StoredLayout stored;
    in_(stored.attribute_bits, stored.counts);
    const ParticleLayout layout = stored.columns();
    if (!in_.require(stored.is_valid() && layout.stored_count == params.layout.stored_count))
      return;
    for (const ListKind& kind : kLists) {
      SavedList& list =
          saved_.lists.emplace_back(SavedList{.count = read_count(), .layout = stored});
      list.columns = in_.take(list.count, 4 * layout.columns);
      if (list.count == 0 || !ok()) continue;
      if (format_ == 1) upgrade_list(list, layout, params, kind.paused);
      in_.require(is_valid(list, params, world_.word_kernels) &&
                  (!kind.dead_trails || (params.has(feature::kTrail) && layout.death != 0)));
      (kind.dead_trails ? dead_trails_ : alive_) += list.count;
      count_particles(list, effect.emitters.size(), emitter,
                      kind.dead_trails ? &EmitterState::dead_trails : &EmitterState::alive);
    }
  }

  /// The place of a particle's instance among those of the runtime that is being read.
  std::optional<std::size_t> owner_of(std::uint32_t tag) const {
    const std::size_t slot = tag >> 16;
    const std::size_t index = slot < saved_.scratch.size() ? saved_.scratch[slot] : kUnnamedSlot;
    if (index < first_instance_ || index >= saved_.instances.size()) return std::nullopt;
    return index - first_instance_;
  }

  void count_particles(const SavedList& list, std::size_t emitters, std::size_t emitter,
                       std::uint32_t EmitterState::*count) {
    const std::span<const std::byte> tags = list.columns.subspan(4 * kTag * list.count);
    const std::uint32_t first = item_at<std::uint32_t>(tags, 0) & 0xffff0000;
    const bool alike =
        world_.word_kernels.are_within(tags.data(), list.count, 0xffff0000, first, first);
    EmitterState* const states = saved_.emitter_states.data() + first_state_;
    for (std::size_t i = 0; i < (alike ? 1 : list.count); ++i) {
      const std::optional<std::size_t> owner = owner_of(item_at<std::uint32_t>(tags, i));
      if (!owner) {
        in_.require(false);
        return;
      }
      states[*owner * emitters + emitter].*count +=
          alike ? static_cast<std::uint32_t>(list.count) : 1;
    }
  }

  /// Format 1 stores particles one by one. It has no mirror of birth, and the times of
  /// paused particles count on the world's clock.
  void upgrade_list(SavedList& list, const ParticleLayout& layout, const EmitterParams& params,
                    bool paused) {
    std::uint32_t* const columns = saved_.words.data() + words_used_;
    words_used_ += list.count * layout.columns;
    for (std::size_t row = 0; row < list.count; ++row) {
      std::uint32_t words[kMaxColumns] = {};
      for (std::size_t i = 0; i < layout.columns; ++i) {
        words[i] = item_at<std::uint32_t>(list.columns, row * layout.columns + i);
      }
      const std::optional<std::size_t> owner = owner_of(words[kTag]);
      if (owner && saved_.instances[first_instance_ + *owner].slot.transform.mirror_sign < 0 &&
          !params.has(feature::kLocalSpace)) {
        words[kTag] ^= kBornMirrored;
      }
      if (paused) shift_times(words, layout, 0 - static_cast<std::uint32_t>(saved_.now));
      for (std::size_t i = 0; i < layout.columns; ++i) columns[i * list.count + row] = words[i];
    }
    list.columns = std::as_bytes(std::span(columns, list.count * layout.columns));
  }

  WordReader& in_;
  const std::uint32_t format_;
  const std::span<const Effect> given_;
  WorldData& world_;
  const WorldState& state_;
  SavedState& saved_;

  // Where the runtime that is being read begins.
  std::size_t first_instance_ = 0;
  std::size_t first_state_ = 0;

  std::size_t alive_ = 0;
  std::size_t dead_trails_ = 0;
  std::size_t words_used_ = 0;
};

}  // namespace

std::uint64_t snapshot_checksum(std::span<const std::byte> body, const WordKernels& kernels) {
  const std::size_t words = body.size() / 4;
  if (words < 3 || item_at<std::uint32_t>(body, 2) != 1) {
    Checksum checksum;
    kernels.add_to_checksum(body.data(), words, 0, checksum, nullptr);
    return checksum.value();
  }
  std::uint64_t sum = kGolden;  // format 1's
  for (std::size_t i = 0; i < words; ++i) {
    sum = (sum ^ item_at<std::uint32_t>(body, i)) * 0x9e3779b97f4a7c15U;
    sum ^= sum >> 32;
  }
  return mix64(sum);
}

Restored read_snapshot(std::span<const std::byte> snapshot, std::span<const Effect> effects,
                       WorldData& world, SavedState& saved) {
  if (snapshot.size() < kChecksumBytes || snapshot.size() % 4 != 0) return Restored::damaged;
  const std::span<const std::byte> body = snapshot.first(snapshot.size() - kChecksumBytes);
  WordReader in(body);
  in.require(item_at<std::uint64_t>(snapshot.last(kChecksumBytes), 0) ==
             snapshot_checksum(body, world.word_kernels));
  in.require(in.next<std::uint64_t>() == kSnapshotMagic);
  const std::uint32_t format = in.next();
  if (in.require(format >= 1) && in.require(format <= kSnapshotFormat, Restored::newer_format)) {
    SnapshotReader(in, format, effects, world, saved).read();
  }
  return in.result;
}

}  // namespace mote::sim

mote::Restored mote::World::restore(std::span<const std::byte> snapshot,
                                    std::span<const Effect> effects) {
  sim::SavedState& saved = impl_->restoring;
  Restored result = sim::read_snapshot(snapshot, effects, *impl_, saved);
  Vector<std::pair<Effect, Effect>> upgrades;
  if (result == Restored::unknown_effect) {
    Vector<Effect> candidates(effects.begin(), effects.end());
    for (const Effect& effect : effects) {
      const auto& load_earlier = detail::Access::shared(effect).load_earlier_version;
      if (const auto earlier = load_earlier ? load_earlier() : without_parameters(effect)) {
        upgrades.emplace_back(candidates.emplace_back(*earlier), effect);
      }
    }
    saved.clear();
    if (!upgrades.empty()) result = sim::read_snapshot(snapshot, candidates, *impl_, saved);
  }
  if (result == Restored::ok) sim::restore_state(saved, *impl_);
  saved.clear();  // it must not keep an effect from being unloaded
  for (const auto& [earlier, effect] : upgrades) {
    if (result == Restored::ok) sim::reload(*impl_, earlier, effect, sim::Expired::kept);
    unload(earlier);  // or the next restore would find it, and play it as it is
  }
  return result;
}
