// The vector loops of the rasteriser.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"

namespace mote {

// A tile is drawn in floats, and fits L1. It is made of cells of 4 x 4 pixels, each four planes of
// 16 floats: a small particle fills more of a square vector than of a row, and all loads are
// aligned. Every target works on the same cells, so they cannot disagree about a pixel.
inline constexpr int kTileWidth = 64;
inline constexpr int kTileHeight = 32;
inline constexpr int kCellSide = 4;
inline constexpr std::size_t kCellPixels = 16;
inline constexpr std::size_t kCellFloats = kCellPixels * 4;
inline constexpr std::size_t kTileFloats = std::size_t{kTileWidth} * kTileHeight * 4;

/// Figures thinner than this many pixels are drawn as boxes of the same area, whose total coverage
/// is exact wherever they stand. Glows are widened to the second figure, and dimmed to match.
inline constexpr float kThinnestFigure = 2.7F;
inline constexpr float kSmallestGlow = 3.5F;

/// The width of a round edge, in pixels. At its middle it is as steep as a ramp one pixel wide.
inline constexpr float kRoundBlur = 1.5F;

/// A ribbon is cut square where the cosine between a piece and its cross-section's rotation is
/// below this, as at a hairpin. Otherwise the piece would dwindle to a sliver.
inline constexpr float kSharpestJoint = 0.25F;

/// From the world to pixels.
struct View {
  int width = 0;
  int height = 0;
  float scale = 1;
  Vec2 origin{};
};

/// Columns, with an entry for each quad. An extent is first | last << 16, in cells; that of a quad
/// which cannot be seen is empty.
struct Footprints {
  std::uint32_t* across;
  std::uint32_t* down;
  float* cos;
  float* sin;
};

inline constexpr std::uint32_t kEmptyExtent = 0xffff;  // its first cell lies after its last

/// Arrays that the kernels write to need this many spare entries at the end.
inline constexpr std::size_t kSpareEntries = 16;

/// Fills in the footprints of quads [begin, end), where `begin` is a multiple of 16. That of a
/// ribbon's cross-section holds the piece that starts there.
using MeasureKernel = void (*)(std::span<const Quad> quads, std::size_t begin, std::size_t end,
                               const View& view, const Footprints& footprints);

/// Finds, in order, the extents that meet cells [first, last]. It writes their places to `found`,
/// unless that is null, and returns how many there are.
using SelectKernel = std::size_t (*)(const std::uint32_t* extents, std::size_t count,
                                     std::uint32_t first, std::uint32_t last, std::uint32_t* found);

/// The quads that meet one row of tiles.
struct Band {
  std::uint32_t* quads = nullptr;
  std::uint32_t* across = nullptr;
  std::size_t count = 0;
};

struct Exposure;
struct PictureTile;

/// Paints one quad, whose footprint is not empty, into the cells of a tile.
using PaintKernel = void (*)(const Exposure& exposure, const PictureTile& tile, std::size_t index,
                             Blend mode, float* cells);

/// What is common to the tiles of one picture.
struct Exposure {
  View view;
  const Quad* quads;
  std::span<const Batch> batches;
  Atlas atlas;
  Footprints footprints;
  SelectKernel select;
  PaintKernel draw_sprite;
  PaintKernel draw_ribbon;
  Color background;  ///< Premultiplied.
  float keep;        ///< The share of the afterimage that is left after fading.
  bool persist;      ///< Whether the result becomes the afterimage.
  Color* pixels;     ///< Null if no picture is wanted.
};

struct PictureTile {
  int left;
  int top;
  const Band* band;
  float* afterimage;  ///< Null if there is none.
  bool* lingers;      ///< False while the afterimage is all background; its floats are then unset.
};

using TileKernel = void (*)(const Exposure& exposure, const PictureTile& tile);

MeasureKernel measure_kernel(Simd cap);
SelectKernel select_kernel(Simd cap);
PaintKernel sprite_kernel(Simd cap);
PaintKernel strip_kernel(Simd cap);
TileKernel tile_kernel(Simd cap);

}  // namespace mote
