#include "sim/storage/block.hpp"

#include <cstring>

namespace mote::sim {

std::size_t Block::occupy(std::size_t count) {
  const std::size_t begin = used;
  const std::size_t end = begin + count;
  for (std::size_t first = group_floor(begin); first < end; first += kGroupSize) {
    alive[first / kGroupSize] |= static_cast<std::uint16_t>(group_mask(first, begin, end));
  }
  used = static_cast<std::uint16_t>(end);
  live = static_cast<std::uint16_t>(live + count);
  safe_steps = clear_steps = 0;
  has_death_schedule = false;
  return begin;
}

void Block::read(std::size_t slot, std::size_t columns, std::uint32_t* to) const {
  for (std::size_t column = 0; column < columns; ++column) {
    std::memcpy(to + column, words(column) + slot, sizeof(std::uint32_t));
  }
}

std::size_t Block::append(const Block& from, std::size_t slot, std::size_t columns) {
  const std::size_t copy = occupy(1);
  for (std::size_t column = 0; column < columns; ++column) {
    std::memcpy(words(column) + copy, from.words(column) + slot, sizeof(std::uint32_t));
  }
  return copy;
}

void Block::copy_live(const Block& from, std::size_t columns) {
  std::uint32_t* const own_data = data;
  *this = from;
  data = own_data;
  died = {};
  died_count = clear_steps = 0;
  const std::size_t filled = group_ceil(used);
  if (filled == slots) {
    std::memcpy(data, from.data, columns * slots * sizeof(std::uint32_t));
    return;
  }
  for (std::size_t column = 0; column < columns; ++column) {
    std::memcpy(words(column), from.words(column), filled * sizeof(std::uint32_t));
  }
}

void Block::remove(std::size_t slot, bool still_drawn) {
  const auto bit = static_cast<std::uint16_t>(1U << slot % kGroupSize);
  alive[slot / kGroupSize] ^= bit;
  --live;
  if (!still_drawn) return;
  died[slot / kGroupSize] |= bit;
  ++died_count;
}

bool Block::erase(std::size_t slot) {
  const auto bit = static_cast<std::uint16_t>(1U << slot % kGroupSize);
  if ((alive[slot / kGroupSize] & bit) != 0) {
    remove(slot, false);
    return true;
  }
  died[slot / kGroupSize] ^= bit;
  --died_count;
  return false;
}

bool Block::may_contain(std::size_t column, std::uint32_t wanted) const {
  const std::uint32_t* const values = words(column);
  std::uint32_t found = 0;
  for (std::size_t slot = 0, end = used; slot < end; ++slot)
    found |= values[slot] == wanted ? 1U : 0U;
  return found != 0;
}

void Block::pad(std::size_t columns) {
  const std::size_t count = group_ceil(used) - used;
  for (std::size_t column = 0; column < columns && count > 0; ++column) {
    std::memset(words(column) + used, 0, count * sizeof(std::uint32_t));
  }
}

void OlderSlotsGuard::copy(bool save) {
  for (std::size_t i = kX; i < layout_.columns; i = i == kVy ? layout_.first_dynamic : i + 1) {
    float* const column = block_.floats(i) + first_;
    std::copy_n(save ? column : saved_[i], count_, save ? saved_[i] : column);
  }
}

}  // namespace mote::sim
