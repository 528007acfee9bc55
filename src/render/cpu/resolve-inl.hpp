// Converts a finished tile to the pixels of the picture.

#if defined(MOTE_RASTER_RESOLVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_RESOLVE_INL
#undef MOTE_RASTER_RESOLVE_INL
#else
#define MOTE_RASTER_RESOLVE_INL
#endif

#include <algorithm>
#include <cstring>

#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// The index among a tile's floats of the cell that has its corner at this pixel.
constexpr std::size_t cell_offset(std::size_t left, std::size_t top) {
  return (top / kCellSize * kCellColumns + left / kCellSize) * kCellFloats;
}

/// Calls write(row, first pixel, count) for each row of the tile that lies within the picture.
template <class Write>
HWY_INLINE void for_each_row(const RasterContext& context, const Tile& tile, Write write) {
  const RasterView& view = context.view;
  const auto count = static_cast<std::size_t>(std::min(kTileWidth, view.width - tile.left));
  for (int row = 0; row < std::min(kTileHeight, view.height - tile.top); ++row) {
    const std::ptrdiff_t first = std::ptrdiff_t{tile.top + row} * view.width + tile.left;
    write(row, context.pixels + first, count);
  }
}

HWY_INLINE void fill_tile(const RasterContext& context, const Tile& tile, Color color) {
  for_each_row(context, tile,
               [&](int /*row*/, Color* to, std::size_t count) { std::fill_n(to, count, color); });
}

/// Writes the tile as rows of 8-bit pixels. color_of(left, top, i) gives the vector from pixel `i`
/// of the cell at that place in the tile. No channel may be negative.
template <class ColorOf>
HWY_INLINE void resolve(const RasterContext& context, const Tile& tile, ColorOf color_of) {
  for_each_row(context, tile, [](int /*row*/, const Color* to, std::size_t count) {
    for (std::size_t i = 0; i < count; i += kCacheLine / sizeof(Color)) prefetch_to_l2(to + i);
  });
  alignas(kCacheLine) std::uint32_t rows[kTileHeight][kTileWidth];
  for (std::size_t top = 0; top < kTileHeight; top += kCellSize) {
    for (std::size_t left = 0; left < kTileWidth; left += kCellSize) {
      alignas(kCacheLine) std::uint32_t packed[kCellPixels];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const ColorLanes color = color_of(left, top, i);
        const auto byte = [](Floats value) HWY_ATTR {
          return rounded_bits(hn::Min(value, splat(1.F)) * splat(255.F));
        };
        store(packed + i, (byte(color.r) & splat(0xffU)) | hn::ShiftLeft<8>(byte(color.g)) |
                              hn::ShiftLeft<16>(byte(color.b)) | hn::ShiftLeft<24>(byte(color.a)));
      }
      for (std::size_t row = 0; row < kCellSize; ++row) {
        std::memcpy(&rows[top + row][left], packed + row * kCellSize, kCellSize * sizeof(Color));
      }
    }
  }
  for_each_row(context, tile, [&](int row, Color* to, std::size_t count) {
    std::memcpy(static_cast<void*>(to), rows[row], count * sizeof(Color));
  });
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
