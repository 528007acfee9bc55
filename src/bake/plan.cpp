#include "bake/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "base/error.hpp"
#include "effect/limits.hpp"
#include "render/common/canvas.hpp"

namespace mote::bake {
namespace {

[[noreturn]] void refuse(std::string message) {
  throw Error(Error::Kind::usage, std::move(message));
}

/// The key of the first option that was given, or null.
const char* first_given(std::initializer_list<std::pair<const char*, bool>> options) {
  const auto* const found = std::find_if(options.begin(), options.end(),
                                         [](const auto& option) { return option.second; });
  return found != options.end() ? found->first : nullptr;
}

void check_range(const std::string& what, double value, double low, double high) {
  if (value >= low && value <= high) return;
  refuse(fmt::format("{} must be from {} to {}, not {}", what, low, high, value));
}

void check_ranges(const Request& request) {
  using namespace export_limits;
  check_range(request.name_of("speed"), request.speed, kMinSpeed, kMaxSpeed);
  check_range(request.name_of("motion_blur"), request.motion_blur, 1, kMotionBlur);
  check_range(request.name_of("padding"), request.padding.value_or(0), 0, kPadding);
  for (const auto& [key, pair] : {std::pair("grid", request.grid), {"cell", request.cell}}) {
    if (!pair) continue;
    const std::string sides = "each side of " + request.name_of(key);
    check_range(sides, pair->width, 1, limits::kCanvasSide);
    check_range(sides, pair->height, 1, limits::kCanvasSide);
  }
}

void check_combinations(const Request& request, const encode::Format& format) {
  if (const char* key = first_given({{"grid", request.grid.has_value()},
                                     {"cell", request.cell.has_value()},
                                     {"padding", request.padding.has_value()},
                                     {"no_trim", !request.trim}});
      key != nullptr && !request.sheet) {
    refuse(fmt::format("{} is for sprite sheets; add {}", request.name_of(key),
                       request.name_of("sheet")));
  }
  if (!request.backdrop.empty() && request.alpha != Alpha::none) {
    const char* const alpha = request.alpha == Alpha::straight ? "transparent" : "premultiplied";
    refuse(fmt::format("{} fills the picture, so it cannot be {}", request.name_of("backdrop"),
                       request.name_of(alpha)));
  }
  if (request.max_size && format.layout == encode::Layout::sequence) {
    refuse(fmt::format("{} is for one file, and {} is many", request.name_of("max_size"),
                       request.output));
  }
  if (format.layout != encode::Layout::still) {
    if (!request.time) return;
    refuse(fmt::format("{} is for one picture, and {} is an animation; use {}",
                       request.name_of("time"), request.output, request.name_of("duration")));
  }
  if (const char* key = first_given({{"duration", request.duration.has_value()},
                                     {"fps", request.fps.has_value()},
                                     {"loop", request.loop},
                                     {"frames", request.frames.has_value()},
                                     {"speed", request.speed != 1},
                                     {"reverse", request.reverse}})) {
    refuse(fmt::format(
        "{} is for animations, and {} is one picture; use {}, {}, or a name such as f_%04d.png",
        request.name_of(key), request.output, request.name_of("time"), request.name_of("sheet")));
  }
}

Dimensions picture_size(const Request& request, const Canvas& canvas, int padding) {
  Dimensions size{canvas.width, canvas.height};
  if (request.cell) {
    size = {request.cell->width - 2 * padding, request.cell->height - 2 * padding};
    if (std::min(size.width, size.height) < 1) {
      refuse(fmt::format("{} {}x{} has no room within a {} of {}", request.name_of("cell"),
                         request.cell->width, request.cell->height, request.name_of("padding"),
                         padding));
    }
  }
  if (request.width != 0) size = {request.width, request.height};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > limits::kCanvasSide ||
      size.width * size.height > limits::kCanvasPixels) {
    refuse(request.name_of(request.width != 0 ? "size" : "cell") +
           ": a picture's sides must be from 1 to 16384 pixels, and its area at most 8192 x 8192");
  }
  return size;
}

std::size_t frame_count(double duration, double fps) {
  return static_cast<std::size_t>(std::max(1LL, std::llround(duration * fps)));
}

/// Limits both the animation and the time of the scene that it shows.
void check_duration(const Request& request, const std::string& cause, double duration) {
  if (duration * std::max(request.speed, 1.0) <= export_limits::kMaxSeconds) return;
  refuse(fmt::format("{} makes {} s of animation from {} s of the scene; the most is {}", cause,
                     duration, duration * request.speed, export_limits::kMaxSeconds));
}

/// The grid sets the number of frames. They span the duration, unless only their rate is given.
void plan_grid_frames(const Request& request, double duration, Plan& plan) {
  const Dimensions grid = *request.grid;
  plan.length = static_cast<std::size_t>(grid.width) * static_cast<std::size_t>(grid.height);
  plan.frames = {0, plan.length};
  const std::string has = fmt::format("{} {}x{} has {} frames", request.name_of("grid"), grid.width,
                                      grid.height, plan.length);
  if (request.frames) refuse(has + ", so " + request.name_of("frames") + " cannot choose others");
  if (request.fps && request.duration && frame_count(duration, plan.fps) != plan.length) {
    refuse(fmt::format("{}, but {} {} at {} {} makes {}; leave out one of the three", has,
                       request.name_of("duration"), duration, request.name_of("fps"), plan.fps,
                       frame_count(duration, plan.fps)));
  }
  if (request.fps) {
    return check_duration(request,
                          fmt::format("{}, which at {} {}", has, request.name_of("fps"), plan.fps),
                          static_cast<double>(plan.length) / plan.fps);
  }
  plan.fps = static_cast<double>(plan.length) / duration;
  if (plan.fps < FrameWriter::kMinFps || plan.fps > FrameWriter::kMaxFps) {
    refuse(fmt::format("{}, which in {} s makes {:g} a second; the rate must be from {} to {}", has,
                       duration, plan.fps, FrameWriter::kMinFps, FrameWriter::kMaxFps));
  }
}

void plan_frames(const Request& request, const Canvas& canvas, Plan& plan) {
  const double duration = request.duration.value_or(canvas.duration / request.speed);
  if (request.speed != 1) {
    check_duration(request, fmt::format("{} {}", request.name_of("speed"), request.speed),
                   duration);
  }
  if (request.grid) return plan_grid_frames(request, duration, plan);

  plan.length = frame_count(duration, plan.fps);
  const FrameRange requested = request.frames.value_or(FrameRange{});
  const std::string all = fmt::format("{} s at {} fps has the frames 0:{}; {} gives more", duration,
                                      plan.fps, plan.length, request.name_of("duration"));
  const std::string option = request.name_of("frames");
  if (requested.first >= plan.length) refuse(option + " starts past the end: " + all);
  if (requested.end > plan.length && requested.end != FrameRange{}.end) {
    plan.warning = option + " is cut short: " + all;
  }
  plan.frames = {requested.first, std::min(requested.end, plan.length)};
}

void check_loop(const Request& request, const Plan& plan) {
  const double seconds = static_cast<double>(plan.length) * request.speed / plan.fps;
  if (seconds >= limits::kMinLoopSeconds) return;
  refuse(fmt::format("{} needs at least {} s of the scene, and the frames show {:g} s",
                     request.name_of("loop"), limits::kMinLoopSeconds, seconds));
}

}  // namespace

Plan plan_bake(const Request& request, const Canvas& canvas) try {
  check_ranges(request);
  const double fps = request.fps.value_or(0);
  const encode::Format& format = encode::select_format(
      request.output, {.fps = fps, .alpha = request.alpha, .sheet = request.sheet});
  check_combinations(request, format);

  Plan plan{.format = &format,
            .fps = format.frame_rate(fps),
            .reverse = request.reverse,
            .sheet = {request.grid, request.cell, request.padding.value_or(encode::kFrameMargin),
                      request.trim}};
  plan.size = picture_size(request, canvas, plan.sheet.padding);
  plan.origin = render::CanvasFit(canvas, plan.size.width, plan.size.height).origin();
  if (plan.fps > 0) plan_frames(request, canvas, plan);
  if (request.loop) check_loop(request, plan);
  if (request.sheet) {
    const bool transparent = request.alpha != Alpha::none;
    const encode::SheetLayout smallest = encode::lay_out_sheet(
        request.output, plan.sheet, transparent, plan.frames.count(), plan.size, {});
    if (!transparent || !request.trim || request.cell) plan.layout = smallest;
  }
  return plan;
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::usage, error.what());
}

std::vector<std::filesystem::path> inputs_of(const Request& request) {
  std::vector<std::filesystem::path> inputs = request.inputs;
  if (!request.backdrop.empty()) inputs.emplace_back(request.backdrop);
  return inputs;
}

}  // namespace mote::bake
