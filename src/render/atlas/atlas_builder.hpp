// Packs images, with their borders and mipmaps, into the one texture of an Atlas.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effect/image/image.hpp"
#include "mote/atlas.hpp"

namespace mote {

/// The texture ends in this many clear rows, so that a filter may load texels in blocks which
/// overhang a frame.
inline constexpr int kSpareAtlasRows = 2;

class AtlasBuilder {
 public:
  /// Replaces the contents: frame n is images[n], or one clear pixel if that is empty. Throws
  /// std::length_error, and changes nothing, if they do not fit 16384 x 16384 or are more than a
  /// Figure can number. The figure sheet goes in too, from the first time that it is asked for.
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

}  // namespace mote
