// The fields and colliders of a world.

#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

namespace {

static_assert(has_value(MOTE_FIELD_POINT, WorldField::Type::point) &&
              has_value(MOTE_FIELD_TARGET, WorldField::Type::target) &&
              has_value(MOTE_FIELD_VORTEX, WorldField::Type::vortex) &&
              has_value(MOTE_FIELD_WIND, WorldField::Type::wind) &&
              has_value(MOTE_FIELD_TURBULENCE, WorldField::Type::turbulence));
static_assert(has_value(MOTE_COLLIDER_LINE, WorldCollider::Shape::line) &&
              has_value(MOTE_COLLIDER_CIRCLE, WorldCollider::Shape::circle) &&
              has_value(MOTE_COLLIDER_RECT, WorldCollider::Shape::rect) &&
              has_value(MOTE_COLLIDER_POLYGON, WorldCollider::Shape::polygon) &&
              has_value(MOTE_COLLIDER_CHAIN, WorldCollider::Shape::chain) &&
              has_value(MOTE_COLLIDER_TILES, WorldCollider::Shape::tiles));

WorldField to_field(const mote_field* given) {
  const mote_field field = read_options(required(given, "field"), mote_field_defaults);
  // The World rejects the types that it does not know.
  return {.type = checked_enum(field.type, WorldField::Type{UINT8_MAX}, "type"),
          .position = from_c(field.position),
          .strength = field.strength,
          .size = field.size,
          .velocity = from_c(field.velocity),
          .speed = field.speed,
          .kill_radius = field.kill_radius,
          .range = field.range,
          .mask = field.mask};
}

WorldCollider to_collider(const mote_collider* given) {
  const mote_collider collider = read_options(required(given, "collider"), mote_collider_defaults);
  if (collider.point_count > 0) required(collider.points, "points");
  if (collider.columns > 0) required(collider.tiles, "tiles");
  const std::uint64_t tiles = std::uint64_t{collider.columns} * collider.rows;
  return {.shape = checked_enum(collider.shape, WorldCollider::Shape::tiles, "shape"),
          .position = from_c(collider.position),
          .size = from_c(collider.size),
          .radius = collider.radius,
          .restitution = collider.restitution,
          .friction = collider.friction,
          .kill = collider.kill,
          .rotation = collider.rotation,
          .one_way = collider.one_way,
          .mask = collider.mask,
          .points = {reinterpret_array<Vec2>(collider.points), collider.point_count},
          .tiles = {collider.tiles,
                    static_cast<std::size_t>(std::min<std::uint64_t>(tiles, INT32_MAX))},
          .columns = collider.columns};
}

}  // namespace

MOTE_API void mote_field_defaults(mote_field* field, size_t size) {
  const WorldField from;
  mote_field defaults{};
  defaults.size = from.size;
  defaults.speed = from.speed;
  defaults.range = from.range;
  defaults.mask = from.mask;
  write_sized(field, size, defaults);
}

MOTE_API mote_field_id mote_add_field(mote_world* world, const mote_field* field,
                                      mote_error* error) {
  return guarded_result(error, [&] { return unwrap(world).add(to_field(field)).id; });
}

MOTE_API mote_result mote_set_field(mote_world* world, mote_field_id id, const mote_field* field,
                                    mote_error* error) {
  return guarded(error, [&] { unwrap(world).set(FieldId{id}, to_field(field)); });
}

MOTE_API void mote_remove_field(mote_world* world, mote_field_id id) {
  with_world(world, [&](World& w) { w.remove(FieldId{id}); });
}

MOTE_API void mote_collider_defaults(mote_collider* collider, size_t size) {
  mote_collider defaults{};
  defaults.restitution = WorldCollider{}.restitution;
  defaults.mask = WorldCollider{}.mask;
  write_sized(collider, size, defaults);
}

MOTE_API mote_collider_id mote_add_collider(mote_world* world, const mote_collider* collider,
                                            mote_error* error) {
  return guarded_result(error, [&] { return unwrap(world).add(to_collider(collider)).id; });
}

MOTE_API mote_result mote_set_collider(mote_world* world, mote_collider_id id,
                                       const mote_collider* collider, mote_error* error) {
  return guarded(error, [&] { unwrap(world).set(ColliderId{id}, to_collider(collider)); });
}

MOTE_API void mote_remove_collider(mote_world* world, mote_collider_id id) {
  with_world(world, [&](World& w) { w.remove(ColliderId{id}); });
}

MOTE_API void mote_move_collider(mote_world* world, mote_collider_id id, float x, float y,
                                 float rotation) {
  with_world(world, [&](World& w) { w.move_collider({id}, {x, y}, rotation); });
}

MOTE_API void mote_teleport_collider(mote_world* world, mote_collider_id id, float x, float y,
                                     float rotation) {
  with_world(world, [&](World& w) { w.teleport_collider({id}, {x, y}, rotation); });
}

MOTE_API void mote_set_tile(mote_world* world, mote_collider_id id, uint32_t column, uint32_t row,
                            bool solid) {
  with_world(world, [&](World& w) { w.set_tile({id}, column, row, solid); });
}

MOTE_API void mote_shift_origin(mote_world* world, float x, float y) {
  with_world(world, [&](World& w) { w.shift_origin({x, y}); });
}
