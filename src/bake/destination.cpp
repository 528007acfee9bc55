#include "bake/destination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace mote::bake {
namespace {

namespace fs = std::filesystem;

void check_size(const Request& request, Canvas canvas) try {
  canvas.fade = 1;  // so that no afterimage is allocated
  if (request.width != 0) Film(canvas, {.width = request.width, .height = request.height});
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage,
              fmt::format("--size: {}", error.what()));  // the canvas itself is valid
}

/// Guards against an easy mistake: `mote render fire.json --sheet -o fire.png`.
void check_scene_not_overwritten(const Request& request) {
  const fs::path json = fs::path(request.output).replace_extension(".json");
  if (std::error_code error; request.sheet && equivalent(json, request.scene, error)) {
    throw Error(Error::Kind::usage,
                fmt::format("the sheet's JSON would replace the scene {}; pick another name",
                            request.scene));
  }
}

std::unique_ptr<FrameWriter> open_writer(const Request& request) try {
  return FrameWriter::open(request.output,
                           {.fps = request.fps.value_or(0),
                            .alpha = request.alpha,
                            .sheet = request.sheet,
                            .first_frame = request.frames ? request.frames->first : 0,
                            .threads = request.simulation.threads});
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage, error.what());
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
                             ProgressListener& listener) {
  listener.opening(request.output);
  check_size(request, canvas);
  check_scene_not_overwritten(request);
  std::unique_ptr<FrameWriter> writer = open_writer(request);
  std::vector<std::string> warnings = writer->warnings();
  const double fps = writer->fps();
  const FrameRange frames =
      fps == 0 ? still_frames(request) : animation_frames(request, canvas, fps, warnings);
  const bool sized = request.width != 0;
  writer->expect(sized ? request.width : canvas.width, sized ? request.height : canvas.height,
                 frames.end - frames.first);
  const std::size_t length = frame_count(request, canvas, fps);
  return {std::move(writer), fps, frames, length, std::move(warnings)};
}

}  // namespace mote::bake
