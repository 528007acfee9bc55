// The broad phase. A vector of particles walks the trees together, and a node is entered if any
// lane's swept box touches it. The shapes that the lanes reach are gathered side by side, so that
// one narrow-phase cast serves lanes that are near different colliders.
//
// The broad phase only leaves out shapes that cannot be hit, and ties are broken by index. So the
// result is that of testing every shape, whatever the trees look like.

#include <numbers>

#include "sim/collide/ejection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide/first_hit_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/shape_cast-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// The best hit so far. `order` is that of Hit, and above 1 where there is none.
struct Candidate : Hit {
  Floats collider, part;

  HWY_INLINE void keep_earlier(const Hit& hit, Floats hit_collider, Floats hit_part) {
    const Mask listed_first =
        hn::Or(hit_collider < collider, hn::And(hit_collider == collider, hit_part < part));
    const Mask earlier =
        hn::And(hit.found, hn::Or(hit.order < order, hn::And(hit.order == order, listed_first)));
    found = hn::Or(found, earlier);
    order = hn::IfThenElse(earlier, hit.order, order);
    position = select(earlier, hit.position, position);
    normal = select(earlier, hit.normal, normal);
    started_inside =
        hn::Or(hn::And(earlier, hit.started_inside), hn::AndNot(earlier, started_inside));
    collider = hn::IfThenElse(earlier, hit_collider, collider);
    part = hn::IfThenElse(earlier, hit_part, part);
  }
};

/// Casts one path against any number of colliders, each where it is at the end of the step.
class HitSearch {
 public:
  HWY_INLINE HitSearch(const HitQuery& query, const Cast& path, const FirstHit& last)
      : query_(query),
        path_(path),
        last_(last),
        best_{{no_lanes(), splat(2.F), path.from, path.from, no_lanes()}, zero(), zero()} {}

  HWY_NOINLINE void add(const ColliderParams& collider, const Mask& lanes) {
    const Floats index = splat(static_cast<float>(&collider - query_.list.colliders.data()));
    if (collider.half_plane) {
      Hit hit = cast_half_plane(collider, path_);
      hit.found = hn::And(hit.found, hn::AndNot(last_.collider == index, lanes));
      return best_.keep_earlier(hit, index, zero());
    }
    const BoxLanes box{splat_vec2(collider.center),
                       splat_vec2(collider.axis),
                       splat_vec2(collider.half_size),
                       splat_vec2(collider.up),
                       splat(collider.radius),
                       splat(collider.skin),
                       index,
                       zero()};
    if (collider.geometry == nullptr) return enqueue(box, lanes);
    const Floats2 to_local{box.axis.x, zero() - box.axis.y};
    Cast local = path_;
    local.from = rotate(subtract(path_.from, box.center), to_local);
    local.move = rotate(path_.move, to_local);
    local.skin = path_.skin + box.skin;
    collider.geometry->has_tiles() ? add_tiles(collider, box, local, lanes)
                                   : add_outline(collider, box, local, lanes);
  }

  /// `buried` gains the lanes that cannot be ejected.
  HWY_NOINLINE Candidate& finish(Mask& buried) {
    flush();
    if (!hn::AllFalse(kFloats, best_.started_inside)) eject(buried);
    return best_;
  }

 private:
  static constexpr std::size_t kQueueLength = 4;

  /// Puts the box into the first of the queued vectors in which these lanes are free.
  HWY_NOINLINE void enqueue(const BoxLanes& box, Mask lanes) {
    lanes = hn::AndNot(hn::And(last_.collider == box.collider, last_.part == box.part), lanes);
    if (hn::AllFalse(kFloats, lanes)) return;
    for (std::size_t i = 0; i < queued_; ++i) {
      if (!hn::AllFalse(kFloats, hn::And(lanes, queued_lanes_[i]))) continue;
      BoxLanes& to = queue_[i];
      to = {select(lanes, box.center, to.center),
            select(lanes, box.axis, to.axis),
            select(lanes, box.half_size, to.half_size),
            select(lanes, box.up, to.up),
            hn::IfThenElse(lanes, box.radius, to.radius),
            hn::IfThenElse(lanes, box.skin, to.skin),
            hn::IfThenElse(lanes, box.collider, to.collider),
            hn::IfThenElse(lanes, box.part, to.part)};
      queued_lanes_[i] = hn::Or(lanes, queued_lanes_[i]);
      return;
    }
    if (queued_ == kQueueLength) flush();
    queue_[queued_] = box;
    queued_lanes_[queued_++] = lanes;
  }

  HWY_NOINLINE void flush() {
    for (std::size_t i = 0; i < queued_; ++i) {
      Hit hit = cast_rounded_box(queue_[i], path_);
      hit.found = hn::And(hit.found, queued_lanes_[i]);
      best_.keep_earlier(hit, queue_[i].collider, queue_[i].part);
    }
    queued_ = 0;
  }

  /// `box` has the collider's own values, and `local` is the path in the space of its geometry.
  HWY_NOINLINE void add_outline(const ColliderParams& collider, BoxLanes box, const Cast& local,
                                const Mask& lanes) {
    const ColliderGeometry& geometry = *collider.geometry;
    const auto add_part = [&](std::size_t part, Mask touching) HWY_ATTR {
      if (part < geometry.edges.size()) {
        const ColliderGeometry::Edge& edge = geometry.edges[part];
        const Vec2 offset = collider.rotated(edge.center);
        box.center = splat_vec2({collider.center.x + offset.x, collider.center.y + offset.y});
        box.axis = splat_vec2(collider.rotated(edge.axis));
        box.half_size.x = splat(edge.half_length);
        box.part = splat(static_cast<float>(part));
        return enqueue(box, touching);
      }
      const ColliderGeometry::Triangle& corners = geometry.triangles[part - geometry.edges.size()];
      for (std::size_t i = 0; i < 3; ++i) {
        const Floats2 corner = splat_vec2(corners[i]);
        const Floats2 side = subtract(splat_vec2(corners[(i + 1) % 3]), corner);
        const Floats2 to_point = subtract(local.from, corner);
        touching = hn::And(touching, side.x * to_point.y >= side.y * to_point.x);
      }
      // It is given an order below any depth, and eject() finds its way out.
      best_.keep_earlier({touching, splat(-1e30F), path_.from, {zero(), splat(-1.F)}, touching},
                         box.collider, splat(-1.F));
    };
    swept_box(local).walk(geometry.parts.nodes(), lanes, add_part);
  }

  /// Each lane visits, row by row, the tiles that its path can touch. Lengths are in tiles.
  HWY_NOINLINE void add_tiles(const ColliderParams& collider, BoxLanes box, const Cast& local,
                              Mask lanes) {
    const ColliderGeometry& geometry = *collider.geometry;
    const Floats2 count{splat(static_cast<float>(geometry.tiles.columns())),
                        splat(static_cast<float>(geometry.tiles.rows()))};
    const Floats2 size = splat_vec2(geometry.tile_size);
    const Floats2 corner = splat_vec2(geometry.bounds.low);
    const auto in_tiles = [&](Floats2 v) HWY_ATTR { return Floats2{v.x / size.x, v.y / size.y}; };
    const Floats2 from = in_tiles(subtract(local.from, corner));
    const Floats2 move = in_tiles(local.move);
    const Floats2 reach = in_tiles({reach_of(local), reach_of(local)});
    const auto cell = [](Floats position, Floats cells) HWY_ATTR {
      return hn::Floor(min_exact(max_exact(position, zero()), cells - splat(1.F)));
    };
    const auto clearance = [&](Floats x, Floats y, Mask valid) HWY_ATTR {
      const Words tile = to_words(hn::IfThenElseZero(valid, y * count.x + x));
      const auto* bytes = reinterpret_cast<const std::uint32_t*>(geometry.tiles.clearances());
      return to_floats(hn::GatherOffset(kWords, bytes, as_ints(tile)) & splat(0xffU));
    };
    const SweptBox swept(from, move, zero());
    const Floats2 first{cell(swept.low.x - reach.x, count.x), cell(swept.low.y - reach.y, count.y)};
    const Floats2 last{cell(swept.high.x + reach.x, count.x),
                       cell(swept.high.y + reach.y, count.y)};
    lanes = hn::And(
        lanes, clearance(first.x, first.y, lanes) <= hn::Max(last.x - first.x, last.y - first.y));

    const Floats2 origin = add_scaled(box.center, rotate(corner, box.axis), splat(1.F));
    const Floats per_row = (splat(1.F) / hn::Max(hn::Abs(move.y), splat(1e-20F))) ^ sign_of(move.y);
    box.half_size = scaled(size, splat(0.5F));
    for (Floats y = first.y; !hn::AllFalse(kFloats, lanes = hn::And(lanes, y <= last.y));
         y = y + splat(1.F)) {
      const Floats enters = from.x + move.x * saturate((y - reach.y - from.y) * per_row);
      const Floats leaves =
          from.x + move.x * saturate((y + splat(1.F) + reach.y - from.y) * per_row);
      const Floats end = cell(hn::Max(enters, leaves) + reach.x, count.x);
      Mask open = lanes;
      for (Floats x = cell(hn::Min(enters, leaves) - reach.x, count.x);
           !hn::AllFalse(kFloats, open = hn::And(open, x <= end)); x = x + splat(1.F)) {
        Mask solid = hn::And(open, clearance(x, y, open) == zero());
        if (collider.is_one_way()) {  // only the top of a stack of tiles holds anything
          const Mask below_top = hn::And(solid, y > zero());
          solid = hn::AndNot(hn::And(below_top, clearance(x, y - splat(1.F), below_top) == zero()),
                             solid);
        }
        if (hn::AllFalse(kFloats, solid)) continue;
        const Floats2 offset{(x + splat(0.5F)) * size.x, (y + splat(0.5F)) * size.y};
        box.center = add_scaled(origin, rotate(offset, box.axis), splat(1.F));
        box.part = y * count.x + x;
        enqueue(box, solid);
      }
    }
  }

  /// The nearest face of one shape may lead into its neighbour, so a centre that is inside the
  /// level takes the shortest way out of all of it.
  HWY_NOINLINE void eject(Mask& buried) {
    const std::span<const ColliderParams> colliders = query_.list.colliders;
    if (colliders.size() == 1 && colliders[0].geometry == nullptr) return;
    struct alignas(64) Lanes : std::array<float, kLanes> {};
    Lanes x, y, normal_x, normal_y, radius, index;
    store(x.data(), path_.from.x);
    store(y.data(), path_.from.y);
    store(normal_x.data(), zero());
    store(normal_y.data(), zero());
    store(radius.data(), path_.radius + path_.skin);
    store(index.data(), best_.collider);
    for_each_bit(mask_bits(best_.started_inside), [&](std::size_t lane) {
      const ColliderParams& inside = colliders[static_cast<std::size_t>(index[lane])];
      if (inside.kill != 0) return;
      const Ejection out =
          find_ejection(query_.list, query_.mask, inside, {x[lane], y[lane]}, radius[lane]);
      x[lane] = out.position.x;
      y[lane] = out.position.y;
      normal_x[lane] = out.normal.x;
      normal_y[lane] = out.normal.y;
    });
    const Floats2 normal{load(normal_x.data()), load(normal_y.data())};
    const Mask ejected = dot(normal, normal) > zero();
    best_.position = select(ejected, {load(x.data()), load(y.data())}, best_.position);
    best_.normal = select(ejected, normal, best_.normal);
    buried = hn::Or(buried, hn::AndNot(ejected, best_.started_inside));
  }

  const HitQuery& query_;
  const Cast& path_;
  const FirstHit& last_;
  Candidate best_;
  UninitializedArray<BoxLanes, kQueueLength> queue_;
  Mask queued_lanes_[kQueueLength];
  std::size_t queued_ = 0;
};

/// The rigid motion of a collider within one step.
class Motion {
 public:
  HWY_INLINE explicit Motion(const ColliderParams& collider)
      : center_(splat_vec2(collider.center)),
        displacement_(splat_vec2(collider.displacement)),
        turn_(collider.turn) {}

  /// The turn in the last `steps` of the step.
  [[nodiscard]] HWY_INLINE Floats2 spin(Floats steps) const {
    return cos_sin(steps * splat(turn_));
  }

  /// How far a point that is attached to the collider goes in the last `steps`. With negative
  /// steps, `point` is at the end and the result leads back.
  [[nodiscard]] HWY_NOINLINE Floats2 carry(const Floats2& point, const Floats& steps) const {
    const Floats2 along = scaled(displacement_, steps);
    if (turn_ == 0) return along;
    const Floats2 arm = arm_at(point, max_exact(steps, zero()));
    return add_scaled(along, subtract(rotate(arm, spin(steps)), arm), splat(1.F));
  }

  [[nodiscard]] HWY_INLINE Floats2 velocity(Floats2 point, Floats steps) const {
    const Floats2 arm = arm_at(point, steps);
    return add_scaled(displacement_, {zero() - arm.y, arm.x},
                      splat(turn_ * 2 * std::numbers::pi_v<float>));
  }

 private:
  [[nodiscard]] HWY_INLINE Floats2 arm_at(Floats2 point, Floats steps) const {
    return add_scaled(subtract(point, center_), displacement_, steps);
  }

  Floats2 center_, displacement_;
  float turn_;
};

/// Casts in the collider's own frame, in which it stands still at its final pose.
HWY_NOINLINE void cast_moving(const HitQuery& query, const ColliderParams& collider,
                              const Cast& path, const Mask& lanes, Candidate& best,
                              FirstHit& first) {
  const Motion motion(collider);
  const Floats2 head_start = motion.carry(path.from, path.begins);
  const Floats2 end = add_scaled(path.from, path.move, splat(1.F));
  Cast relative = path;
  relative.from = add_scaled(path.from, head_start, splat(1.F));
  relative.move =
      add_scaled(subtract(path.move, head_start), motion.carry(end, path.ends), splat(1.F));
  HitSearch search(query, relative, first);
  search.add(collider, lanes);
  Candidate& hit = search.finish(first.buried);
  if (hn::AllFalse(kFloats, hit.found)) return;

  const Floats left = path.begins + (path.ends - path.begins) * max_exact(hit.order, zero());
  const Floats2 back = motion.carry(hit.position, zero() - left);
  const Floats2 spin = motion.spin(left);
  hit.position = add_scaled(hit.position, back, splat(1.F));
  hit.normal = rotate(hit.normal, {spin.x, zero() - spin.y});
  best.keep_earlier(hit, hit.collider, hit.part);
  const Mask wins = hn::And(hit.found, best.collider == hit.collider);
  first.surface_move = select(wins, motion.velocity(hit.position, left), first.surface_move);
  first.carry = select(wins, scaled(back, splat(-1.F)), first.carry);
  first.spin = select(wins, spin, first.spin);
}

}  // namespace

void find_first_hit(const HitQuery& query, const Cast& path, const Mask& lanes, FirstHit& first) {
  const SweptBox swept = swept_box(path);
  const auto for_each_near = [&](bool loose, auto visit) HWY_ATTR {
    swept.walk(query.list.trees[loose ? 1 : 0], lanes, [&](std::size_t item, Mask near) HWY_ATTR {
      if (const ColliderParams* found = query.list.find(loose, item, query.mask))
        visit(*found, near);
    });
  };
  const bool with_motion = query.with_motion && query.list.any_moving;
  HitSearch search(query, path, first);
  for (const bool loose : {false, true}) {
    for_each_near(loose, [&](const ColliderParams& collider, Mask near) HWY_ATTR {
      if (!with_motion || !collider.is_moving()) search.add(collider, near);
    });
  }
  Candidate& best = search.finish(first.buried);
  if (with_motion) {
    first.surface_move = select(best.found, {zero(), zero()}, first.surface_move);
    first.carry = select(best.found, {zero(), zero()}, first.carry);
    first.spin = select(best.found, {splat(1.F), zero()}, first.spin);
    for_each_near(true, [&](const ColliderParams& collider, Mask near) HWY_ATTR {
      if (collider.is_moving()) cast_moving(query, collider, path, near, best, first);
    });
  }
  const Mask found = first.found = best.found;
  if (hn::AllFalse(kFloats, found)) return;
  first.started_inside = hn::Or(best.started_inside, hn::AndNot(found, first.started_inside));
  first.t = max_exact(best.order, zero());
  first.position = select(found, best.position, first.position);
  first.normal = select(found, best.normal, first.normal);
  first.collider = hn::IfThenElse(found, best.collider, first.collider);
  first.part = hn::IfThenElse(found, best.part, first.part);
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
