// Cell lists and blending, shared by the code that draws figures, sprites and ribbons into a tile.

#if defined(MOTE_RASTER_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_CELLS_INL
#undef MOTE_RASTER_CELLS_INL
#else
#define MOTE_RASTER_CELLS_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

#include "base/buffer.hpp"
#include "base/simd-inl.hpp"
#include "render/cpu/raster_kernels.hpp"
#include "render/cpu/strip.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

inline constexpr int kCellColumns = kTileWidth / kCellSize;
inline constexpr int kCellRows = kTileHeight / kCellSize;

// The centres of a cell's pixels.
alignas(kCacheLine) inline constexpr float kPixelX[kCellPixels] = {
    .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F};
alignas(kCacheLine) inline constexpr float kPixelY[kCellPixels] = {
    .5F, .5F, .5F, .5F, 1.5F, 1.5F, 1.5F, 1.5F, 2.5F, 2.5F, 2.5F, 2.5F, 3.5F, 3.5F, 3.5F, 3.5F};

// A pixel that is blended over again and again tends to 0, and subnormal floats are slow and not
// portable. So channels are clamped to this, which is black in every output format.
inline constexpr float kMinChannel = 1e-20F;

using FloatColor = std::array<float, 4>;

HWY_INLINE FloatColor to_float_color(Color color) {
  const auto to_unit = [](std::uint8_t byte) { return static_cast<float>(byte) * (1.F / 255); };
  return {to_unit(color.r), to_unit(color.g), to_unit(color.b), to_unit(color.a)};
}

/// A premultiplied colour for each lane.
struct ColorLanes {
  Floats r, g, b, a;
};

HWY_INLINE ColorLanes splat_color(const FloatColor& color) {
  return {splat(color[0]), splat(color[1]), splat(color[2]), splat(color[3])};
}

HWY_INLINE ColorLanes operator*(const ColorLanes& s, Floats k) {
  return {s.r * k, s.g * k, s.b * k, s.a * k};
}
HWY_INLINE ColorLanes operator*(const ColorLanes& s, const ColorLanes& t) {
  return {s.r * t.r, s.g * t.g, s.b * t.b, s.a * t.a};
}
HWY_INLINE ColorLanes operator+(const ColorLanes& s, const ColorLanes& t) {
  return {s.r + t.r, s.g + t.g, s.b + t.b, s.a + t.a};
}

/// Blends `source` into one vector of a cell. The colour channels never depend on the destination's
/// alpha, so a transparent background gives the same colours as a black one.
HWY_INLINE void blend(BlendRule rule, float* cell, const ColorLanes& source) {
  const Floats one = splat(1.F);
  const Floats ceiling = splat(rule.ceiling);
  const Floats transparency = one - source.a;
  const auto apply = [&](auto equation, Floats opacity) HWY_ATTR {
    const auto channel = [&](float* at, Floats s) HWY_ATTR {
      store(at, hn::Max(equation(s, load(at)), splat(kMinChannel)));
    };
    channel(cell, source.r);
    channel(cell + kCellPixels, source.g);
    channel(cell + 2 * kCellPixels, source.b);
    store(cell + 3 * kCellPixels, opacity + load(cell + 3 * kCellPixels) * (one - opacity));
  };
  if (HWY_LIKELY(rule.mode == Blend::over)) {
    apply([&](Floats s, Floats d) HWY_ATTR { return hn::Min(s + d * transparency, ceiling); },
          source.a);
  } else if (rule.mode == Blend::multiply) {
    apply([&](Floats s, Floats d) HWY_ATTR { return hn::Min(d * (s + transparency), ceiling); },
          max_exact(source.a - (source.r + source.g + source.b) * splat(1.F / 3), zero()));
  } else {
    apply([&](Floats s, Floats d) HWY_ATTR { return s + d * (one - s); },
          hn::Min(hn::Min(source.r, source.g), source.b));
  }
}

HWY_INLINE ColorLanes load_colors(const float* cell) {
  return {load(cell), load(cell + kCellPixels), load(cell + 2 * kCellPixels),
          load(cell + 3 * kCellPixels)};
}

HWY_INLINE void store_colors(float* cell, const ColorLanes& colors) {
  store(cell, colors.r);
  store(cell + kCellPixels, colors.g);
  store(cell + 2 * kCellPixels, colors.b);
  store(cell + 3 * kCellPixels, colors.a);
}

/// saturate(), with the same zero on every instruction set.
HWY_INLINE Floats unit_clamp(Floats value) {
  return min_exact(max_exact(value, zero()), splat(1.F));
}

/// The position in a row of tiles of the first quad with at least this index.
inline std::size_t entry_in_row(const TileRow& row, std::size_t quad) {
  return static_cast<std::size_t>(std::lower_bound(row.quads, row.quads + row.count, quad) -
                                  row.quads);
}

/// Calls visit(index) for the quads of a batch that may touch a tile, in order.
template <class Visit>
HWY_INLINE void for_each_quad(const RasterContext& context, const Tile& tile, const Batch& batch,
                              Visit visit) {
  constexpr std::size_t kChunk = 256;
  const TileRow& row = *tile.row;
  const auto first_cell = static_cast<std::uint32_t>(tile.left / kCellSize);
  const std::size_t end = entry_in_row(row, batch.first + batch.count);
  for (std::size_t start = entry_in_row(row, batch.first); start < end; start += kChunk) {
    std::uint32_t found[kChunk + kPaddingEntries];
    const std::size_t count = context.select(row.x + start, std::min(kChunk, end - start),
                                             first_cell, first_cell + kCellColumns - 1, found);
    for (std::size_t i = 0; i < count; ++i) visit(std::size_t{row.quads[start + found[i]]});
  }
}

/// A quad within a tile: its centre in the tile's pixels, and the cells that it may touch.
struct TileQuad {
  Vec2 center;
  CellRange columns, rows;
};

HWY_INLINE Vec2 position_in_tile(const Tile& tile, const RasterView& view, const Quad& quad) {
  return {quad.x * view.scale + view.origin.x - static_cast<float>(tile.left),
          quad.y * view.scale + view.origin.y - static_cast<float>(tile.top)};
}

HWY_INLINE TileQuad clip_to_tile(const RasterContext& context, const Tile& tile,
                                 std::size_t index) {
  const auto range = [](std::uint32_t extent, int origin, int count) {
    return CellRange{std::max(static_cast<int>(extent & 0xffff) - origin / kCellSize, 0),
                     std::min(static_cast<int>(extent >> 16) - origin / kCellSize, count - 1)};
  };
  return {position_in_tile(tile, context.view, context.quads[index]),
          range(context.bounds.x[index], tile.left, kCellColumns),
          range(context.bounds.y[index], tile.top, kCellRows)};
}

HWY_INLINE QuadShape quad_shape(const RasterContext& context, std::size_t index) {
  const Quad& quad = context.quads[index];
  const bool rotated = quad.rotation != 0;
  return {quad.width * context.view.scale, std::abs(quad.height) * context.view.scale,
          rotated ? context.bounds.cos[index] : 1, rotated ? context.bounds.sin[index] : 0};
}

/// The index and the top left pixel of each cell of a tile. It is oversized, because CellList reads
/// past the last row.
struct CellTable {
  static constexpr std::size_t kSize = std::size_t{2} * kCellColumns * kCellRows;
  std::uint8_t index[kSize]{};
  float left[kSize]{}, top[kSize]{};

  constexpr CellTable() {
    for (std::size_t i = 0; i < kSize; ++i) {
      const std::size_t row = i / kCellColumns;
      index[i] = static_cast<std::uint8_t>(i);
      left[i] = static_cast<float>(i % kCellColumns * kCellSize);
      top[i] = static_cast<float>(row * kCellSize);
    }
  }
};
inline constexpr CellTable kCellTable;

/// The cells of a quad that overlap all the given strips. The list is built almost without branches
/// and then drawn in one flat loop, because the end of a short row is usually mispredicted.
class CellList {
 public:
  template <class... Strips>
  HWY_INLINE explicit CellList(const TileQuad& tile_quad, const Strips&... strips) {
    constexpr int kRowsPerPass = 4;
    std::size_t count = 0;
    for (int top = tile_quad.rows.first; top <= tile_quad.rows.last; top += kRowsPerPass) {
      HWY_UNROLL(4)
      for (int i = 0; i < kRowsPerPass; ++i) {
        const int row = top + i;
        CellRange columns = tile_quad.columns;
        ((columns = strips.clip(columns, row)), ...);
        std::memcpy(indices_ + count, &kCellTable.index[row * kCellColumns + columns.first],
                    kCellColumns);
        const int in_range = -static_cast<int>(row <= tile_quad.rows.last);
        count += static_cast<std::size_t>(std::max(columns.last - columns.first + 1, 0) & in_range);
      }
    }
    count_ = count;
  }

  [[nodiscard]] HWY_INLINE std::span<const std::uint8_t> indices() const {
    return {indices_, count_};
  }

 private:
  std::uint8_t indices_[kCellColumns * (kCellRows + 1)];
  std::size_t count_;
};

/// Calls visit(i, dx, dy) for each vector of a cell. `i` is the index of the vector's first pixel,
/// and (dx, dy) are the offsets of its pixels from `center`.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t index, Vec2 center, Visit visit) {
  const Floats left = splat(kCellTable.left[index]) - splat(center.x);
  const Floats top = splat(kCellTable.top[index]) - splat(center.y);
  for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
    visit(i, left + load(kPixelX + i), top + load(kPixelY + i));
  }
}

/// Sprites and ribbons are drawn in runs of this many cells, in several short loops. One long loop
/// would stall on its own dependency chain.
inline constexpr std::size_t kCellsPerRun = 16;

/// One value for each pixel of a run.
template <class T>
struct alignas(kCacheLine) PixelArray {
  T values[kCellsPerRun * kCellPixels];

  HWY_INLINE T* operator+(std::size_t i) { return values + i; }
  HWY_INLINE const T* operator+(std::size_t i) const { return values + i; }
};

/// Draws the cells run by run. It calls setup(i, dx, dy) for each vector of the run, where `i` is
/// the vector's index in a PixelArray; then prepare(pixel count); then shade(i) for the colours of
/// each vector, which it blends.
template <class Setup, class Prepare, class Shade>
HWY_INLINE void blend_in_runs(const CellList& list, Vec2 center, BlendRule rule, float* cells,
                              Setup setup, Prepare prepare, Shade shade) {
  for (auto rest = list.indices(); !rest.empty();) {
    const auto run = rest.first(std::min(rest.size(), kCellsPerRun));
    rest = rest.subspan(run.size());
    for (std::size_t n = 0; n < run.size(); ++n) {
      for_each_vector(run[n], center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
        setup(n * kCellPixels + i, dx, dy);
      });
    }
    prepare(run.size() * kCellPixels);
    for (std::size_t n = 0; n < run.size(); ++n) {
      float* const cell = cells + run[n] * kCellFloats;
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend(rule, cell + i, shade(n * kCellPixels + i));
      }
    }
  }
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
