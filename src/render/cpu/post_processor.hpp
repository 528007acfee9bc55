// The buffers of post-processing on the CPU, and its passes that are not made tile by tile.
#pragma once

#include <array>
#include <span>

#include "base/buffer.hpp"
#include "render/common/post.hpp"
#include "render/cpu/post_kernel.hpp"

namespace mote::render {

class PostProcessor {
 public:
  /// `background` is premultiplied.
  PostProcessor(const Post& post, const RasterView& view, Color background, Execution execution);

  [[nodiscard]] const PostContext& context() const { return context_; }
  [[nodiscard]] const PostKernels& kernels() const { return kernels_; }
  [[nodiscard]] bool has_bloom() const { return context_.glow.data != nullptr; }

  /// Makes the glow, once every tile has been extracted.
  void blur() const;

  /// Once every tile has been developed: draws the outline, if there is one.
  void outline(Color* pixels);

 private:
  template <class Work>
  void for_each_row(int rows, Work work) const;

  RasterView view_;
  Jobs* jobs_;
  PostKernels kernels_;
  PostContext context_;
  BloomPlan plan_;
  std::array<BloomLevel, BloomPlan::kMaxLevel + 1> levels_{};
  Buffer<float> texels_;
  Vector<std::uint8_t> solid_;  ///< For each pixel, within a clear border.
};

}  // namespace mote::render
