// The fields and colliders that a game adds to a world.
#pragma once

#include <cstdint>
#include <vector>

#include "mote/level.hpp"
#include "sim/plan.hpp"

namespace mote {

/// Each throws std::invalid_argument if a value is out of range. `salt` picks a turbulence's
/// pattern.
FieldPlan plan_of(const WorldField& field, std::uint32_t salt, double step_rate);
ColliderPlan plan_of(const WorldCollider& collider, std::uint32_t salt, double step_rate);

/// In the order in which they were added, which is that of their ids.
template <class Item, class Plan>
struct Fixtures {
  std::vector<std::uint64_t> ids;
  std::vector<Item> items;
  std::vector<Plan> plans;

  void add(std::uint64_t id, const Item& item, double step_rate);
  void set(std::uint64_t id, const Item& item, double step_rate);
  void remove(std::uint64_t id);
  void shift(Vec2 new_origin, double step_rate);

  void clear() {
    ids.clear();
    items.clear();
    plans.clear();
  }
};

struct Level {
  Fixtures<WorldField, FieldPlan> fields;
  Fixtures<WorldCollider, ColliderPlan> colliders;
  std::uint64_t last_id = 0;
  bool solid =
      false;  ///< Whether it has ever had a collider, for which particles need more columns.
};

}  // namespace mote
