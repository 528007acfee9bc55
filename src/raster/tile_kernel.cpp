// Draws one tile: the faded afterimage, then its quads in order, then the bytes of the picture.

#include <algorithm>
#include <array>
#include <cstring>

#include "buffer.hpp"
#include "dispatch.hpp"
#include "raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tile_kernel.cpp"
#include <hwy/foreach_target.h>

#include "figures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

constexpr int kCellsAcross = kTileWidth / kCellSide;
constexpr int kCellsDown = kTileHeight / kCellSide;

// The centres of a cell's pixels.
alignas(kCacheLine) constexpr float kPixelX[kCellPixels] = {
    .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F, .5F, 1.5F, 2.5F, 3.5F};
alignas(kCacheLine) constexpr float kPixelY[kCellPixels] = {
    .5F, .5F, .5F, .5F, 1.5F, 1.5F, 1.5F, 1.5F, 2.5F, 2.5F, 2.5F, 2.5F, 3.5F, 3.5F, 3.5F, 3.5F};

// An afterimage this near to the background, a sixteenth of a level, becomes the background.
constexpr float kFaintest = 0x1p-12F;

// A pixel that is painted over again and again tends to 0, and subnormals are slow and not
// portable. So none gets darker than this, which no output can tell from black.
constexpr float kLeastLight = 1e-20F;

using Shade = std::array<float, 4>;

Shade shade_of(Color color) {
  const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) * (1.F / 255); };
  return {unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
}

/// A quad within a tile: its centre in the tile's pixels, and the cells that it may touch.
struct Patch {
  float x, y;
  int left, right, top, bottom;
  Shade color;
};

// The colours never depend on the alpha below, so a clear background gives those of a black one.
template <Blend kBlend>
HWY_INLINE void blend(float* cell, const Shade& color, Floats coverage) {
  const Floats one = all(1.F);
  const Floats source[3] = {all(color[0]) * coverage, all(color[1]) * coverage,
                            all(color[2]) * coverage};
  const Floats alpha = all(color[3]) * coverage;
  const Floats through = one - alpha;
  HWY_UNROLL(3)
  for (std::size_t c = 0; c < 3; ++c) {
    const Floats s = source[c];
    const Floats d = load(cell + c * kCellPixels);
    Floats result;
    if constexpr (kBlend == Blend::over) {
      result = hn::Min(s + d * through, one);  // added light clips, as on a GPU
    } else if constexpr (kBlend == Blend::multiply) {
      result = hn::Min(d * (s + through), one);
    } else {
      result = s + d * (one - s);
    }
    store(cell + c * kCellPixels, hn::Max(result, all(kLeastLight)));
  }

  Floats hidden = alpha;  // the share of the background that this takes away
  if constexpr (kBlend == Blend::multiply) {
    hidden = greater(alpha - (source[0] + source[1] + source[2]) * all(1.F / 3), zero());
  } else if constexpr (kBlend == Blend::screen) {
    hidden = hn::Min(hn::Min(source[0], source[1]), source[2]);
  }
  store(cell + 3 * kCellPixels, hidden + load(cell + 3 * kCellPixels) * (one - hidden));
}

template <Blend kBlend, class Coverage>
HWY_INLINE void paint(float* cells, const Patch patch, const Coverage coverage) {
  for (int row = patch.top; row <= patch.bottom; ++row) {
    const Floats top = all(static_cast<float>(row * kCellSide) - patch.y);
    float* cell = cells + static_cast<std::size_t>(row * kCellsAcross + patch.left) * kCellFloats;
    for (int column = patch.left; column <= patch.right; ++column, cell += kCellFloats) {
      const Floats left = all(static_cast<float>(column * kCellSide) - patch.x);
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend<kBlend>(cell + i, patch.color,
                      coverage(left + load(kPixelX + i), top + load(kPixelY + i)));
      }
    }
  }
}

template <Blend kBlend>
void draw_quad(const Exposure& exposure, const Tile& tile, std::size_t index, float* cells) {
  const Quad& quad = exposure.quads[index];
  const View& view = exposure.view;
  const Footprints& footprints = exposure.footprints;
  const auto first = [](std::uint32_t extent, int origin) {
    return std::max(static_cast<int>(extent & 0xffff) - origin / kCellSide, 0);
  };
  const auto last = [](std::uint32_t extent, int origin, int count) {
    return std::min(static_cast<int>(extent >> 16) - origin / kCellSide, count - 1);
  };
  const Patch patch{quad.x * view.scale + view.origin.x - static_cast<float>(tile.left),
                    quad.y * view.scale + view.origin.y - static_cast<float>(tile.top),
                    first(footprints.across[index], tile.left),
                    last(footprints.across[index], tile.left, kCellsAcross),
                    first(footprints.down[index], tile.top),
                    last(footprints.down[index], tile.top, kCellsDown),
                    shade_of(quad.color)};
  const bool turned = quad.rotation != 0;
  const Outline outline{quad.width * view.scale, quad.height * view.scale,
                        turned ? footprints.cos[index] : 1, turned ? footprints.sin[index] : 0};
  with_coverage(quad.figure, outline,
                [&](const auto& coverage) HWY_ATTR { paint<kBlend>(cells, patch, coverage); });
}

void clear(float* cells, const Shade& background) {
  for (float* cell = cells; cell < cells + kTileFloats; cell += kCellFloats) {
    for (std::size_t c = 0; c < 4; ++c) {
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        store(cell + c * kCellPixels + i, all(background[c]));
      }
    }
  }
}

/// Returns whether anything but background is left.
bool fade(const float* from, float* to, const Shade& background, float keep) {
  Floats strongest = zero();
  for (std::size_t cell = 0; cell < kTileFloats; cell += kCellFloats) {
    for (std::size_t c = 0; c < 4; ++c) {
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const std::size_t at = cell + c * kCellPixels + i;
        const Floats rest = (load(from + at) - all(background[c])) * all(keep);
        strongest = hn::Max(strongest, hn::Abs(rest));
        store(to + at,
              all(background[c]) + hn::IfThenZeroElse(hn::Abs(rest) < all(kFaintest), rest));
      }
    }
  }
  return !hn::AllTrue(kFloats, strongest < all(kFaintest));
}

/// Calls write(row, first pixel, count) for each row of the tile that lies within the picture.
template <class Write>
HWY_INLINE void for_each_row(const Exposure& exposure, const Tile& tile, Write write) {
  const View& view = exposure.view;
  const auto count = static_cast<std::size_t>(std::min(kTileWidth, view.width - tile.left));
  for (int row = 0; row < std::min(kTileHeight, view.height - tile.top); ++row) {
    const std::ptrdiff_t first = std::ptrdiff_t{tile.top + row} * view.width + tile.left;
    write(row, exposure.pixels + first, count);
  }
}

void develop(const Exposure& exposure, const Tile& tile, const float* cells) {
  alignas(kCacheLine) std::uint32_t rows[kTileHeight][kTileWidth];
  for (std::size_t top = 0; top < kTileHeight; top += kCellSide) {
    for (std::size_t left = 0; left < kTileWidth; left += kCellSide, cells += kCellFloats) {
      alignas(kCacheLine) std::uint32_t packed[kCellPixels];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const auto byte = [&](std::size_t c) HWY_ATTR {
          return rounded_bits(hn::Min(load(cells + c * kCellPixels + i), all(1.F)) * all(255.F));
        };
        store(packed + i, (byte(0) & all(0xffU)) | hn::ShiftLeft<8>(byte(1)) |
                              hn::ShiftLeft<16>(byte(2)) | hn::ShiftLeft<24>(byte(3)));
      }
      for (std::size_t row = 0; row < kCellSide; ++row) {
        std::memcpy(&rows[top + row][left], packed + row * kCellSide, kCellSide * sizeof(Color));
      }
    }
  }
  for_each_row(exposure, tile, [&](int row, Color* to, std::size_t count) {
    std::memcpy(static_cast<void*>(to), rows[row], count * sizeof(Color));
  });
}

void draw_tile(const Exposure& exposure, const Tile& tile) {
  alignas(kCacheLine) float own_cells[kTileFloats];
  float* const cells = exposure.persist ? tile.afterimage : own_cells;
  const Shade background = shade_of(exposure.background);
  bool blank = !(tile.afterimage != nullptr && *tile.lingers &&
                 fade(tile.afterimage, cells, background, exposure.keep));

  constexpr std::size_t kChunk = 1024;
  constexpr std::size_t kAhead = 4;
  const Band& band = *tile.band;
  const auto first_cell = static_cast<std::uint32_t>(tile.left / kCellSide);
  const Batch* batch = exposure.batches.data();
  for (std::size_t start = 0; start < band.count; start += kChunk) {
    std::uint32_t found[kChunk + kSpareEntries];
    const std::size_t count =
        exposure.select(band.across + start, std::min(kChunk, band.count - start), first_cell,
                        first_cell + kCellsAcross - 1, found);
    if (count > 0 && blank) {
      clear(cells, background);
      blank = false;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ahead = band.quads[start + found[std::min(i + kAhead, count - 1)]];
      hwy::Prefetch(exposure.quads + ahead);
      hwy::Prefetch(exposure.footprints.across + ahead);
      hwy::Prefetch(exposure.footprints.down + ahead);
      const std::size_t index = band.quads[start + found[i]];
      while (index >= batch->first + batch->count) ++batch;
      constexpr std::array kDraw{draw_quad<Blend::over>, draw_quad<Blend::multiply>,
                                 draw_quad<Blend::screen>};
      kDraw[static_cast<std::size_t>(batch->blend)](exposure, tile, index, cells);
    }
  }

  if (exposure.persist) *tile.lingers = !blank;
  if (exposure.pixels == nullptr) return;
  if (blank) {
    for_each_row(exposure, tile, [&](int /*row*/, Color* to, std::size_t count) {
      std::fill_n(to, count, exposure.background);
    });
  } else {
    develop(exposure, tile, cells);
  }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(draw_tile);

TileKernel tile_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_tile), cap); }

}  // namespace mote
#endif
