// Why births were dropped, for the warnings of the command and the editor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mote/world.hpp"

namespace mote::sim {

/// How many of an emitter's dropped births would have continued a chain of spawns that does not end
/// within one step. The others were beyond a capacity.
std::uint64_t dropped_in_chains(const World& world, const Effect& effect, std::size_t emitter);

}  // namespace mote::sim
