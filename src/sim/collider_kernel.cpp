// Sweeps discs against fixed colliders. The whole path is tested, so no speed gets through.
//
// A vector is passed over where none of its lanes needs the work, so every change is masked: a
// particle must fare the same whichever others share its vector.

#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collider_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// After this many hits in one step, a particle stays where it is for the rest of it.
constexpr int kMostHits = 6;

// A particle that comes no faster than this many times the step's own kick is resting, not hitting.
constexpr float kRestingKicks = 2.5F;

HWY_INLINE Mask no_lanes() { return hn::FirstN(kFloats, 0); }
HWY_INLINE Floats sign_of(Floats value) { return value & hn::SignBit(kFloats); }
HWY_INLINE Floats2 both(Vec2 value) { return {splat(value.x), splat(value.y)}; }
HWY_INLINE Floats2 minus(Floats2 a, Floats2 b) { return {a.x - b.x, a.y - b.y}; }

/// Straight moves of discs, within their instances.
struct Path {
  Floats2 from;
  Floats2 move;
  Floats radius;
  Floats skin;  ///< What the distance of the instance from the world's origin adds.
};

struct Hit {
  Mask found;
  Floats t;       ///< The share of the move that comes before it.
  Floats2 place;  ///< Of the centre, with the rim on the surface.
  Floats2 normal;
  Mask buried;  ///< The centre began inside the solid.
};

HWY_INLINE Hit hit_wall(const ColliderPlan& wall, const Path& path) {
  const Floats2 normal = both(wall.axis);
  const Floats gap =
      dot(minus(path.from, both(wall.centre)), normal) - min_exact(path.radius, splat(wall.half.x));
  const Floats closing = zero() - dot(path.move, normal);
  const Mask crosses = hn::And(closing > zero(), gap < closing);
  const Mask sunk = gap < (splat(wall.skin) + path.skin) * splat(-0.5F);
  const Floats t = max_exact(gap, zero()) / hn::Max(closing, splat(1e-20F));
  const Floats2 place =
      add_scaled(add_scaled(path.from, path.move, t), normal, max_exact(zero() - gap, zero()));
  return {hn::Or(crosses, sunk), t, place, normal, no_lanes()};
}

/// A point against a box with round corners, in the box's own axes.
struct RoundBox {
  Floats2 half;
  Floats radius;

  /// For points that begin within it: the nearest way out.
  [[nodiscard]] HWY_INLINE Hit way_out(Floats2 from, Floats2 move, Floats& depth) const {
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
    // One that is exactly on a line goes to the side that it is heading for.
    normal = {normal.x ^ sign_of(hn::IfThenElse(from.x == zero(), move.x, from.x)),
              normal.y ^ sign_of(hn::IfThenElse(from.y == zero(), move.y, from.y))};
    depth = radius - hn::IfThenElse(inside, max_exact(beyond.x, beyond.y), distance);
    return {depth >= zero(), zero(), add_scaled(from, normal, depth), normal, inside};
  }

  /// For points that begin outside: the box with square corners first, then the corner's circle.
  /// See Ericson, "Real-Time Collision Detection", on a moving sphere against a box.
  [[nodiscard]] HWY_INLINE Hit way_in(Floats2 from, Floats2 move) const {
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

HWY_INLINE Hit hit_solid(const ColliderPlan& solid, const Path& path) {
  const Floats2 axis = both(solid.axis);
  const auto local = [&](Floats2 v) HWY_ATTR {
    return Floats2{dot(v, axis), v.y * axis.x - v.x * axis.y};
  };
  const auto global = [&](Floats2 v) HWY_ATTR {
    return Floats2{v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  };
  // Even a point keeps a skin's distance, so that rounding never puts it on the other side.
  const Floats skin = splat(solid.skin) + path.skin;
  const RoundBox box{both(solid.half), max_exact(splat(solid.radius) + path.radius, skin)};
  const Floats2 from = local(minus(path.from, both(solid.centre)));
  const Floats2 move = local(path.move);
  Floats depth = zero();
  const Hit out = box.way_out(from, move, depth);
  const Hit in = box.way_in(from, move);
  const Mask held = hn::Or(dot(move, out.normal) < zero(), depth > skin * splat(0.5F));
  return {
      hn::Or(hn::And(out.found, held), hn::AndNot(out.found, in.found)),
      hn::IfThenZeroElse(out.found, in.t),
      add_scaled(global(select(out.found, out.place, in.place)), both(solid.centre), splat(1.F)),
      global(select(out.found, out.normal, in.normal)),
      hn::And(out.found, depth > path.radius + skin)};
}

HWY_INLINE Mask comes_near(const ColliderPlan& solid, const Path& path) {
  const Floats margin = path.radius + (path.skin + splat(solid.skin)) * splat(2.F);
  const auto on_axis = [&](Floats from, Floats move, float centre, float reach) HWY_ATTR {
    return hn::And(hn::Min(from, from + move) <= splat(centre + reach) + margin,
                   hn::Max(from, from + move) >= splat(centre - reach) - margin);
  };
  return hn::And(on_axis(path.from.x, path.move.x, solid.centre.x, solid.reach.x),
                 on_axis(path.from.y, path.move.y, solid.centre.y, solid.reach.y));
}

/// The earliest hit of each lane, and what it hit.
struct FirstHit : Hit {
  Floats collider;  ///< Its number.
  Floats restitution, friction;
  Mask kills;
};

/// Leaves out the collider that each lane has just left, which being convex cannot be next.
HWY_NOINLINE void find_first_hit(std::span<const ColliderPlan> colliders, const Path& path,
                                 const Mask& flying, FirstHit& first) {
  const Floats left = first.collider;
  first.found = no_lanes();
  first.t = splat(2.F);
  for (std::size_t k = 0; k < colliders.size(); ++k) {
    const ColliderPlan& collider = colliders[k];
    const Floats number = splat(static_cast<float>(k));
    Mask open = hn::AndNot(left == number, flying);
    if (!collider.wall) open = hn::And(open, comes_near(collider, path));
    if (hn::AllFalse(kFloats, open)) continue;
    const Hit hit = collider.wall ? hit_wall(collider, path) : hit_solid(collider, path);
    const Mask sooner = hn::And(hn::And(open, hit.found), hit.t < first.t);
    if (hn::AllFalse(kFloats, sooner)) continue;
    first.found = hn::Or(first.found, sooner);
    first.t = hn::IfThenElse(sooner, hit.t, first.t);
    first.place = select(sooner, hit.place, first.place);
    first.normal = select(sooner, hit.normal, first.normal);
    first.collider = hn::IfThenElse(sooner, number, first.collider);
    first.restitution = hn::IfThenElse(sooner, splat(collider.restitution), first.restitution);
    first.friction = hn::IfThenElse(sooner, splat(collider.friction), first.friction);
    first.kills = hn::AndNot(sooner, first.kills);
    if (!collider.kill) continue;
    const Mask fatal = hn::Or(hit.buried, dot(path.move, hit.normal) < zero());
    first.kills = hn::Or(first.kills, hn::And(sooner, fatal));
  }
}

/// A vector of particles on their way through a step.
class Flight {
 public:
  HWY_INLINE Flight(const Sweep& sweep, const Block& block, std::size_t i,
                    const Obstacles& obstacles, Floats2 from)
      : colliders_(obstacles.colliders),
        origin_(obstacles.origin.at(i)),
        path_{minus(from, origin_), from,
              sweep.size(block, i) * splat(0.5F) * (obstacles.level ? sweep.scale(i) : splat(1.F)),
              (hn::Abs(origin_.x) + hn::Abs(origin_.y)) * splat(0x1p-20F)},
        hit_{{diverted, zero(), from, from, diverted}, splat(-1.F), zero(), zero(), diverted} {}

  /// Flies at `velocity` for `dt`. At each hit it calls respond(hit, share of dt left), which
  /// changes the velocity and returns the lanes that stop there.
  template <class Respond>
  HWY_INLINE void fly(const Floats2& velocity, Floats dt, Respond respond) {
    Mask flying = hn::FirstN(kFloats, kLanes);
    Floats left = splat(1.F);
    for (int hits = 0; hits < kMostHits; ++hits) {
      path_.move = {velocity.x * (dt * left), velocity.y * (dt * left)};
      find_first_hit(colliders_, path_, flying, hit_);
      const Floats2 clear = add_scaled(path_.from, path_.move, splat(1.F));
      path_.from = select(hit_.found, hit_.place, select(flying, clear, path_.from));
      if (hn::AllFalse(kFloats, hit_.found)) return;
      diverted = hn::Or(diverted, hit_.found);
      left = hn::IfThenElse(hit_.found, left * (splat(1.F) - hit_.t), left);
      flying = hn::AndNot(respond(hit_, left), hit_.found);
    }
  }

  [[nodiscard]] HWY_INLINE Floats2 place() const {
    return add_scaled(path_.from, origin_, splat(1.F));
  }

  Mask diverted = no_lanes();

 private:
  std::span<const ColliderPlan> colliders_;
  Floats2 origin_;
  Path path_;
  FirstHit hit_;
};

/// The second pass takes out the first one's rounding, which can be most of a small result. The
/// surface is not tested again in this step, so that would lead through it.
HWY_INLINE Floats2 along_surface(Floats2 v, Floats2 normal) {
  for (int pass = 0; pass < 2; ++pass) v = add_scaled(v, normal, zero() - dot(v, normal));
  return v;
}

/// Returns the lanes in which it was a blow, and not a resting touch.
HWY_INLINE Mask rebound(const FirstHit& hit, Floats2 kick, Floats2& v) {
  const Floats closing = zero() - dot(v, hit.normal);
  const Floats pressing = max_exact(zero() - dot(kick, hit.normal), zero());
  const Floats rounding = (hn::Abs(v.x) + hn::Abs(v.y)) * splat(1e-5F);
  const Mask blow = closing > pressing * splat(kRestingKicks) + rounding;
  const Floats rebound = hn::IfThenElseZero(blow, closing * hit.restitution);

  const Floats2 along = along_surface(v, hit.normal);
  const Floats sliding = hn::Max(hn::Sqrt(dot(along, along)), splat(kSlowest));
  const Floats kept = max_exact(splat(1.F) - hit.friction * (closing + rebound) / sliding, zero());
  const Mask bounces = hn::AndNot(hit.kills, hn::And(hit.found, closing > zero()));
  v = select(bounces, add_scaled({along.x * kept, along.y * kept}, hit.normal, rebound), v);
  return hn::And(hit.found, hn::Or(blow, hit.kills));
}

}  // namespace

void meet_colliders(const Sweep& sweep, const Block& block, const Obstacles& obstacles,
                    const Departure& departure, bool newborn, Outcomes& outcomes) {
  const Layout& layout = sweep.plan.layout;
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 from = departure.place.at(i);
    const Floats dt = sweep.time_step(i, newborn);
    Floats2 v = ColumnPair(block, obstacles.level ? layout.path : kVx).at(i);
    const Floats2 kick = minus(sweep.velocity(i), departure.velocity.at(i));
    Mask struck = no_lanes();
    Mask killed = struck;
    Flight flight(sweep, block, i, obstacles, from);
    flight.fly(v, dt, [&](const FirstHit& hit, Floats left) HWY_ATTR {
      const Mask blow = rebound(hit, kick, v);
      struck = hn::Or(struck, blow);
      killed = hn::Or(killed, hn::And(hit.found, hit.kills));
      if (layout.contact == 0) return killed;
      const ColumnPair normal(block, layout.contact + kNormalX);
      const ColumnPair place(block, layout.contact + kContactX);
      float* const ago = block.floats(layout.contact + kContactAgo) + i;
      const Mask first_blow = hn::And(blow, dot(normal.at(i), normal.at(i)) == zero());
      normal.set(i, select(first_blow, hit.normal, normal.at(i)));
      place.set(i, select(first_blow, flight.place(), place.at(i)));
      store(ago, hn::IfThenElse(first_blow, left * (dt / splat(sweep.plan.h)), load(ago)));
      return killed;
    });

    Floats2 path = v;
    if (!hn::AllFalse(kFloats, flight.diverted)) {
      const Floats2 end = select(flight.diverted, flight.place(), sweep.place(i));
      const Floats per_second = hn::IfThenElseZero(dt > zero(), splat(1.F) / dt);
      path = select(flight.diverted,
                    tamed({(end.x - from.x) * per_second, (end.y - from.y) * per_second}), v);
      ColumnPair(block, kX).set(i, end);
      ColumnPair(block, kVx)
          .set(i, select(flight.diverted, tamed(v), sweep.velocity(i)));  // only now, as it turns v
      outcomes.dying[i / kGroup] |= static_cast<std::uint16_t>(mask_bits(killed) << i % kGroup);
      outcomes.due[i / kGroup] |= static_cast<std::uint16_t>(mask_bits(struck) << i % kGroup);
    }
    ColumnPair(block, layout.path).set(i, path);
  }
}

void slide_along_colliders(const Sweep& sweep, const Block& block, const Obstacles& obstacles,
                           PairColumns& goal) {
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    Floats2 push = minus(goal.at(i), sweep.place(i));
    const Mask pushed = hn::Or(push.x != zero(), push.y != zero());
    if (hn::AllFalse(kFloats, pushed)) continue;
    Flight flight(sweep, block, i, obstacles, sweep.place(i));
    flight.fly(push, splat(1.F), [&](const FirstHit& hit, Floats /*left*/) HWY_ATTR {
      const Mask blocked = hn::And(hit.found, dot(push, hit.normal) < zero());
      push = select(blocked, along_surface(push, hit.normal), push);
      return no_lanes();
    });
    goal.set(i, select(hn::And(pushed, flight.diverted), flight.place(), goal.at(i)));
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
