// Where a render goes, and which of its frames.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "mote/output.hpp"

namespace mote::cli {

struct Destination {
  std::unique_ptr<FrameWriter> writer;
  FrameRange frames;       ///< Never empty. Frame n shows time n / writer->fps().
  std::size_t length = 1;  ///< The frames of the whole animation, of which those may be a part.
  std::vector<std::string> warnings;
};

/// Opens the output. Throws UsageError if the options do not suit it or each other, and
/// std::runtime_error if it cannot be written.
Destination open_destination(const Render& command, const Canvas& canvas);

}  // namespace mote::cli
