#include "cli/destination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mote::cli {
namespace {

namespace fs = std::filesystem;

void check_size(const Render& command, Canvas canvas) try {
  canvas.fade = 1;  // so that no afterimage is allocated
  if (command.width != 0) Film(canvas, {.width = command.width, .height = command.height});
} catch (const std::invalid_argument& error) {
  throw UsageError(fmt::format("--size: {}", error.what()));  // the canvas itself is valid
}

/// `mote render fire.json --sheet -o fire.png` is an easy slip.
void spare_the_scene(const Render& command) {
  const fs::path json = fs::path(command.output).replace_extension(".json");
  if (std::error_code error; command.sheet && equivalent(json, command.scene, error)) {
    throw UsageError(fmt::format("the sheet's JSON would replace the scene {}; pick another name",
                                 command.scene));
  }
}

std::unique_ptr<FrameWriter> open_writer(const Render& command) try {
  return FrameWriter::open(command.output,
                           {.fps = command.fps.value_or(0),
                            .alpha = command.alpha,
                            .sheet = command.sheet,
                            .first_frame = command.frames ? command.frames->first : 0,
                            .threads = command.options.threads});
} catch (const std::invalid_argument& error) {
  throw UsageError(error.what());
}

FrameRange frames_of_picture(const Render& command) {
  if (!command.duration && !command.fps && !command.frames && !command.loop) return {0, 1};
  const char* option = command.duration ? "--duration"
                       : command.fps    ? "--fps"
                       : command.loop   ? "--loop"
                                        : "--frames";
  throw UsageError(fmt::format(
      "{} is for animations, and {} is one picture; use --time, --sheet, or a name such as "
      "f_%04d.png",
      option, command.output));
}

std::size_t length_of(const Render& command, const Canvas& canvas, double fps) {
  const double duration = command.duration.value_or(canvas.duration);
  return static_cast<std::size_t>(std::max(1LL, std::llround(duration * fps)));
}

FrameRange frames_of_animation(const Render& command, const Canvas& canvas, double fps,
                               std::vector<std::string>& warnings) {
  if (command.time) {
    throw UsageError(fmt::format(
        "--time is for one picture, and {} is an animation; use --duration", command.output));
  }
  const double duration = command.duration.value_or(canvas.duration);
  const std::size_t count = length_of(command, canvas, fps);
  const FrameRange asked = command.frames.value_or(FrameRange{});
  const std::string all = fmt::format("{} s at {} fps has the frames 0:{}; --duration gives more",
                                      duration, fps, count);
  if (asked.first >= count) throw UsageError("--frames starts past the end: " + all);
  if (asked.end > count && asked.end != FrameRange{}.end) {
    warnings.push_back("--frames is cut short: " + all);
  }
  return {asked.first, std::min(asked.end, count)};
}

}  // namespace

Destination open_destination(const Render& command, const Canvas& canvas) {
  check_size(command, canvas);
  spare_the_scene(command);
  std::unique_ptr<FrameWriter> writer = open_writer(command);
  std::vector<std::string> warnings = writer->warnings();
  const FrameRange frames = writer->fps() == 0
                                ? frames_of_picture(command)
                                : frames_of_animation(command, canvas, writer->fps(), warnings);
  const bool sized = command.width != 0;
  writer->expect(sized ? command.width : canvas.width, sized ? command.height : canvas.height,
                 frames.end - frames.first);
  const std::size_t length = length_of(command, canvas, writer->fps());
  return {std::move(writer), frames, length, std::move(warnings)};
}

}  // namespace mote::cli
