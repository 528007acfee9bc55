#include "render/common/post.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "base/error.hpp"
#include "base/portable_math.hpp"

namespace mote::render {
namespace {

constexpr double kOctaves = 4;  // the levels that share the weight

/// From this widest level on, the glow has too little detail to need half the picture's resolution.
constexpr double kQuarterResolutionLevel = 3.5;

}  // namespace

void check_post(const Post& post) {
  const auto within = [](float value, float high) { return value >= 0 && value <= high; };
  if (!within(post.bloom_strength, 100) || !within(post.bloom_threshold, 1000) ||
      !within(post.bloom_radius, 1e9F)) {
    throw_or_abort(std::invalid_argument(
        "a bloom's strength must be from 0 to 100, its threshold to 1000, and its radius to 1e9"));
  }
  if (!within(post.alpha_cutoff, 1) || !within(post.dither, 1)) {
    throw_or_abort(std::invalid_argument("an alpha cut-off and a dither must be from 0 to 1"));
  }
  if (post.palette_size > Post::kMaxPaletteSize) {
    throw_or_abort(std::invalid_argument("a palette may have up to 256 colours"));
  }
}

BloomPlan::BloomPlan(float radius, int width, int height) {
  // A level's blur has a standard deviation of about its texel, and is seen twice as far.
  const double reach = std::clamp<double>(radius, 4, std::max({width, height, 4}));
  const double widest = std::min<double>(portable_log(reach) / std::numbers::ln2 - 1, kMaxLevel);
  base = widest >= kQuarterResolutionLevel ? 2 : 1;
  top = std::max(base, static_cast<std::size_t>(std::ceil(widest - 1e-6)));
  double shared = 0;  // by the levels above
  for (std::size_t level = top; level > base; --level) {
    const double so_far = std::clamp((widest - static_cast<double>(level) + 1) / kOctaves, 0., 1.);
    weights[level] = static_cast<float>(so_far - shared);
    shared = so_far;
  }
  weights[base] = static_cast<float>(1 - shared);
}

}  // namespace mote::render
