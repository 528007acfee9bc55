#include "bake/destination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "encode/frame_pattern.hpp"

namespace mote::bake {
namespace {

void check_size(const Request& request, Canvas canvas) try {
  canvas.fade = 1;  // so that no afterimage is allocated
  if (request.width != 0) Film(canvas, {.width = request.width, .height = request.height});
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage,
              fmt::format("--size: {}", error.what()));  // the canvas itself is valid
}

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

FrameRange still_frames(const Request& request) {
  if (!request.duration && !request.fps && !request.frames && !request.loop) return {0, 1};
  const char* option = request.duration ? "--duration"
                       : request.fps    ? "--fps"
                       : request.loop   ? "--loop"
                                        : "--frames";
  throw Error(
      Error::Kind::usage,
      fmt::format(
          "{} is for animations, and {} is one picture; use --time, --sheet, or a name such as "
          "f_%04d.png",
          option, request.output));
}

std::size_t frame_count(const Request& request, const Canvas& canvas, double fps) {
  const double duration = request.duration.value_or(canvas.duration);
  return static_cast<std::size_t>(std::max(1LL, std::llround(duration * fps)));
}

FrameRange animation_frames(const Request& request, const Canvas& canvas, double fps,
                            std::vector<std::string>& warnings) {
  if (request.time) {
    throw Error(Error::Kind::usage,
                fmt::format("--time is for one picture, and {} is an animation; use --duration",
                            request.output));
  }
  const double duration = request.duration.value_or(canvas.duration);
  const std::size_t count = frame_count(request, canvas, fps);
  const FrameRange requested = request.frames.value_or(FrameRange{});
  const std::string all = fmt::format("{} s at {} fps has the frames 0:{}; --duration gives more",
                                      duration, fps, count);
  if (requested.first >= count)
    throw Error(Error::Kind::usage, "--frames starts past the end: " + all);
  if (requested.end > count && requested.end != FrameRange{}.end) {
    warnings.push_back("--frames is cut short: " + all);
  }
  return {requested.first, std::min(requested.end, count)};
}

}  // namespace

Destination open_destination(const Request& request, const Canvas& canvas,
                             ProgressListener& listener) try {
  listener.opening(request.output);
  check_size(request, canvas);
  std::unique_ptr<FrameWriter> writer =
      FrameWriter::open(request.output, {.fps = request.fps.value_or(0),
                                         .alpha = request.alpha,
                                         .sheet = request.sheet,
                                         .first_frame = request.frames ? request.frames->first : 0,
                                         .threads = request.simulation.threads,
                                         .inputs = request.inputs});
  std::vector<std::string> warnings = writer->warnings();
  const double fps = writer->fps();
  const FrameRange frames =
      fps == 0 ? still_frames(request) : animation_frames(request, canvas, fps, warnings);
  const bool sized = request.width != 0;
  writer->expect(sized ? request.width : canvas.width, sized ? request.height : canvas.height,
                 frames.end - frames.first);
  const std::size_t length = frame_count(request, canvas, fps);
  warn_of_later_frames(request, length, warnings);
  return {std::move(writer), fps, frames, length, std::move(warnings)};
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage, error.what());
}

}  // namespace mote::bake
