// Evaluates curves and gradients for a vector of particles.

#if defined(MOTE_CURVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_CURVE_INL
#undef MOTE_CURVE_INL
#else
#define MOTE_CURVE_INL
#endif

#include "compile/values.hpp"
#include "sim/kernel/particle_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

template <class Ramp>
HWY_INLINE Floats ramp_weight(const Ramp& ramp, Floats t) {
  return saturate((t - splat(ramp.start)) * splat(ramp.inverse_length));
}

HWY_INLINE Floats channel_of(Words color, int channel) {
  return to_floats(hn::ShiftRightSame(color, 8 * channel) & splat(0xffU));
}

/// For a curve with no `general` stops.
MOTE_INLINE_NATIVE Floats evaluate_ramps(const RampCurve<1>& curve, Floats t) {
  Floats value = splat(curve.first[0]);
  for (const auto& ramp : curve.ramps) value = value + splat(ramp.rise[0]) * ramp_weight(ramp, t);
  return value;
}

// These are defined in curve_kernel.cpp. An ease may take the result beyond the stops' values.
Floats evaluate_general(const RampCurve<1>& curve, const Floats& t, const ParticleLanes& particle);
/// For any gradient. The channels are clamped to the range from 0 to 1.
void evaluate_gradient(const RampCurve<4>& curve, const Floats& t, const ParticleLanes& particle,
                       Floats* channels);

HWY_INLINE Floats evaluate(const RampCurve<1>& curve, Floats t, const ParticleLanes& particle) {
  return curve.general.empty() ? evaluate_ramps(curve, t) : evaluate_general(curve, t, particle);
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
