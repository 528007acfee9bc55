#include "sim/kernel/extent_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernel/extent_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernel/transform-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// LookParams::reach, or more for a particle whose stored values go beyond that.
HWY_INLINE Floats reach_in_sizes(const BlockView& view, std::size_t i) {
  const LookParams& looks = view.params.looks;
  if (looks.stored.count == 0) return splat(looks.reach);
  const ParticleLanes particle = view.particle(i);
  const Floats reach = hn::Max(splat(looks.reach), particle.value(0, looks.stored.trail_width) *
                                                       splat(looks.trail.max_taper / 2));
  if (!view.params.has(feature::kAspectCurve)) return reach;
  const Floats height = particle.value(looks.aspect, looks.stored.aspect) *
                        evaluate(looks.aspect_curve, view.life_state(i, view.age(i)).t, particle);
  return hn::Max(reach, hn::Sqrt(splat(1.F) + height * height));
}

HWY_INLINE Floats instance_scale(const BlockView& view, std::size_t i) {
  return gather_instance(view.context, view.context.instances->transform.scale, load(view.tag + i));
}

HWY_INLINE Floats2 beam_end(const BlockView& view, std::size_t i) {
  const Vec2 fixed = view.params.style.beam.to;
  const Floats2 local = view.params.has(feature::kLiveEmitter)
                            ? view.gather_live(view.live().beam_end, i)
                            : Floats2{splat(fixed.x), splat(fixed.y)};
  const TransformLanes transform(view.context, view.context.instances->transform,
                                 load(view.tag + i));
  return DeltaTransformLanes({zero(), zero()}, view.origin(i), transform).point(local);
}

void measure_extents(const EmitterParams& params, const KernelContext& context, const Block& block,
                     SlotBoxes& boxes) {
  const BlockView view(params, context, block, 0);
  const ParticleLayout& layout = params.layout;
  const Vec2Column path(block, layout.mean_velocity != 0 ? layout.mean_velocity : kVx);
  for (std::size_t i = 0; i < view.end; i += kLanes) {
    Floats2 low{splat(1e30F), splat(1e30F)};
    Floats2 high{splat(-1e30F), splat(-1e30F)};
    const auto add = [&](Floats2 point) HWY_ATTR {
      low = {hn::Min(low.x, point.x), hn::Min(low.y, point.y)};
      high = {hn::Max(high.x, point.x), hn::Max(high.y, point.y)};
    };
    add(view.position(i));
    add(add_scaled(view.position(i), path.at(i),
                   zero() - hn::Min(view.age(i), splat(1.F)) * splat(params.dt)));
    Floats2 newer = view.position(i);
    Floats longest_squared = zero();
    for (std::size_t node = 0; node < layout.trail_nodes; ++node) {
      const Floats2 point = Vec2Column(block, layout.trail + 2 * node).at(i);
      add(point);
      longest_squared =
          hn::Max(longest_squared, dot(subtract(point, newer), subtract(point, newer)));
      newer = point;
    }
    Floats reach =
        view.size(block, i) * view.growth_by_speed(i) * view.scale(i) * reach_in_sizes(view, i);
    // The arcs between a trail's nodes bulge by at most this share of their chords.
    if (layout.trail_nodes > 0) reach = reach + hn::Sqrt(longest_squared) * splat(0.26F);
    if (params.looks.draw == DrawMode::streak) {
      const Floats2 v = view.velocity(i);
      reach = reach + hn::Sqrt(dot(v, v)) *
                          view.particle(i).value(params.looks.stretch, params.looks.stored.stretch);
    }
    if (params.style.draw == DrawMode::beam) {
      const Floats2 end = beam_end(view, i);
      const Floats2 chord = subtract(end, view.position(i));
      const BeamParams& beam = params.style.beam;
      add(end);
      reach =
          reach + splat(2 * beam.jitter) * instance_scale(view, i) +
          hn::Sqrt(dot(chord, chord)) * splat(beam.branches > 0 ? BeamParams::kMaxBranchLength : 0);
    }
    if (params.style.draws_strips()) reach = reach + view.size(block, i) * view.scale(i);  // joints
    store(&boxes.left[i], low.x - reach);
    store(&boxes.top[i], low.y - reach);
    store(&boxes.right[i], high.x + reach);
    store(&boxes.bottom[i], high.y + reach);
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(measure_extents);

ExtentKernel extent_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(measure_extents), cap); }

}  // namespace mote::sim
#endif
