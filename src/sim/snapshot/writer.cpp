// Writes snapshots. The state hash is the checksum of nearly the same words: it leaves out which
// effects are playing, what only drawing uses, and the events.

#include <algorithm>
#include <limits>

#include "sim/snapshot/format.hpp"
#include "sim/snapshot/snapshot.hpp"
#include "sim/snapshot/words.hpp"

namespace mote::sim {
namespace {

enum class Content { snapshot, hash };

/// The world must have been swept.
class SnapshotWriter {
 public:
  SnapshotWriter(const WorldData& world, WordWriter& out, Content content)
      : world_(world),
        state_(world.simulation.state),
        out_(out),
        all_(content == Content::snapshot) {}

  void write() {
    const Pair origin = world_.level.fields.origin();
    if (all_) out_(kSnapshotMagic, kSnapshotFormat);
    out_(state_.options.step_rate, state_.collider_columns, state_.density, state_.now,
         state_.plays, world_.level.last_id, origin.x, origin.y);
    if (all_) write_events();
    const EffectHistory& history = state_.effects.history;
    out_.count(history.records.size());
    if (all_) out_.append(std::span(history.records));
    out_.append(std::span(history.totals));
    write_level();
    write_slots();

    std::size_t runtimes = 0;
    state_.effects.for_each_active(
        [&](const EffectRuntime& effect) { runtimes += effect.playing.empty() ? 0U : 1U; });
    out_.count(runtimes);
    state_.effects.for_each_active([&](const EffectRuntime& effect) {
      if (!effect.playing.empty()) write_runtime(effect);
    });
  }

 private:
  void write_events() {
    const EventLog::Events& pending = state_.events.pending;
    out_(world_.interpolation.lag, state_.events.lost);
    out_.count(pending.events.size());
    for (std::size_t i = 0; i < pending.events.size(); ++i) {
      transfer_event(out_, pending.events[i], pending.details[i]);
      out_.count(pending.events[i].emitter);
    }
  }

  void write_level() {
    const Level& level = world_.level;
    out_.count(level.fields.entries().size());
    for (const auto& [id, field] : level.fields.entries()) {
      out_(id);
      transfer_field(out_, field);
      out_(std::min(field.range, std::numeric_limits<float>::max()), field.mask);
    }
    const WorldColliders& colliders = level.colliders;
    out_.count(colliders.states().size());
    out_.append(colliders.states());
    colliders.for_each_geometry([&](std::span<const std::byte> bytes) { out_.append(bytes); });
    out_.count(colliders.motions().size());
    out_.append(colliders.motions());
  }

  void write_slots() {
    const InstanceTable& instances = state_.instances;
    out_.count(instances.used());
    for (std::size_t i = 0; i < instances.used(); ++i) out_(instances[i].generation);
    for (const auto* list : {&instances.free_list(), &instances.retired()}) {
      out_.count(list->size());
      for (const std::uint16_t instance : *list) out_(instance);
    }
  }

  void write_runtime(const EffectRuntime& effect) {
    out_.count(effect.loaded.record);
    out_(effect.own_clock);
    if (effect.own_clock) out_(effect.clock.now, effect.clock.interpolation.lag);
    if (effect.own_clock && all_) out_(effect.clock.last_scale);
    if (all_) out_(effect.usage.needs_regroup);
    out_.count(effect.playing.size());
    for (const std::uint16_t instance : effect.playing) write_instance(effect, instance);
    for (const EmitterRuntime& emitter : effect.emitters) {
      const StoredLayout layout = StoredLayout::of(emitter.params.layout);
      out_(layout.attribute_bits, layout.counts);
      for (const ListKind& kind : kLists) write_list(emitter.*kind.list, emitter.params);
    }
  }

  void write_instance(const EffectRuntime& effect, std::uint16_t instance) {
    const InstanceSlot& slot = state_.instances[instance];
    WordWriter out = out_;  // a copy, which the bytes that it writes cannot alias
    out(instance, all_ ? slot.paused_steps_back : 0.F);
    transfer_instance(out, slot);
    transfer_transform(
        out, effect.compiled.has(feature::kLocalSpace) ? slot.local_transform : slot.transform);
    out(slot.time_scale, slot.time_scaled, slot.move.ever_moved);
    if (all_) out(slot.ever_transformed, slot.hidden, slot.layer);
    if (slot.move.ever_moved) transfer_move(out, slot);
    for (std::size_t i = 0; i < effect.field_count(); ++i) {
      const FieldOverride& field = effect.field_override(instance, i);
      out(field.active, field.world_position);
    }
    for (const double value : effect.live.values[instance]) out(value);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      transfer_emitter_state(out, effect.state(instance, i));
      out(effect.state(instance, i).stopped);
    }
    out_ = out;
  }

  /// The live particles, a column at a time.
  void write_list(const BlockList& list, const EmitterParams& params) {
    const ParticleLayout& layout = params.layout;
    std::size_t count = 0;
    for (const Block* block = list.first; block != nullptr; block = block->next) {
      count += block->live;
    }
    out_.count(count);
    std::size_t first = std::exchange(out_.size, out_.size + count * layout.columns);
    if (count == 0 || out_.only_counts()) return;
    const auto order = stored_order(layout);
    PackedBlock packed;
    for (const Block* block = list.first; block != nullptr; block = block->next) {
      state_.particles.catch_up(params, *block);
      const bool dense = block->live == block->used;
      if (!dense) world_.word_kernels.pack(*block, layout.columns, packed);
      const std::uint32_t* const words = dense ? block->data : packed.words;
      const std::size_t stride = dense ? block->slots : PackedBlock::stride(*block);
      for (std::size_t i = 0; i < layout.columns; ++i) {
        out_.put(first + i * count, words + order[i] * stride, block->live);
      }
      first += block->live;
    }
  }

  const WorldData& world_;
  const WorldState& state_;
  WordWriter& out_;
  const bool all_;
};

}  // namespace
}  // namespace mote::sim

namespace mote {

std::uint64_t World::hash() const {
  impl_->lock_for_reading().unlock();
  sim::WordWriter out(impl_->word_kernels, nullptr);
  sim::SnapshotWriter(*impl_, out, sim::Content::hash).write();
  return out.checksum.value();
}

std::size_t World::save(std::span<std::byte> buffer) const {
  auto lock = impl_->lock_for_reading();
  sim::WordWriter counter;
  sim::SnapshotWriter(*impl_, counter, sim::Content::snapshot).write();
  const std::size_t body = 4 * counter.size;
  if (body + sim::kChecksumBytes <= buffer.size()) {
    impl_->simulation.state.effects.prepare_to_save();
    lock.unlock();
    sim::WordWriter out(impl_->word_kernels, buffer.data());
    sim::SnapshotWriter(*impl_, out, sim::Content::snapshot).write();
    out(out.checksum.value());
  }
  return body + sim::kChecksumBytes;
}

}  // namespace mote
