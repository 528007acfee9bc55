// mote render --work: a bake that can be split, stopped and taken up again.
#pragma once

#include "cli/bake.hpp"

namespace mote::cli {

/// Prints the shards if the command asks for them. Otherwise makes the frames that are missing, and
/// joins them into the output. Throws as bake() does.
void farm(const Effect& effect, const Render& command, Onlooker& onlooker);

}  // namespace mote::cli
