#include "bake/size_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "bake/best_moment.hpp"
#include "bake/destination.hpp"
#include "base/error.hpp"

namespace mote::bake {
namespace {

constexpr int kMinSide = 16;  // of the longer side of a picture that is scaled down

/// What may be given up for a smaller file.
struct Compromise {
  int quality_loss;
  double fps;
  Dimensions size;
};

/// From the request itself on, each gives up a little more than the one before.
std::vector<Compromise> list_compromises(const Request& request, const Plan& plan,
                                         const Canvas& canvas) {
  std::vector<Compromise> list{{0, plan.fps, plan.size}};
  const auto next = [&]() -> Compromise& { return list.emplace_back(list.back()); };
  // Rounding the channels would take the colours off a palette, and it saves nothing there.
  const bool keeps_colors =
      canvas.post.palette_size > 0 && plan.format->quality == &encode::kChannelLevels;
  const auto lower_quality = [&](int loss) {
    while (!keeps_colors && list.back().quality_loss < loss) ++next().quality_loss;
  };
  const auto lower_rate = [&](std::initializer_list<double> rates) {
    if (request.fps || request.grid || request.frames) return;
    for (const double fps : rates) {
      if (fps < plan.fps) next().fps = fps;
    }
  };
  const auto lower_size = [&](std::initializer_list<int> percentages) {
    if (request.width != 0 || request.cell) return;
    for (const int percent : percentages) {
      // An MP4 has even sides.
      const auto side = [&](int full) {
        return std::min(std::max((full * percent + 100) / 200 * 2, 2), full);
      };
      const Dimensions size{side(plan.size.width), side(plan.size.height)};
      if (std::max(size.width, size.height) >= kMinSide) next().size = size;
    }
  };
  lower_quality(4);
  lower_rate({30, 25, 20});
  lower_size({90, 80, 70, 60, 50});
  lower_quality(encode::kMaxQualityLoss);
  lower_rate({15, 12, 10});
  lower_size({42, 35, 30, 25});
  return list;
}

/// Such as "64 colours in each frame instead of 256, and 25 frames a second instead of 50".
std::string describe(const Compromise& compromise, const Plan& plan) {
  std::vector<std::string> parts;
  if (const encode::QualityScale& scale = *plan.format->quality; compromise.quality_loss > 0) {
    parts.push_back(fmt::format("{} {} instead of {}", scale.at(compromise.quality_loss),
                                scale.unit, scale.at(0)));
  }
  if (compromise.fps != plan.fps) {
    parts.push_back(fmt::format("{} frames a second instead of {}", compromise.fps, plan.fps));
  }
  if (compromise.size != plan.size) {
    parts.push_back(fmt::format("{}x{} pixels instead of {}x{}", compromise.size.width,
                                compromise.size.height, plan.size.width, plan.size.height));
  }
  std::string text;
  for (const std::string& part : parts) {
    text += (text.empty() ? "" : &part == &parts.back() ? ", and " : ", ") + part;
  }
  return text;
}

std::string advice(const Request& request, const Plan& plan) {
  std::string text = plan.fps == 0 ? "raise the limit" : "raise the limit, shorten the animation";
  if (request.width != 0 || request.cell) {
    return text + ", or lower " + request.name_of(request.width != 0 ? "size" : "cell");
  }
  if (request.fps) return text + ", or lower " + request.name_of("fps");
  return text + ", or give a smaller " + request.name_of("size");
}

/// Adds the frames to the file, and returns whether it is still within the limit.
bool fits(const FrameSource& frames, encode::WriterBase& writer, std::uint64_t limit) {
  return frames([&](const Picture& picture) {
    writer.add(picture);
    return writer.file_size() <= limit;
  });
}

/// Writes the file, and returns it ready to finish if it is within the limit.
using Attempt = std::function<std::optional<Destination>(const Compromise&)>;

void finish_first_that_fits(const std::vector<Compromise>& list, const Attempt& attempt,
                            const Request& request, const Plan& plan, ProgressListener& listener) {
  // The request itself is tried first, and the rest by bisection. The first that fits is at `high`.
  std::optional<Destination> best;
  std::size_t high = list.size();
  for (std::size_t low = 0; low < high;) {
    const std::size_t middle = low == 0 ? 0 : (low + high) / 2;
    if (auto result = attempt(list[middle])) {
      best = std::move(result);
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  listener.end();

  const std::string limit = format_file_size(*request.max_size);
  if (!best) {
    throw Error(fmt::format("{}: does not fit in {}{}; {}", request.output, limit,
                            list.size() > 1 ? ", even with " + describe(list.back(), plan) : "",
                            advice(request, plan)));
  }
  const std::uint64_t size = best->writer->file_size();
  best->writer->finish();
  for (const std::string& warning : best->warnings) listener.warn(warning);
  if (high == 0) return;
  listener.warn(fmt::format("to fit in {}, {} has {}; it is {} bytes", limit, request.output,
                            describe(list[high], plan), size));
}

}  // namespace

void bake_within_size(const Effect& effect, const Request& request, ProgressListener& listener) {
  const Plan plan = plan_bake(request, effect.canvas());
  const Image backdrop = load_backdrop(request);
  open_destination(request, plan, listener);  // so that a bad output fails before any work
  Request timed = request;
  if (plan.fps == 0 && !request.time) {
    timed.time = find_best_moment(effect, request.simulation, listener, kDefaultPictureShare);
  }
  const auto attempt = [&](const Compromise& compromise) -> std::optional<Destination> {
    Request lesser = timed;
    if (compromise.fps != plan.fps) lesser.fps = compromise.fps;
    lesser.width = compromise.size.width;
    lesser.height = compromise.size.height;
    const Plan planned = plan_bake(lesser, effect.canvas());
    Destination file = open_destination(lesser, planned, listener, compromise.quality_loss);
    FrameSequence frames({effect, lesser, planned, backdrop});
    const auto render = [&](const FrameSequence::Sink& sink) {
      return frames.render(listener, sink);
    };
    if (!fits(render, *file.writer, *request.max_size)) return std::nullopt;
    for (const std::string& warning : frames.warnings()) file.warnings.push_back(warning);
    return file;
  };
  finish_first_that_fits(list_compromises(request, plan, effect.canvas()), attempt, request, plan,
                         listener);
}

void join_within_size(const FrameSource& frames, const Request& request, const Canvas& canvas,
                      ProgressListener& listener) {
  const Plan plan = plan_bake(request, canvas);
  Request fixed = request;
  fixed.fps = plan.fps;
  fixed.width = plan.size.width;
  const auto attempt = [&](const Compromise& compromise) -> std::optional<Destination> {
    Destination file = open_destination(request, plan, listener, compromise.quality_loss);
    file.warnings.clear();  // they were given when the bake began
    if (!fits(frames, *file.writer, *request.max_size)) return std::nullopt;
    return file;
  };
  finish_first_that_fits(list_compromises(fixed, plan, canvas), attempt, request, plan, listener);
}

}  // namespace mote::bake
