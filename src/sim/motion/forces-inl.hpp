// The accelerations that depend on a particle's position or velocity.

#if defined(MOTE_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FORCES_INL
#undef MOTE_FORCES_INL
#else
#define MOTE_FORCES_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// Sets `sum` to the accelerations that are given in world space: gravity, other particles, and the
/// world's fields.
void set_world_forces(const BlockView& view, const Block& block, Vec2Array& sum);

/// Adds those in effect space: the emitter's own, and then the fields in file order.
void add_effect_forces(const BlockView& view, const Block& block, const Vec2Array& origin,
                       Vec2Array& sum);

/// The velocity plus the emitter's share of a circular orbit, for which v^2 / r equals the inward
/// part of the acceleration.
Floats2 add_orbit_velocity(const BlockView& view, const Block& block, const Vec2Array& origin,
                           std::size_t i, const Floats2& acceleration);

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
