// The fields and colliders that a game adds to a world.
#pragma once

#include <cstdint>
#include <vector>

#include "compile/motion_params.hpp"
#include "mote/level.hpp"

namespace mote::sim {

/// Each throws std::invalid_argument if a value is out of range. A field's `id` picks its noise.
compile::FieldParams compile_object(const WorldField& field, std::uint32_t id, double step_rate);
compile::ColliderParams compile_object(const WorldCollider& collider, std::uint32_t id,
                                       double step_rate);

/// Parallel arrays in the order of addition, which is also the order of the ids.
template <class Item, class Params>
struct ObjectList {
  std::vector<std::uint64_t> ids;
  std::vector<Item> items;
  std::vector<Params> params;

  void add(std::uint64_t id, const Item& item, double step_rate);
  void set(std::uint64_t id, const Item& item, double step_rate);
  void remove(std::uint64_t id);
  void shift_origin(Vec2 new_origin, double step_rate);

  void clear() {
    ids.clear();
    items.clear();
    params.clear();
  }
};

struct WorldObjects {
  ObjectList<WorldField, compile::FieldParams> fields;
  ObjectList<WorldCollider, compile::ColliderParams> colliders;
  std::uint64_t last_id = 0;
  /// Whether the world has ever had a collider, for which particles need more columns.
  bool colliders_enabled = false;
};

}  // namespace mote::sim
