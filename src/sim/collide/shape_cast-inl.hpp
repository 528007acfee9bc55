// The narrow phase: casts a vector of discs against one convex shape each.

#if defined(MOTE_SHAPE_CAST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SHAPE_CAST_INL
#undef MOTE_SHAPE_CAST_INL
#else
#define MOTE_SHAPE_CAST_INL
#endif

#include "sim/collide/first_hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

struct Hit {
  Mask found;
  /// The time of impact, as a fraction of the move. For an overlap it is minus the depth, so that
  /// the nearest surface is resolved first.
  Floats order;
  Floats2 position;  ///< Of the centre, with the rim on the surface.
  Floats2 normal;
  Mask started_inside;  ///< The centre began inside the shape.
};

/// A rounded box for each lane: a simple collider, a tile, or an edge. See ColliderParams.
struct BoxLanes {
  Floats2 center, axis, half_size, up;
  Floats radius, skin;
  Floats collider, part;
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
  return {hn::Or(crosses, penetrating), hn::IfThenElse(gap < zero(), gap, t), position, normal,
          no_lanes()};
}

/// A point against a rounded box, in the box's local space.
struct RoundedBox {
  Floats2 half;
  Floats radius;
  Floats skin;

  /// For points that begin inside: the nearest point of the surface.
  [[nodiscard]] HWY_INLINE Hit depenetrate(Floats2 from, Floats2 move) const {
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
    const Floats depth = radius - hn::IfThenElse(inside, max_exact(beyond.x, beyond.y), distance);
    return {depth >= zero(), zero() - depth, add_scaled(from, normal, depth), normal, inside};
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

  /// A disc that slides along a neighbour's face grazes this box's corner, and would get a tilted
  /// normal: a ghost collision. So a corner that is touched within half a skin of a face's plane
  /// counts as that face, and is ignored unless the move leads deeper.
  HWY_INLINE void smooth_corner(Floats2 contact, Floats2 move, Hit& hit) const {
    const Floats2 out{hn::Abs(contact.x) - half.x, hn::Abs(contact.y) - half.y};
    const Mask sideways = out.x > out.y;
    const Mask grazes =
        hn::And(hn::And(min_exact(out.x, out.y) >= zero(), half.x + half.y > zero()),
                radius - max_exact(out.x, out.y) < skin * splat(0.5F));
    const Floats2 face{hn::IfThenElseZero(sideways, splat(1.F) ^ sign_of(contact.x)),
                       hn::IfThenZeroElse(sideways, splat(1.F) ^ sign_of(contact.y))};
    hit.normal = select(grazes, face, hit.normal);
    hit.position = select(grazes, contact, hit.position);
    hit.found = hn::AndNot(hn::And(grazes, dot(move, face) > skin * splat(-0.125F)), hit.found);
  }
};

HWY_INLINE Hit cast_rounded_box(const BoxLanes& shape, const Cast& path) {
  const Floats2 axis = shape.axis;
  const auto local = [&](Floats2 v) HWY_ATTR {
    return Floats2{dot(v, axis), v.y * axis.x - v.x * axis.y};
  };
  // Even a point stays one skin away, so that rounding never puts it on the other side.
  const Floats skin = shape.skin + path.skin;
  const RoundedBox box{shape.half_size, max_exact(shape.radius + path.radius, skin), skin};
  const Floats2 from = local(subtract(path.from, shape.center));
  const Floats2 move = local(path.move);
  const Hit out = box.depenetrate(from, move);
  const Hit in = box.cast(from, move);
  const Floats depth = zero() - out.order;
  const Mask inward = dot(move, out.normal) < zero();
  const Mask blocked_inside = hn::Or(inward, depth > skin * splat(0.5F));
  const Mask has_area = hn::And(shape.half_size.x > zero(), shape.half_size.y > zero());
  Hit hit{hn::Or(hn::And(out.found, blocked_inside), hn::AndNot(out.found, in.found)),
          hn::IfThenElse(out.found, out.order, in.order),
          select(out.found, out.position, in.position), select(out.found, out.normal, in.normal),
          hn::Or(hn::And(out.started_inside, has_area), depth > path.radius + skin)};
  box.smooth_corner(select(out.found, from, in.position), move, hit);
  hit.position = add_scaled(rotate(hit.position, axis), shape.center, splat(1.F));
  hit.normal = rotate(hit.normal, axis);

  // A one-way shape stops only what comes down onto its top.
  const Mask one_way = dot(shape.up, shape.up) > zero();
  const Mask lands = hn::And(dot(hit.normal, shape.up) > splat(0.01F),
                             hn::AndNot(hit.started_inside, dot(path.move, hit.normal) < zero()));
  hit.found = hn::AndNot(hn::AndNot(lands, one_way), hit.found);
  return hit;
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
