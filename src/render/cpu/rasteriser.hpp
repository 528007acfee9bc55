// Quads to pixels. The quads are sorted into rows of tiles, and each tile then draws its own, in
// list order, on whichever thread takes it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "mote/film.hpp"
#include "render/cpu/raster_kernels.hpp"

namespace mote {

class Rasteriser {
 public:
  enum class Result { picture, afterimage, both };

  /// `background` is premultiplied. Only a `fade` below 1 keeps an afterimage.
  Rasteriser(const View& view, Color background, double fade, Execution execution);

  /// Draws over the afterimage, faded once. The batches must cover the quads, in order. The
  /// atlas must come from an AtlasBuilder, since the filters read into its spare rows.
  void draw(std::span<const Quad> quads, std::span<const Batch> batches, const Atlas& atlas,
            Result result);

  /// The last picture drawn.
  [[nodiscard]] Picture picture() const;

  /// Returns the number of bytes, and writes them unless `to` is null.
  std::size_t save_afterimage(std::byte* to) const;
  /// Refuses bytes of the wrong length, or from a rasteriser that was made otherwise.
  [[nodiscard]] bool restore_afterimage(std::span<const std::byte> saved);

 private:
  [[nodiscard]] std::array<std::uint32_t, 7> settings() const;
  Footprints measure(std::span<const Quad> quads);
  void sort_into_bands(std::span<const Quad> quads, const Footprints& footprints);

  View view_;
  Color background_;
  float keep_;
  Jobs* jobs_;
  MeasureKernel measure_;
  SelectKernel select_;
  PaintKernel draw_sprite_;
  PaintKernel draw_ribbon_;
  TileKernel draw_tile_;

  std::size_t tiles_across_;
  std::vector<Band> bands_;
  Buffer<Color> pixels_;
  Buffer<float> afterimage_;
  Buffer<bool> lingers_;

  Buffer<std::uint32_t> across_, down_, band_entries_;
  Buffer<float> cos_, sin_;
};

}  // namespace mote
