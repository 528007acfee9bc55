// The fields and colliders that a game adds to a world.
#pragma once

#include <cstdint>
#include <vector>

#include "compile/motion_params.hpp"
#include "mote/level.hpp"

namespace mote::sim {

/// What the compiled form of an object depends on.
struct ObjectContext {
  double step_rate = 60;
  Pair origin{};  ///< The sum of all shifts of the origin. Noise stays where it was without them.
};

/// Each throws std::invalid_argument if a value is out of range. A field's `id` picks its noise.
compile::FieldParams compile_object(const WorldField& field, std::uint32_t id,
                                    const ObjectContext& context);
compile::ColliderParams compile_object(const WorldCollider& collider, std::uint32_t id,
                                       const ObjectContext& context);

/// Parallel arrays in the order of addition, which is also the order of the ids.
template <class Item, class Params>
struct ObjectList {
  std::vector<std::uint64_t> ids;
  std::vector<Item> items;
  std::vector<Params> params;

  void add(std::uint64_t id, const Item& item, const ObjectContext& context);
  void set(std::uint64_t id, const Item& item, const ObjectContext& context);
  void remove(std::uint64_t id);
  void shift_origin(Vec2 new_origin, const ObjectContext& context);

  void clear() {
    ids.clear();
    items.clear();
    params.clear();
  }
};

struct WorldObjects {
  void shift_origin(Vec2 new_origin);

  ObjectContext context;
  ObjectList<WorldField, compile::FieldParams> fields;
  ObjectList<WorldCollider, compile::ColliderParams> colliders;
  std::uint64_t last_id = 0;
  /// Whether the world has ever had a collider, for which particles need more columns.
  bool colliders_enabled = false;
};

}  // namespace mote::sim
