// Opens the output of a bake.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bake/plan.hpp"
#include "encode/writer_base.hpp"

namespace mote::bake {

struct Destination {
  std::unique_ptr<encode::WriterBase> writer;  ///< It expects the frames of the plan.
  std::vector<std::string> warnings;
};

encode::WriterOptions writer_options(const Request& request, const Plan& plan);

/// Throws a usage Error if the output would replace an input, and std::runtime_error if it cannot
/// be written.
Destination open_destination(const Request& request, const Plan& plan, ProgressListener& listener,
                             int quality_loss = 0);

}  // namespace mote::bake
