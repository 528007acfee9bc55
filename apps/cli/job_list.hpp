// The shards of a bake, as text for a scheduler.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace mote::cli {

/// So many nearly equal parts, or fewer if there are fewer frames.
std::vector<FrameRange> split(FrameRange frames, std::size_t count);

/// Has each shard run `command`, which writes numbered frames, in the present folder. Throws
/// UsageError if another process could not repeat it.
std::string job_list(const Render& command, const std::vector<FrameRange>& shards);

}  // namespace mote::cli
