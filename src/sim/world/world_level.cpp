// The methods of World that change its level.

#include "mote/world.hpp"
#include "sim/level/checks.hpp"
#include "sim/world/effects.hpp"
#include "sim/world/world_data.hpp"

namespace mote {

FieldId World::add(const WorldField& field) {
  sim::throw_if(sim::field_error(field));
  sim::Level& level = impl_->level;
  level.fields.add(level.last_id + 1, field);
  return {++level.last_id};
}

ColliderId World::add(const WorldCollider& collider) {
  sim::ColliderDescription description(collider);
  impl_->for_each_simulation([](sim::Simulation& each) { sim::set_collider_columns(each, true); });
  sim::Level& level = impl_->level;
  description.state.id = level.last_id + 1;
  level.colliders.assign(level.colliders.states().size(), description.state, description.geometry);
  return {++level.last_id};
}

void World::set(FieldId id, const WorldField& field) {
  sim::throw_if(sim::field_error(field));
  impl_->level.fields.set(id.id, field);
}

void World::set(ColliderId id, const WorldCollider& collider) {
  impl_->level.colliders.set(id.id, sim::ColliderDescription(collider));
}

void World::remove(FieldId id) { impl_->level.fields.remove(id.id); }
void World::remove(ColliderId id) { impl_->level.colliders.remove(id.id); }

void World::move_collider(ColliderId id, Vec2 position, float rotation) {
  const sim::Pose pose{position, rotation};
  if (sim::is_bounded(pose)) impl_->level.colliders.move(id.id, pose, false);
}

void World::teleport_collider(ColliderId id, Vec2 position, float rotation) {
  const sim::Pose pose{position, rotation};
  if (sim::is_bounded(pose)) impl_->level.colliders.move(id.id, pose, true);
}

void World::set_tile(ColliderId id, std::size_t column, std::size_t row, bool solid) {
  impl_->level.colliders.set_tile(id.id, column, row, solid);
}

void World::shift_origin(Vec2 new_origin) {
  if (!sim::are_finite({new_origin.x, new_origin.y})) return;
  impl_->shift_origin(sim::clamp_position(new_origin));
}

}  // namespace mote
