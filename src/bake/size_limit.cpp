#include "bake/size_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "bake/best_moment.hpp"
#include "bake/destination.hpp"
#include "bake/frame_sequence.hpp"
#include "base/error.hpp"
#include "platform/atomic_file.hpp"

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
  const auto next = [&]() -> Compromise& { return list.emplace_back(Compromise(list.back())); };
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
  if (request.width != 0 || request.cell)
    return text + (request.cell ? ", or lower --cell" : ", or lower --size");
  return text + (request.fps ? ", or lower --fps" : ", or give a smaller --size");
}

/// Renders the file, and returns it ready to finish if it is within the limit.
std::optional<Destination> attempt(const Effect& effect, Request request, const Plan& original,
                                   const Compromise& compromise, const Image& backdrop,
                                   ProgressListener& listener) {
  if (compromise.fps != original.fps) request.fps = compromise.fps;
  request.width = compromise.size.width;
  request.height = compromise.size.height;
  const Plan plan = plan_bake(request, effect.canvas());
  Destination destination = open_destination(request, plan, listener, compromise.quality_loss);
  FrameSequence frames({effect, request, plan, backdrop});
  const bool fits = frames.render(listener, [&](const Picture& picture) {
    destination.writer->add(picture);
    return destination.writer->file_size() <= *request.max_size;
  });
  if (!fits) return std::nullopt;
  for (const std::string& warning : frames.warnings()) destination.warnings.push_back(warning);
  return destination;
}

}  // namespace

void bake_within_size(const Effect& effect, const Request& request, ProgressListener& listener) {
  const Plan plan = plan_bake(request, effect.canvas());
  if (platform::is_written_directly(request.output)) {
    throw Error(Error::Kind::usage,
                request.output + ": --max-size needs a file, not a pipe or a device");
  }
  const Image backdrop = load_backdrop(request);
  open_destination(request, plan, listener);  // so that a bad output fails before any work
  Request timed = request;
  if (plan.fps == 0 && !request.time) {
    timed.time = find_best_moment(effect, request.simulation, listener, kDefaultPictureShare);
  }

  // The request itself is tried first, and the rest by bisection. The first that fits is at `high`.
  const std::vector<Compromise> list = list_compromises(request, plan, effect.canvas());
  std::optional<Destination> best;
  std::size_t high = list.size();
  for (std::size_t low = 0; low < high;) {
    const std::size_t middle = low == 0 ? 0 : (low + high) / 2;
    if (auto result = attempt(effect, timed, plan, list[middle], backdrop, listener)) {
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

}  // namespace mote::bake
