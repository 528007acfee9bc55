#include "sim/storage/migration.hpp"

#include <algorithm>
#include <cstring>

#include "sim/kernel/attributes.hpp"

namespace mote::sim {

void shift_times(std::uint32_t* words, const ParticleLayout& layout, std::uint32_t steps) {
  const std::uint32_t birth = (words[kTag] << 16 | words[kBirth] >> 16) + steps;
  words[kBirth] = birth << 16 | (words[kBirth] & 0xffff);
  words[kTag] = (words[kTag] & 0xffff0000) | birth >> 16;
  if (layout.death != 0) words[layout.death] += steps;
}

bool migrate(const std::uint32_t* words, const ParticleLayout& from, const EmitterParams& params,
             SeedSequence seeds, const Transform2D& transform, BlockList& list, BlockPool& pool) {
  const ParticleLayout& to = params.layout;
  Block* const block = list.block_with_space(pool, to.slots);
  if (block == nullptr) return false;
  const std::size_t slot = block->occupy(1);
  block->launched = block->integrated = block->stepped = block->used;
  if (slot % kGroupSize == 0) block->pad(to.columns);
  const auto put = [&](std::size_t column, const void* values, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(block->words(column + i) + slot, static_cast<const char*>(values) + 4 * i, 4);
    }
  };
  put(0, words, kBaseColumns);
  if (to.columns == kBaseColumns) return true;

  for (const OptionalAttribute& attribute : kOptionalAttributes) {
    if (to.*attribute.column == 0 || attribute.column == &ParticleLayout::trail) continue;
    constexpr std::uint32_t kZeros[kContactColumns] = {};
    put(to.*attribute.column, from.*attribute.column != 0 ? words + from.*attribute.column : kZeros,
        attribute.columns_in(to));
  }
  for (std::size_t node = 0; node < to.trail_nodes; ++node) {
    put(to.trail + 2 * node,
        words + (from.trail_nodes > 0 ? from.trail + 2 * std::min(node, from.trail_nodes - 1) : kX),
        2);
  }

  const auto recompute = [&](std::size_t ParticleLayout::*column, auto value) {
    if (to.*column != 0 && from.*column == 0) put(to.*column, &value, sizeof value / 4);
  };
  const std::uint32_t seed = words[kSeed];
  recompute(&ParticleLayout::id, seeds.number(seed));
  recompute(&ParticleLayout::color, sample_color(params, seed));
  recompute(&ParticleLayout::size, sample(params.looks.size, seed, RandomStream::size));
  recompute(&ParticleLayout::mass, sample(params.motion.mass, seed, RandomStream::mass));
  recompute(&ParticleLayout::anchor, transform.point(params.emission.position));
  recompute(&ParticleLayout::birth_rotation, transform.turns);
  recompute(&ParticleLayout::birth_scale, transform.scale);
  recompute(&ParticleLayout::aim, sample(params.emission.angle, seed, RandomStream::angle));
  recompute(&ParticleLayout::radial_angle,
            sample(params.emission.shape.arc, seed, RandomStream::shape_a));
  recompute(&ParticleLayout::goal, std::array{words[kX], words[kY]});
  recompute(&ParticleLayout::start_velocity, std::array{words[kVx], words[kVy]});
  recompute(&ParticleLayout::mean_velocity, std::array{words[kVx], words[kVy]});
  if (to.label != 0 && block->words(to.label)[slot] > params.emission.placed.size()) {
    block->words(to.label)[slot] = 0;
  }
  return true;
}

}  // namespace mote::sim
