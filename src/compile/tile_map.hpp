// A grid of solid and empty tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mote::compile {

class TileMap {
 public:
  /// The clearance of a tile is the side of the largest empty square whose top left tile it is, up
  /// to this. So one lookup clears most paths, and a solid tile has a clearance of 0.
  static constexpr std::uint8_t kMaxClearance = 8;

  static constexpr std::size_t word_count(std::size_t tiles) { return (tiles + 31) / 32; }

  TileMap() = default;

  /// `bits` has one for each tile, row by row from the top, starting at the lowest of each word.
  TileMap(std::size_t columns, std::size_t rows, std::vector<std::uint32_t> bits);

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::span<const std::uint32_t> bits() const { return bits_; }

  /// One byte for each tile. A whole word can be read at any of them.
  [[nodiscard]] const std::uint8_t* clearances() const { return clearances_.data(); }

  [[nodiscard]] bool is_solid(std::size_t tile) const {
    return (bits_[tile / 32] >> tile % 32 & 1) != 0;
  }

  void flip(std::size_t tile);

 private:
  /// Recomputes the square of this side whose bottom right tile is the given one.
  void update_clearances(std::size_t tile, std::size_t side);

  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
  std::vector<std::uint32_t> bits_;
  std::vector<std::uint8_t> clearances_;
};

}  // namespace mote::compile
