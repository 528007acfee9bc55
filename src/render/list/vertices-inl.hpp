// Moves a vector of quads into lanes, and their corners out to vertices.

#if defined(MOTE_VERTICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_VERTICES_INL
#undef MOTE_VERTICES_INL
#else
#define MOTE_VERTICES_INL
#endif

#include "render/list/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

static_assert(sizeof(Vertex) == 20);

/// The two corners at one end of a quad. Colours are kept as the bits of floats.
struct End {
  Floats2 top, bottom;
  Floats color, u, top_v, bottom_v;

  HWY_INLINE void set(Mask lanes, const End& other) {
    *this = {select(lanes, other.top, top),
             select(lanes, other.bottom, bottom),
             hn::IfThenElse(lanes, other.color, color),
             hn::IfThenElse(lanes, other.u, u),
             hn::IfThenElse(lanes, other.top_v, top_v),
             hn::IfThenElse(lanes, other.bottom_v, bottom_v)};
  }
};

#if HWY_TARGET == HWY_AVX2

// Even quads go in the lower half of a vector and odd ones in the upper. The vertices of two
// neighbours then fill five whole vectors, which takes half as many stores.

HWY_INLINE Columns load_for_vertices(const Quad* quads, std::size_t offset) {
  const auto two = [&](std::size_t first) HWY_ATTR {
    const auto address = [&](std::size_t lane) {
      return reinterpret_cast<const std::byte*>(quads + first + lane / 4) + offset;
    };
    return gather_blocks(kFloats, address, 0);
  };
  return transposed({two(0), two(2), two(4), two(6)});
}

/// Writes the vertices of the first four quads, or of the last four.
template <bool kLast>
HWY_INLINE void store_four_quads(const End& tail, const End& head, float* to) {
  const hn::Repartition<double, FloatTag> pairs;
  const auto pair = [&](Floats a, Floats b) HWY_ATTR {
    return hn::BitCast(
        pairs, kLast ? hn::InterleaveUpper(kFloats, a, b) : hn::InterleaveLower(kFloats, a, b));
  };
  const auto store_two = [&](auto join, float* at) HWY_ATTR {
    const Floats a = join(pair(tail.top.x, tail.top.y), pair(tail.color, tail.u));
    const Floats b = join(pair(tail.top_v, head.top.x), pair(head.top.y, head.color));
    const Floats c = join(pair(head.u, head.top_v), pair(tail.bottom.x, tail.bottom.y));
    const Floats d = join(pair(tail.color, tail.u), pair(tail.bottom_v, head.bottom.x));
    const Floats e = join(pair(head.bottom.y, head.color), pair(head.u, head.bottom_v));
    hn::StoreU(hn::ConcatLowerLower(kFloats, b, a), kFloats, at);
    hn::StoreU(hn::ConcatLowerLower(kFloats, d, c), kFloats, at + kLanes);
    hn::StoreU(hn::ConcatUpperLower(kFloats, a, e), kFloats, at + 2 * kLanes);
    hn::StoreU(hn::ConcatUpperUpper(kFloats, c, b), kFloats, at + 3 * kLanes);
    hn::StoreU(hn::ConcatUpperUpper(kFloats, e, d), kFloats, at + 4 * kLanes);
  };
  store_two([&](auto a, auto b)
                HWY_ATTR { return hn::BitCast(kFloats, hn::InterleaveLower(pairs, a, b)); },
            to);
  store_two([&](auto a, auto b)
                HWY_ATTR { return hn::BitCast(kFloats, hn::InterleaveUpper(pairs, a, b)); },
            to + 5 * kLanes);
}

HWY_INLINE void store_vertices(const End& tail, const End& head, Vertex* vertices) {
  store_four_quads<false>(tail, head, reinterpret_cast<float*>(vertices));
  store_four_quads<true>(tail, head, reinterpret_cast<float*>(vertices) + 10 * kLanes);
}

#else

HWY_INLINE Columns load_for_vertices(const Quad* quads, std::size_t offset) {
  return load_columns(quads, offset);
}

HWY_INLINE void store_vertices(const End& tail, const End& head, Vertex* vertices) {
  const Columns parts[] = {{tail.top.x, tail.top.y, tail.color, tail.u},
                           {tail.top_v, head.top.x, head.top.y, head.color},
                           {head.u, head.top_v, tail.bottom.x, tail.bottom.y},
                           {tail.color, tail.u, tail.bottom_v, head.bottom.x},
                           {head.bottom.y, head.color, head.u, head.bottom_v}};
  store_records(parts, 16, vertices);
}

#endif

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
