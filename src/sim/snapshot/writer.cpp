// Writes snapshots. The state hash is the checksum of nearly the same words.

#include <iterator>

#include "effect/signature.hpp"
#include "sim/snapshot/format.hpp"
#include "sim/snapshot/snapshot.hpp"
#include "sim/snapshot/words.hpp"
#include "sim/storage/migration.hpp"

namespace mote::sim {
namespace {

enum class Content { snapshot, hash };

template <class Item, class Params>
void write_objects(WordWriter& out, const ObjectList<Item, Params>& objects) {
  out(static_cast<std::uint32_t>(objects.ids.size()));
  for (std::size_t i = 0; i < objects.ids.size(); ++i) {
    out(objects.ids[i]);
    transfer_object(out, objects.items[i]);
  }
}

void write_instance(WordWriter& out, const InstanceSlot& slot, std::uint16_t instance,
                    Content content) {
  const EffectRuntime& effect = *slot.effect;
  out(instance, content == Content::snapshot ? slot.paused_steps_back : 0.F);
  transfer_instance(out, slot);
  transfer_transform(
      out, effect.compiled.has(feature::kLocalSpace) ? slot.local_transform : slot.transform);
  if (content == Content::snapshot) out(slot.ever_transformed, slot.move.ever_moved);
  if (slot.move.ever_moved) transfer_move(out, slot);
  for (std::size_t i = 0; i < effect.field_count(); ++i) {
    const FieldOverride& field = effect.field_override(instance, i);
    out(field.active, field.world_position);
  }
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    transfer_emitter_state(out, effect.state(instance, i));
  }
}

void write_particles(WordWriter& out, const EmitterRuntime& emitter, Content content) {
  if (content == Content::snapshot) out(emitter.dropped_in_chains);
  const ParticleLayout& layout = emitter.params.layout;
  std::uint32_t attribute_bits = 0;
  std::size_t order[kMaxColumns] = {kX, kY, kVx, kVy, kSeed, kBirth, kTag};
  std::size_t columns = kBaseColumns;
  for (std::size_t bit = 0; bit < std::size(kOptionalAttributes); ++bit) {
    const OptionalAttribute& attribute = kOptionalAttributes[bit];
    const std::size_t first = layout.*attribute.column;
    if (first == 0) continue;
    attribute_bits |= 1U << bit;
    for (std::size_t i = 0; i < attribute.columns_in(layout); ++i) order[columns++] = first + i;
  }
  out(emitter.counts.emitted, emitter.counts.dropped, attribute_bits,
      static_cast<std::uint32_t>(layout.trail_nodes));
  for (const ListKind& kind : kLists) {
    const BlockList& list = emitter.*kind.list;
    std::uint32_t count = 0;
    for (const Block* block = list.first; block != nullptr; block = block->next) {
      count += block->live;
    }
    out(count);
    WordWriter local = out;  // a copy, which the bytes that it writes cannot alias
    list.for_each([&](const Block& block, std::size_t slot) {
      for (std::size_t i = 0; i < columns; ++i) {
        local(bit_cast<std::uint32_t>(block.words(order[i])[slot]));
      }
    });
    out = local;
  }
}

void write_events(WordWriter& out, const EventLog& events) {
  out(events.lost, static_cast<std::uint32_t>(events.pending().size()));
  for (const Event& event : events.pending()) {
    transfer_event(out, event);
    out(static_cast<std::uint32_t>(event.emitter));
  }
}

void write_world(WordWriter& out, const Simulation& simulation, Content content) {
  const WorldState& world = simulation.state;
  out(world.options.step_rate, world.objects.colliders_enabled,
      static_cast<std::uint32_t>(world.effects.size()));
  if (content == Content::snapshot) {
    for (const auto& effect : world.effects) {
      const Signature signature = signature_of(effect->source);
      out(signature.keys, signature.images);
    }
    out(simulation.interpolation.lag);
    write_events(out, world.events);
  }
  const Pair origin = world.objects.context.origin;
  if (content == Content::snapshot || origin.x != 0 || origin.y != 0) out(origin.x, origin.y);
  out(world.now, world.plays, world.objects.last_id);
  write_objects(out, world.objects.fields);
  write_objects(out, world.objects.colliders);

  const InstanceTable& instances = world.instances;
  out(static_cast<std::uint32_t>(instances.used()),
      static_cast<std::uint32_t>(instances.free_list().size()));
  for (std::size_t i = 0; i < instances.used(); ++i) out(instances[i].generation);
  for (const std::uint16_t instance : instances.free_list()) out(instance);

  for (const auto& effect : world.effects) {
    out(effect->crowded, static_cast<std::uint32_t>(effect->playing.size()));
    for (const std::uint16_t i : effect->playing) write_instance(out, instances[i], i, content);
    for (const EmitterRuntime& emitter : effect->emitters) write_particles(out, emitter, content);
  }
}

}  // namespace

std::uint64_t state_hash(const Simulation& simulation) {
  WordWriter out(nullptr);
  write_world(out, simulation, Content::hash);
  return out.checksum.value();
}

std::size_t write_snapshot(const Simulation& simulation, std::span<std::byte> buffer) {
  const auto write = [&](std::byte* to) {
    WordWriter out(to);
    out(kSnapshotMagic, kSnapshotFormat);
    write_world(out, simulation, Content::snapshot);
    out(out.checksum.value());
    return out.bytes;
  };
  const std::size_t size = write(nullptr);
  if (size <= buffer.size()) write(buffer.data());
  return size;
}

}  // namespace mote::sim
