#include "bake/forecast.hpp"

#include <algorithm>

#include "bake/destination.hpp"
#include "bake/frame_sequence.hpp"
#include "bake/scratch_folder.hpp"

namespace mote::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSampledFrames = 24;

/// Runs of consecutive frames, evenly spread. Video stores the changes between frames, so it needs
/// longer runs.
std::vector<std::size_t> sampled_frames(const Plan& plan) {
  const FrameRange all = plan.in_scene_order(plan.frames);
  const std::size_t count = std::min(all.count(), kSampledFrames);
  const std::size_t run = plan.format->needs_ffmpeg ? 8 : 1;
  const std::size_t runs = kSampledFrames / run;
  std::vector<std::size_t> frames;
  frames.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    frames.push_back(all.first + i + (all.count() - count) * (i / run * 2 + 1) / (2 * runs));
  }
  return frames;
}

}  // namespace

Forecast forecast_bake(const Effect& effect, const Request& request, ProgressListener& listener) {
  const Plan plan = plan_bake(request, effect.canvas());
  const Image backdrop = load_backdrop(request);
  const std::vector<std::size_t> frames = sampled_frames(plan);

  const ScratchFolder folder;
  const fs::path name = fs::path(request.output).filename();
  encode::WriterOptions options = writer_options(request, plan);
  options.layout = {.padding = plan.sheet.padding, .trim = plan.sheet.trim};
  const auto writer = encode::open_writer(folder.path() / name, options);
  PixelBox content;
  const auto add = [&](const Picture& picture) {
    if (request.sheet) content = box_union(content, encode::content_box(picture));
    writer->add(picture);
    return true;
  };
  const RenderJob job(effect, request, plan, backdrop);
  if (plan.fps == 0) {
    FrameSequence(job).render(listener, add);
  } else {
    const double end = job.time_of(frames.back() + 1);
    FrameRenderer renderer(job, end);
    listener.begin("sampling", end);
    for (const std::size_t frame : frames) add(renderer.render_frame(frame, listener));
  }
  listener.end();
  writer->finish();

  Forecast forecast{plan, std::nullopt};
  for (const fs::directory_entry& file : fs::directory_iterator(folder.path())) {
    forecast.bytes += file.file_size();
  }
  forecast.bytes = forecast.bytes * plan.frames.count() / frames.size();
  if (request.sheet) {
    forecast.layout =
        encode::lay_out_sheet(request.output, plan.sheet, request.alpha != Alpha::none,
                              plan.frames.count(), plan.size, content);
  }
  return forecast;
}

}  // namespace mote::bake
