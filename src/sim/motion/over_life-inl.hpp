// Motion that follows from a particle's age and launch values rather than from forces.

#if defined(MOTE_OVER_LIFE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_OVER_LIFE_INL
#undef MOTE_OVER_LIFE_INL
#else
#define MOTE_OVER_LIFE_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

struct Launch {
  Floats2 offset;  ///< From the emitter.
  Floats2 velocity;
};

/// For an emitter with kStoredAim. Completes a launch whose offset is a point of the shape, and
/// sets the columns `aim` and `radial_angle`.
void aim_launch(const EmitterParams& params, const Block& block, std::size_t i, Launch& launch);

/// Updates the velocities to the end of the step. Speed modifiers integrate `forces` and clear it.
/// `forces` is null for particles that move by leapfrog.
void apply_motion_over_life(const BlockView& view, const Block& block, Vec2Array* forces,
                            bool newborn);

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
