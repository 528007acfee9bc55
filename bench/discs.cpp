#include <cairo.h>

#include <numbers>
#include <vector>

#include "random.hpp"
#include "rasteriser.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

constexpr int kWidth = 1920;
constexpr int kHeight = 1080;

std::vector<Quad> scatter_discs() {
  std::vector<Quad> discs;
  for (std::uint32_t i = 0; i < 100'000; ++i) {
    const std::uint32_t key = mix(i + 1);
    const float diameter = 4 + 8 * random_unit(key, Purpose::size);
    const auto level = [&](int shift) { return static_cast<std::uint8_t>((key >> shift) & 127); };
    discs.push_back({kWidth * random_unit(key, Purpose::shape_a),
                     kHeight * random_unit(key, Purpose::shape_b), diameter, diameter,
                     Color{level(0), level(8), level(16), 128}, 0, Figure::circle});
  }
  return discs;
}

class MoteDiscs final : public Workload {
 public:
  MoteDiscs(Simd simd, int threads)
      : pool_(threads),
        rasteriser_({kWidth, kHeight}, Color{}, 1, {threads > 1 ? &pool_ : nullptr, simd}) {}

  std::size_t frame() override {
    const Batch batch{0, discs_.size(), Blend::over};
    rasteriser_.draw(discs_, {&batch, 1}, {}, Rasteriser::Result::picture);
    return discs_.size();
  }

 private:
  std::vector<Quad> discs_ = scatter_discs();
  ThreadPool pool_;
  Rasteriser rasteriser_;
};

class CairoDiscs final : public Workload {
 public:
  std::size_t frame() override {
    cairo_t* const cairo = cairo_.get();
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_paint(cairo);
    for (const Quad& disc : discs_) {
      const Color c = disc.color;
      const double alpha = c.a;
      cairo_set_source_rgba(cairo, c.r / alpha, c.g / alpha, c.b / alpha, alpha / 255);
      cairo_arc(cairo, disc.x, disc.y, disc.width / 2, 0, 2 * std::numbers::pi);
      cairo_fill(cairo);
    }
    cairo_surface_flush(surface_.get());
    return discs_.size();
  }

 private:
  std::vector<Quad> discs_ = scatter_discs();
  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_{
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, kWidth, kHeight), cairo_surface_destroy};
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_{cairo_create(surface_.get()), cairo_destroy};
};

}  // namespace

Work mote_discs(Simd simd, int threads) { return std::make_unique<MoteDiscs>(simd, threads); }
Work cairo_discs() { return std::make_unique<CairoDiscs>(); }

}  // namespace mote::bench
