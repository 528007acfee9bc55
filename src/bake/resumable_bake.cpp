#include "bake/resumable_bake.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "bake/bake.hpp"
#include "bake/frame_renderer.hpp"
#include "bake/size_limit.hpp"
#include "bake/work_folder.hpp"
#include "base/error.hpp"
#include "mote/digest.hpp"

namespace mote::bake {
namespace {

/// Converts a request to numbered frames. Intermediate frames keep the renderer's premultiplied
/// pixels, so that joining them gives the same bytes as a single run.
Request as_numbered_frames(Request request, const std::string& folder, const Plan& plan) {
  if (frame_file(request.output, 0)) return request;
  request.output = WorkFolder::frame_pattern(folder).string();
  request.fps = plan.fps;
  if (request.grid) request.duration = static_cast<double>(plan.length) / plan.fps;
  if (request.cell) {
    request.width = plan.size.width;
    request.height = plan.size.height;
  }
  request.sheet = false;
  request.grid = request.cell = std::nullopt;
  request.padding.reset();
  request.trim = true;
  request.max_size.reset();
  if (request.alpha != Alpha::none) request.alpha = Alpha::premultiplied;
  return request;
}

std::string describe_backdrop(const Image& image) {
  if (image.pixels.empty()) return "none";
  const std::span pixels(image.pixels);
  return fmt::format("{}x{} {:016x}", image.width, image.height,
                     fnv1a({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}));
}

/// Everything that determines the bytes of a frame.
std::string describe_bake(const Effect& effect, const Request& request, const Plan& plan,
                          const Image& backdrop) {
  const std::string length = fmt::format("{} frames", plan.length);
  return fmt::format(
      "mote: {}\nscene: {:016x}\nseed: {}\nsize: {}x{}\nfps: {}\nalpha: {}\nloop: {}\n"
      "speed: {}\nreverse: {}\nmotion blur: {}\nbackdrop: {}\n",
      version(), digest_of(effect), request.simulation.seed.value_or(effect.seed()),
      plan.size.width, plan.size.height, plan.fps,
      request.alpha == Alpha::none       ? "none"
      : request.alpha == Alpha::straight ? "straight"
                                         : "premultiplied",
      request.loop ? length : "no", request.speed, request.reverse ? length : "no",
      request.motion_blur, describe_backdrop(backdrop));
}

Plan plan_resumable(const Request& request, const Canvas& canvas) {
  Plan plan = plan_bake(request, canvas);
  if (plan.fps == 0) {
    throw Error(Error::Kind::usage,
                fmt::format("--work is for animations, and {} is one picture", request.output));
  }
  return plan;
}

/// Decodes an intermediate frame, with no alpha conversion.
Picture decode_png(const std::string& file, std::vector<Color>& pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) != 0) {
    image.format = PNG_FORMAT_RGBA;
    pixels.resize(std::size_t{image.width} * image.height);
    if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0) {
      return {static_cast<int>(image.width), static_cast<int>(image.height), pixels};
    }
  }
  throw std::runtime_error(fmt::format("a frame cannot be read: {}", image.message));
}

/// Renders the frames of one animation into a work folder, in increasing time. Checkpoints are
/// numbered in that order, and the frames' files as they play.
class ShardRenderer {
 public:
  /// `request` writes numbered frames.
  ShardRenderer(const Effect& effect, const Request& request, const std::string& folder,
                const Plan& plan, const Image& backdrop, ProgressListener& listener)
      : effect_(effect),
        request_(request),
        plan_(plan),
        backdrop_(backdrop),
        listener_(listener),
        inputs_(inputs_of(request)),
        folder_(folder, describe_bake(effect, request, plan, backdrop), inputs_),
        checkpoints_(folder_.checkpoints()) {}

  void make_checkpoints(const std::vector<FrameRange>& shards) {
    std::set<std::size_t> starts;
    for (const FrameRange shard : shards) starts.insert(plan_.in_scene_order(shard).first);
    for (const std::size_t start : starts) {
      if (folder_.read_checkpoint(start)) continue;
      checkpoints_.erase(start);
      seek_renderer(start, *starts.rbegin(), "simulating");
      const std::string saved = renderer_->make_checkpoint(job_->time_of(start), listener_);
      if (saved.empty()) continue;
      listener_.opening(folder_.checkpoint_file(start).string());
      folder_.write_checkpoint(start, saved);
      listener_.closed();
    }
    listener_.end();
  }

  void render_missing() {
    // Frames are recorded only when their writer finishes, so each writer gets no more frames than
    // it can encode in parallel. A writer only counts upward.
    const int requested = plan_.reverse ? 1 : request_.simulation.threads;
    const std::size_t batch_size = std::max(
        requested > 0 ? static_cast<unsigned>(requested) : std::thread::hardware_concurrency(), 1U);
    const FrameRange frames = plan_.in_scene_order(plan_.frames);
    for (FrameRange batch{frames.first, frames.first}; batch.first < frames.end;
         batch.first = batch.end) {
      while (batch.end < std::min(batch.first + batch_size, frames.end) &&
             !read(number_of(batch.end))) {
        ++batch.end;
      }
      if (batch.end == batch.first) {
        ++batch.end;
        continue;
      }
      seek_renderer(batch.first, frames.end, "rendering");
      render_batch(batch);
    }
    listener_.end();
    if (!renderer_) return;
    for (const std::string& line : limit_warnings(renderer_->playback())) listener_.warn(line);
    renderer_.reset();
  }

  bool join(const FrameSequence::Sink& sink) {
    const FrameRange frames = plan_.frames;
    listener_.begin("joining", static_cast<double>(frames.end - frames.first));
    std::vector<Color> pixels;
    for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
      const std::optional<std::string> file = read(frame);
      if (!file) throw std::runtime_error(frame_path(frame).string() + ": changed during the bake");
      if (!sink(decode_png(*file, pixels))) return false;
      listener_.update(static_cast<double>(frame - frames.first));
    }
    listener_.end();
    return true;
  }

 private:
  [[nodiscard]] std::filesystem::path frame_path(std::size_t frame) const {
    return frame_file(request_.output, frame).value();
  }

  [[nodiscard]] std::optional<std::string> read(std::size_t frame) const {
    return folder_.read_frame(frame, frame_path(frame));
  }

  [[nodiscard]] std::size_t number_of(std::size_t frame) const {
    return plan_.in_scene_order({frame, frame + 1}).first;
  }

  /// Prepares a renderer at or before `frame`, restoring the latest checkpoint if that saves work.
  void seek_renderer(std::size_t frame, std::size_t last, std::string_view label) {
    if (!job_) {
      job_.emplace(effect_, request_, plan_, backdrop_);
      listener_.begin(label, job_->time_of(last));
    }
    const double end = job_->time_of(plan_.length);
    const auto later = checkpoints_.upper_bound(frame);
    for (auto at = later; at != checkpoints_.begin();) {
      const std::size_t start = *--at;
      if (renderer_ &&
          job_->time_of(start) <= renderer_->playback().step_time() + request_.speed / plan_.fps)
        break;
      if (const std::optional<std::string> saved = folder_.read_checkpoint(start)) {
        renderer_.emplace(*job_, end, *saved);
        break;
      }
      listener_.warn(folder_.checkpoint_file(start).string() +
                     " is damaged or from another bake, so it is not used");
    }
    checkpoints_.erase(checkpoints_.begin(), later);
    if (!renderer_) renderer_.emplace(*job_, end);
  }

  void render_batch(FrameRange batch) {
    listener_.opening(request_.output);
    const auto writer =
        FrameWriter::open(request_.output, {.alpha = request_.alpha,
                                            .first_frame = number_of(batch.first),
                                            .threads = static_cast<int>(batch.end - batch.first),
                                            .inputs = inputs_});
    for (std::size_t frame = batch.first; frame < batch.end; ++frame) {
      writer->add(renderer_->render_frame(frame, listener_));
    }
    writer->finish();
    for (std::size_t frame = batch.first; frame < batch.end; ++frame) {
      folder_.record_frame(number_of(frame), frame_path(number_of(frame)));
    }
    listener_.closed();
  }

  Effect effect_;
  const Request& request_;
  const Plan& plan_;
  const Image& backdrop_;
  ProgressListener& listener_;
  std::vector<std::filesystem::path> inputs_;
  WorkFolder folder_;
  std::set<std::size_t> checkpoints_;  ///< Frames with a checkpoint not yet passed.
  std::optional<RenderJob> job_;       ///< Made only if there is work to do.
  std::optional<FrameRenderer> renderer_;
};

}  // namespace

std::vector<FrameRange> split_frames(FrameRange frames, std::size_t count) {
  const std::size_t length = frames.end - frames.first;
  count = std::min(count, length);
  std::vector<FrameRange> shards;
  shards.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    shards.push_back({frames.first + length * i / count, frames.first + length * (i + 1) / count});
  }
  return shards;
}

ResumableBake::ResumableBake(const Effect& effect, const Request& request, std::string folder,
                             ProgressListener& listener)
    : effect_(effect),
      request_(request),
      folder_(std::move(folder)),
      listener_(listener),
      plan_(plan_resumable(request, effect.canvas())),
      backdrop_(load_backdrop(request)),
      destination_(open_destination(request, plan_, listener)),
      shard_request_(as_numbered_frames(request, folder_, plan_)) {
  for (const std::string& warning : destination_.warnings) listener.warn(warning);
  if (listener.wants_output_closed()) destination_.writer.reset();
}

void ResumableBake::prepare(const std::vector<FrameRange>& checkpointed_shards) {
  ShardRenderer renderer(effect_, shard_request_, folder_, plan_, backdrop_, listener_);
  listener_.closed();
  renderer.make_checkpoints(checkpointed_shards);
}

void ResumableBake::run() {
  ShardRenderer renderer(effect_, shard_request_, folder_, plan_, backdrop_, listener_);
  listener_.closed();
  renderer.render_missing();
  if (shard_request_.output == request_.output) return;
  if (request_.max_size) {
    destination_.writer.reset();
    return join_within_size([&](const FrameSequence::Sink& sink) { return renderer.join(sink); },
                            request_, effect_.canvas(), listener_);
  }
  if (!destination_.writer) destination_ = open_destination(request_, plan_, listener_);
  renderer.join([&](const Picture& picture) {
    destination_.writer->add(picture);
    return true;
  });
  destination_.writer->finish();
}

}  // namespace mote::bake
