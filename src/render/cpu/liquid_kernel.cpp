// Draws a batch of drops as one surface. Each drop blends a soft disc of its colour into a field,
// and the surface is where the field's density passes a threshold. The gradient is accumulated
// along with it, so a tile needs nothing from its neighbours.

#include <algorithm>
#include <utility>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/liquid_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

constexpr std::size_t kTileCells = kTileFloats / kCellFloats;

struct alignas(kCacheLine) FieldCell {
  float density[kCellPixels];
  float slope[2][kCellPixels];
  float color[4][kCellPixels];  ///< Times the density.
};

struct LiquidField {
  FieldCell cells[kTileCells];
  bool touched[kTileCells];  ///< The other cells are not initialised.
};

HWY_INLINE void add_drop(const RasterContext& context, const Tile& tile, std::size_t index,
                         LiquidField& field) {
  const Quad& quad = context.quads[index];
  const TileQuad drop = clip_to_tile(context, tile, index);
  const float reach = drop_reach(quad.width * context.view.scale);
  const Floats per_area = splat(1 / (reach * reach));
  const FloatColor color = to_float_color(quad.color);
  const CellList list(drop);
  for (const std::size_t cell : list.indices()) {
    FieldCell& to = field.cells[cell];
    if (!std::exchange(field.touched[cell], true)) to = {};
    for_each_vector(cell, drop.center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
      const Floats t = max_exact(splat(1.F) - (dx * dx + dy * dy) * per_area, zero());
      const Floats squared = t * t * splat(kDropDensity);
      const Floats weight = squared * t;
      const Floats kept = splat(1.F) - weight;
      const Floats room = splat(1.F) - load(to.density + i);
      const Floats steepness = room * squared * per_area * splat(6.F);
      store(to.density + i, load(to.density + i) + room * weight);
      // The offsets keep values that fade away under many drops from turning subnormal.
      const Floats tiny = splat(kMinChannel);
      store(to.slope[0] + i, load(to.slope[0] + i) * kept + (steepness * dx + tiny));
      store(to.slope[1] + i, load(to.slope[1] + i) * kept + (steepness * dy + tiny));
      for (std::size_t c = 0; c < 4; ++c) {
        store(to.color[c] + i, load(to.color[c] + i) * kept + weight * splat(color[c] + 1e-9F));
      }
    });
  }
}

HWY_INLINE ColorLanes shade(const FieldCell& cell, std::size_t i) {
  const Floats one = splat(1.F);
  const Floats density = load(cell.density + i);
  const auto above_noise = [](Floats slope) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Abs(slope) < splat(1e-9F), slope);
  };
  const Floats2 outward{above_noise(load(cell.slope[0] + i)), above_noise(load(cell.slope[1] + i))};
  const Floats per_slope = one / hn::Max(hn::Sqrt(dot(outward, outward)), splat(kMinDivisor));
  const Floats above = density - splat(kSurfaceDensity);
  const Floats coverage = unit_clamp(above * per_slope + splat(0.5F));
  const Floats depth = unit_clamp(above * splat(1 / (kBodyDensity - kSurfaceDensity)));
  const Floats rim = (one - depth) * (one - depth);

  const Floats facing =
      max_exact(zero() - dot(outward, {splat(kLightX), splat(kLightY)}) * per_slope, zero());
  const Floats lit = hn::IfThenZeroElse(facing < splat(0.01F), facing * facing);
  const Floats light =
      min_exact(rim * splat(kRimLight) + lit * lit * depth * rim * splat(kHighlight), one);

  const Floats per_density = one / hn::Max(density, splat(kMinDivisor));
  const ColorLanes body = ColorLanes{load(cell.color[0] + i), load(cell.color[1] + i),
                                     load(cell.color[2] + i), load(cell.color[3] + i)} *
                          per_density;
  const Floats white = hn::Max(hn::Max(body.r, body.g), hn::Max(body.b, body.a));
  return (body * (one - light) + ColorLanes{white, white, white, body.a} * light) * coverage;
}

void draw_liquid(const RasterContext& context, const Tile& tile, const Batch& batch, float* cells) {
  LiquidField field;
  std::fill_n(field.touched, kTileCells, false);
  for_each_quad(context, tile, batch,
                [&](std::size_t index) HWY_ATTR { add_drop(context, tile, index, field); });
  for (std::size_t cell = 0; cell < kTileCells; ++cell) {
    for (std::size_t i = 0; field.touched[cell] && i < kCellPixels; i += kLanes) {
      blend({batch.blend, context.ceiling}, cells + cell * kCellFloats + i,
            shade(field.cells[cell], i));
    }
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(draw_liquid);

LiquidKernel liquid_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_liquid), cap); }

}  // namespace mote::render
#endif
