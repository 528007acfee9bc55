// Renders an effect to files. This is the work of `mote render` and of the editor's export.
#pragma once

#include <string>
#include <vector>

#include "bake/request.hpp"

namespace mote::bake {

/// Throws a usage Error if the options conflict with each other or with the output format, and
/// std::runtime_error if the output cannot be written.
void run_bake(const Effect& effect, const Request& request, ProgressListener& listener);

/// Warnings about limits that the simulation has hit: the cap on neighbours, and emitter
/// capacities.
std::vector<std::string> limit_warnings(const Playback& playback);

}  // namespace mote::bake
