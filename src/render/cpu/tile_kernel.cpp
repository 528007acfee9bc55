// Draws one tile: fades its afterimage, blends its quads in order, and converts it to 8-bit pixels.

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
#include "render/cpu/ribbons-inl.hpp"
#include "render/cpu/sprites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

// A figure shorter than this many pixels has too few cells to be worth clipping to a Strip.
constexpr float kMinClippedLength = 12;

/// Draws quads into a tile, in order. The cells of figures are queued with their coverage and
/// blended in bulk, because two short loops keep the CPU busier than one long one.
class TileRenderer {
 public:
  TileRenderer(const RasterContext& context, const Tile& tile, float* cells)
      : context_(context), tile_(tile), cells_(cells) {}

  HWY_INLINE void draw(std::size_t index, Blend mode) {
    const Figure figure = context_.quads[index].figure;
    if (queued_ >= kFlushThreshold || mode != mode_ || figure >= Figure::ribbon) flush();
    mode_ = mode;
    if (figure < Figure::ribbon) return queue_figure(index);
    if (figure == Figure::ribbon) return rasterise_ribbon(context_, tile_, index, mode, cells_);
    rasterise_sprite(context_, tile_, index, mode, cells_);
  }

  HWY_NOINLINE void flush() {
    const std::size_t count = std::exchange(queued_, 0);
    const Blend mode = mode_;
    float* const cells = cells_;
    for (std::size_t n = 0; n < count; ++n) {
      const ColorLanes color = splat_color(colors_[n]);
      float* const cell = cells + offsets_[n];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend(mode, cell + i, color * load(coverage_ + n * kCellPixels + i));
      }
    }
  }

 private:
  static constexpr std::size_t kFlushThreshold = 40;
  static constexpr std::size_t kQueueCapacity = kFlushThreshold + kTileFloats / kCellFloats;

  HWY_FLATTEN void queue_figure(std::size_t index) {
    const Quad& quad = context_.quads[index];
    const TileQuad tile_quad = clip_to_tile(context_, tile_, index);
    const QuadShape shape = quad_shape(context_, index);
    const FloatColor color = to_float_color(quad.color);
    const bool diagonal = quad.rotation != 0 && shape.width != shape.height &&
                          std::max(shape.width, shape.height) >= kMinClippedLength;
    const CellList list =
        diagonal
            ? CellList(tile_quad, bounding_strip(tile_quad.center, shape, quad.figure, kCellSize))
            : CellList(tile_quad);
    with_coverage(quad.figure, shape, [&](const auto coverage) HWY_ATTR {
      std::size_t n = queued_;
      for (const std::size_t cell : list.indices()) {
        colors_[n] = color;
        offsets_[n] = static_cast<std::uint16_t>(cell * kCellFloats);
        float* const to = coverage_ + n++ * kCellPixels;
        for_each_vector(cell, tile_quad.center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
          store(to + i, coverage(dx, dy));
        });
      }
      queued_ = n;
    });
  }

  alignas(kCacheLine) float coverage_[kQueueCapacity * kCellPixels];
  FloatColor colors_[kQueueCapacity];
  std::uint16_t offsets_[kQueueCapacity];
  const RasterContext& context_;
  const Tile& tile_;
  float* cells_;
  std::size_t queued_ = 0;
  Blend mode_ = Blend::over;
};

void clear(float* cells, const FloatColor& background) {
  for (float* cell = cells; cell < cells + kTileFloats; cell += kCellFloats) {
    for (std::size_t c = 0; c < 4; ++c) {
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        store(cell + c * kCellPixels + i, splat(background[c]));
      }
    }
  }
}

/// Fades a tile toward the background. Returns whether anything but background remains.
bool fade(const float* from, float* to, const FloatColor& background, float keep) {
  Floats max_difference = zero();
  for (std::size_t cell = 0; cell < kTileFloats; cell += kCellFloats) {
    for (std::size_t c = 0; c < 4; ++c) {
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const std::size_t at = cell + c * kCellPixels + i;
        const Floats difference = (load(from + at) - splat(background[c])) * splat(keep);
        max_difference = hn::Max(max_difference, hn::Abs(difference));
        store(to + at,
              splat(background[c]) +
                  hn::IfThenZeroElse(hn::Abs(difference) < splat(kFadeCutoff), difference));
      }
    }
  }
  return !hn::AllTrue(kFloats, max_difference < splat(kFadeCutoff));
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

/// Converts the tile's cells to rows of 8-bit pixels in the picture.
void resolve(const RasterContext& context, const Tile& tile, const float* cells) {
  for_each_row(context, tile, [](int /*row*/, const Color* to, std::size_t count) {
    for (std::size_t i = 0; i < count; i += kCacheLine / sizeof(Color)) prefetch_to_l2(to + i);
  });
  alignas(kCacheLine) std::uint32_t rows[kTileHeight][kTileWidth];
  for (std::size_t top = 0; top < kTileHeight; top += kCellSize) {
    for (std::size_t left = 0; left < kTileWidth; left += kCellSize, cells += kCellFloats) {
      alignas(kCacheLine) std::uint32_t packed[kCellPixels];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const auto byte = [&](std::size_t c) HWY_ATTR {
          return rounded_bits(hn::Min(load(cells + c * kCellPixels + i), splat(1.F)) *
                              splat(255.F));
        };
        store(packed + i, (byte(0) & splat(0xffU)) | hn::ShiftLeft<8>(byte(1)) |
                              hn::ShiftLeft<16>(byte(2)) | hn::ShiftLeft<24>(byte(3)));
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

void draw_tile(const RasterContext& context, const Tile& tile) {
  alignas(kCacheLine) float scratch[kTileFloats];
  float* const cells = context.persist ? tile.afterimage : scratch;
  const FloatColor background = to_float_color(context.background);
  bool blank = !(tile.afterimage != nullptr && *tile.has_afterimage &&
                 fade(tile.afterimage, cells, background, context.keep));

  constexpr std::size_t kChunk = 1024;
  constexpr std::size_t kPrefetchDistance = 4;
  const TileRow& row = *tile.row;
  const auto first_cell = static_cast<std::uint32_t>(tile.left / kCellSize);
  const Batch* batch = context.batches.data();
  const Batch* last_liquid = nullptr;
  TileRenderer renderer(context, tile, cells);
  for (std::size_t start = 0; start < row.count; start += kChunk) {
    std::uint32_t found[kChunk + kPaddingEntries];
    const std::size_t count = context.select(row.x + start, std::min(kChunk, row.count - start),
                                             first_cell, first_cell + kCellColumns - 1, found);
    if (count > 0 && blank) {
      clear(cells, background);
      blank = false;
    }
    // The quads of one tile are scattered over the list, so their cache misses are overlapped here.
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = found[i] = row.quads[start + found[i]];
      prefetch_to_l2(&context.quads[index].x);
      prefetch_to_l2(&context.quads[index].figure);
      prefetch_to_l2(context.bounds.x + index);
      prefetch_to_l2(context.bounds.y + index);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ahead = found[std::min(i + kPrefetchDistance, count - 1)];
      hwy::Prefetch(&context.quads[ahead].figure);
      hwy::Prefetch(context.bounds.x + ahead);
      hwy::Prefetch(context.bounds.y + ahead);
      const std::size_t index = found[i];
      while (index >= batch->first + batch->count) ++batch;
      if (HWY_LIKELY(context.materials == nullptr) ||
          context.materials[batch - context.batches.data()] == Material::plain) {
        renderer.draw(index, batch->blend);
      } else if (std::exchange(last_liquid, batch) != batch) {
        renderer.flush();
        context.draw_liquid(context, tile, *batch, cells);
      }
    }
  }
  renderer.flush();

  if (context.persist) *tile.has_afterimage = !blank;
  if (context.pixels == nullptr) return;
  if (blank) {
    for_each_row(context, tile, [&](int /*y*/, Color* to, std::size_t count) {
      std::fill_n(to, count, context.background);
    });
  } else {
    resolve(context, tile, cells);
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(draw_tile);

TileKernel tile_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_tile), cap); }

}  // namespace mote::render
#endif
