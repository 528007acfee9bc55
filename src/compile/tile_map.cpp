#include "compile/tile_map.hpp"

#include <algorithm>
#include <utility>

namespace mote::compile {

TileMap::TileMap(std::size_t columns, std::size_t rows, std::vector<std::uint32_t> bits)
    : columns_(columns), rows_(rows), bits_(std::move(bits)), clearances_(columns * rows + 3) {
  update_clearances(columns * rows - 1, std::max(columns, rows));
}

void TileMap::flip(std::size_t tile) {
  bits_[tile / 32] ^= 1U << tile % 32;
  update_clearances(tile, kMaxClearance);
}

void TileMap::update_clearances(std::size_t tile, std::size_t side) {
  const auto at = [&](std::size_t x, std::size_t y) {
    return x < columns_ && y < rows_ ? clearances_[y * columns_ + x] : kMaxClearance;
  };
  const std::size_t right = tile % columns_ + 1;
  const std::size_t bottom = tile / columns_ + 1;
  for (std::size_t y = bottom; y-- > bottom - std::min(side, bottom);) {
    for (std::size_t x = right; x-- > right - std::min(side, right);) {
      const int beyond = std::min(std::min(at(x + 1, y), at(x, y + 1)), at(x + 1, y + 1));
      clearances_[y * columns_ + x] = static_cast<std::uint8_t>(
          is_solid(y * columns_ + x) ? 0 : std::min<int>(beyond + 1, kMaxClearance));
    }
  }
}

}  // namespace mote::compile
