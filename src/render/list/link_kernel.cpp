#include "render/list/link_kernel.hpp"

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/link_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/interpolation-inl.hpp"
#include "render/list/looks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

void locate(const EmitterParams& params, const KernelContext& context, const Block& block,
            float steps_back, InterpolatedParticles& found) {
  const BlockView view(params, context, block, 0);
  for (std::size_t i = 0; i < view.end; i += kLanes) {
    const ParticleLanes particle = view.particle(i);
    const InterpolatedState state =
        interpolate(view, block, i, sample_lifetime(view, i), steps_back);
    const Floats radius = size_at(params, block, i, {particle, state.t, state.age}) *
                          view.growth_by_speed(i) * splat(0.5F) * view.scale(i);
    store(&found.x[i], state.position.x);
    store(&found.y[i], state.position.y);
    store(&found.radius[i], hn::IfThenElse(state.t < zero(), splat(-1.F), radius));
    store(&found.opacity[i], saturate(evaluate(params.looks.alpha_curve, state.t, particle)));
  }
}

void write_lines(const LineStyle& style, const interact::Discs& ends, const float* opacity,
                 const interact::PairBatch& pairs, Quad* to) {
  const float width = style.width;
  const float fade_per_pixel = style.fade_per_pixel;
  const Words color = splat(style.color);
  for (std::size_t i = 0; i < pairs.count; i += kLanes) {
    const std::size_t count = std::min(pairs.count - i, kLanes);
    Floats min_opacity = splat(1.F);
    const auto end = [&](const std::uint32_t* indices) HWY_ATTR {
      const Ints at =
          hn::IfThenElseZero(hn::FirstN(kInts, count), as_ints(hn::LoadU(kWords, indices + i)));
      if (opacity != nullptr)
        min_opacity = hn::Min(min_opacity, hn::GatherIndex(kFloats, opacity, at));
      return Floats2{hn::GatherIndex(kFloats, ends.x, at), hn::GatherIndex(kFloats, ends.y, at)};
    };
    const Floats2 a = end(pairs.a);
    const Floats2 d = add_scaled(end(pairs.b), a, splat(-1.F));
    const Floats length = hn::Sqrt(dot(d, d));
    const Floats alpha =
        channel_of(color, 3) * min_opacity * saturate(splat(1.F) - length * splat(fade_per_pixel));
    const Floats share = alpha * splat(1.F / 255);

    alignas(kCacheLine) float position[3][kLanes];
    alignas(kCacheLine) std::uint32_t look[2][kLanes];
    store(position[0], a.x + d.x * splat(0.5F));
    store(position[1], a.y + d.y * splat(0.5F));
    store(position[2], length);
    store(look[0], pack_color(channel_of(color, 0) * share, channel_of(color, 1) * share,
                              channel_of(color, 2) * share, alpha));
    store(look[1], rotation_bits(atan2_turns(d.x, d.y) + splat(1.F)));
    for (std::size_t k = 0; k < count; ++k) {
      to[i + k] = {position[0][k],
                   position[1][k],
                   position[2][k],
                   width,
                   bit_cast<Color>(look[0][k]),
                   static_cast<std::uint16_t>(look[1][k]),
                   Figure::square};
    }
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(locate);
HWY_EXPORT(write_lines);

LocateKernel locate_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(locate), cap); }
LineKernel line_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_lines), cap); }

}  // namespace mote::render
#endif
