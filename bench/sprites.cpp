#include <algorithm>
#include <numbers>
#include <vector>

#include "base/random.hpp"
#include "cairo_canvas.hpp"
#include "render/atlas/atlas_builder.hpp"
#include "render/cpu/rasteriser.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

constexpr int kSide = 32;

/// A mottled white puff, with no clear pixel for either side to skip.
Image puff() {
  Image image{kSide, kSide};
  for (int y = 1 - kSide; y < kSide; y += 2) {
    for (int x = 1 - kSide; x < kSide; x += 2) {
      const auto mottle = static_cast<int>(mix(static_cast<std::uint32_t>(x * 99 + y)) & 31);
      const auto alpha = static_cast<std::uint8_t>(std::max(220 - (x * x + y * y) / 5, 1) + mottle);
      image.pixels.push_back({alpha, alpha, alpha, alpha});
    }
  }
  return image;
}

std::vector<Quad> scatter_sprites() {
  std::vector<Quad> sprites;
  for (std::uint32_t i = 0; i < 20'000; ++i) {
    const std::uint32_t key = mix(i + 1);
    const auto level = [&](int shift) { return static_cast<std::uint8_t>((key >> shift) & 127); };
    sprites.push_back({kWidth * random_unit(key, RandomStream::shape_a),
                       kHeight * random_unit(key, RandomStream::shape_b), kSide, kSide,
                       Color{level(0), level(8), level(16), 128},
                       static_cast<std::uint16_t>(mix(key)), Figure::sprite});
  }
  return sprites;
}

class MoteSprites final : public Workload {
 public:
  MoteSprites(Simd simd, int threads)
      : pool_(threads),
        rasteriser_({kWidth, kHeight}, Color{}, 1, {threads > 1 ? &pool_ : nullptr, simd}) {
    const SharedImage image[] = {puff()};
    const render::ImageList lists[] = {image};
    if (!atlas_.add(lists)) throw std::length_error("the sprite does not fit the atlas");
  }

  std::size_t frame() override {
    const Batch batch{0, sprites_.size(), Blend::over};
    rasteriser_.draw(sprites_, {&batch, 1}, atlas_.view(), render::Rasteriser::Result::picture);
    return sprites_.size();
  }

 private:
  std::vector<Quad> sprites_ = scatter_sprites();
  render::AtlasBuilder atlas_;
  ThreadPool pool_;
  render::Rasteriser rasteriser_;
};

/// Cairo cannot tint an image. The puff is white, so a colour through it as a mask gives the same
/// picture, and Cairo has one channel to filter where mote has four.
class CairoSprites final : public Workload {
 public:
  CairoSprites() {
    static_assert(kSide % 4 == 0, "the mask's rows must have no padding");
    unsigned char* alpha = cairo_image_surface_get_data(image_.get());
    for (const Color& pixel : puff().pixels) *alpha++ = pixel.a;
    cairo_surface_mark_dirty(image_.get());
    cairo_pattern_set_filter(mask_.get(), CAIRO_FILTER_BILINEAR);
  }

  std::size_t frame() override {
    return canvas_.draw(sprites_, [this](cairo_t* cairo, const Quad& sprite) {
      cairo_identity_matrix(cairo);
      cairo_translate(cairo, sprite.x, sprite.y);
      cairo_rotate(cairo, sprite.rotation * (2 * std::numbers::pi / 65536));
      cairo_translate(cairo, -kSide / 2.0, -kSide / 2.0);
      cairo_mask(cairo, mask_.get());
    });
  }

 private:
  std::vector<Quad> sprites_ = scatter_sprites();
  CairoSurface image_{cairo_image_surface_create(CAIRO_FORMAT_A8, kSide, kSide),
                      cairo_surface_destroy};
  std::unique_ptr<cairo_pattern_t, void (*)(cairo_pattern_t*)> mask_{
      cairo_pattern_create_for_surface(image_.get()), cairo_pattern_destroy};
  CairoCanvas canvas_;
};

}  // namespace

Work mote_sprites(Simd simd, int threads) { return std::make_unique<MoteSprites>(simd, threads); }
Work cairo_sprites() { return std::make_unique<CairoSprites>(); }

}  // namespace mote::bench
