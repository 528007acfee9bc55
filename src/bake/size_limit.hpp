// A bake whose file must stay under a size. This is `mote render --max-size`.
#pragma once

#include "bake/request.hpp"

namespace mote::bake {

/// Gives up quality, frame rate and size in a fixed order, as little as fits, and warns of what it
/// gave up. It never changes what the request sets. Throws as run_bake() does, and Error if nothing
/// fits.
void bake_within_size(const Effect& effect, const Request& request, ProgressListener& listener);

}  // namespace mote::bake
