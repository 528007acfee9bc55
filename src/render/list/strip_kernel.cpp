// Gives the points of a beam or a ribbon the directions and widths of mitred joints.

#include <algorithm>

#include "base/dispatch.hpp"
#include "render/list/strips.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/strip_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

constexpr float kMinMitreCos = 0.6F;  // a sharper joint narrows, and so grows no spike

void orient_sections(Quad* sections, std::size_t count) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    // The points from the one before this vector to the one after it.
    float x[kLanes + 2];
    float y[kLanes + 2];
    for (std::size_t i = 0; i < kLanes + 2; ++i) {
      const Quad& point = sections[std::clamp<std::size_t>(first + i, 1, count) - 1];
      x[i] = point.x;
      y[i] = point.y;
    }
    const auto onward = [&](std::size_t from) HWY_ATTR {
      return normalize({load_unaligned(x + from + 1) - load_unaligned(x + from),
                        load_unaligned(y + from + 1) - load_unaligned(y + from)});
    };
    const Floats2 before = onward(0);
    const Floats2 after = onward(1);
    const Floats2 sum{before.x + after.x, before.y + after.y};
    const Floats cos =
        hn::Sqrt(dot(sum, sum)) / hn::Max(dot(before, before) + dot(after, after), splat(1.F));
    alignas(kCacheLine) float widening[kLanes];
    alignas(kCacheLine) std::uint32_t rotation[kLanes];
    store(widening, splat(1.F) / hn::Max(cos, splat(kMinMitreCos)));
    store(rotation, rotation_bits(atan2_turns(sum.x, sum.y) + splat(1.F)));
    for (std::size_t i = first; i < std::min(first + kLanes, count); ++i) {
      sections[i].width *= widening[i - first];
      sections[i].height = 0;
      sections[i].rotation = static_cast<std::uint16_t>(rotation[i - first]);
      sections[i].figure = i + 1 < count ? Figure::ribbon : Figure::ribbon_end;
    }
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(orient_sections);

OrientKernel orient_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(orient_sections), cap); }

}  // namespace mote::render
#endif
