#include "sim/snapshot/format.hpp"

#include <iterator>
#include <utility>

#include "sim/storage/migration.hpp"

namespace mote::sim {

StoredLayout StoredLayout::of(const ParticleLayout& layout) {
  StoredLayout stored{
      .counts = static_cast<std::uint32_t>(layout.trail_nodes | layout.stored_count << 16)};
  for (std::size_t bit = 0; bit < std::size(kOptionalAttributes); ++bit) {
    if (layout.*kOptionalAttributes[bit].column != 0) stored.attribute_bits |= 1U << bit;
  }
  return stored;
}

bool StoredLayout::is_valid() const {
  const ParticleLayout layout = columns();
  return attribute_bits >> std::size(kOptionalAttributes) == 0 &&
         layout.trail_nodes <= kMaxTrailNodes && layout.stored_count <= kMaxStoredValues &&
         (layout.trail != 0) == (layout.trail_nodes > 0) &&
         (layout.stored != 0) == (layout.stored_count > 0);
}

ParticleLayout StoredLayout::columns() const {
  ParticleLayout layout;
  layout.trail_nodes = counts & 0xffff;
  layout.stored_count = counts >> 16;
  for (std::size_t bit = 0; bit < std::size(kOptionalAttributes); ++bit) {
    if ((attribute_bits >> bit & 1) == 0) continue;
    const OptionalAttribute& attribute = kOptionalAttributes[bit];
    layout.*attribute.column =
        std::exchange(layout.columns, layout.columns + attribute.columns_in(layout));
  }
  return layout;
}

std::array<std::uint8_t, kMaxColumns> stored_order(const ParticleLayout& layout) {
  std::array<std::uint8_t, kMaxColumns> order{kX, kY, kVx, kVy, kSeed, kBirth, kTag};
  std::size_t count = kBaseColumns;
  for (const OptionalAttribute& attribute : kOptionalAttributes) {
    const std::size_t first = layout.*attribute.column;
    for (std::size_t i = 0; first != 0 && i < attribute.columns_in(layout); ++i) {
      order[count++] = static_cast<std::uint8_t>(first + i);
    }
  }
  return order;
}

}  // namespace mote::sim
