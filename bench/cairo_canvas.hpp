// What the benchmarks of drawing share.
#pragma once

#include <cairo.h>

#include <memory>
#include <span>

#include "mote/draw_list.hpp"

namespace mote::bench {

inline constexpr int kWidth = 1920;
inline constexpr int kHeight = 1080;

using CairoSurface = std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)>;

class CairoCanvas {
 public:
  /// Clears it to black, and calls paint(cairo, quad) for each quad, with its colour as the source.
  template <class Paint>
  std::size_t draw(std::span<const Quad> quads, Paint paint) {
    cairo_t* const cairo = cairo_.get();
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_paint(cairo);
    for (const Quad& quad : quads) {
      const Color c = quad.color;
      const double alpha = c.a;
      cairo_set_source_rgba(cairo, c.r / alpha, c.g / alpha, c.b / alpha, alpha / 255);
      paint(cairo, quad);
    }
    cairo_surface_flush(surface_.get());
    return quads.size();
  }

 private:
  CairoSurface surface_{cairo_image_surface_create(CAIRO_FORMAT_ARGB32, kWidth, kHeight),
                        cairo_surface_destroy};
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_{cairo_create(surface_.get()), cairo_destroy};
};

}  // namespace mote::bench
