#include "sim/collide/wall_kernel.hpp"

#include <numbers>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide/wall_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"
#include "sim/collide/first_hit-inl.hpp"
#include "sim/kernel/transform-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

using interact::kMaxWalls;
using interact::Wall;

HWY_INLINE void insert_wall(const Wall& wall, std::size_t slot, BlockWalls& found) {
  static_assert(kMaxWalls == 2);
  Wall* const walls = found.walls[slot];
  std::uint8_t& count = found.count[slot];
  // Two surfaces that face the same way are one wall, or the liquid would feel it twice.
  for (std::size_t k = 0; k < count; ++k) {
    if (wall.normal.x * walls[k].normal.x + wall.normal.y * walls[k].normal.y < 0.9F) continue;
    if (wall.gap < walls[k].gap) walls[k] = wall;
    return;
  }
  if (count < kMaxWalls) {
    walls[count++] = wall;
  } else if (Wall& farther = walls[walls[1].gap > walls[0].gap ? 1 : 0]; wall.gap < farther.gap) {
    farther = wall;
  }
}

/// Searches one list of colliders round one vector of particles.
class WallSearch {
 public:
  HWY_INLINE WallSearch(const BlockView& view, const Block& block, std::size_t i, WallReach reach,
                        bool in_world_space, BlockWalls& found)
      : view_(view), i_(i), deadly_(reach.deadly), in_world_space_(in_world_space), found_(found) {
    const Floats scale = in_world_space ? view.scale(i) : splat(1.F);
    radius_ = view.collision_size(block, i) * splat(0.5F) * scale;
    reach_ = radius_ * splat(1 + reach.radii) + splat(reach.distance) * scale;
    if (in_world_space) return;
    const KernelContext& context = view.context;
    from_ = subtract(from_, view.origin(i));
    if (!context.any_transformed) return;
    const TransformLanes inverse =
        TransformLanes(context, context.instances->transform, load(view.tag + i)).inverse();
    from_ = inverse.vector(from_, inverse.scale);
  }

  /// The walls of bouncing bounds, which end the list, need no cast.
  HWY_INLINE void add_bounds(std::span<const ColliderParams> walls, Mask lanes) const {
    for (const ColliderParams& wall : walls) {
      const Floats2 normal = splat_vec2(wall.axis);
      const Floats distance = dot(subtract(from_, splat_vec2(wall.center)), normal);
      const Mask near = hn::And(lanes, distance < reach_);
      if (hn::AllFalse(kFloats, near)) continue;
      add(near, normal, distance - radius_, [&](std::size_t /*lane*/) { return &wall; });
    }
  }

  /// A disc as large as the reach is pushed out of the nearest surface, and whatever it overlaps
  /// from there is the second. That passes over the tiles and edges that continue the first.
  HWY_INLINE void add_colliders(const ColliderView& colliders, Mask lanes) const {
    // It moves down a little, so that it lands on one-way colliders.
    Cast cast{from_, {zero(), reach_ * splat(0x1p-12F)}, reach_, zero(), zero(), zero()};
    if (!swept_box(cast).is_near(colliders, lanes)) return;
    FirstHit hit{no_lanes(),  no_lanes(), no_lanes(), zero(), from_, from_,
                 splat(-1.F), zero(),     from_,      from_,  from_};
    for (std::size_t k = 0; k < kMaxWalls; ++k) {
      find_first_hit({colliders, view_.params.motion.mask, false}, cast, lanes, hit);
      lanes = hn::AndNot(hit.started_inside, hit.found);
      if (hn::AllFalse(kFloats, lanes)) return;
      const Floats gap = dot(subtract(from_, hit.position), hit.normal) + reach_ - radius_;
      alignas(64) float index[kLanes];
      store(index, hit.collider);
      add(hn::And(lanes, gap + radius_ > zero()), hit.normal, gap, [&](std::size_t lane) {
        return &colliders.colliders[static_cast<std::size_t>(index[lane])];
      });
      cast.from = select(lanes, hit.position, cast.from);
      cast.radius = reach_ * splat(0.98F);
    }
  }

 private:
  template <class ColliderOf>
  HWY_INLINE void add(Mask lanes, Floats2 normal, Floats gap, ColliderOf collider_of) const {
    alignas(64) float values[5][kLanes];
    store(values[0], normal.x);
    store(values[1], normal.y);
    store(values[2], gap);
    store(values[3], from_.x);
    store(values[4], from_.y);
    const KernelContext& context = view_.context;
    const bool transformed = !in_world_space_ && context.any_transformed;
    const bool moving = in_world_space_ ? context.colliders_move : context.in_step;
    for_each_bit(mask_bits(lanes), [&](std::size_t lane) {
      const ColliderParams& collider = *collider_of(lane);
      if (collider.kill != 0 && !deadly_) return;
      Wall wall{{values[0][lane], values[1][lane]}, values[2][lane], collider.friction, {}};
      if (moving && collider.is_moving()) {
        const float turn = collider.turn * 2 * std::numbers::pi_v<float>;
        const Vec2 arm{values[3][lane] - collider.center.x, values[4][lane] - collider.center.y};
        wall.velocity = {(collider.displacement.x - arm.y * turn) / view_.params.dt,
                         (collider.displacement.y + arm.x * turn) / view_.params.dt};
      }
      if (transformed) {
        const Transform2D& to = context.instances[view_.tag[i_ + lane] >> 16].transform;
        const Vec2 scaled_normal = to.vector(wall.normal);
        wall = {{scaled_normal.x / to.scale, scaled_normal.y / to.scale},
                wall.gap * to.scale,
                wall.friction,
                to.vector(wall.velocity)};
      }
      insert_wall(wall, i_ + lane, found_);
    });
  }

  const BlockView& view_;
  std::size_t i_;
  bool deadly_;
  bool in_world_space_;
  BlockWalls& found_;
  Floats2 from_ = view_.position(i_);
  Floats radius_;
  Floats reach_;  ///< From the centre.
};

void find_walls(const EmitterParams& params, const KernelContext& context, const Block& block,
                WallReach reach, BlockWalls& found) {
  const BlockView view(params, context, block, 0);
  std::fill_n(found.count, view.end, 0);
  ColliderSet own{params.motion.colliders, kNoOrigins};
  const std::span<const ColliderParams> all = params.motion.colliders.colliders;
  const bool only_bounds = !all.empty() && all[0].half_plane;
  for (std::size_t i = 0; !all.empty() && i < view.end; i += kLanes) {
    const WallSearch search(view, block, i, reach, false, found);
    for (Mask left = live_lanes(block, i, 0); !hn::AllFalse(kFloats, left);) {
      const Mask lanes = take_lanes(view, i, left, own);
      only_bounds ? search.add_bounds(all, lanes) : search.add_colliders(own.colliders, lanes);
    }
  }
  for (std::size_t i = 0; context.world_colliders != nullptr && i < view.end; i += kLanes) {
    WallSearch(view, block, i, reach, true, found)
        .add_colliders(*context.world_colliders, live_lanes(block, i, 0));
  }
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(find_walls);

WallKernel wall_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(find_walls), cap); }

}  // namespace mote::sim
#endif
