// The accelerations that depend on a particle's place or velocity.

#if defined(MOTE_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FORCES_INL
#undef MOTE_FORCES_INL
#else
#define MOTE_FORCES_INL
#endif

#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// 6t^5 - 15t^4 + 10t^3, which leaves 0 and reaches 1 with no slope and no curvature.
HWY_INLINE Floats ease(Floats t) { return t * t * t * polynomial(t, 6.F, -15.F, 10.F); }
HWY_INLINE Floats ease_slope(Floats t) { return t * t * polynomial(t, 30.F, -60.F, 30.F); }

HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

/// The curl of gradient noise, after Bridson, Hourihan and Nordenstam, "Curl-noise for procedural
/// fluid flow" (2007). A curl has no divergence, so it stirs particles without herding them. Time
/// blends each lattice point's gradient from one random choice to the next.
class CurlNoise {
 public:
  /// `phase` counts renewals of the pattern in its top 8 bits.
  HWY_INLINE CurlNoise(Words seed, Words phase, std::uint32_t renewals) {
    const Words next = hn::ShiftRight<24>(phase) + splat(1U);
    seed_ = mix(seed + hn::ShiftRight<24>(phase));
    next_seed_ = mix(seed + hn::IfThenZeroElse(next == splat(renewals), next));
    // Weights whose squares add up to 1 keep the strength level through a blend.
    const Floats t = to_floats(phase & splat(0xffffffU)) * splat(0x1p-24F);
    const Floats2 weights = cos_sin(ease(t) * splat(0.25F));
    weight_ = weights.x * splat(0x1p-31F);
    next_weight_ = weights.y * splat(0x1p-31F);
  }

  /// At a place measured in cells.
  [[nodiscard]] HWY_INLINE Floats2 at(Floats x, Floats y) const {
    constexpr std::uint32_t kStepX = 0x8da6b343U;
    constexpr std::uint32_t kStepY = 0xd8163841U;
    // The offsets keep the lattice's own axes off the origin, where emitters tend to stand.
    x = clamp_abs(x, 1e9F) + splat(0.37F);
    y = clamp_abs(y, 1e9F) + splat(0.61F);
    const Words cell_x = to_words(hn::Floor(x));
    const Words cell_y = to_words(hn::Floor(y));
    const Floats u = x - to_floats(cell_x);
    const Floats v = y - to_floats(cell_y);
    const Words cell = cell_x * splat(kStepX) + cell_y * splat(kStepY);
    const Floats2 a = gradient(cell);
    const Floats2 b = gradient(cell + splat(kStepX));
    const Floats2 c = gradient(cell + splat(kStepY));
    const Floats2 d = gradient(cell + splat(kStepX + kStepY));

    const Floats one = splat(1.F);
    const Floats at_a = a.x * u + a.y * v;
    const Floats at_b = b.x * (u - one) + b.y * v;
    const Floats at_c = c.x * u + c.y * (v - one);
    const Floats at_d = d.x * (u - one) + d.y * (v - one);
    const Floats s = ease(u);
    const Floats t = ease(v);
    const Floats along_x = lerp(lerp(a.x, b.x, s), lerp(c.x, d.x, s), t) +
                           ease_slope(u) * lerp(at_b - at_a, at_d - at_c, t);
    const Floats along_y = lerp(lerp(a.y, b.y, s), lerp(c.y, d.y, s), t) +
                           ease_slope(v) * lerp(at_c - at_a, at_d - at_b, s);
    return {along_y, zero() - along_x};
  }

 private:
  [[nodiscard]] HWY_INLINE Floats2 gradient(Words cell) const {
    const Words now = mix(cell ^ seed_);
    const Words next = mix(cell ^ next_seed_);
    return {to_floats(now) * weight_ + to_floats(next) * next_weight_,
            to_floats(hn::ShiftLeft<16>(now)) * weight_ +
                to_floats(hn::ShiftLeft<16>(next)) * next_weight_};
  }

  Words seed_, next_seed_;
  Floats weight_, next_weight_;
};

/// `place` is measured from the instance's origin.
template <FieldType kType>
HWY_INLINE Floats2 field_law(const FieldPlan& field, const Sweep& sweep, std::size_t i,
                             Floats2 place) {
  const Floats strength = splat(field.strength);
  Floats2 d = place;
  if constexpr (kType != FieldType::wind && kType != FieldType::turbulence) {
    const Floats2 centre = sweep.centre(field, i);
    d = {centre.x - place.x, centre.y - place.y};
  }
  if constexpr (kType == FieldType::point) {
    const Floats squared = d.x * d.x + d.y * d.y + splat(field.core_squared);
    const Floats safe = hn::Max(squared, splat(kMinLengthSquared));
    const Floats pull =
        hn::IfThenElseZero(squared > splat(kMinLengthSquared), strength / (safe * hn::Sqrt(safe)));
    return {d.x * pull, d.y * pull};
  } else if constexpr (kType == FieldType::target) {
    const Floats2 toward = normalize(d);
    return {toward.x * strength, toward.y * strength};
  } else if constexpr (kType == FieldType::vortex) {
    const Floats swirl = strength / (d.x * d.x + d.y * d.y + splat(field.core_squared));
    return {d.y * swirl, zero() - d.x * swirl};
  } else if constexpr (kType == FieldType::wind) {
    return {(splat(field.velocity.x) - load(sweep.vx + i)) * strength,
            (splat(field.velocity.y) - load(sweep.vy + i)) * strength};
  } else {
    const Surroundings& world = sweep.world;
    const Words tag = load(sweep.tag + i);
    const Words steps = splat(sweep.now) - of_instance(world, world.stances->start_step, tag);
    const CurlNoise noise(of_instance(world, world.stances->noise_seed, tag) + splat(field.salt),
                          steps * splat(field.phase_per_step), field.renewals);
    const Floats2 curl =
        noise.at(place.x * splat(field.per_pixel), place.y * splat(field.per_pixel));
    return {curl.x * strength, curl.y * strength};
  }
}

template <FieldType kType>
void add_field(const FieldPlan field, const Sweep sweep, const PairColumns& origin,
               PairColumns& sum) {
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 place{load(sweep.x + i) - load(origin.x + i),
                        load(sweep.y + i) - load(origin.y + i)};
    Floats2 a = field_law<kType>(field, sweep, i, place);
    if (field.min_age > 0) {
      const Mask old_enough = sweep.age(i) >= splat(field.min_age);
      a = {hn::IfThenElseZero(old_enough, a.x), hn::IfThenElseZero(old_enough, a.y)};
    }
    sum.set(i, {load(sum.x + i) + a.x, load(sum.y + i) + a.y});
  }
}

/// From its emitter, or from its parent's place.
HWY_INLINE Floats2 from_anchor(const Sweep& sweep, const Block& block, const PairColumns& origin,
                               std::size_t i) {
  const EmitterPlan& plan = sweep.plan;
  const Floats2 centre = plan.layout.anchor != 0
                             ? ColumnPair(block, plan.layout.anchor).at(i)
                             : Floats2{load(origin.x + i) + splat(plan.position.x),
                                       load(origin.y + i) + splat(plan.position.y)};
  return {load(sweep.x + i) - centre.x, load(sweep.y + i) - centre.y};
}

/// Its velocity with the emitter's share of a circular orbit added, where v^2 / r is the inward
/// part of its acceleration `a`.
HWY_INLINE Floats2 in_orbit(const Sweep& sweep, const Block& block, const PairColumns& origin,
                            std::size_t i, Floats2 a) {
  const Floats2 arm = from_anchor(sweep, block, origin, i);
  const Floats2 out = normalize(arm);
  const Floats speed = hn::Sqrt(max_exact(zero() - dot(tamed(a), arm), zero())) *
                       pick(sweep.plan.orbit, load(sweep.key + i), RandomStream::orbit);
  return tamed(add_scaled(sweep.velocity(i), {zero() - out.y, out.x}, speed));
}

inline void add_own_accelerations(const Sweep sweep, const Block& block, const PairColumns& origin,
                                  PairColumns& sum) {
  const EmitterPlan& plan = sweep.plan;
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 out = normalize(from_anchor(sweep, block, origin, i));
    Floats radial = pick(plan.radial, load(sweep.key + i), RandomStream::radial);
    Floats tangential = pick(plan.tangential, load(sweep.key + i), RandomStream::tangential);
    if (!plan.source->changes.empty()) {
      const Lives lives = sweep.lives(i, sweep.age(i));
      radial = changed(plan, Quantity::radial_acceleration, radial, lives);
      tangential = changed(plan, Quantity::tangential_acceleration, tangential, lives);
    }
    sum.set(i, {load(sum.x + i) + (out.x * radial - out.y * tangential),
                load(sum.y + i) + (out.y * radial + out.x * tangential)});
  }
}

inline void add_fields(std::span<const FieldPlan> fields, const Sweep& sweep,
                       const PairColumns& origin, PairColumns& sum) {
  constexpr std::array kLaws{add_field<FieldType::point>, add_field<FieldType::target>,
                             add_field<FieldType::vortex>, add_field<FieldType::wind>,
                             add_field<FieldType::turbulence>};
  for (const FieldPlan& field : fields) {
    if (field.strength != 0) kLaws[static_cast<std::size_t>(field.type)](field, sweep, origin, sum);
  }
}

/// Those that are given in the world's axes: gravity, the pull of other particles, and the level's.
inline void sum_outer_forces(const Sweep sweep, const Block& block, PairColumns& sum) {
  const Vec2 gravity = sweep.plan.gravity;
  const std::size_t pull = sweep.plan.layout.pull;
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 others = pull != 0 ? ColumnPair(block, pull).at(i) : Floats2{zero(), zero()};
    sum.set(i, add_scaled(others, {splat(gravity.x), splat(gravity.y)}, sweep.scale(i)));
  }
  if (sweep.world.level_fields.empty()) return;
  const Surroundings level = level_of(sweep.world);
  add_fields(sweep.world.level_fields, Sweep(sweep.plan, level, block, sweep.begin), kNoOrigins,
             sum);
}

/// Those in the effect's own axes: the emitter's accelerations, and then the fields in file order.
inline void add_own_forces(const Sweep& sweep, const Block& block, const PairColumns& origin,
                           PairColumns& sum) {
  const EmitterPlan& plan = sweep.plan;
  if (plan.accelerates) add_own_accelerations(sweep, block, origin, sum);
  add_fields(plan.fields, sweep, origin, sum);
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
