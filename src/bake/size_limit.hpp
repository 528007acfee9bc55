// A bake whose file must stay under a size. This is `mote render --max-size`.
#pragma once

#include <functional>

#include "bake/frame_sequence.hpp"

namespace mote::bake {

/// Gives up quality, frame rate and size in a fixed order, as little as fits, and warns of what it
/// gave up. It never changes what the request sets. Throws as run_bake() does, and Error if nothing
/// fits.
void bake_within_size(const Effect& effect, const Request& request, ProgressListener& listener);

/// Gives every frame to a sink, and returns false if the sink stopped it.
using FrameSource = std::function<bool(const FrameSequence::Sink&)>;

/// The same for frames that are already rendered, so that only quality can be given up.
void join_within_size(const FrameSource& frames, const Request& request, const Canvas& canvas,
                      ProgressListener& listener);

}  // namespace mote::bake
