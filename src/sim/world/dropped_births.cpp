#include "sim/world/dropped_births.hpp"

#include "base/access.hpp"
#include "sim/world/simulation.hpp"

namespace mote::sim {

std::uint64_t dropped_in_chains(const World& world, const Effect& effect, std::size_t emitter) {
  const EffectRuntime* runtime = detail::Access::impl(world).simulation.state.find(effect);
  return runtime != nullptr ? runtime->emitters.at(emitter).dropped_in_chains : 0;
}

}  // namespace mote::sim
