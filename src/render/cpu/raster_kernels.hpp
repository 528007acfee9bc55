// The SIMD kernels of the rasteriser, and the data that they work on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "render/common/constants.hpp"
#include "render/common/shaded.hpp"

namespace mote::render {

// A tile is drawn in floats and fits the L1 cache. It is made of cells of 4 x 4 pixels, each stored
// as four planes of 16 floats: a small particle fills more of a square vector than of a row, and
// all loads are aligned. Every SIMD target works on the same cells, so all give the same pixels.
inline constexpr int kTileWidth = 64;
inline constexpr int kTileHeight = 32;
inline constexpr std::size_t kCellPixels = std::size_t{kCellSize} * kCellSize;
inline constexpr std::size_t kCellFloats = kCellPixels * 4;
inline constexpr std::size_t kTileFloats = std::size_t{kTileWidth} * kTileHeight * 4;

/// The size of a picture, and the transform from world units to its pixels.
struct RasterView {
  int width = 0;
  int height = 0;
  float scale = 1;
  Vec2 origin{};
};

/// The bounding box and rotation of each quad, as parallel arrays. An extent is a range of cells,
/// packed as first | last << 16. An invisible quad has an empty `y` extent.
struct QuadBounds {
  std::uint32_t* x;
  std::uint32_t* y;
  float* cos;
  float* sin;
};

inline constexpr std::uint32_t kEmptyExtent = 0xffff;  // its first cell lies after its last

/// Arrays that the kernels write to need this many extra entries at the end.
inline constexpr std::size_t kPaddingEntries = 16;

/// Computes the bounds of quads [begin, end), where `begin` is a multiple of 16. The bounds of a
/// ribbon's cross-section enclose the segment that starts there. `shaded` keeps clear quads, and
/// allows for snapping.
using BoundsKernel = void (*)(std::span<const Quad> quads, std::size_t begin, std::size_t end,
                              const RasterView& view, const QuadBounds& bounds, bool shaded);

/// Finds the extents that overlap cells [first, last], and returns how many there are. Writes their
/// indices to `found`, in order, unless it is null.
using SelectKernel = std::size_t (*)(const std::uint32_t* extents, std::size_t count,
                                     std::uint32_t first, std::uint32_t last, std::uint32_t* found);

/// The quads that overlap one row of tiles: their indices, and their x extents within that row.
struct TileRow {
  std::uint32_t* quads = nullptr;
  std::uint32_t* x = nullptr;
  std::size_t count = 0;
};

struct PostContext;
struct RasterContext;
struct Tile;

/// Blends the surface of a liquid batch into the cells of a tile.
using LiquidKernel = void (*)(const RasterContext& context, const Tile& tile, const Batch& batch,
                              float* cells);

/// Draws a shaded batch into the cells of a tile. An eraser brings back `backdrop`.
using ShadeKernel = void (*)(const RasterContext& context, const Tile& tile, std::size_t batch,
                             const float* backdrop, float* cells);

/// Writes a tile of `frame`, which has all the tiles, as a distorting batch shifts it. Returns
/// false, and writes nothing, if the batch leaves the tile as it is.
using DistortKernel = bool (*)(const RasterContext& context, const Tile& tile, std::size_t batch,
                               const float* frame, float* to);

struct ShadeKernels {
  ShadeKernel draw;
  DistortKernel distort;
};

/// Takes a tile that has been drawn, or null for one that is all background.
using PostKernel = void (*)(const RasterContext& context, const Tile& tile, const float* cells);

/// How a batch is blended.
struct BlendRule {
  Blend mode;
  float ceiling;  ///< No channel of the result exceeds it.
};

/// How far from its centre a drop of this width adds to a liquid's field.
inline float drop_reach(float width) { return std::max(width * kDropReach, kMinDropReach); }

/// The inputs and settings that all the tiles of one picture share.
struct RasterContext {
  RasterView view;
  const Quad* quads;
  std::span<const Batch> batches;
  const Material* materials;  ///< Null if all are plain.
  Shaded shaded;
  /// For each batch, how many copies of the picture erasers have needed so far. It may be null.
  const std::uint32_t* copies;
  Atlas atlas;
  QuadBounds bounds;
  SelectKernel select;
  LiquidKernel draw_liquid;
  ShadeKernel draw_shaded;
  float ceiling;
  Color background;  ///< Premultiplied.
  float keep;        ///< The fraction of the afterimage that remains after fading.
  bool persist;      ///< Whether the result becomes the afterimage.
  Color* pixels;     ///< Null if no picture is wanted.

  // A picture with distortion is drawn in several passes, each of a range of quads.
  std::size_t first_quad = 0;
  std::size_t end_quad = SIZE_MAX;
  bool first_pass = true;
  bool last_pass = true;

  const PostContext* post = nullptr;
  PostKernel finish_tile = nullptr;  ///< If it is set, it replaces the conversion to pixels.
};

struct Tile {
  int left;
  int top;
  const TileRow* row;
  float* afterimage;     ///< Null if the rasteriser keeps none.
  bool* has_afterimage;  ///< False while it is all background; its floats are then uninitialised.
  // The same for the picture, if that must outlast the pass.
  float* frame = nullptr;
  bool* has_frame = nullptr;
  /// The cells that take the place of the background, or null. A tile with them is never blank.
  const float* backdrop = nullptr;
};

using TileKernel = void (*)(const RasterContext& context, const Tile& tile);

BoundsKernel bounds_kernel(Simd cap);
SelectKernel select_kernel(Simd cap);
LiquidKernel liquid_kernel(Simd cap);
ShadeKernels shade_kernels(Simd cap);
TileKernel tile_kernel(Simd cap);

}  // namespace mote::render
