// Packs images, with their borders and mipmaps, into the single texture of an Atlas.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effect/image/image.hpp"
#include "mote/atlas.hpp"

namespace mote::render {

/// The texture ends in this many transparent rows, so that a filter may load blocks of texels that
/// overhang a frame.
inline constexpr int kSpareAtlasRows = 2;

class AtlasBuilder {
 public:
  /// Replaces the contents. Frame n is images[n], or one transparent pixel if that image is empty.
  /// Once `with_figures` has been set, every later build includes the figure sheet too. Throws
  /// std::length_error, and changes nothing, if the images do not fit 16384 x 16384 pixels or there
  /// are more than a Figure can index.
  void build(std::span<const Image* const> images, bool with_figures = false);

  [[nodiscard]] bool has_figures() const { return figures_.width > 0; }
  [[nodiscard]] AtlasFrame figures() const { return figures_; }

  /// Valid until the next build().
  [[nodiscard]] Atlas view() const;

 private:
  Image texture_;
  std::vector<AtlasFrame> frames_;
  std::vector<AtlasFrame> mipmaps_;
  AtlasFrame figures_;
  std::uint64_t version_ = 0;
};

}  // namespace mote::render
