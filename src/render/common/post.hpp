// What both renderers work out from a Post.
#pragma once

#include <array>
#include <cstddef>

#include "mote/effect.hpp"

namespace mote::render {

inline bool has_post(const Post& post) {
  return post.bloom_strength > 0 || post.tonemap != Tonemap::none || post.alpha_cutoff > 0;
}

inline bool has_high_range(const Canvas& canvas) {
  return canvas.high_range || has_post(canvas.post);
}

/// Throws std::invalid_argument if a member is out of range.
void check_post(const Post& post);

/// Bloom is a weighted sum of the levels of a pyramid, which is made and summed with the dual
/// filter of Marius Bjørge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015. Level k has one texel
/// for 2^k pixels each way. The weights add up to 1, and follow the radius continuously, so a glow
/// looks the same at any size of picture.
struct BloomPlan {
  static constexpr std::size_t kMaxLevel = 12;

  /// `radius` is in pixels.
  BloomPlan(float radius, int width, int height);

  /// A side of the picture at a level.
  static int side_at(int pixels, std::size_t level) { return ((pixels - 1) >> level) + 1; }

  std::size_t base;  ///< The finest level that has a weight: 1 or 2.
  std::size_t top;
  std::array<float, kMaxLevel + 1> weights{};
};

}  // namespace mote::render
