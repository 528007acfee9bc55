// Frames, for a vector of particles; see frame.hpp.

#if defined(MOTE_FRAME_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FRAME_INL
#undef MOTE_FRAME_INL
#else
#define MOTE_FRAME_INL
#endif

#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Lanes whose frames change nothing are left bit for bit, so that no instance depends on whether
/// another is turned.
struct FrameLanes {
  /// `frame` is a member of the first stance.
  HWY_INLINE FrameLanes(const Surroundings& world, const Frame& frame, Words tag)
      : axis(pairs_of_instance(world, frame.axis, tag)),
        scale(of_instance(world, frame.scale, tag)),
        side(of_instance(world, frame.side, tag)),
        plain(hn::And(hn::And(axis.x == splat(1.F), axis.y == zero()),
                      hn::And(scale == splat(1.F), side == splat(1.F)))) {}

  [[nodiscard]] HWY_INLINE Floats2 vector(Floats2 own, Floats factor) const {
    const Floats2 v{own.x * side * factor, own.y * factor};
    return select(plain, own, rotate(v, axis));
  }

  [[nodiscard]] HWY_INLINE FrameLanes inverse() const {
    FrameLanes back = *this;
    back.axis.y = zero() - axis.y * side;
    back.scale = splat(1.F) / scale;
    return back;
  }

  Floats2 axis;
  Floats scale, side;
  Mask plain;
};

struct CarryLanes {
  HWY_INLINE CarryLanes(Floats2 before, Floats2 after, const FrameLanes& linear)
      : from(before),
        to(after),
        change(linear),
        still(hn::And(linear.plain, hn::And(before.x == after.x, before.y == after.y))) {}

  /// What the `local` particles of each one's instance have yet to follow.
  HWY_INLINE CarryLanes(const Surroundings& world, Words tag)
      : CarryLanes(pairs_of_instance(world, world.stances->carry.from, tag),
                   pairs_of_instance(world, world.stances->carry.change.origin, tag),
                   FrameLanes(world, world.stances->carry.change, tag)) {}

  [[nodiscard]] HWY_INLINE Floats2 vector(Floats2 v) const {
    return change.vector(v, change.scale);
  }
  [[nodiscard]] HWY_INLINE Floats2 point(Floats2 p) const {
    return select(still, p, add_scaled(to, vector({p.x - from.x, p.y - from.y}), splat(1.F)));
  }

  Floats2 from, to;
  FrameLanes change;
  Mask still;
};

/// While it lives, the block's particles are as they would be if their instances were only moved,
/// and not turned, scaled or mirrored. The effect's own fields and walls then need know nothing of
/// that.
class OwnAxes {
 public:
  /// `points` and `vectors`, unless null, are taken along into those axes, and left there.
  HWY_INLINE OwnAxes(const Sweep& sweep, const Block& block, PairColumns* points,
                     PairColumns* vectors)
      : sweep_(sweep), block_(block), needed_(sweep.world.framed && sweep.plan.has_surroundings()) {
    if (needed_) turn(true, points, vectors);
  }
  HWY_INLINE ~OwnAxes() {
    if (needed_) turn(false, nullptr, nullptr);
  }
  OwnAxes(const OwnAxes&) = delete;
  OwnAxes& operator=(const OwnAxes&) = delete;

 private:
  void turn(bool inward, PairColumns* points, PairColumns* vectors) const;

  const Sweep& sweep_;
  const Block& block_;
  bool needed_;
};

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
