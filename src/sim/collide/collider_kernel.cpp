// Continuous collision detection of discs against static colliders. The whole path is tested, so
// nothing tunnels at any speed.
//
// A vector is skipped if none of its lanes needs the work, so every change must be masked: a
// particle's result cannot depend on which others share its vector.

#include "sim/kernel/context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide/collider_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

// After this many hits in one step, a particle stays where it is for the rest of it.
constexpr int kMaxHits = 6;

// A path is tested across this many wrapping edges in one step.
constexpr int kMaxWraps = 16;

// An approach no faster than this many times the step's change of velocity is a resting contact.
constexpr float kRestingKicks = 2.5F;

HWY_INLINE Mask no_lanes() { return hn::FirstN(kFloats, 0); }
HWY_INLINE Floats sign_of(Floats value) { return value & hn::SignBit(kFloats); }
HWY_INLINE Floats2 splat_vec2(Vec2 value) { return {splat(value.x), splat(value.y)}; }
HWY_INLINE Floats2 subtract(Floats2 a, Floats2 b) { return {a.x - b.x, a.y - b.y}; }

/// A shape cast: the straight moves of discs, relative to their instances.
struct Cast {
  Floats2 from;
  Floats2 move;
  Floats radius;
  Floats skin;  ///< The extra skin that the instance's distance from the origin needs.
};

struct Hit {
  Mask found;
  Floats t;          ///< The time of impact, as a fraction of the move.
  Floats2 position;  ///< Of the centre, with the rim on the surface.
  Floats2 normal;
  Mask started_inside;  ///< The centre began inside the collider.
};

HWY_INLINE Hit cast_half_plane(const ColliderParams& wall, const Cast& path) {
  const Floats2 normal = splat_vec2(wall.axis);
  const Floats gap = dot(subtract(path.from, splat_vec2(wall.center)), normal) -
                     min_exact(path.radius, splat(wall.half_size.x));
  const Floats closing = zero() - dot(path.move, normal);
  const Mask crosses = hn::And(closing > zero(), gap < closing);
  const Mask penetrating = gap < (splat(wall.skin) + path.skin) * splat(-0.5F);
  const Floats t = max_exact(gap, zero()) / hn::Max(closing, splat(1e-20F));
  const Floats2 position =
      add_scaled(add_scaled(path.from, path.move, t), normal, max_exact(zero() - gap, zero()));
  return {hn::Or(crosses, penetrating), t, position, normal, no_lanes()};
}

/// A point against a rounded box, in the box's local space.
struct RoundedBox {
  Floats2 half;
  Floats radius;

  /// For points that begin inside: the nearest point of the surface.
  [[nodiscard]] HWY_INLINE Hit depenetrate(Floats2 from, Floats2 move, Floats& depth) const {
    const Floats2 beyond{hn::Abs(from.x) - half.x, hn::Abs(from.y) - half.y};
    const Floats2 out{max_exact(beyond.x, zero()), max_exact(beyond.y, zero())};
    const Floats distance = hn::Sqrt(dot(out, out));
    const Mask inside = distance < splat(1e-6F);
    const Floats scale = splat(1.F) / hn::Max(distance, splat(1e-6F));
    const Mask sideways = beyond.x > beyond.y;
    Floats2 normal =
        select(inside,
               {hn::IfThenElseZero(sideways, splat(1.F)), hn::IfThenZeroElse(sideways, splat(1.F))},
               {out.x * scale, out.y * scale});
    // A point that is exactly on a segment goes to the side that it is heading for.
    normal = {normal.x ^ sign_of(hn::IfThenElse(from.x == zero(), move.x, from.x)),
              normal.y ^ sign_of(hn::IfThenElse(from.y == zero(), move.y, from.y))};
    depth = radius - hn::IfThenElse(inside, max_exact(beyond.x, beyond.y), distance);
    return {depth >= zero(), zero(), add_scaled(from, normal, depth), normal, inside};
  }

  /// For points that begin outside: the box with square corners first, then the corner's circle.
  /// See Ericson, "Real-Time Collision Detection", on a moving sphere against a box.
  [[nodiscard]] HWY_INLINE Hit cast(Floats2 from, Floats2 move) const {
    const Floats2 outer{half.x + radius, half.y + radius};
    const Floats2 ahead{from.x ^ sign_of(move.x), from.y ^ sign_of(move.y)};
    const Floats2 per_pixel{splat(1.F) / hn::Max(hn::Abs(move.x), splat(1e-20F)),
                            splat(1.F) / hn::Max(hn::Abs(move.y), splat(1e-20F))};
    const Floats2 enters{(zero() - outer.x - ahead.x) * per_pixel.x,
                         (zero() - outer.y - ahead.y) * per_pixel.y};
    const Floats leaves =
        min_exact((outer.x - ahead.x) * per_pixel.x, (outer.y - ahead.y) * per_pixel.y);
    const Floats t = min_exact(max_exact(max_exact(enters.x, enters.y), zero()), splat(2.F));
    const Floats2 at{
        hn::IfThenElse(enters.x >= t, (zero() - outer.x) ^ sign_of(move.x), from.x + move.x * t),
        hn::IfThenElse(enters.y >= t, (zero() - outer.y) ^ sign_of(move.y), from.y + move.y * t)};
    const Mask past_x = hn::Abs(at.x) >= half.x;
    const Mask corner = hn::And(past_x, hn::Abs(at.y) >= half.y);
    const Floats2 face{hn::IfThenElseZero(past_x, splat(1.F) ^ sign_of(at.x)),
                       hn::IfThenZeroElse(past_x, splat(1.F) ^ sign_of(at.y))};

    const Floats2 arm{at.x - (half.x ^ sign_of(at.x)), at.y - (half.y ^ sign_of(at.y))};
    const Floats per_length = splat(1.F) / hn::Max(hn::Sqrt(dot(move, move)), splat(1e-15F));
    const Floats2 heading{move.x * per_length, move.y * per_length};
    const Floats nearest = zero() - dot(arm, heading);
    const Floats2 miss = add_scaled(arm, heading, nearest);
    const Floats chord = radius * radius - dot(miss, miss);
    const Floats more = max_exact(nearest - hn::Sqrt(max_exact(chord, zero())), zero());
    const Mask misses = hn::And(corner, hn::Or(chord <= zero(), nearest <= zero()));
    const Floats when = t + hn::IfThenElseZero(corner, more * per_length);
    return {hn::AndNot(misses, hn::And(t <= leaves, when <= splat(1.F))), when,
            select(corner, add_scaled(at, heading, more), at),
            select(corner, normalize(add_scaled(arm, heading, more)), face), no_lanes()};
  }
};

HWY_INLINE Hit cast_rounded_box(const ColliderParams& collider, const Cast& path) {
  const Floats2 axis = splat_vec2(collider.axis);
  const auto local = [&](Floats2 v) HWY_ATTR {
    return Floats2{dot(v, axis), v.y * axis.x - v.x * axis.y};
  };
  const auto global = [&](Floats2 v) HWY_ATTR {
    return Floats2{v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  };
  // Even a point stays one skin away, so that rounding never puts it on the other side.
  const Floats skin = splat(collider.skin) + path.skin;
  const RoundedBox box{splat_vec2(collider.half_size),
                       max_exact(splat(collider.radius) + path.radius, skin)};
  const Floats2 from = local(subtract(path.from, splat_vec2(collider.center)));
  const Floats2 move = local(path.move);
  Floats depth = zero();
  const Hit out = box.depenetrate(from, move, depth);
  const Hit in = box.cast(from, move);
  const Mask blocked_inside = hn::Or(dot(move, out.normal) < zero(), depth > skin * splat(0.5F));
  return {hn::Or(hn::And(out.found, blocked_inside), hn::AndNot(out.found, in.found)),
          hn::IfThenZeroElse(out.found, in.t),
          add_scaled(global(select(out.found, out.position, in.position)),
                     splat_vec2(collider.center), splat(1.F)),
          global(select(out.found, out.normal, in.normal)),
          hn::And(out.found, depth > path.radius + skin)};
}

HWY_INLINE Mask bounds_overlap(const ColliderParams& collider, const Cast& path) {
  const Floats margin = path.radius + (path.skin + splat(collider.skin)) * splat(2.F);
  const auto on_axis = [&](Floats from, Floats move, float center, float extent) HWY_ATTR {
    return hn::And(hn::Min(from, from + move) <= splat(center + extent) + margin,
                   hn::Max(from, from + move) >= splat(center - extent) - margin);
  };
  return hn::And(on_axis(path.from.x, path.move.x, collider.center.x, collider.extent.x),
                 on_axis(path.from.y, path.move.y, collider.center.y, collider.extent.y));
}

/// The earliest hit of each lane, and what it hit.
struct FirstHit : Hit {
  Floats collider;  ///< Its index.
  Floats restitution, friction;
  Mask kills;
};

/// Skips the collider that each lane has just hit. Being convex, it cannot be the next.
HWY_NOINLINE void find_first_hit(std::span<const ColliderParams> colliders, const Cast& path,
                                 const Mask& moving, FirstHit& first) {
  const Floats left = first.collider;
  first.found = no_lanes();
  first.t = splat(2.F);
  for (std::size_t k = 0; k < colliders.size(); ++k) {
    const ColliderParams& collider = colliders[k];
    const Floats number = splat(static_cast<float>(k));
    Mask open = hn::AndNot(left == number, moving);
    if (!collider.half_plane) open = hn::And(open, bounds_overlap(collider, path));
    if (hn::AllFalse(kFloats, open)) continue;
    const Hit hit =
        collider.half_plane ? cast_half_plane(collider, path) : cast_rounded_box(collider, path);
    const Mask earlier = hn::And(hn::And(open, hit.found), hit.t < first.t);
    if (hn::AllFalse(kFloats, earlier)) continue;
    first.found = hn::Or(first.found, earlier);
    first.t = hn::IfThenElse(earlier, hit.t, first.t);
    first.position = select(earlier, hit.position, first.position);
    first.normal = select(earlier, hit.normal, first.normal);
    first.collider = hn::IfThenElse(earlier, number, first.collider);
    first.restitution = hn::IfThenElse(earlier, splat(collider.restitution), first.restitution);
    first.friction = hn::IfThenElse(earlier, splat(collider.friction), first.friction);
    first.kills = hn::AndNot(earlier, first.kills);
    if (!collider.kill) continue;
    const Mask fatal = hn::Or(hit.started_inside, dot(path.move, hit.normal) < zero());
    first.kills = hn::Or(first.kills, hn::And(earlier, fatal));
  }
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

/// Moves a vector of particles through a step, one hit or wrapping edge at a time.
class ContinuousMove {
 public:
  HWY_INLINE ContinuousMove(const BlockView& view, const Block& block, std::size_t i,
                            const ColliderSet& set, Floats2 from)
      : view_(view),
        i_(i),
        set_(set),
        origin_(set.origin.at(i)),
        cast_{subtract(from, origin_), from,
              view.size(block, i) * splat(0.5F) * (set.in_world_space ? view.scale(i) : splat(1.F)),
              (hn::Abs(origin_.x) + hn::Abs(origin_.y)) * splat(0x1p-20F)},
        hit_{{deflected, zero(), from, from, deflected}, splat(-1.F), zero(), zero(), deflected} {}

  /// Moves at `velocity` for `dt`. At each hit it calls respond(hit, fraction of dt left), which
  /// changes the velocity and returns the lanes that stop there.
  template <class Respond>
  HWY_INLINE void run(const Floats2& velocity, Floats dt, Respond respond) {
    Mask moving = hn::FirstN(kFloats, kLanes);
    Floats left = splat(1.F);
    const bool wraps = view_.params.has_bounds(Edge::wrap);
    for (int hits = 0; hits < kMaxHits; ++hits) {
      cast_.move = {velocity.x * (dt * left), velocity.y * (dt * left)};
      if (wraps) {
        find_first_hit_across_edges(moving);
      } else {
        find_first_hit(set_.colliders, cast_, moving, hit_);
      }
      const Floats2 clear = add_scaled(cast_.from, cast_.move, splat(1.F));
      cast_.from = select(hit_.found, hit_.position, select(moving, clear, cast_.from));
      if (hn::AllFalse(kFloats, hit_.found)) return;
      deflected = hn::Or(deflected, hit_.found);
      left = hn::IfThenElse(hit_.found, left * (splat(1.F) - hit_.t), left);
      moving = hn::AndNot(respond(hit_, left), hit_.found);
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
      find_first_hit(set_.colliders, piece, open, hit_);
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
  Floats2 origin_;
  Floats2 wrapped_by_{zero(), zero()};
  Cast cast_;
  FirstHit hit_;
};

/// The second pass removes the rounding error of the first, which can be most of a small result.
/// The surface is not tested again in this step, so that error would lead through it.
HWY_INLINE Floats2 tangential_part(Floats2 v, Floats2 normal) {
  for (int pass = 0; pass < 2; ++pass) v = add_scaled(v, normal, zero() - dot(v, normal));
  return v;
}

/// Applies restitution and friction. Returns the lanes with an impact rather than a resting
/// contact.
HWY_INLINE Mask resolve_hit(const FirstHit& hit, Floats2 kick, Floats2& v) {
  const Floats closing = zero() - dot(v, hit.normal);
  const Floats pressing = max_exact(zero() - dot(kick, hit.normal), zero());
  const Floats rounding = (hn::Abs(v.x) + hn::Abs(v.y)) * splat(1e-5F);
  const Mask impact = closing > pressing * splat(kRestingKicks) + rounding;
  const Floats rebound = hn::IfThenElseZero(impact, closing * hit.restitution);

  const Floats2 along = tangential_part(v, hit.normal);
  const Floats sliding = hn::Max(hn::Sqrt(dot(along, along)), splat(kMinSpeed));
  const Floats kept = max_exact(splat(1.F) - hit.friction * (closing + rebound) / sliding, zero());
  const Mask bounces = hn::AndNot(hit.kills, hn::And(hit.found, closing > zero()));
  v = select(bounces, add_scaled({along.x * kept, along.y * kept}, hit.normal, rebound), v);
  return hn::And(hit.found, hn::Or(impact, hit.kills));
}

}  // namespace

void collide_with_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                            const StepStart& start, bool newborn, StepOutcomes& outcomes) {
  const ParticleLayout& layout = view.params.layout;
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 from = start.position.at(i);
    const Floats dt = view.time_step(i, newborn);
    Floats2 v = Vec2Column(block, set.in_world_space ? layout.mean_velocity : kVx).at(i);
    const Floats2 kick = subtract(view.velocity(i), start.velocity.at(i));
    Mask impacted = no_lanes();
    Mask killed = impacted;
    ContinuousMove motion(view, block, i, set, from);
    motion.run(v, dt, [&](const FirstHit& hit, Floats left) HWY_ATTR {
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
      return killed;
    });

    Floats2 path = v;
    if (!hn::AllFalse(kFloats, motion.deflected)) {
      const Floats2 end = select(motion.deflected, motion.unwrapped_position(), view.position(i));
      const Floats per_second = hn::IfThenElseZero(dt > zero(), splat(1.F) / dt);
      path =
          select(motion.deflected,
                 clamp_velocity({(end.x - from.x) * per_second, (end.y - from.y) * per_second}), v);
      Vec2Column(block, kX).set(i, end);
      Vec2Column(block, kVx).set(i, select(motion.deflected, clamp_velocity(v), view.velocity(i)));
      outcomes.dying[i / kGroupSize] |=
          static_cast<std::uint16_t>(mask_bits(killed) << i % kGroupSize);
      outcomes.event_due[i / kGroupSize] |=
          static_cast<std::uint16_t>(mask_bits(impacted) << i % kGroupSize);
    }
    Vec2Column(block, layout.mean_velocity).set(i, path);
  }
}

void slide_along_colliders(const BlockView& view, const Block& block, const ColliderSet& set,
                           Vec2Array& goal) {
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    Floats2 push = subtract(goal.at(i), view.position(i));
    const Mask pushed = hn::Or(push.x != zero(), push.y != zero());
    if (hn::AllFalse(kFloats, pushed)) continue;
    ContinuousMove motion(view, block, i, set, view.position(i));
    motion.run(push, splat(1.F), [&](const FirstHit& hit, Floats /*left*/) HWY_ATTR {
      const Mask blocked = hn::And(hit.found, dot(push, hit.normal) < zero());
      push = select(blocked, tangential_part(push, hit.normal), push);
      return no_lanes();
    });
    goal.set(i, select(hn::And(pushed, motion.deflected), motion.unwrapped_position(), goal.at(i)));
  }
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
