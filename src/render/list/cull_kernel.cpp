#include "render/list/cull_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/cull_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

// How far any renderer may paint past the edge of a quad, in screen pixels. The worst case is a
// thin figure, which is widened and then blurred. The slanted tip of a ribbon may go twice as far.
constexpr float kFringe = 2.5F;

/// A view with its sides in order, and the fringe in the world's units.
struct Viewport {
  Rect view;
  float fringe;
};

bool is_section(const Quad& quad) {
  return quad.figure == Figure::ribbon || quad.figure == Figure::ribbon_end;
}

/// A bit for each side of the view that a ribbon's cross-section lies wholly beyond.
HWY_INLINE unsigned outcode(const Quad& section, const Viewport& viewport) {
  const float reach = section.width / 2 + 2 * viewport.fringe;
  return static_cast<unsigned>(section.x + reach < viewport.view.left) |
         static_cast<unsigned>(section.x - reach > viewport.view.right) << 1 |
         static_cast<unsigned>(section.y + reach < viewport.view.top) << 2 |
         static_cast<unsigned>(section.y - reach > viewport.view.bottom) << 3;
}

/// Copies the ribbon that starts at `from` to `to` if it is visible, and advances `to`. Returns the
/// ribbon's length.
HWY_INLINE std::size_t cull_ribbon(const Quad* from, const Quad* end, Quad*& to,
                                   const Viewport& viewport) {
  const Quad* last = from;
  bool visible = false;
  for (; last->figure == Figure::ribbon && last + 1 < end; ++last) {
    visible = visible || (outcode(last[0], viewport) & outcode(last[1], viewport)) == 0;
  }
  const auto count = static_cast<std::size_t>(last + 1 - from);
  if (visible && to != from) std::memmove(static_cast<void*>(to), from, count * sizeof(Quad));
  if (visible) to += count;
  return count;
}

/// Tests up to `valid` quads, stopping before any ribbon, and copies the visible ones to `to`,
/// which it advances. A whole vector of quads must be readable. Returns how many it tested.
HWY_INLINE std::size_t cull_quads(const Quad* from, std::size_t valid, Quad*& to,
                                  const Viewport& viewport) {
  static_assert(sizeof(Quad) == 24);
  const Columns box = load_columns(from, offsetof(Quad, x));
  const Words last_word = as_words(load_columns(from, offsetof(Quad, width)).fourth);
  const Floats2 along = cos_sin(to_floats(last_word & splat(0xffffU)) * splat(0x1p-16F));
  const Floats2 turn{hn::Abs(along.x), hn::Abs(along.y)};
  const Floats2 size{hn::Abs(box.third) * splat(0.5F) + splat(viewport.fringe),
                     hn::Abs(box.fourth) * splat(0.5F) + splat(viewport.fringe)};
  const Floats2 reach{dot(size, turn), dot(size, {turn.y, turn.x})};
  const Floats x = box.first;
  const Floats y = box.second;
  const Rect& view = viewport.view;
  const Mask visible =
      hn::And(hn::And(x + reach.x >= splat(view.left), x - reach.x <= splat(view.right)),
              hn::And(y + reach.y >= splat(view.top), y - reach.y <= splat(view.bottom)));

  constexpr auto kRibbon = static_cast<std::uint32_t>(Figure::ribbon);
  static_assert(kRibbon % 2 == 0 && static_cast<std::uint32_t>(Figure::ribbon_end) == kRibbon + 1);
  const Mask section = hn::RebindMask(kFloats, hn::ShiftRight<17>(last_word) == splat(kRibbon / 2));
  const std::uint32_t sections = mask_bits(section);
  const std::size_t count =
      HWY_LIKELY(sections == 0) ? valid : static_cast<std::size_t>(std::countr_zero(sections));

  const std::uint32_t every = (1U << count) - 1;
  std::uint32_t kept = mask_bits(visible) & every;
  if (kept == every && to == from) {
    to += count;
  } else {
    for (; kept != 0; kept &= kept - 1) *to++ = from[std::countr_zero(kept)];
  }
  return count;
}

std::size_t cull(Quad* quads, Vector<Batch>& batches, const Rect& view, float zoom) {
  const Viewport viewport{{std::min(view.left, view.right), std::min(view.top, view.bottom),
                           std::max(view.left, view.right), std::max(view.top, view.bottom)},
                          kFringe / zoom};
  Quad* to = quads;
  std::size_t used = 0;
  for (const Batch batch : batches) {
    const auto first = static_cast<std::size_t>(to - quads);
    const Quad* from = quads + batch.first;
    for (const Quad* const end = from + batch.count; from < end;) {
      const auto left = static_cast<std::size_t>(end - from);
      if (is_section(*from)) {
        from += cull_ribbon(from, end, to, viewport);
      } else if (left >= kLanes) {
        from += cull_quads(from, kLanes, to, viewport);
      } else {
        Quad padded[kLanes] = {};
        std::copy_n(from, left, padded);
        from += cull_quads(padded, left, to, viewport);
      }
    }
    const std::size_t count = static_cast<std::size_t>(to - quads) - first;
    if (count == 0) continue;
    if (used == 0 || batches[used - 1].blend != batch.blend) {
      batches[used++] = {first, 0, batch.blend};
    }
    batches[used - 1].count += count;
  }
  batches.resize(used);
  return static_cast<std::size_t>(to - quads);
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(cull);

CullKernel cull_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(cull), cap); }

}  // namespace mote::render
#endif
