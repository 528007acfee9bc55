#include "compile/collider_params.hpp"

#include <cmath>
#include <utility>

#include "base/portable_math.hpp"
#include "compile/values.hpp"
#include "effect/outline.hpp"

namespace mote::compile {
namespace {

/// A thousandth of a pixel, plus eight units in the last place of a coordinate this large.
float collision_skin(double extent) { return narrow(1e-3 + extent * 0x1p-20); }

TileMap compile_tiles(const TileRows& rows) {
  const std::size_t columns = column_count(rows);
  std::vector<std::uint32_t> bits(TileMap::word_count(columns * rows.size()));
  for (std::size_t y = 0; y < rows.size(); ++y) {
    std::size_t tile = y * columns;
    for (const bool solid : solid_tiles(rows[y])) {
      bits[tile / 32] |= (solid ? 1U : 0U) << tile % 32;
      ++tile;
    }
  }
  return {columns, rows.size(), std::move(bits)};
}

}  // namespace

void ColliderParams::set_motion(Pair moved, double degrees) {
  displacement = narrow(moved);
  turn = narrow(degrees * kTurnsPerDegree);
  // Paths are cast as chords in its own frame, so the bounds also cover how far that moves them.
  if (turn != 0) {
    const Aabb box = bounds.shifted({-center.x, -center.y});
    const float reach = std::max(-box.low.x, box.high.x) + std::max(-box.low.y, box.high.y);
    bounds = Aabb::around(center, {reach, reach});
  }
  bounds.add(bounds.shifted({-displacement.x, -displacement.y}));
}

void ColliderList::build_tree(bool loose) {
  AabbTree& tree = trees[loose ? 1 : 0];
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    if (colliders[i].loose == loose) tree.add(colliders[i].bounds, i);
  }
  tree.build();
}

Geometries compile_geometries(const EffectData& effect) {
  Geometries geometries(effect.colliders.size());
  for (std::size_t i = 0; i < geometries.size(); ++i) {
    const ColliderShape& shape = effect.colliders[i].shape;
    if (shape.type == ColliderType::tiles) {
      geometries[i] = std::make_unique<ColliderGeometry>(compile_tiles(shape.rows),
                                                         narrow(Pair{shape.tile, shape.tile}));
    } else if (shape.type > ColliderType::rect) {
      geometries[i] = std::make_unique<ColliderGeometry>(to_floats(shape.points),
                                                         shape.type == ColliderType::polygon,
                                                         effect.colliders[i].one_way);
    }
  }
  return geometries;
}

ColliderParams compile_collider(const WorldCollider& collider, const ColliderGeometry* geometry) {
  const double turns = collider.rotation * kTurnsPerDegree;
  const auto [cos, sin] = portable_cos_sin(turns - std::floor(turns));
  ColliderParams params{.center = narrow(Pair{collider.position.x, collider.position.y}),
                        .axis = narrow(Pair{cos, sin}),
                        .up = collider.one_way ? narrow(Pair{sin, -cos}) : Vec2{},
                        .restitution = narrow(collider.restitution),
                        .friction = narrow(collider.friction),
                        .kill = collider.kill ? 1.F : 0.F,
                        .geometry = geometry};
  const Pair size{collider.size.x, collider.size.y};
  if (collider.shape == WorldCollider::Shape::circle) {
    params.radius = narrow(collider.radius);
  } else if (collider.shape == WorldCollider::Shape::rect) {
    params.half_size = narrow(Pair{std::abs(size.x) / 2, std::abs(size.y) / 2});
  } else if (const double length = std::sqrt(size.x * size.x + size.y * size.y);
             length > 0 && geometry == nullptr) {
    params.axis = narrow(
        Pair{(size.x * cos - size.y * sin) / length, (size.x * sin + size.y * cos) / length});
    params.half_size.x = narrow(length / 2);
  }

  const Aabb local = geometry != nullptr ? geometry->bounds : Aabb::around({}, params.half_size);
  Aabb box;
  for (const float x : {local.low.x, local.high.x}) {
    for (const float y : {local.low.y, local.high.y}) box.add(params.rotated({x, y}));
  }
  box = box.grown(params.radius);
  params.skin = collision_skin(std::abs(double{params.center.x}) + std::abs(params.center.y) +
                               std::max(-box.low.x, box.high.x) + std::max(-box.low.y, box.high.y));
  params.bounds = box.shifted(params.center).grown(2 * params.skin);
  return params;
}

ColliderParams compile_collider(const Collider& collider, const ColliderGeometry* geometry) {
  static_assert(static_cast<int>(WorldCollider::Shape::tiles) ==
                static_cast<int>(ColliderType::tiles));
  return compile_collider({.shape = static_cast<WorldCollider::Shape>(collider.shape.type),
                           .position = narrow(collider.position),
                           .size = narrow(collider.shape.size),
                           .radius = narrow(collider.shape.radius),
                           .restitution = narrow(collider.restitution),
                           .friction = narrow(collider.friction),
                           .kill = collider.kill,
                           .rotation = narrow(collider.rotation),
                           .one_way = collider.one_way},
                          geometry);
}

ColliderParams compile_wall(Vec2 inward, Vec2 half_size, float restitution) {
  return {.center = {-inward.x * half_size.x, -inward.y * half_size.y},
          .axis = inward,
          .half_size = {inward.x != 0 ? half_size.x : half_size.y, 0},
          .skin = collision_skin(half_size.x + half_size.y),
          .bounds = Aabb::around({}, {1e30F, 1e30F}),
          .restitution = restitution,
          .half_plane = true};
}

}  // namespace mote::compile
