#include "sim/state/world_objects.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "effect/field_types.hpp"
#include "effect/limits.hpp"

namespace mote::sim {
namespace {

using compile::ColliderParams;
using compile::FieldParams;

void require(bool condition, const char* what) {
  if (!condition) throw std::invalid_argument(std::string("mote::World: ") + what);
}

void require_bounded(std::initializer_list<float> values) {
  for (const float value : values) {
    require(std::abs(value) <= limits::kMagnitude, "numbers must be finite, and within 1e9");
  }
}

Pair to_pair(Vec2 v) { return {v.x, v.y}; }

/// The index of an id, or the number of ids if it is not there.
std::size_t index_of_id(const std::vector<std::uint64_t>& ids, std::uint64_t id) {
  const auto found = std::lower_bound(ids.begin(), ids.end(), id);
  return found != ids.end() && *found == id ? static_cast<std::size_t>(found - ids.begin())
                                            : ids.size();
}

void shift_noise(double cells, std::uint32_t& cell, float& within_cell) {
  const double whole = std::floor(cells);
  cell = static_cast<std::uint32_t>(whole - std::floor(whole * 0x1p-32) * 0x1p32);
  within_cell += compile::narrow(cells - whole);
}

}  // namespace

FieldParams compile_object(const WorldField& field, std::uint32_t id,
                           const ObjectContext& context) {
  using Type = WorldField::Type;
  require(static_cast<std::size_t>(field.type) < field_types().size(), "no such type of field");
  require_bounded({field.position.x, field.position.y, field.size, field.velocity.x,
                   field.velocity.y, field.kill_radius});
  require(std::abs(field.strength) <= (field.type == Type::point ? 1e18 : limits::kMagnitude),
          "a field's strength must be within 1e9, or 1e18 for a point");
  const bool has_width = field_type_info(field.type).uses(field_key::kRadius | field_key::kScale);
  require(field.size >= (has_width ? 0.001F : 0), "a field's size is too small");
  require(field.kill_radius >= 0, "a field's kill_radius must not be negative");
  require(field.speed >= 0 && field.speed <= 100, "a field's speed must be from 0 to 100");
  require(field.type != Type::wind || field.strength >= 0,
          "a wind's strength must not be negative");
  FieldParams params = compile::compile_field({.type = field.type,
                                               .position = to_pair(field.position),
                                               .kill_radius = field.kill_radius,
                                               .mass = field.strength,
                                               .softening = field.size,
                                               .strength = field.strength,
                                               .radius = field.size,
                                               .velocity = to_pair(field.velocity),
                                               .scale = field.size,
                                               .speed = field.speed},
                                              1, id, context.step_rate);
  compile::NoiseOrigin& noise = params.noise_origin;
  shift_noise(context.origin.x * params.inverse_scale, noise.cell_x, noise.within_cell.x);
  shift_noise(context.origin.y * params.inverse_scale, noise.cell_y, noise.within_cell.y);
  return params;
}

ColliderParams compile_object(const WorldCollider& collider, std::uint32_t /*id*/,
                              const ObjectContext& /*context*/) {
  using ShapeKind = WorldCollider::Shape;
  static_assert(static_cast<int>(ShapeKind::rect) == static_cast<int>(ColliderType::rect));
  require(collider.shape >= ShapeKind::line && collider.shape <= ShapeKind::rect, "no such shape");
  require_bounded({collider.position.x, collider.position.y, collider.size.x, collider.size.y,
                   collider.radius});
  require(collider.radius >= 0, "a collider's radius must not be negative");
  require(collider.restitution >= 0 && collider.restitution <= 1,
          "restitution must be from 0 to 1");
  require(collider.friction >= 0 && collider.friction <= 100, "friction must be from 0 to 100");
  return compile::compile_collider({.position = to_pair(collider.position),
                                    .shape = {static_cast<ColliderType>(collider.shape),
                                              to_pair(collider.size), collider.radius},
                                    .restitution = collider.restitution,
                                    .friction = collider.friction,
                                    .kill = collider.kill});
}

template <class Item, class Params>
void ObjectList<Item, Params>::add(std::uint64_t id, const Item& item,
                                   const ObjectContext& context) {
  const Params compiled = compile_object(item, static_cast<std::uint32_t>(id), context);
  // Allocate first, so that a failure changes none of the three.
  if (ids.size() == ids.capacity()) {
    items.reserve(2 * ids.size() + 8);
    params.reserve(2 * ids.size() + 8);
    ids.reserve(2 * ids.size() + 8);
  }
  ids.push_back(id);
  items.push_back(item);
  params.push_back(compiled);
}

template <class Item, class Params>
void ObjectList<Item, Params>::set(std::uint64_t id, const Item& item,
                                   const ObjectContext& context) {
  const std::size_t index = index_of_id(ids, id);
  if (index == ids.size()) return;
  params[index] = compile_object(item, static_cast<std::uint32_t>(id), context);
  items[index] = item;
}

template <class Item, class Params>
void ObjectList<Item, Params>::remove(std::uint64_t id) {
  const std::size_t index = index_of_id(ids, id);
  if (index == ids.size()) return;
  const auto offset = static_cast<std::ptrdiff_t>(index);
  ids.erase(ids.begin() + offset);
  items.erase(items.begin() + offset);
  params.erase(params.begin() + offset);
}

template <class Item, class Params>
void ObjectList<Item, Params>::shift_origin(Vec2 new_origin, const ObjectContext& context) {
  constexpr auto kLimit = static_cast<float>(limits::kMagnitude);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Item item = items[i];
    item.position = {std::clamp(item.position.x - new_origin.x, -kLimit, kLimit),
                     std::clamp(item.position.y - new_origin.y, -kLimit, kLimit)};
    set(ids[i], item, context);
  }
}

void WorldObjects::shift_origin(Vec2 new_origin) {
  context.origin = {context.origin.x + new_origin.x, context.origin.y + new_origin.y};
  fields.shift_origin(new_origin, context);
  colliders.shift_origin(new_origin, context);
}

template struct ObjectList<WorldField, FieldParams>;
template struct ObjectList<WorldCollider, ColliderParams>;

}  // namespace mote::sim
