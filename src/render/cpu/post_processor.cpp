#include "render/cpu/post_processor.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace mote::render {
namespace {

constexpr std::size_t kRowsPerJob = 32;

}  // namespace

PostProcessor::PostProcessor(const Post& post, const RasterView& view, Color background,
                             Execution execution)
    : view_(view),
      jobs_(execution.jobs),
      kernels_(post_kernels(execution.simd)),
      context_{post, background},
      plan_(post.bloom_radius * view.scale, view.width, view.height) {
  if (post.bloom_strength == 0) return;
  const int tiled_width = (view.width + kTileWidth - 1) / kTileWidth * kTileWidth;
  std::array<std::size_t, BloomPlan::kMaxLevel + 2> starts{};
  for (std::size_t k = 1; k <= plan_.top; ++k) {
    constexpr std::size_t kPadding = BloomLevel::kPadding;
    const auto columns = static_cast<std::size_t>(BloomPlan::side_at(tiled_width, k));
    levels_[k] = {nullptr, (columns + 5 * kPadding - 1) / kPadding * kPadding,
                  BloomPlan::side_at(view.width, k), BloomPlan::side_at(view.height, k)};
    starts[k + 1] = starts[k] + 3 * levels_[k].stride * static_cast<std::size_t>(levels_[k].height);
  }
  texels_ = Buffer<float>(starts[plan_.top + 1]);
  std::fill_n(texels_.data(), texels_.size(), 0.F);
  for (std::size_t k = 1; k <= plan_.top; ++k) levels_[k].data = texels_.data() + starts[k];
  context_.bright = levels_[1];
  context_.glow = levels_[plan_.base];
  context_.glow_level = plan_.base;
  context_.glow_gain = post.bloom_strength;
}

template <class Work>
void PostProcessor::for_each_row(int rows, Work work) const {
  parallel_chunks(jobs_, static_cast<std::size_t>(rows), kRowsPerJob,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t y = begin; y < end; ++y) work(static_cast<int>(y));
                  });
}

void PostProcessor::blur() const {
  for (int y = 0; y < levels_[1].height; ++y) {
    for (std::size_t c = 0; c < 3; ++c) levels_[1].repeat_edges(levels_[1].row(y, c));
  }
  for (std::size_t k = 2; k <= plan_.top; ++k) {
    for_each_row(levels_[k].height,
                 [&](int y) { kernels_.downsample(levels_[k - 1], levels_[k], y); });
  }
  for (std::size_t k = plan_.top; k > plan_.base; --k) {
    const float gain = k == plan_.top ? plan_.weights[k] : 1;
    for_each_row(levels_[k - 1].height, [&](int y) {
      kernels_.upsample(levels_[k], gain, levels_[k - 1], plan_.weights[k - 1], y);
    });
  }
}

void PostProcessor::outline(Color* pixels) {
  const Post& post = context_.post;
  if (post.alpha_cutoff == 0 || !post.outline) return;
  const auto width = static_cast<std::size_t>(view_.width);
  const std::size_t stride = width + 2;
  solid_.resize(stride * static_cast<std::size_t>(view_.height + 2));
  const auto solid_row = [&](int y) {
    return solid_.data() + static_cast<std::size_t>(y + 1) * stride;
  };
  const auto pixel_row = [&](int y) { return pixels + static_cast<std::size_t>(y) * width; };
  for_each_row(view_.height, [&](int y) {
    std::transform(pixel_row(y), pixel_row(y + 1), solid_row(y) + 1,
                   [](Color pixel) { return pixel.a; });
  });
  const Color line{post.outline->r, post.outline->g, post.outline->b, 255};
  const std::uint8_t background_alpha = context_.background.a;
  for_each_row(view_.height, [&](int y) {
    const std::uint8_t* const above = solid_row(y - 1) + 1;
    const std::uint8_t* const beside = solid_row(y);
    const std::uint8_t* const below = solid_row(y + 1) + 1;
    Color* const row = pixel_row(y);
    for (std::size_t x = 0; x < width; ++x) {
      if (beside[x + 1] != 0) continue;
      row[x].a = background_alpha;
      if ((above[x] | below[x] | beside[x] | beside[x + 2]) != 0) row[x] = line;
    }
  });
}

}  // namespace mote::render
