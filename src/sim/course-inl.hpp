// Motion that follows from a particle's age and launch, and not from forces.

#if defined(MOTE_COURSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_COURSE_INL
#undef MOTE_COURSE_INL
#else
#define MOTE_COURSE_INL
#endif

#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

struct Launch {
  Floats2 offset;  ///< From the emitter.
  Floats2 velocity;
};

/// For an emitter that `aims`. It finishes a launch whose offset is a place in the shape, and sets
/// the columns `aim` and `bearing`.
void aim_launch(const EmitterPlan& plan, const Block& block, std::size_t i, Launch& launch);

/// Brings the velocities up to the end of the step. Of `forces`, which is null for bodies, it
/// leaves what is yet to be added.
void follow_course(const Sweep& sweep, const Block& block, PairColumns* forces, bool newborn);

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
