// Converts particles from one layout to another, for a reloaded effect and for a snapshot.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/random.hpp"
#include "compile/emitter_params.hpp"
#include "sim/state/transform.hpp"
#include "sim/storage/block_pool.hpp"

namespace mote::sim {

/// An optional attribute, which takes `width` columns. For a trail, that is the width of each node.
struct OptionalAttribute {
  std::size_t ParticleLayout::*column;
  std::size_t width;

  [[nodiscard]] std::size_t columns_in(const ParticleLayout& layout) const {
    if (column == &ParticleLayout::stored) return layout.stored_count;
    return column == &ParticleLayout::trail ? width * layout.trail_nodes : width;
  }
};

/// Snapshots refer to these by index: add new ones at the end.
inline constexpr OptionalAttribute kOptionalAttributes[] = {
    {&ParticleLayout::id, 1},
    {&ParticleLayout::color, 1},
    {&ParticleLayout::size, 1},
    {&ParticleLayout::mass, 1},
    {&ParticleLayout::heading, 2},
    {&ParticleLayout::anchor, 2},
    {&ParticleLayout::label, 1},
    {&ParticleLayout::death, 2},
    {&ParticleLayout::birth_rotation, 1},
    {&ParticleLayout::acceleration, 2},
    {&ParticleLayout::mean_velocity, 2},
    {&ParticleLayout::contact, kContactColumns},
    {&ParticleLayout::trail, 2},
    {&ParticleLayout::aim, 1},
    {&ParticleLayout::radial_angle, 1},
    {&ParticleLayout::revolution_velocity, 2},
    {&ParticleLayout::birth_scale, 1},
    {&ParticleLayout::rest_direction, 2},
    {&ParticleLayout::contact_source, kSourceColumns},
    {&ParticleLayout::stored, 1},
    {&ParticleLayout::emitter_turn, 1},
    {&ParticleLayout::emitter_position, 2},
    {&ParticleLayout::goal, 2},
    {&ParticleLayout::start_velocity, 2},
    {&ParticleLayout::mean_density, 1},
    {&ParticleLayout::shear, 2}};

/// Adds `steps` to the times of birth and death in a particle's columns.
void shift_times(std::uint32_t* words, const ParticleLayout& layout, std::uint32_t steps);

/// Appends a particle to a list, as one that has been through the last step. `words` holds its
/// columns in the layout `from`; any that this lacks are recomputed, but both must have the same
/// stored values. `seeds` and `transform` are those of its emitter and instance. Returns false if
/// the pool is exhausted.
bool migrate(const std::uint32_t* words, const ParticleLayout& from, const EmitterParams& params,
             SeedSequence seeds, const Transform2D& transform, BlockList& list, BlockPool& pool);

}  // namespace mote::sim
