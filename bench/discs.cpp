#include <numbers>
#include <vector>

#include "base/random.hpp"
#include "cairo_canvas.hpp"
#include "render/cpu/rasteriser.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

std::vector<Quad> scatter_discs(std::size_t count) {
  std::vector<Quad> discs;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t key = mix(i + 1);
    const float diameter = 4 + 8 * random_unit(key, RandomStream::size);
    const auto level = [&](int shift) { return static_cast<std::uint8_t>((key >> shift) & 127); };
    discs.push_back({kWidth * random_unit(key, RandomStream::shape_a),
                     kHeight * random_unit(key, RandomStream::shape_b), diameter, diameter,
                     Color{level(0), level(8), level(16), 128}, 0, Figure::circle});
  }
  return discs;
}

class MoteDiscs final : public Workload {
 public:
  MoteDiscs(std::size_t count, Simd simd, int threads, const Post& post = {})
      : discs_(scatter_discs(count)),
        pool_(threads),
        rasteriser_({kWidth, kHeight}, Color{}, 1, {threads > 1 ? &pool_ : nullptr, simd}, false,
                    post) {}

  std::size_t frame() override {
    const Batch batch{0, discs_.size(), Blend::over};
    rasteriser_.draw(discs_, {&batch, 1}, {}, render::Rasteriser::Result::picture);
    return discs_.size();
  }

 private:
  std::vector<Quad> discs_;
  ThreadPool pool_;
  render::Rasteriser rasteriser_;
};

class CairoDiscs final : public Workload {
 public:
  std::size_t frame() override {
    return canvas_.draw(discs_, [](cairo_t* cairo, const Quad& disc) {
      cairo_arc(cairo, disc.x, disc.y, disc.width / 2, 0, 2 * std::numbers::pi);
      cairo_fill(cairo);
    });
  }

 private:
  std::vector<Quad> discs_ = scatter_discs(100'000);
  CairoCanvas canvas_;
};

}  // namespace

Work mote_discs(std::size_t count, Simd simd, int threads) {
  return std::make_unique<MoteDiscs>(count, simd, threads);
}

Work mote_glowing_discs(Simd simd) {
  const Post post{.bloom_strength = 1,
                  .bloom_threshold = 0.25F,
                  .bloom_radius = 64,
                  .tonemap = Tonemap::neutral};
  return std::make_unique<MoteDiscs>(100'000, simd, 1, post);
}

Work cairo_discs() { return std::make_unique<CairoDiscs>(); }

}  // namespace mote::bench
