#include "bake/destination.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "encode/frame_pattern.hpp"
#include "platform/atomic_file.hpp"

namespace mote::bake {
namespace {

/// A program that reads the numbered frames would take these for a part of the animation.
void warn_of_later_frames(const Request& request, std::size_t length,
                          std::vector<std::string>& warnings) {
  const auto pattern = encode::FramePattern::parse(request.output);
  if (!pattern) return;
  const std::vector<std::size_t> frames = pattern->existing_frames();
  const auto later = std::lower_bound(frames.begin(), frames.end(), length);
  if (later == frames.end()) return;
  const std::string first = pattern->name(*later).string();
  warnings.push_back((*later == frames.back()
                          ? first + " is"
                          : fmt::format("{} files, from {} to {}, are", frames.end() - later, first,
                                        pattern->name(frames.back()).string())) +
                     " left from an earlier, longer animation");
}

}  // namespace

encode::WriterOptions writer_options(const Request& request, const Plan& plan) {
  // The writer warns of a rate that it had to lower.
  return {{.fps = request.fps.value_or(plan.fps),
           .alpha = request.alpha,
           .sheet = request.sheet,
           .first_frame = plan.frames.first,
           .threads = request.simulation.threads,
           .inputs = inputs_of(request)},
          plan.sheet,
          plan.origin};
}

Destination open_destination(const Request& request, const Plan& plan, ProgressListener& listener,
                             int quality_loss) try {
  if (request.max_size && platform::is_written_directly(request.output)) {
    throw Error(Error::Kind::usage, fmt::format("{}: {} needs a file, not a pipe or a device",
                                                request.output, request.name_of("max_size")));
  }
  listener.opening(request.output);
  encode::WriterOptions options = writer_options(request, plan);
  options.quality_loss = quality_loss;
  std::unique_ptr<encode::WriterBase> writer = encode::open_writer(request.output, options);
  writer->expect(plan.size.width, plan.size.height, plan.frames.count());
  std::vector<std::string> warnings = writer->warnings();
  if (!plan.warning.empty()) warnings.push_back(plan.warning);
  warn_of_later_frames(request, plan.length, warnings);
  return {std::move(writer), std::move(warnings)};
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage, error.what());
}

}  // namespace mote::bake
