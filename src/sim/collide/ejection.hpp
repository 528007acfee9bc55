// Depenetration from the union of colliders, for a particle whose centre is inside one of them.
#pragma once

#include <cstdint>

#include "compile/collider_params.hpp"

namespace mote::sim {

struct Ejection {
  Vec2 position;
  Vec2 normal;  ///< Zero if no way out was found.
};

/// Follows rays along the axes, and to the nearest surface of `inside`, through every solid that
/// they meet. Returns the end of the shortest, a radius beyond the last solid.
Ejection find_ejection(const compile::ColliderView& list, std::uint32_t mask,
                       const compile::ColliderParams& inside, Vec2 point, float radius);

}  // namespace mote::sim
