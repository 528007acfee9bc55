// What the snapshot writer and reader share. Each transfer function lists its members once, in the
// order of the format, and takes either a WordWriter or a WordReader.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "compile/layout.hpp"

namespace mote::sim {

inline constexpr std::uint64_t kSnapshotMagic = 0x70616e7365746f6d;  // "motesnap"
inline constexpr std::uint32_t kSnapshotFormat = 2;
inline constexpr std::size_t kChecksumBytes = 8;

/// How a snapshot stores an emitter's particles: the base columns, and then those of its optional
/// attributes in the order of kOptionalAttributes.
struct StoredLayout {
  std::uint32_t attribute_bits = 0;
  std::uint32_t counts = 0;  ///< Low half: the nodes of a trail. High half: the stored values.

  static StoredLayout of(const compile::ParticleLayout& layout);

  [[nodiscard]] bool is_valid() const;

  /// Where each attribute is among the stored columns.
  [[nodiscard]] compile::ParticleLayout columns() const;

  friend bool operator==(const StoredLayout&, const StoredLayout&) = default;
};

/// For each stored column, its index in `layout`.
std::array<std::uint8_t, compile::kMaxColumns> stored_order(const compile::ParticleLayout& layout);

void transfer_transform(auto& io, auto& t) {
  io(t.origin, t.axis, t.scale, t.mirror_sign, t.turns);
}

void transfer_instance(auto& io, auto& s) {
  io(s.start_step, s.seed, s.previous_position, s.keep, s.stopped, s.paused, s.driven, s.tint);
  transfer_transform(io, s.transform);
}

/// Since format 2, for an instance that has been moved.
void transfer_move(auto& io, auto& s) {
  auto& m = s.move;
  io(s.previous_turns, m.calls, m.displacement.x, m.displacement.y, m.turn, m.steps_left,
     m.velocity, m.deferred_ticks);
  auto& t = m.timer;
  io(t.since_move, t.since_hint, t.hints, t.span, t.ticks, t.last_frame, t.last_distance,
     t.last_ticks, t.last_calls, t.last_jump);
}

/// Since format 2. The emitter's index follows.
void transfer_event(auto& io, auto& e, auto& detail) {
  io(e.kind, e.instance.id, e.id, e.position, e.velocity, e.normal, detail.collider.id,
     detail.scene_collider, detail.tile);
}

void transfer_emitter_state(auto& io, auto& s) {
  io(s.next_update, s.next_cycle, s.rate_start, s.rate_births, s.next_birth, s.interval_override,
     s.distance_fraction, s.loop_start, s.seeds.offset, s.seeds.mask, s.cycles, s.next_number,
     s.next_id);
}

/// Since format 2, the range and the mask follow.
void transfer_field(auto& io, auto& f) {
  io(f.type, f.position, f.strength, f.size, f.velocity, f.speed, f.kill_radius);
}

}  // namespace mote::sim
