// Draws one tile: the faded afterimage, then its quads in order, then the bytes of the picture.

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/buffer.hpp"
#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/tile_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/cells-inl.hpp"
#include "render/cpu/figures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// An afterimage this near to the background, a sixteenth of a level, becomes the background.
constexpr float kFaintest = 0x1p-12F;

// A figure shorter than this many pixels has too few cells to be worth narrowing.
constexpr float kShortestNarrowed = 12;

/// Paints quads into a tile, in order. The cells of figures wait in a queue with their coverage and
/// are blended many at a time: two short loops keep the CPU busier than one long one.
class Painter {
 public:
  Painter(const Exposure& exposure, const PictureTile& tile, float* cells)
      : exposure_(exposure), tile_(tile), cells_(cells) {}

  HWY_INLINE void draw(std::size_t index, Blend mode) {
    const Figure figure = exposure_.quads[index].figure;
    if (waiting_ >= kEnough || mode != mode_ || figure >= Figure::ribbon) flush();
    mode_ = mode;
    if (figure < Figure::ribbon) return cover(index);
    const PaintKernel paint =
        figure == Figure::ribbon ? exposure_.draw_ribbon : exposure_.draw_sprite;
    paint(exposure_, tile_, index, mode, cells_);
  }

  HWY_NOINLINE void flush() {
    const std::size_t count = std::exchange(waiting_, 0);
    const Blend mode = mode_;
    float* const cells = cells_;
    for (std::size_t n = 0; n < count; ++n) {
      const Shades color = splat(colors_[n]);
      float* const cell = cells + places_[n];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend(mode, cell + i, color * load(coverage_ + n * kCellPixels + i));
      }
    }
  }

 private:
  static constexpr std::size_t kEnough = 40;
  static constexpr std::size_t kRoom = kEnough + kTileFloats / kCellFloats;

  HWY_FLATTEN void cover(std::size_t index) {
    const Quad& quad = exposure_.quads[index];
    const Patch patch = patch_of(exposure_, tile_, index);
    const Pose pose = pose_of(exposure_, index);
    const Shade color = shade_of(quad.color);
    const bool slanted = quad.rotation != 0 && pose.width != pose.height &&
                         std::max(pose.width, pose.height) >= kShortestNarrowed;
    const CellList list =
        slanted ? CellList(patch, slab_along(patch.centre, pose, quad.figure, kCellSide))
                : CellList(patch);
    with_coverage(quad.figure, pose, [&](const auto coverage) HWY_ATTR {
      std::size_t n = waiting_;
      for (const std::size_t number : list.numbers()) {
        colors_[n] = color;
        places_[n] = static_cast<std::uint16_t>(number * kCellFloats);
        float* const to = coverage_ + n++ * kCellPixels;
        for_each_vector(number, patch.centre, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
          store(to + i, coverage(dx, dy));
        });
      }
      waiting_ = n;
    });
  }

  alignas(kCacheLine) float coverage_[kRoom * kCellPixels];
  Shade colors_[kRoom];
  std::uint16_t places_[kRoom];
  const Exposure& exposure_;
  const PictureTile& tile_;
  float* cells_;
  std::size_t waiting_ = 0;
  Blend mode_ = Blend::over;
};

void clear(float* cells, const Shade& background) {
  for (float* cell = cells; cell < cells + kTileFloats; cell += kCellFloats) {
    for (std::size_t c = 0; c < 4; ++c) {
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        store(cell + c * kCellPixels + i, splat(background[c]));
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
        const Floats rest = (load(from + at) - splat(background[c])) * splat(keep);
        strongest = hn::Max(strongest, hn::Abs(rest));
        store(to + at,
              splat(background[c]) + hn::IfThenZeroElse(hn::Abs(rest) < splat(kFaintest), rest));
      }
    }
  }
  return !hn::AllTrue(kFloats, strongest < splat(kFaintest));
}

/// Calls write(row, first pixel, count) for each row of the tile that lies within the picture.
template <class Write>
HWY_INLINE void for_each_row(const Exposure& exposure, const PictureTile& tile, Write write) {
  const View& view = exposure.view;
  const auto count = static_cast<std::size_t>(std::min(kTileWidth, view.width - tile.left));
  for (int row = 0; row < std::min(kTileHeight, view.height - tile.top); ++row) {
    const std::ptrdiff_t first = std::ptrdiff_t{tile.top + row} * view.width + tile.left;
    write(row, exposure.pixels + first, count);
  }
}

void develop(const Exposure& exposure, const PictureTile& tile, const float* cells) {
  alignas(kCacheLine) std::uint32_t rows[kTileHeight][kTileWidth];
  for (std::size_t top = 0; top < kTileHeight; top += kCellSide) {
    for (std::size_t left = 0; left < kTileWidth; left += kCellSide, cells += kCellFloats) {
      alignas(kCacheLine) std::uint32_t packed[kCellPixels];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const auto byte = [&](std::size_t c) HWY_ATTR {
          return rounded_bits(hn::Min(load(cells + c * kCellPixels + i), splat(1.F)) *
                              splat(255.F));
        };
        store(packed + i, (byte(0) & splat(0xffU)) | hn::ShiftLeft<8>(byte(1)) |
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

void draw_tile(const Exposure& exposure, const PictureTile& tile) {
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
  Painter painter(exposure, tile, cells);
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
      painter.draw(index, batch->blend);
    }
  }
  painter.flush();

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
