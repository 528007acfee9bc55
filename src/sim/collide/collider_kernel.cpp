// Continuous collision detection of discs against colliders. The whole path is tested, so
// nothing tunnels at any speed.
//
// A vector is skipped if none of its lanes needs the work, so every change must be masked: a
// particle's result cannot depend on which others share its vector.

#include <bit>

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide/collider_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"
#include "sim/collide/first_hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

// After this many hits in one step, a particle stays where it is for the rest of it.
constexpr int kMaxHits = 6;

// A block that is far from the world's colliders is not tested again for one of these many steps.
constexpr std::uint8_t kClearSteps[] = {8, 32};

// A path is tested across this many wrapping edges in one step.
constexpr int kMaxWraps = 16;

// An approach no faster than this many times the step's change of velocity is a resting contact.
constexpr float kRestingKicks = 2.5F;

/// A hit, with the collider's material.
struct Contact : FirstHit {
  Floats restitution, friction;
  Floats number;  ///< See ContactSource.
  Mask kills;
  Floats2 surface_velocity;
};

/// Whether any of the world's colliders is near the paths of a whole block. If none is, even for
/// some more steps of free fall, it sets `clear_steps`.
bool is_near_colliders(const BlockView& view, const Block& block, const ColliderView& list,
                       const Vec2Array& from, std::uint8_t& clear_steps) {
  const EmitterParams& params = view.params;
  const bool bounded = !view.context.any_transformed && params.motion.max_collision_size < 1e30F;
  const Vec2Column velocity(block, params.layout.mean_velocity);
  Floats2 low = from.at(view.begin);
  Floats2 high = low;
  Floats speed = zero();
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 at = from.at(i);
    low = {hn::Min(low.x, at.x), hn::Min(low.y, at.y)};
    high = {hn::Max(high.x, at.x), hn::Max(high.y, at.y)};
    speed = hn::Max(speed, hn::Max(hn::Abs(load(velocity.x + i)), hn::Abs(load(velocity.y + i))));
  }
  Floats size = splat(bounded ? params.motion.max_collision_size : 0.F);
  for (std::size_t i = view.begin; !bounded && i < view.end; i += kLanes) {
    size = hn::Max(size, view.collision_size(block, i) * view.scale(i));
  }
  const auto largest = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(kFloats, v)); };
  const Aabb box{{-largest(zero() - low.x), -largest(zero() - low.y)},
                 {largest(high.x), largest(high.y)}};
  const Vec2 gravity = params.motion.gravity;
  const float gain = std::max(std::abs(gravity.x), std::abs(gravity.y)) * params.dt;
  const auto is_near = [&, fastest = largest(speed), radius = largest(size) / 2](float more_steps) {
    const float distance = (fastest + gain * more_steps) * params.dt * (1 + more_steps);
    return list.any_of(box.grown((distance + radius) * 1.001F), params.motion.mask,
                       [](const ColliderParams& /*collider*/) { return true; });
  };
  if (is_near(0)) return true;
  for (const std::uint8_t steps : kClearSteps) {
    if (!bounded || is_near(steps)) break;
    clear_steps = steps;
  }
  return false;
}

/// Wrapping bounds, in the coordinates of a Cast.
class WrapBox {
 public:
  HWY_INLINE WrapBox(const BlockView& view, std::size_t i, bool in_world_space)
      : half_(splat_vec2(view.params.motion.bounds.half_size)) {
    const Floats2 origin = view.origin(i);
    margin_ = (hn::Abs(origin.x) + hn::Abs(origin.y)) * splat(0x1p-21F);
    if (!in_world_space) return;
    const KernelContext& context = view.context;
    center_ = origin;
    axis_ = gather_instance_vec2(context, context.instances->transform.axis, load(view.tag + i));
    half_ = scaled(half_, view.scale(i));
  }

  struct Exit {
    Floats t;       ///< As a fraction of the move. It is 1 if the move stays inside.
    Floats2 shift;  ///< From there to the opposite edge.
  };

  /// A path leaves just short of the edge, and so enters from just outside the opposite one. It
  /// then meets a collider that lies exactly on that edge from the right side.
  [[nodiscard]] HWY_INLINE Exit exit(Floats2 from, Floats2 move) const {
    const Floats2 to_local{axis_.x, zero() - axis_.y};
    from = rotate(subtract(from, center_), to_local);
    move = rotate(move, to_local);
    const auto leaves = [&](Floats position, Floats distance, Floats half) HWY_ATTR {
      const Floats room = half * splat(1 - 0x1p-21F) - margin_ - (position ^ sign_of(distance));
      return hn::IfThenElse(hn::And(hn::Abs(distance) > room, distance != zero()),
                            max_exact(room, zero()) / hn::Max(hn::Abs(distance), splat(1e-20F)),
                            splat(1.F));
    };
    const Floats2 t{leaves(from.x, move.x, half_.x), leaves(from.y, move.y, half_.y)};
    const Mask sideways = t.x < t.y;
    const Floats2 shift{hn::IfThenElseZero(sideways, half_.x * splat(-2.F) ^ sign_of(move.x)),
                        hn::IfThenZeroElse(sideways, half_.y * splat(-2.F) ^ sign_of(move.y))};
    return {min_exact(t.x, t.y), rotate(shift, axis_)};
  }

 private:
  Floats2 center_{zero(), zero()};
  Floats2 axis_{splat(1.F), zero()};
  Floats2 half_;
  Floats margin_;
};

/// A cast from these positions, with no move yet.
HWY_INLINE Cast cast_from(const BlockView& view, const Block& block, std::size_t i,
                          const ColliderSet& set, Floats2 from) {
  const Floats2 origin = set.origin.at(i);
  return {subtract(from, origin),
          from,
          view.collision_size(block, i) * splat(0.5F) *
              (set.in_world_space ? view.scale(i) : splat(1.F)),
          (hn::Abs(origin.x) + hn::Abs(origin.y)) * splat(0x1p-20F),
          zero(),
          zero()};
}

/// Moves a vector of particles through a step, one hit or wrapping edge at a time.
class ContinuousMove {
 public:
  HWY_INLINE ContinuousMove(const BlockView& view, std::size_t i, const ColliderSet& set,
                            const Cast& cast, bool with_motion)
      : view_(view),
        i_(i),
        set_(set),
        query_{set.colliders, view.params.motion.mask, with_motion && set.colliders.any_moving},
        origin_(set.origin.at(i)),
        cast_(cast),
        hit_{{deflected, deflected, deflected, zero(), cast.from, cast.from, splat(-1.F), zero(),
              wrapped_by_, wrapped_by_, wrapped_by_},
             zero(),
             zero(),
             zero(),
             deflected,
             wrapped_by_} {}

  /// Moves these lanes at `velocity` for `dt`. At each hit it calls respond(hit, fraction of dt
  /// left), which changes the velocity and returns the lanes that stop there.
  template <class Respond>
  HWY_INLINE void run(Mask moving, const Floats2& velocity, Floats dt, Respond respond) {
    Floats left = splat(1.F);
    const bool wraps = view_.params.has_bounds(Edge::wrap);
    for (int hits = 0; hits < kMaxHits && !hn::AllFalse(kFloats, moving); ++hits) {
      cast_.move = scaled(velocity, dt * left);
      if (query_.with_motion) follow_surface(velocity, dt * left, hits > 0);
      if (wraps) {
        find_first_hit_across_edges(moving);
      } else {
        find_first_hit(query_, cast_, moving, hit_);
      }
      const Floats2 clear = add_scaled(cast_.from, cast_.move, splat(1.F));
      cast_.from = select(hit_.found, hit_.position, select(moving, clear, cast_.from));
      if (hn::AllFalse(kFloats, hit_.found)) return;
      gather_material();
      deflected = hn::Or(deflected, hit_.found);
      left = hn::IfThenElse(hit_.found, left * (splat(1.F) - hit_.t), left);
      moving = hn::AndNot(respond(hit_, left), hit_.found);
      // One that was ejected is at the surface of another shape than the one that it was in.
      hit_.collider = hn::IfThenElse(hit_.started_inside, splat(-1.F), hit_.collider);
    }
  }

  /// The position as if no edge had wrapped it. The bounds pass does that, along with the trail.
  [[nodiscard]] HWY_INLINE Floats2 unwrapped_position() const {
    return subtract(position(), wrapped_by_);
  }

  [[nodiscard]] HWY_INLINE Floats2 position() const {
    return add_scaled(cast_.from, origin_, splat(1.F));
  }

  Mask deflected = no_lanes();

 private:
  /// After a hit, the rest of the move is straight in the collider's frame rather than the world's.
  /// A turning collider could otherwise overtake the particle.
  HWY_NOINLINE void follow_surface(const Floats2& velocity, const Floats& seconds, bool after_hit) {
    cast_.begins = seconds / splat(view_.params.dt);
    if (!after_hit) return;
    const Floats2 relative = scaled(subtract(velocity, hit_.surface_velocity), seconds);
    cast_.move =
        select(dot(hit_.carry, hit_.carry) > zero(),
               add_scaled(hit_.carry, rotate(relative, hit_.spin), splat(1.F)), cast_.move);
  }

  HWY_NOINLINE void gather_material() {
    const ColliderParams& first = set_.colliders.colliders[0];
    const Ints index = as_ints(to_words(hn::IfThenElseZero(hit_.found, hit_.collider)) *
                               splat(std::uint32_t{sizeof(ColliderParams) / 4}));
    const bool bounces = !view_.params.has(feature::kFluid);
    hit_.restitution = bounces ? hn::GatherIndex(kFloats, &first.restitution, index) : zero();
    hit_.friction = hn::GatherIndex(kFloats, &first.friction, index);
    if (view_.params.layout.contact_source != 0) {
      hit_.number = set_.in_world_space ? splat(-1.F) - hit_.collider
                                        : hn::GatherIndex(kFloats, &first.number, index);
    }
    if (query_.with_motion) {
      hit_.surface_velocity = scaled(hit_.surface_move, splat(1 / view_.params.dt));
    }
    const Floats2 relative = add_scaled(cast_.move, hit_.surface_move, zero() - cast_.begins);
    const Mask fatal = hn::Or(hit_.started_inside, dot(relative, hit_.normal) < zero());
    const Mask deadly = hn::GatherIndex(kFloats, &first.kill, index) > zero();
    hit_.kills = hn::And(hit_.found, hn::Or(hit_.buried, hn::And(deadly, fatal)));
  }

  /// Casts the move piece by piece, from edge to edge, and shifts the cast along with it.
  HWY_NOINLINE void find_first_hit_across_edges(const Mask& moving) {
    const WrapBox box(view_, i_, set_.in_world_space);
    Cast piece = cast_;
    Floats done = zero();  // the fraction of the move before this piece
    Mask open = moving;
    Mask found = no_lanes();
    Floats t = zero();
    for (int edges = 0; edges <= kMaxWraps && !hn::AllFalse(kFloats, open); ++edges) {
      const Floats2 rest = scaled(cast_.move, splat(1.F) - done);
      const WrapBox::Exit exit = box.exit(piece.from, rest);
      const Floats share = (splat(1.F) - done) * exit.t;
      piece.move = scaled(rest, exit.t);
      piece.begins = cast_.begins * (splat(1.F) - done);
      piece.ends = piece.begins * (splat(1.F) - exit.t);
      find_first_hit(query_, piece, open, hit_);
      t = hn::IfThenElse(hit_.found, done + share * hit_.t, t);
      found = hn::Or(found, hit_.found);
      open = hn::AndNot(hit_.found, hn::And(open, exit.t < splat(1.F)));

      const Floats2 shift = select(open, exit.shift, {zero(), zero()});
      const auto shifted = [&](Floats2 point) HWY_ATTR {
        return select(open, add_scaled(point, shift, splat(1.F)), point);
      };
      piece.from = shifted(add_scaled(piece.from, piece.move, splat(1.F)));
      cast_.from = shifted(cast_.from);
      wrapped_by_ = shifted(wrapped_by_);
      done = done + share;
      hit_.collider = hn::IfThenElse(open, splat(-1.F), hit_.collider);
    }
    hit_.found = found;
    hit_.t = t;
  }

  const BlockView& view_;
  std::size_t i_;
  const ColliderSet& set_;
  HitQuery query_;
  Floats2 origin_;
  Floats2 wrapped_by_{zero(), zero()};
  Cast cast_;
  Contact hit_;
};

/// The second pass removes the rounding error of the first, which can be most of a small result.
/// The surface is not tested again in this step, so that error would lead through it.
HWY_INLINE Floats2 tangential_part(Floats2 v, Floats2 normal) {
  for (int pass = 0; pass < 2; ++pass) v = add_scaled(v, normal, zero() - dot(v, normal));
  return v;
}

/// Applies restitution and friction. Returns the lanes with an impact rather than a resting
/// contact.
HWY_INLINE Mask resolve_hit(const Contact& hit, Floats2 kick, Floats2& velocity) {
  const Floats2 v = subtract(velocity, hit.surface_velocity);
  const Floats closing = zero() - dot(v, hit.normal);
  const Floats pressing = max_exact(zero() - dot(kick, hit.normal), zero());
  const Floats2 surface = hit.surface_velocity;
  const Floats rounding = (hn::Abs(v.x) + hn::Abs(v.y)) * splat(1e-5F) +
                          (hn::Abs(surface.x) + hn::Abs(surface.y)) * splat(1e-3F);
  const Mask impact = closing > pressing * splat(kRestingKicks) + rounding;
  const Floats rebound = hn::IfThenElseZero(impact, closing * hit.restitution);

  const Floats2 along = tangential_part(v, hit.normal);
  const Floats sliding = hn::Max(hn::Sqrt(dot(along, along)), splat(kMinSpeed));
  const Floats kept = max_exact(splat(1.F) - hit.friction * (closing + rebound) / sliding, zero());
  const Mask bounces = hn::AndNot(hit.kills, hn::And(hit.found, closing > zero()));
  const Floats2 after = add_scaled(scaled(along, kept), hit.normal, rebound);
  velocity = select(bounces, add_scaled(after, surface, splat(1.F)), velocity);
  return hn::And(hit.found, hn::Or(impact, hit.kills));
}

/// False only if none of these lanes can hit anything.
HWY_INLINE bool may_hit(const ColliderView& list, const Cast& cast, Mask lanes) {
  const SweptBox swept = swept_box(cast);
  if (list.colliders.empty() || !list.colliders[0].half_plane) return swept.is_near(list, lanes);
  // The list has only the walls of the bounds: left, right, top and bottom.
  const ColliderParams& left = list.colliders[0];
  const Floats2 half{splat(left.half_size.x - 2 * left.skin),
                     splat(list.colliders[2].half_size.x - 2 * left.skin)};
  const Mask outside = hn::Or(hn::Max(swept.high.x, zero() - swept.low.x) >= half.x,
                              hn::Max(swept.high.y, zero() - swept.low.y) >= half.y);
  return !hn::AllFalse(kFloats, hn::And(outside, lanes));
}

/// Moves some lanes of the vector at slot `i` along their mean velocities, and records their hits.
HWY_INLINE void collide_lanes(const BlockView& view, const Block& block, std::size_t i, Mask lanes,
                              ContinuousMove& motion, const StepStart& start, bool newborn,
                              StepOutcomes& outcomes) {
  const ParticleLayout& layout = view.params.layout;
  const Vec2Column mean(block, layout.mean_velocity);
  const Floats2 from = start.position.at(i);
  const Floats dt = view.time_step(i, newborn);
  Floats2 v = mean.at(i);
  const Floats2 kick = subtract(view.velocity(i), start.velocity.at(i));
  Mask impacted = no_lanes();
  Mask killed = impacted;
  motion.run(lanes, v, dt, [&](const Contact& hit, Floats left) HWY_ATTR {
    const Mask impact = resolve_hit(hit, kick, v);
    impacted = hn::Or(impacted, impact);
    killed = hn::Or(killed, hn::And(hit.found, hit.kills));
    if (layout.contact == 0) return killed;
    const Vec2Column normal(block, layout.contact + kNormalX);
    const Vec2Column position(block, layout.contact + kContactX);
    float* const ago = block.floats(layout.contact + kContactStepsAgo) + i;
    const Mask first_impact = hn::And(impact, dot(normal.at(i), normal.at(i)) == zero());
    normal.set(i, select(first_impact, hit.normal, normal.at(i)));
    position.set(i, select(first_impact, motion.position(), position.at(i)));
    store(ago, hn::IfThenElse(first_impact, left * (dt / splat(view.params.dt)), load(ago)));
    if (layout.contact_source == 0) return killed;
    const Vec2Column source(block, layout.contact_source);
    source.set(i, select(first_impact, {hit.number, hit.part}, source.at(i)));
    return killed;
  });

  if (hn::AllFalse(kFloats, motion.deflected)) return;
  const Floats2 end = select(motion.deflected, motion.unwrapped_position(), view.position(i));
  const Floats per_second = hn::IfThenElseZero(dt > zero(), splat(1.F) / dt);
  mean.set(i, select(motion.deflected, clamp_velocity(scaled(subtract(end, from), per_second)),
                     mean.at(i)));
  Vec2Column(block, kX).set(i, end);
  Vec2Column(block, kVx).set(i, select(motion.deflected, clamp_velocity(v), view.velocity(i)));
  outcomes.dying[i / kGroupSize] |= static_cast<std::uint16_t>(mask_bits(killed) << i % kGroupSize);
  outcomes.event_due[i / kGroupSize] |=
      static_cast<std::uint16_t>(mask_bits(impacted) << i % kGroupSize);
}

}  // namespace

void collide_with_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                            const StepStart& start, bool newborn, StepOutcomes& outcomes) {
  const ParticleLayout& layout = view.params.layout;
  const bool wraps = view.params.has_bounds(Edge::wrap);
  if (set.in_world_space && !wraps &&
      !is_near_colliders(view, block, set.colliders, start.position, outcomes.clear_steps)) {
    return;
  }
  ColliderSet own = set;
  const bool with_motion = set.in_world_space ? view.context.colliders_move : view.context.in_step;
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 v = Vec2Column(block, set.in_world_space ? layout.mean_velocity : kVx).at(i);
    Vec2Column(block, layout.mean_velocity).set(i, v);
    Cast cast = cast_from(view, block, i, set, start.position.at(i));
    cast.move = scaled(v, view.time_step(i, newborn));
    Mask left = live_lanes(block, i, newborn ? block.integrated : 0);
    while (!hn::AllFalse(kFloats, left)) {
      const Mask lanes = take_lanes(view, i, left, own);
      if (!wraps && !may_hit(own.colliders, cast, lanes)) continue;
      ContinuousMove motion(view, i, own, cast, with_motion);
      collide_lanes(view, block, i, lanes, motion, start, newborn, outcomes);
    }
  }
}

void slide_along_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                           Vec2Array& goal) {
  ColliderSet own = set;
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    Floats2 push = subtract(goal.at(i), view.position(i));
    Mask left = hn::And(live_lanes(block, i, 0), hn::Or(push.x != zero(), push.y != zero()));
    while (!hn::AllFalse(kFloats, left)) {
      const Mask pushed = take_lanes(view, i, left, own);
      Cast cast = cast_from(view, block, i, set, view.position(i));
      cast.move = push;
      if (!view.params.has_bounds(Edge::wrap) && !may_hit(own.colliders, cast, pushed)) continue;
      ContinuousMove motion(view, i, own, cast, false);
      motion.run(pushed, push, splat(1.F), [&](const Contact& hit, Floats /*left*/) HWY_ATTR {
        const Mask blocked = hn::And(hit.found, dot(push, hit.normal) < zero());
        push = select(blocked, tangential_part(push, hit.normal), push);
        return no_lanes();
      });
      goal.set(i,
               select(hn::And(pushed, motion.deflected), motion.unwrapped_position(), goal.at(i)));
    }
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
