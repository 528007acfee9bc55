#include "sim/world/dropped_births.hpp"

#include "base/access.hpp"
#include "sim/world/inspect.hpp"
#include "sim/world/world_data.hpp"

namespace mote::sim {

std::uint64_t dropped_in_chains(const World& world, const Effect& effect, std::size_t emitter) {
  return totals_of(detail::Access::impl(world).simulation.state, effect, emitter).dropped_in_chains;
}

}  // namespace mote::sim
