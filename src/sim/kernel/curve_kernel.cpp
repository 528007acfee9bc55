// Curves with eases, or with stops that each particle has stored. effect/ease.cpp has the scalar
// form of the eases.

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernel/curve_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernel/curve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats ease_in_lanes(Ease ease, Floats u) {
  const Floats one = splat(1.F);
  switch (family_of(ease)) {
    case EaseFamily::quad:
      return u * u;
    case EaseFamily::cubic:
      return u * u * u;
    case EaseFamily::sine:
      return one - cos_sin(u * splat(0.25F)).x;
    case EaseFamily::expo:
      return exp2((u - one) * splat(10.F));
    case EaseFamily::back:
      return u * u * (u + splat(narrow(back_tension(mode_of(ease)))) * (u - one));
    case EaseFamily::elastic:
      return exp2((u - one) * splat(10.F)) *
             cos_sin((one - u) * splat(narrow(1 / elastic_period(mode_of(ease))))).x;
    case EaseFamily::bounce:
      break;
  }
  Floats least = one;
  for (const BounceArc arc : kBounceArcs) {
    const Floats offset = splat(narrow(1 - arc.center)) - u;
    least = min_exact(
        least, splat(narrow(kBounceCurvature)) * offset * offset + splat(narrow(arc.lowest)));
  }
  return one - least;
}

/// `u` is from 0 to 1.
HWY_NOINLINE Floats eased_lanes(Ease ease, Floats u) {
  const Floats one = splat(1.F);
  if (ease == Ease::smooth) return u * u * (splat(3.F) - u - u);
  const EaseMode mode = mode_of(ease);
  const Floats share = splat(mode == EaseMode::in_out ? 0.5F : 1.F);
  const Mask is_out = u >= splat(mode == EaseMode::in ? 2.F : mode == EaseMode::out ? -1.F : 0.5F);
  const Floats part = ease_in_lanes(ease, hn::IfThenElse(is_out, one - u, u) / share) * share;
  const Floats value = hn::IfThenElse(is_out, one - part, part);
  return hn::IfThenElse(hn::And(u > zero(), u < one), value, u);
}

template <class Stop>
HWY_INLINE Floats stop_weight(const Stop& stop, Floats t) {
  const Floats u = ramp_weight(stop, t) + zero();  // adding 0 fixes the sign of a zero
  return stop.ease == Ease::linear ? u : eased_lanes(stop.ease, u);
}

}  // namespace

Floats evaluate_general(const RampCurve<1>& curve, const Floats& t, const ParticleLanes& particle) {
  Floats previous = particle.value(curve.general[0].value[0], curve.general[0].stored);
  Floats sum = previous;
  for (const auto& stop : std::span(curve.general).subspan(1)) {
    const Floats value = particle.value(stop.value[0], stop.stored);
    sum = sum + (value - previous) * stop_weight(stop, t);
    previous = value;
  }
  return sum;
}

void evaluate_gradient(const RampCurve<4>& curve, const Floats& t, const ParticleLanes& particle,
                       Floats* channels) {
  Floats sums[4];
  Floats previous[4];
  for (std::size_t c = 0; c < 4; ++c) sums[c] = previous[c] = splat(curve.first[c]);
  for (const auto& ramp : curve.ramps) {
    const Floats weight = ramp_weight(ramp, t);
    for (std::size_t c = 0; c < 4; ++c) sums[c] = sums[c] + splat(ramp.rise[c]) * weight;
  }
  for (const auto& stop : curve.general) {
    const Floats weight = &stop == curve.general.data() ? splat(1.F) : stop_weight(stop, t);
    for (std::size_t c = 0; c < 4; ++c) {
      const Floats value =
          stop.stored == 0 ? splat(stop.value[c])
                           : channel_of(particle.stored_words(stop.stored), static_cast<int>(c)) *
                                 splat(1.F / 255);
      sums[c] = sums[c] + (value - previous[c]) * weight;
      previous[c] = value;
    }
  }
  for (std::size_t c = 0; c < 4; ++c) channels[c] = saturate(sums[c]);
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
