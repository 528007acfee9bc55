// The shards of a bake as a job list for GNU parallel or Slurm.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace mote::cli {

/// Each job renders one shard of `request`, which writes numbered frames, in the current folder.
/// Throws a usage Error if another process could not repeat the command.
std::string job_list(const Render& command, const bake::Request& request,
                     const std::vector<FrameRange>& shards);

}  // namespace mote::cli
