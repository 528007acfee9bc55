// The SIMD kernels of post-processing.
//
// A picture with a Post is drawn over the colour of its background, but with an alpha of 0. Its
// alpha is then that of the particles alone, and their own light is the picture less what shows
// of the background.
#pragma once

#include <cstddef>

#include "mote/post.hpp"
#include "render/cpu/raster_kernels.hpp"

namespace mote::render {

/// One level of the bloom's pyramid. Each row has red, green and blue one after another.
struct BloomLevel {
  /// The floats before each channel of a row. At least twice as many follow its last whole tile.
  static constexpr std::size_t kPadding = 16;

  float* data = nullptr;
  std::size_t stride = 0;
  int width = 0;
  int height = 0;

  /// Rows beyond the edges repeat the nearest.
  [[nodiscard]] float* row(int y, std::size_t channel) const {
    const auto clamped = static_cast<std::size_t>(std::clamp(y, 0, height - 1));
    return data + (3 * clamped + channel) * stride + kPadding;
  }

  /// Does the same for two columns on either side.
  void repeat_edges(float* of_row) const {
    of_row[-2] = of_row[-1] = of_row[0];
    of_row[width] = of_row[width + 1] = of_row[width - 1];
  }
};

struct PostContext {
  Post post;
  Color background;     ///< With its true alpha.
  BloomLevel bright{};  ///< Level 1.
  BloomLevel glow{};    ///< The base level. It has no data if there is no bloom.
  std::size_t glow_level = 0;
  float glow_gain = 0;
};

struct PostKernels {
  /// Writes the tile's light above the threshold to level 1.
  PostKernel extract;

  /// Makes a row of the next coarser level.
  void (*downsample)(const BloomLevel& from, const BloomLevel& to, int y);

  /// Sets a row of the next finer level to itself times `weight`, plus `from` times `gain`.
  void (*upsample)(const BloomLevel& from, float gain, const BloomLevel& to, float weight, int y);

  /// Adds the glow and writes the tile's pixels. With an outline, those that are cut off have the
  /// colour of the background and no alpha.
  PostKernel develop;
};

PostKernels post_kernels(Simd cap);

}  // namespace mote::render
