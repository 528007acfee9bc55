// Finds what a vector of moving discs hits first, in a list of colliders.

#if defined(MOTE_FIRST_HIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FIRST_HIT_INL
#undef MOTE_FIRST_HIT_INL
#else
#define MOTE_FIRST_HIT_INL
#endif

#include "base/simd-inl.hpp"
#include "compile/collider_params.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;
using namespace compile;

HWY_INLINE Mask no_lanes() { return hn::FirstN(kFloats, 0); }
HWY_INLINE Floats sign_of(Floats value) { return value & hn::SignBit(kFloats); }
HWY_INLINE Floats2 splat_vec2(Vec2 value) { return {splat(value.x), splat(value.y)}; }
/// A shape cast: the straight moves of discs, relative to their instances.
struct Cast {
  Floats2 from;
  Floats2 move;
  Floats radius;
  Floats skin;  ///< The extra skin that the instance's distance from the origin needs.
  // When the move begins and ends, in steps before the end of the step.
  Floats begins, ends;
};

/// The bounding box of each lane's path, grown by a margin.
struct SweptBox {
  HWY_INLINE SweptBox(Floats2 from, Floats2 move, Floats margin)
      : low{hn::Min(from.x, from.x + move.x) - margin, hn::Min(from.y, from.y + move.y) - margin},
        high{hn::Max(from.x, from.x + move.x) + margin, hn::Max(from.y, from.y + move.y) + margin} {
  }

  [[nodiscard]] HWY_INLINE Mask touches(const Aabb& box) const {
    return hn::And(hn::And(low.x <= splat(box.high.x), high.x >= splat(box.low.x)),
                   hn::And(low.y <= splat(box.high.y), high.y >= splat(box.low.y)));
  }

  /// Calls visit(item, the lanes that touch it).
  template <class Visit>
  HWY_INLINE void walk(std::span<const AabbTree::Node> nodes, Mask lanes, Visit visit) const {
    for (std::size_t i = 0; i < nodes.size();) {
      const AabbTree::Node& node = nodes[i];
      const Mask touching = hn::And(lanes, touches(node.box));
      const bool any = !hn::AllFalse(kFloats, touching);
      if (any && node.item != AabbTree::kNoItem) visit(node.item, touching);
      i = any ? i + 1 : node.next;
    }
  }

  /// Whether any of these lanes touches the box around all the colliders of either tree.
  [[nodiscard]] HWY_INLINE bool is_near(const ColliderView& list, Mask lanes) const {
    Mask near = no_lanes();
    for (const std::span<const AabbTree::Node> tree : list.trees) {
      if (!tree.empty()) near = hn::Or(near, touches(tree[0].box));
    }
    return !hn::AllFalse(kFloats, hn::And(near, lanes));
  }

  Floats2 low, high;
};

/// How far from the line of its centre a disc can touch anything, with room for rounding.
HWY_INLINE Floats reach_of(const Cast& path) {
  return path.radius + path.skin * splat(2.F) +
         (hn::Abs(path.move.x) + hn::Abs(path.move.y)) * splat(0x1p-20F);
}

/// Holds all that a cast can hit. A test that skips a vector must use this same box, or a lane's
/// result would depend on the other lanes, and so on the instruction set.
HWY_INLINE SweptBox swept_box(const Cast& path) { return {path.from, path.move, reach_of(path)}; }

/// The earliest hit of each lane, and what it hit.
struct FirstHit {
  Mask found;
  Mask started_inside;  ///< The centre began inside the collider.
  Mask buried;          ///< It began too deep inside the level to find a way out.
  Floats t;             ///< The time of impact, as a fraction of the move.
  Floats2 position;     ///< Of the centre, with the rim on the surface.
  Floats2 normal;
  Floats collider;  ///< Its index in the list.
  Floats part;      ///< Its tile or its edge.

  // How the point that was hit moves. These are set only if the list has a moving collider.
  Floats2 surface_move;  ///< Its velocity, in pixels per step.
  Floats2 carry;         ///< How far it goes in the rest of the step.
  Floats2 spin;          ///< The cosine and sine of its turn in that time.
};

struct HitQuery {
  const ColliderView& list;
  std::uint32_t mask;
  bool with_motion;  ///< Otherwise moving colliders stand where they will be after the step.
};

/// Overwrites `first` in the lanes that hit something. It skips the part that `first` names, which
/// the lane has just hit: being convex, that cannot be the next.
void find_first_hit(const HitQuery& query, const Cast& path, const Mask& lanes, FirstHit& first);

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
