// Motion that sets positions: `local` particles follow their emitter, and others fly to a goal.

#if defined(MOTE_STEERING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_STEERING_INL
#undef MOTE_STEERING_INL
#else
#define MOTE_STEERING_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Between its two calls, a particle's velocity is that of its whole move in the step, so that
/// colliders, bounds and drawing see the way that it really took.
class Steering {
 public:
  /// Call it after integrating, in effect space.
  void steer(const BlockView& view, const Block& block, const Vec2Array& origin, bool newborn);

  /// Gives the particles their own velocities again, with whatever a bounce has changed.
  void restore_velocities(const BlockView& view, const Block& block) const;

 private:
  Vec2Array own_;
  Vec2Array mean_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
