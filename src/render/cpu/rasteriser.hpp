// A tiled software rasteriser for draw lists. The quads are binned into rows of tiles. Each tile
// then draws its own quads in list order, on any thread.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/buffer.hpp"
#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "mote/film.hpp"
#include "render/cpu/post_processor.hpp"
#include "render/cpu/raster_kernels.hpp"

namespace mote::render {

class Rasteriser {
 public:
  enum class Result { picture, afterimage, both };

  /// `background` is premultiplied. Only a `fade` below 1 keeps an afterimage.
  Rasteriser(const RasterView& view, Color background, double fade, Execution execution,
             bool high_range = false, const Post& post = {});

  /// Lays premultiplied pixels, as many as the view has, over an opaque background.
  void set_backdrop(std::span<const Color> pixels);

  /// Fades the afterimage once and draws the quads over it. `result` says where that goes. The
  /// batches must cover the quads, in order. The atlas must come from an AtlasBuilder, because the
  /// filters read into its spare rows.
  void draw(std::span<const Quad> quads, std::span<const Batch> batches, const Atlas& atlas,
            Result result, std::span<const Material> materials = {}, const Shaded& shaded = {});

  /// The position of the world's origin in the picture, in pixels.
  void set_origin(Vec2 origin) { view_.origin = origin; }

  /// Pixels per world unit.
  [[nodiscard]] float zoom() const { return view_.scale; }

  /// The last picture drawn.
  [[nodiscard]] Picture picture() const;

  /// Returns the size in bytes of the saved afterimage, and writes it unless `to` is null.
  std::size_t save_afterimage(std::byte* to) const;
  /// Returns false if `saved` has the wrong length or comes from a rasteriser with other settings.
  [[nodiscard]] bool restore_afterimage(std::span<const std::byte> saved);

 private:
  [[nodiscard]] std::array<std::uint32_t, 7> settings() const;
  QuadBounds compute_bounds(std::span<const Quad> quads, bool shaded);
  void bin_into_rows(std::span<const Quad> quads, const QuadBounds& bounds, bool shaded);

  /// Returns RasterContext::copies.
  const std::uint32_t* count_copies(std::span<const Shading> shadings);

  /// Calls work(tile, its index) on any threads. `in_frame` gives the tiles their part of `frame_`.
  template <class Work>
  void for_each_tile(bool in_frame, Work work);

  void draw_pass(const RasterContext& context, bool in_frame);

  /// Shifts `cells`, which has all the tiles, as a distorting batch does.
  void distort(const RasterContext& context, std::size_t batch, float* cells);

  /// Draws the passes up to the last distorting batch, and leaves `context` at what follows.
  void draw_distorted(RasterContext& context);

  RasterView view_;
  Color background_;
  float keep_;
  Jobs* jobs_;
  BoundsKernel compute_bounds_;
  SelectKernel select_;
  LiquidKernel draw_liquid_;
  ShadeKernels shade_;
  TileKernel draw_tile_;
  float ceiling_;
  std::optional<PostProcessor> post_;

  std::size_t tiles_per_row_;
  Vector<TileRow> rows_;
  Buffer<Color> pixels_;
  Buffer<float> afterimage_;
  Buffer<bool> has_afterimage_;
  // These are allocated when a bloom or a distortion first needs the whole picture in floats.
  Buffer<float> frame_, distorted_;
  Buffer<bool> has_frame_;
  Vector<std::uint32_t> copies_;
  // Post-processing tells the particles' light from the backdrop, so that is distorted with them.
  Buffer<float> backdrop_, distorted_backdrop_;
  const float* shown_backdrop_ = nullptr;  ///< One of those two, or null.

  Buffer<std::uint32_t> x_extents_, y_extents_, row_entries_;
  Buffer<float> cos_, sin_;
};

}  // namespace mote::render
