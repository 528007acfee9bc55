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
#include "render/cpu/resolve-inl.hpp"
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
    const BlendRule rule{mode, context_.ceiling};
    if (figure == Figure::ribbon) return rasterise_ribbon(context_, tile_, index, rule, cells_);
    rasterise_sprite(context_, tile_, index, rule, cells_);
  }

  HWY_NOINLINE void flush() {
    const std::size_t count = std::exchange(queued_, 0);
    const BlendRule rule{mode_, context_.ceiling};
    float* const cells = cells_;
    for (std::size_t n = 0; n < count; ++n) {
      const ColorLanes color = splat_color(colors_[n]);
      float* const cell = cells + offsets_[n];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        blend(rule, cell + i, color * load(coverage_ + n * kCellPixels + i));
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

/// Starts a tile from its backdrop, and what remains of its afterimage.
void start_from_backdrop(const Tile& tile, float* cells, float keep) {
  if (tile.afterimage == nullptr || !*tile.has_afterimage) {
    std::copy_n(tile.backdrop, kTileFloats, cells);
    return;
  }
  for (std::size_t i = 0; i < kTileFloats; i += kLanes) {
    const Floats below = load(tile.backdrop + i);
    const Floats difference = (load(tile.afterimage + i) - below) * splat(keep);
    store(cells + i,
          below + hn::IfThenZeroElse(hn::Abs(difference) < splat(kFadeCutoff), difference));
  }
}

/// Draws the batches of a tile that are not plain, and keeps the picture that erasers bring back.
class MaterialRenderer {
 public:
  MaterialRenderer(const RasterContext& context, const Tile& tile, float* cells)
      : context_(context), tile_(tile), cells_(cells) {}

  /// Call it for each quad of the tile. Returns false for a plain one, which is left to `plain`.
  HWY_INLINE bool draw(std::size_t batch, TileRenderer& plain) {
    if (std::exchange(last_batch_, batch) != batch) begin(batch, plain);
    return context_.materials[batch] != Material::plain;
  }

 private:
  HWY_NOINLINE void begin(std::size_t batch, TileRenderer& plain) {
    plain.flush();
    if (context_.copies != nullptr && context_.copies[batch] != copies_) {
      copies_ = context_.copies[batch];
      std::memcpy(backdrop_, cells_, sizeof backdrop_);
    }
    if (context_.materials[batch] == Material::liquid) {
      context_.draw_liquid(context_, tile_, context_.batches[batch], cells_);
    } else if (context_.materials[batch] == Material::shaded) {
      context_.draw_shaded(context_, tile_, batch, backdrop_, cells_);
    }
  }

  alignas(kCacheLine) float backdrop_[kTileFloats];
  const RasterContext& context_;
  const Tile& tile_;
  float* cells_;
  std::size_t last_batch_ = SIZE_MAX;
  std::uint32_t copies_ = 0;
};

/// Draws the quads of this pass. Returns whether the tile is still blank: all background, with its
/// cells not written.
bool draw_quads(const RasterContext& context, const Tile& tile, float* cells, bool blank) {
  constexpr std::size_t kChunk = 1024;
  constexpr std::size_t kPrefetchDistance = 4;
  const TileRow& row = *tile.row;
  const auto first_cell = static_cast<std::uint32_t>(tile.left / kCellSize);
  const Batch* batch = context.batches.data();
  TileRenderer renderer(context, tile, cells);
  MaterialRenderer others(context, tile, cells);
  const std::size_t end = context.last_pass ? row.count : entry_in_row(row, context.end_quad);
  for (std::size_t start = context.first_pass ? 0 : entry_in_row(row, context.first_quad);
       start < end; start += kChunk) {
    std::uint32_t found[kChunk + kPaddingEntries];
    const std::size_t count = context.select(row.x + start, std::min(kChunk, end - start),
                                             first_cell, first_cell + kCellColumns - 1, found);
    if (count > 0 && blank) {
      clear(cells, to_float_color(context.background));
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
          !others.draw(static_cast<std::size_t>(batch - context.batches.data()), renderer)) {
        renderer.draw(index, batch->blend);
      }
    }
  }
  renderer.flush();
  return blank;
}

void draw_tile(const RasterContext& context, const Tile& tile) {
  alignas(kCacheLine) float scratch[kTileFloats];
  float* const cells = tile.frame != nullptr ? tile.frame
                       : context.persist     ? tile.afterimage
                                             : scratch;
  const FloatColor background = to_float_color(context.background);
  if (context.first_pass && tile.backdrop != nullptr)
    start_from_backdrop(tile, cells, context.keep);
  bool blank = context.first_pass && tile.backdrop == nullptr &&
               !(tile.afterimage != nullptr && *tile.has_afterimage &&
                 fade(tile.afterimage, cells, background, context.keep));
  blank = draw_quads(context, tile, cells, blank);
  if (!context.last_pass) {
    if (blank) clear(cells, background);  // since a distortion may read any tile
    return;
  }

  if (tile.frame != nullptr) *tile.has_frame = !blank;
  if (context.persist) {
    *tile.has_afterimage = !blank;
    if (!blank && cells != tile.afterimage) std::memcpy(tile.afterimage, cells, sizeof scratch);
  }
  if (context.pixels == nullptr) return;
  if (context.finish_tile != nullptr)
    return context.finish_tile(context, tile, blank ? nullptr : cells);
  if (blank) return fill_tile(context, tile, context.background);
  resolve(context, tile, [cells](std::size_t left, std::size_t top, std::size_t i) HWY_ATTR {
    return load_colors(cells + cell_offset(left, top) + i);
  });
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
