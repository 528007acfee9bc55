#include "render/list/link_kernel.hpp"

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/link_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/looks-inl.hpp"
#include "render/list/moment-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void locate(const EmitterPlan& plan, const Surroundings& world, const Block& block,
            float steps_back, Whereabouts& found) {
  const Sweep sweep(plan, world, block, 0);
  for (std::size_t i = 0; i < sweep.end; i += kLanes) {
    const Words key = load(sweep.key + i);
    const Moment moment = go_back(sweep, block, i, life_of(plan, key), steps_back);
    const Floats radius =
        size_at(plan, block, i, {key, moment.t, moment.age}) * splat(0.5F) * sweep.scale(i);
    store(&found.x[i], moment.place.x);
    store(&found.y[i], moment.place.y);
    store(&found.radius[i], hn::IfThenElse(moment.t < zero(), splat(-1.F), radius));
    store(&found.opacity[i], saturate(evaluate(plan.alpha_curve, moment.t)));
  }
}

void write_lines(const LineStyle& style, const Discs& ends, const float* opacity,
                 const PairBatch& pairs, Quad* to) {
  const float width = style.width;
  const float fading = style.fading;
  const Words color = splat(style.color);
  for (std::size_t i = 0; i < pairs.count; i += kLanes) {
    const std::size_t count = std::min(pairs.count - i, kLanes);
    Floats dimmest = splat(1.F);
    const auto end = [&](const std::uint32_t* places) HWY_ATTR {
      const Ints at =
          hn::IfThenElseZero(hn::FirstN(kInts, count), as_ints(hn::LoadU(kWords, places + i)));
      if (opacity != nullptr) dimmest = hn::Min(dimmest, hn::GatherIndex(kFloats, opacity, at));
      return Floats2{hn::GatherIndex(kFloats, ends.x, at), hn::GatherIndex(kFloats, ends.y, at)};
    };
    const Floats2 a = end(pairs.a);
    const Floats2 d = add_scaled(end(pairs.b), a, splat(-1.F));
    const Floats length = hn::Sqrt(dot(d, d));
    const Floats alpha =
        channel_of(color, 3) * dimmest * saturate(splat(1.F) - length * splat(fading));
    const Floats share = alpha * splat(1.F / 255);

    alignas(kCacheLine) float place[3][kLanes];
    alignas(kCacheLine) std::uint32_t look[2][kLanes];
    store(place[0], a.x + d.x * splat(0.5F));
    store(place[1], a.y + d.y * splat(0.5F));
    store(place[2], length);
    store(look[0], pack_color(channel_of(color, 0) * share, channel_of(color, 1) * share,
                              channel_of(color, 2) * share, alpha));
    store(look[1], rotation_bits(atan2_turns(d.x, d.y) + splat(1.F)));
    for (std::size_t k = 0; k < count; ++k) {
      to[i + k] = {place[0][k],
                   place[1][k],
                   place[2][k],
                   width,
                   bit_cast<Color>(look[0][k]),
                   static_cast<std::uint16_t>(look[1][k]),
                   Figure::square};
    }
  }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(locate);
HWY_EXPORT(write_lines);

LocateKernel locate_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(locate), cap); }
LineKernel line_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_lines), cap); }

}  // namespace mote
#endif
