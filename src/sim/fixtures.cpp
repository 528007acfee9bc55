#include "sim/fixtures.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "effect/limits.hpp"

namespace mote {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(std::string("mote::World: ") + what);
}

void require_modest(std::initializer_list<float> values) {
  for (const float value : values) {
    require(std::abs(value) <= limits::kMagnitude, "numbers must be finite, and within 1e9");
  }
}

Pair pair_of(Vec2 v) { return {v.x, v.y}; }

/// The place of an id, or the number of ids if it is not there.
std::size_t place_of(const std::vector<std::uint64_t>& ids, std::uint64_t id) {
  const auto found = std::lower_bound(ids.begin(), ids.end(), id);
  return found != ids.end() && *found == id ? static_cast<std::size_t>(found - ids.begin())
                                            : ids.size();
}

}  // namespace

FieldPlan plan_of(const WorldField& field, std::uint32_t salt, double step_rate) {
  using Type = WorldField::Type;
  static_assert(static_cast<int>(Type::turbulence) == static_cast<int>(FieldType::turbulence));
  require(field.type >= Type::point && field.type <= Type::turbulence, "no such type of field");
  require_modest({field.position.x, field.position.y, field.size, field.velocity.x,
                  field.velocity.y, field.kill_radius});
  require(std::abs(field.strength) <= (field.type == Type::point ? 1e18 : limits::kMagnitude),
          "a field's strength must be within 1e9, or 1e18 for a point");
  const bool has_width = field.type == Type::vortex || field.type == Type::turbulence;
  require(field.size >= (has_width ? 0.001F : 0), "a field's size is too small");
  require(field.kill_radius >= 0, "a field's kill_radius must not be negative");
  require(field.speed >= 0 && field.speed <= 100, "a field's speed must be from 0 to 100");
  require(field.type != Type::wind || field.strength >= 0,
          "a wind's strength must not be negative");
  return plan_field({.type = static_cast<FieldType>(field.type),
                     .position = pair_of(field.position),
                     .kill_radius = field.kill_radius,
                     .mass = field.strength,
                     .softening = field.size,
                     .strength = field.strength,
                     .radius = field.size,
                     .velocity = pair_of(field.velocity),
                     .scale = field.size,
                     .speed = field.speed},
                    1, salt, step_rate);
}

ColliderPlan plan_of(const WorldCollider& collider, std::uint32_t /*salt*/, double /*step_rate*/) {
  using Form = WorldCollider::Shape;
  static_assert(static_cast<int>(Form::rect) == static_cast<int>(ColliderType::rect));
  require(collider.shape >= Form::line && collider.shape <= Form::rect, "no such shape");
  require_modest({collider.position.x, collider.position.y, collider.size.x, collider.size.y,
                  collider.radius});
  require(collider.radius >= 0, "a collider's radius must not be negative");
  require(collider.restitution >= 0 && collider.restitution <= 1,
          "restitution must be from 0 to 1");
  require(collider.friction >= 0 && collider.friction <= 100, "friction must be from 0 to 100");
  return plan_collider({.position = pair_of(collider.position),
                        .shape = {static_cast<ColliderType>(collider.shape), pair_of(collider.size),
                                  collider.radius},
                        .restitution = collider.restitution,
                        .friction = collider.friction,
                        .kill = collider.kill});
}

template <class Item, class Plan>
void Fixtures<Item, Plan>::add(std::uint64_t id, const Item& item, double step_rate) {
  const Plan plan = plan_of(item, static_cast<std::uint32_t>(id), step_rate);
  if (ids.size() == ids.capacity()) {  // first, so that the three cannot fall out of step
    items.reserve(2 * ids.size() + 8);
    plans.reserve(2 * ids.size() + 8);
    ids.reserve(2 * ids.size() + 8);
  }
  ids.push_back(id);
  items.push_back(item);
  plans.push_back(plan);
}

template <class Item, class Plan>
void Fixtures<Item, Plan>::set(std::uint64_t id, const Item& item, double step_rate) {
  const std::size_t place = place_of(ids, id);
  if (place == ids.size()) return;
  plans[place] = plan_of(item, static_cast<std::uint32_t>(id), step_rate);
  items[place] = item;
}

template <class Item, class Plan>
void Fixtures<Item, Plan>::remove(std::uint64_t id) {
  const std::size_t place = place_of(ids, id);
  if (place == ids.size()) return;
  const auto offset = static_cast<std::ptrdiff_t>(place);
  ids.erase(ids.begin() + offset);
  items.erase(items.begin() + offset);
  plans.erase(plans.begin() + offset);
}

template <class Item, class Plan>
void Fixtures<Item, Plan>::shift(Vec2 new_origin, double step_rate) {
  constexpr auto kFarthest = static_cast<float>(limits::kMagnitude);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Item item = items[i];
    item.position = {std::clamp(item.position.x - new_origin.x, -kFarthest, kFarthest),
                     std::clamp(item.position.y - new_origin.y, -kFarthest, kFarthest)};
    set(ids[i], item, step_rate);
  }
}

template struct Fixtures<WorldField, FieldPlan>;
template struct Fixtures<WorldCollider, ColliderPlan>;

}  // namespace mote
