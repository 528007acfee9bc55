// Paints the cells of a tile: what the kernels for figures, sprites and ribbons share.

#if defined(MOTE_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_CELLS_INL
#undef MOTE_CELLS_INL
#else
#define MOTE_CELLS_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

#include "base/buffer.hpp"
#include "base/simd-inl.hpp"
#include "render/cpu/raster_kernels.hpp"
#include "render/cpu/slab.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

inline constexpr int kCellsAcross = kTileWidth / kCellSide;
inline constexpr int kCellsDown = kTileHeight / kCellSide;

// The centres of a cell's pixels.
alignas(kCacheLine) inline constexpr float kPixelX[kCellPixels] = {
    .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F};
alignas(kCacheLine) inline constexpr float kPixelY[kCellPixels] = {
    .5F, .5F, .5F, .5F, 1.5F, 1.5F, 1.5F, 1.5F, 2.5F, 2.5F, 2.5F, 2.5F, 3.5F, 3.5F, 3.5F, 3.5F};

// A pixel that is painted over again and again tends to 0, and subnormals are slow and not
// portable. So none gets darker than this, which no output can tell from black.
inline constexpr float kLeastLight = 1e-20F;

using Shade = std::array<float, 4>;

HWY_INLINE Shade shade_of(Color color) {
  const auto to_unit = [](std::uint8_t byte) { return static_cast<float>(byte) * (1.F / 255); };
  return {to_unit(color.r), to_unit(color.g), to_unit(color.b), to_unit(color.a)};
}

/// A premultiplied colour for each lane.
struct Shades {
  Floats r, g, b, a;
};

HWY_INLINE Shades splat(const Shade& shade) {
  return {splat(shade[0]), splat(shade[1]), splat(shade[2]), splat(shade[3])};
}

HWY_INLINE Shades operator*(const Shades& s, Floats k) {
  return {s.r * k, s.g * k, s.b * k, s.a * k};
}
HWY_INLINE Shades operator*(const Shades& s, const Shades& t) {
  return {s.r * t.r, s.g * t.g, s.b * t.b, s.a * t.a};
}
HWY_INLINE Shades operator+(const Shades& s, const Shades& t) {
  return {s.r + t.r, s.g + t.g, s.b + t.b, s.a + t.a};
}

/// The colours never depend on the alpha below, so a clear background gives those of a black one.
HWY_INLINE void blend(Blend mode, float* cell, const Shades& source) {
  const Floats one = splat(1.F);
  const Floats through = one - source.a;
  const auto mix_in = [&](auto rule, Floats hidden) HWY_ATTR {
    const auto channel = [&](float* at, Floats s) HWY_ATTR {
      store(at, hn::Max(rule(s, load(at)), splat(kLeastLight)));
    };
    channel(cell, source.r);
    channel(cell + kCellPixels, source.g);
    channel(cell + 2 * kCellPixels, source.b);
    store(cell + 3 * kCellPixels, hidden + load(cell + 3 * kCellPixels) * (one - hidden));
  };
  if (HWY_LIKELY(mode == Blend::over)) {
    // Added light clips, as on a GPU.
    mix_in([&](Floats s, Floats d) HWY_ATTR { return hn::Min(s + d * through, one); }, source.a);
  } else if (mode == Blend::multiply) {
    mix_in([&](Floats s, Floats d) HWY_ATTR { return hn::Min(d * (s + through), one); },
           max_exact(source.a - (source.r + source.g + source.b) * splat(1.F / 3), zero()));
  } else {
    mix_in([&](Floats s, Floats d) HWY_ATTR { return s + d * (one - s); },
           hn::Min(hn::Min(source.r, source.g), source.b));
  }
}

/// A quad within a tile: its centre in the tile's pixels, and the cells that it may touch.
struct Patch {
  Vec2 centre;
  CellRange columns, rows;
};

HWY_INLINE Vec2 place_in(const PictureTile& tile, const View& view, const Quad& quad) {
  return {quad.x * view.scale + view.origin.x - static_cast<float>(tile.left),
          quad.y * view.scale + view.origin.y - static_cast<float>(tile.top)};
}

HWY_INLINE Patch patch_of(const Exposure& exposure, const PictureTile& tile, std::size_t index) {
  const auto range = [](std::uint32_t extent, int origin, int count) {
    return CellRange{std::max(static_cast<int>(extent & 0xffff) - origin / kCellSide, 0),
                     std::min(static_cast<int>(extent >> 16) - origin / kCellSide, count - 1)};
  };
  return {place_in(tile, exposure.view, exposure.quads[index]),
          range(exposure.footprints.across[index], tile.left, kCellsAcross),
          range(exposure.footprints.down[index], tile.top, kCellsDown)};
}

HWY_INLINE Pose pose_of(const Exposure& exposure, std::size_t index) {
  const Quad& quad = exposure.quads[index];
  const bool turned = quad.rotation != 0;
  return {quad.width * exposure.view.scale, std::abs(quad.height) * exposure.view.scale,
          turned ? exposure.footprints.cos[index] : 1, turned ? exposure.footprints.sin[index] : 0};
}

/// The numbers of a tile's cells, with enough to spare for CellList, and where each one starts.
struct CellTable {
  static constexpr std::size_t kSize = std::size_t{2} * kCellsAcross * kCellsDown;
  std::uint8_t number[kSize]{};
  float left[kSize]{}, top[kSize]{};

  constexpr CellTable() {
    for (std::size_t i = 0; i < kSize; ++i) {
      const std::size_t row = i / kCellsAcross;
      number[i] = static_cast<std::uint8_t>(i);
      left[i] = static_cast<float>(i % kCellsAcross * kCellSide);
      top[i] = static_cast<float>(row * kCellSide);
    }
  }
};
inline constexpr CellTable kCellTable;

/// The cells of a patch that meet all the slabs. They are listed with hardly a branch and painted
/// in one flat loop, since the CPU would guess the end of most short rows wrongly.
class CellList {
 public:
  template <class... Slabs>
  HWY_INLINE explicit CellList(const Patch& patch, const Slabs&... slabs) {
    constexpr int kRowsAtOnce = 4;
    std::size_t count = 0;
    for (int top = patch.rows.first; top <= patch.rows.last; top += kRowsAtOnce) {
      HWY_UNROLL(4)
      for (int i = 0; i < kRowsAtOnce; ++i) {
        const int row = top + i;
        CellRange columns = patch.columns;
        ((columns = slabs.narrow(columns, row)), ...);
        std::memcpy(numbers_ + count, &kCellTable.number[row * kCellsAcross + columns.first],
                    kCellsAcross);
        const int real = -static_cast<int>(row <= patch.rows.last);
        count += static_cast<std::size_t>(std::max(columns.last - columns.first + 1, 0) & real);
      }
    }
    count_ = count;
  }

  [[nodiscard]] HWY_INLINE std::span<const std::uint8_t> numbers() const {
    return {numbers_, count_};
  }

 private:
  std::uint8_t numbers_[kCellsAcross * (kCellsDown + 1)];
  std::size_t count_;
};

/// Calls visit(i, dx, dy) for each vector of a cell, with its first pixel and the offsets of its
/// pixels from `centre`.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t number, Vec2 centre, Visit visit) {
  const Floats left = splat(kCellTable.left[number]) - splat(centre.x);
  const Floats top = splat(kCellTable.top[number]) - splat(centre.y);
  for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
    visit(i, left + load(kPixelX + i), top + load(kPixelY + i));
  }
}

/// Sprites and ribbons are drawn this many cells at a time, in several short loops. One long loop
/// would wait on its own chain of results.
inline constexpr std::size_t kCellsAtOnce = 16;

/// A value for each pixel of those cells.
template <class T>
struct alignas(kCacheLine) Column {
  T values[kCellsAtOnce * kCellPixels];

  HWY_INLINE T* operator+(std::size_t i) { return values + i; }
  HWY_INLINE const T* operator+(std::size_t i) const { return values + i; }
};

/// Paints the cells in runs: locate(i, dx, dy) for each vector of a run, where i is its place in a
/// Column; then prepare(pixels in the run); then shade(i) for each vector's colours.
template <class Locate, class Prepare, class Paint>
HWY_INLINE void paint_in_runs(const CellList& list, Vec2 centre, Blend mode, float* cells,
                              Locate locate, Prepare prepare, Paint shade) {
  for (auto rest = list.numbers(); !rest.empty();) {
    const auto run = rest.first(std::min(rest.size(), kCellsAtOnce));
    rest = rest.subspan(run.size());
    for (std::size_t n = 0; n < run.size(); ++n) {
      for_each_vector(run[n], centre, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
        locate(n * kCellPixels + i, dx, dy);
      });
    }
    prepare(run.size() * kCellPixels);
    for (std::size_t n = 0; n < run.size(); ++n) {
      float* const cell = cells + run[n] * kCellFloats;
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend(mode, cell + i, shade(n * kCellPixels + i));
      }
    }
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
