// Validates a request against its output format, and opens the output.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bake/request.hpp"
#include "mote/output.hpp"

namespace mote::bake {

struct Destination {
  std::unique_ptr<FrameWriter> writer;
  double fps = 0;          ///< 0 for a still picture.
  FrameRange frames;       ///< Never empty. Frame n shows time n / fps.
  std::size_t length = 1;  ///< The frame count of the whole animation.
  std::vector<std::string> warnings;
};

/// Throws a usage Error if the options conflict with each other or with the output format, and
/// std::runtime_error if the output cannot be written.
Destination open_destination(const Request& request, const Canvas& canvas,
                             ProgressListener& listener);

}  // namespace mote::bake
