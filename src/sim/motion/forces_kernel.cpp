// The force laws of the fields, and the emitter's own accelerations.

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/forces_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernel/transform-inl.hpp"
#include "sim/motion/curl_noise-inl.hpp"
#include "sim/motion/forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// The particles of one vector, as a force law sees them.
struct FieldSample {
  FieldLanes field;
  const BlockView& view;
  std::size_t i;
  Floats2 position;  ///< Relative to the instance's origin.

  [[nodiscard]] HWY_INLINE Floats2 to_center() const {
    const Floats2 center = view.field_center(field.params, i);
    return {center.x - position.x, center.y - position.y};
  }
};

HWY_INLINE Floats2 point_law(const FieldSample& at) {
  const Floats2 d = at.to_center();
  const Floats squared = dot(d, d) + at.field(&FieldParams::radius_squared);
  const Floats safe = hn::Max(squared, splat(kMinLengthSquared));
  return scaled(d, hn::IfThenElseZero(squared > splat(kMinLengthSquared),
                                      at.field(&FieldParams::strength) / (safe * hn::Sqrt(safe))));
}

HWY_INLINE Floats2 target_law(const FieldSample& at) {
  return scaled(normalize(at.to_center()), at.field(&FieldParams::strength));
}

HWY_INLINE Floats2 vortex_law(const FieldSample& at) {
  const Floats2 d = at.to_center();
  const Floats swirl =
      at.field(&FieldParams::strength) / (dot(d, d) + at.field(&FieldParams::radius_squared));
  return {d.y * swirl, zero() - d.x * swirl};
}

HWY_INLINE Floats2 wind_law(const FieldSample& at) {
  const Floats2 v = at.view.velocity(at.i);
  return scaled(subtract(at.field(&FieldParams::velocity), v), at.field(&FieldParams::strength));
}

/// Adds a law's accelerations to slots [begin, end).
template <bool kDriven, class Law>
HWY_INLINE void apply_law(const FieldParams& field, const BlockView& view, const Vec2Array& origin,
                          std::size_t begin, std::size_t end, Vec2Array& sum, Law law) {
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Floats2 position = subtract(view.position(i), origin.at(i));
    const FieldSample at{{field, view, i, kDriven}, view, i, position};
    Floats falloff = zero();
    if (kDriven || field.inverse_range_squared > 0) {
      const Floats2 d = at.to_center();
      falloff =
          max_exact(splat(1.F) - dot(d, d) * at.field(&FieldParams::inverse_range_squared), zero());
      if (hn::AllTrue(kFloats, falloff == zero())) continue;
    }
    Floats2 a = law(at);
    if (kDriven || field.min_age > 0) {
      const Mask old_enough = view.age(i) >= at.field(&FieldParams::min_age);
      a = {hn::IfThenElseZero(old_enough, a.x), hn::IfThenElseZero(old_enough, a.y)};
    }
    sum.set(i,
            kDriven || field.inverse_range_squared > 0
                ? select(falloff > zero(), add_scaled(sum.at(i), a, falloff * falloff), sum.at(i))
                : Floats2{load(sum.x + i) + a.x, load(sum.y + i) + a.y});
  }
}

// The field and the view are copies, so that the stores cannot alias them.
template <Floats2 (*kLaw)(const FieldSample&), bool kDriven>
void add_field(const FieldParams field, const BlockView view, const Vec2Array& origin,
               Vec2Array& sum) {
  apply_law<kDriven>(field, view, origin, view.begin, view.end, sum,
                     [](const FieldSample& at) HWY_ATTR { return kLaw(at); });
}

constexpr std::size_t kNoiseRun = 8;  // vectors

/// Each particle's noise is that of its instance, for `count` vectors from slot `begin`.
HWY_INLINE void gather_noise(const FieldParams& field, const BlockView& view, std::size_t begin,
                             std::size_t count, UninitializedArray<CurlNoise, kNoiseRun>& noise) {
  static_assert(offsetof(InstanceParams, noise_seed) ==
                offsetof(InstanceParams, noise_start_step) + 4);
  Words seeds[kNoiseRun];
  Words phases[kNoiseRun];
  for (std::size_t n = 0; n < count; ++n) {
    const auto [start, seed] = gather_instance_pair(
        view.context, &view.context.instances->noise_start_step, view.tag + begin + n * kLanes);
    seeds[n] = seed + splat(field.noise_salt);
    phases[n] = (splat(view.now) - start) * splat(field.noise_phase_per_step);
  }
  for (std::size_t n = 0; n < count; ++n)
    noise[n].set_patterns(seeds[n], phases[n], field.noise_patterns);
  Floats blends[kNoiseRun];
  for (std::size_t n = 0; n < count; ++n) blends[n] = CurlNoise::blend_angle(phases[n]);
  for (std::size_t n = 0; n < count; ++n) noise[n].set_blend(blends[n]);
}

/// Each stage is a loop of its own, since one loop would stall on its long chain of dependencies.
template <bool kDriven>
void add_turbulence(const FieldParams field, const BlockView view, const Vec2Array& origin,
                    Vec2Array& sum) {
  UninitializedArray<CurlNoise, kNoiseRun> noise;
  UninitializedArray<CurlNoise::Place, kNoiseRun> places;
  UninitializedArray<CurlNoise::Corners, kNoiseRun> corners;
  const bool shared = view.context.sole_instance >= 0;
  for (std::size_t begin = view.begin; begin < view.end; begin += kNoiseRun * kLanes) {
    const std::size_t count = std::min(kNoiseRun, (view.end - begin) / kLanes);
    if (!shared || begin == view.begin) gather_noise(field, view, begin, shared ? 1 : count, noise);
    for (std::size_t n = 0, i = begin; n < count; ++n, i += kLanes) {
      const Floats2 cells =
          scaled(subtract(view.position(i), origin.at(i)),
                 FieldLanes{field, view, i, kDriven}(&FieldParams::inverse_scale));
      places[n] = CurlNoise::locate(cells.x, cells.y, field.noise_origin);
    }
    for (std::size_t n = 0; n < count; ++n) {
      corners[n] = noise[shared ? 0 : n].gradients(places[n].cell);
    }
    apply_law<kDriven>(field, view, origin, begin, begin + count * kLanes, sum,
                       [&](const FieldSample& at) HWY_ATTR {
                         const std::size_t n = (at.i - begin) / kLanes;
                         return scaled(CurlNoise::curl(corners[n], places[n].u, places[n].v),
                                       at.field(&FieldParams::strength));
                       });
  }
}

/// One entry for each FieldType, in order.
template <bool kDriven>
constexpr decltype(&add_turbulence<kDriven>) kFieldKernels[] = {
    add_field<point_law, kDriven>, add_field<target_law, kDriven>, add_field<vortex_law, kDriven>,
    add_field<wind_law, kDriven>, add_turbulence<kDriven>};

void add_fields(std::span<const FieldParams> fields, const BlockView& view, const Vec2Array& origin,
                Vec2Array& sum) {
  for (const FieldParams& field : fields) {
    if ((field.strength == 0 && !field.driven) || (field.mask & view.params.motion.mask) == 0)
      continue;
    const auto type = static_cast<std::size_t>(field.type);
    (field.driven ? kFieldKernels<true>[type] : kFieldKernels<false>[type])(field, view, origin,
                                                                            sum);
  }
}

/// The offset from the particle's anchor if it has one, and otherwise from its emitter. That
/// follows the instance's position, but not its turns since the particle's birth.
HWY_INLINE Floats2 offset_from_anchor(const BlockView& view, const Block& block,
                                      const Vec2Array& origin, std::size_t i,
                                      const BirthSpace& space) {
  const EmitterParams& params = view.params;
  Floats2 emitter{splat(params.emission.position.x), splat(params.emission.position.y)};
  if (params.has(feature::kMovingEmitter)) {
    emitter = params.has(feature::kCarried)
                  ? Vec2Column(block, params.layout.emitter_position).at(i)
                  : view.gather_live(view.live().pose.position, i);
  }
  const Floats2 center = params.layout.anchor != 0
                             ? Vec2Column(block, params.layout.anchor).at(i)
                             : add_scaled(origin.at(i), space.vector(emitter), splat(1.F));
  return {load(view.x + i) - center.x, load(view.y + i) - center.y};
}

void add_radial_accelerations(const BlockView view, const Block& block, const Vec2Array& origin,
                              Vec2Array& sum) {
  const EmitterParams& params = view.params;
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const BirthSpace space(view, block, i);
    const Floats2 out = normalize(offset_from_anchor(view, block, origin, i, space));
    Floats radial = view.force(&ForceParams::radial, RandomStream::radial, i);
    Floats tangential = view.force(&ForceParams::tangential, RandomStream::tangential, i);
    if (params.has(feature::kChanges)) {
      const LifeState life = view.life_state(i, view.age(i));
      radial = value_after_change(params, Quantity::radial_acceleration, radial, life);
      tangential = value_after_change(params, Quantity::tangential_acceleration, tangential, life);
    }
    radial = space.length(radial);
    tangential = space.clockwise(space.length(tangential));
    sum.set(i, {load(sum.x + i) + (out.x * radial - out.y * tangential),
                load(sum.y + i) + (out.y * radial + out.x * tangential)});
  }
}

}  // namespace

void set_world_forces(const BlockView& view, const Block& block, Vec2Array& sum) {
  const BlockView local = view;
  const Vec2 gravity = view.params.motion.gravity;
  const std::size_t column = view.params.layout.acceleration;
  const bool driven = view.params.has(feature::kLiveForces);
  for (std::size_t i = local.begin; i < local.end; i += kLanes) {
    const Floats2 others = column != 0 ? Vec2Column(block, column).at(i) : Floats2{zero(), zero()};
    const Floats2 own = driven ? local.gather_live(local.live().forces.gravity, i)
                               : Floats2{splat(gravity.x), splat(gravity.y)};
    sum.set(i, add_scaled(others, own, local.scale(i)));
  }
  if (view.context.world_fields.empty()) return;
  const KernelContext context = world_object_context(view.context);
  add_fields(view.context.world_fields, BlockView(view.params, context, block, view.begin),
             kNoOrigins, sum);
}

void add_effect_forces(const BlockView& view, const Block& block, const Vec2Array& origin,
                       Vec2Array& sum) {
  if (view.params.has(feature::kRadialAcceleration)) {
    add_radial_accelerations(view, block, origin, sum);
  }
  add_fields(view.params.motion.fields, view, origin, sum);
}

Floats2 add_orbit_velocity(const BlockView& view, const Block& block, const Vec2Array& origin,
                           std::size_t i, const Floats2& acceleration) {
  const BirthSpace space(view, block, i);
  const Floats2 offset = offset_from_anchor(view, block, origin, i, space);
  const Floats2 out = normalize(offset);
  const Floats speed =
      hn::Sqrt(max_exact(zero() - dot(clamp_velocity(acceleration), offset), zero())) *
      view.particle(i).sample(view.params.emission.orbit, RandomStream::orbit);
  return clamp_velocity(
      add_scaled(view.velocity(i), {zero() - out.y, out.x}, space.clockwise(speed)));
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
