#include "bake/resumable_bake.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "bake/bake.hpp"
#include "bake/frame_renderer.hpp"
#include "bake/work_folder.hpp"
#include "base/error.hpp"
#include "mote/digest.hpp"

namespace mote::bake {
namespace {

/// Converts a request to numbered frames. Intermediate frames keep the renderer's premultiplied
/// pixels, so that joining them gives the same bytes as a single run.
Request as_numbered_frames(Request request, const std::string& folder, double fps) {
  if (frame_file(request.output, 0)) return request;
  request.output = WorkFolder::frame_pattern(folder);
  request.fps = fps;
  request.sheet = false;
  if (request.alpha != Alpha::none) request.alpha = Alpha::premultiplied;
  return request;
}

/// Everything that determines the bytes of a frame.
std::string describe_bake(const Effect& effect, const Request& request, double fps,
                          std::size_t length) {
  const bool sized = request.width != 0;
  return fmt::format(
      "mote: {}\nscene: {:016x}\nseed: {}\nsize: {}x{}\nfps: {}\nalpha: {}\nloop: {}\n", version(),
      digest_of(effect), request.simulation.seed.value_or(effect.seed()),
      sized ? request.width : effect.canvas().width,
      sized ? request.height : effect.canvas().height, fps,
      request.alpha == Alpha::none       ? "none"
      : request.alpha == Alpha::straight ? "straight"
                                         : "premultiplied",
      request.loop ? fmt::format("{} frames", length) : "no");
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

/// Renders the frames of one animation into a work folder, in increasing order.
class ShardRenderer {
 public:
  /// `request` writes numbered frames.
  ShardRenderer(const Effect& effect, const Request& request, const std::string& folder, double fps,
                std::size_t length, ProgressListener& listener)
      : effect_(effect),
        request_(request),
        fps_(fps),
        length_(length),
        listener_(listener),
        folder_(folder, describe_bake(effect, request, fps, length), request.inputs),
        checkpoints_(folder_.checkpoints()) {}

  void make_checkpoints(const std::vector<FrameRange>& shards) {
    for (const FrameRange shard : shards) {
      if (folder_.read_checkpoint(shard.first)) continue;
      checkpoints_.erase(shard.first);
      seek_renderer(shard.first, shards.back().first, "simulating");
      const std::string saved = renderer_->make_checkpoint(frame_time(shard.first), listener_);
      if (saved.empty()) continue;
      listener_.opening(folder_.checkpoint_file(shard.first));
      folder_.write_checkpoint(shard.first, saved);
      listener_.closed();
    }
    listener_.end();
  }

  void render_missing(FrameRange frames) {
    // Frames are recorded only when their writer finishes, so each writer gets no more frames than
    // it can encode in parallel.
    const int requested = request_.simulation.threads;
    const std::size_t batch_size = std::max(
        requested > 0 ? static_cast<unsigned>(requested) : std::thread::hardware_concurrency(), 1U);
    for (FrameRange batch{frames.first, frames.first}; batch.first < frames.end;
         batch.first = batch.end) {
      while (batch.end < std::min(batch.first + batch_size, frames.end) && !read(batch.end))
        ++batch.end;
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

  void join(FrameRange frames, FrameWriter& writer) {
    listener_.begin("joining", static_cast<double>(frames.end - frames.first));
    std::vector<Color> pixels;
    for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
      const std::optional<std::string> file = read(frame);
      if (!file) throw std::runtime_error(frame_path(frame).string() + ": changed during the bake");
      writer.add(decode_png(*file, pixels));
      listener_.update(static_cast<double>(frame - frames.first));
    }
    listener_.end();
    writer.finish();
  }

 private:
  [[nodiscard]] std::filesystem::path frame_path(std::size_t frame) const {
    return frame_file(request_.output, frame).value();
  }

  [[nodiscard]] std::optional<std::string> read(std::size_t frame) const {
    return folder_.read_frame(frame, frame_path(frame));
  }

  [[nodiscard]] double frame_time(std::size_t frame) const {
    return loop_->start + static_cast<double>(frame) / fps_;
  }

  /// Prepares a renderer at or before `frame`, restoring the latest checkpoint if that saves work.
  void seek_renderer(std::size_t frame, std::size_t last, std::string_view label) {
    if (!loop_) {
      loop_ = loop_if_requested(effect_, request_, static_cast<double>(length_) / fps_);
      listener_.begin(label, frame_time(last));
    }
    const auto later = checkpoints_.upper_bound(frame);
    for (auto at = later; at != checkpoints_.begin();) {
      const std::size_t start = *--at;
      if (renderer_ && frame_time(start) <= renderer_->playback().step_time() + 1 / fps_) break;
      if (const std::optional<std::string> saved = folder_.read_checkpoint(start)) {
        renderer_.emplace(loop_->effect, request_, frame_time(length_), *saved);
        break;
      }
      listener_.warn(folder_.checkpoint_file(start).string() +
                     " is damaged or from another bake, so it is not used");
    }
    checkpoints_.erase(checkpoints_.begin(), later);
    if (!renderer_) renderer_.emplace(loop_->effect, request_, frame_time(length_));
  }

  void render_batch(FrameRange batch) {
    listener_.opening(request_.output);
    const auto writer =
        FrameWriter::open(request_.output, {.alpha = request_.alpha,
                                            .first_frame = batch.first,
                                            .threads = static_cast<int>(batch.end - batch.first),
                                            .inputs = request_.inputs});
    for (std::size_t frame = batch.first; frame < batch.end; ++frame) {
      writer->add(renderer_->render(frame_time(frame), listener_));
    }
    writer->finish();
    for (std::size_t frame = batch.first; frame < batch.end; ++frame) {
      folder_.record_frame(frame, frame_path(frame));
    }
    listener_.closed();
  }

  Effect effect_;
  const Request& request_;
  double fps_;
  std::size_t length_;
  ProgressListener& listener_;
  WorkFolder folder_;
  std::set<std::size_t> checkpoints_;  ///< Frames with a checkpoint not yet passed.
  std::optional<Loop> loop_;           ///< Computed only if there is work to do.
  std::optional<FrameRenderer> renderer_;
};

}  // namespace

std::vector<FrameRange> split_frames(FrameRange frames, std::size_t count) {
  const std::size_t length = frames.end - frames.first;
  count = std::min(count, length);
  std::vector<FrameRange> shards;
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
      destination_(open_destination(request, effect.canvas(), listener)),
      shard_request_(as_numbered_frames(request, folder_, destination_.fps)) {
  if (destination_.fps == 0) {
    throw Error(Error::Kind::usage,
                fmt::format("--work is for animations, and {} is one picture", request.output));
  }
  for (const std::string& warning : destination_.warnings) listener.warn(warning);
  if (listener.wants_output_closed()) destination_.writer.reset();
}

void ResumableBake::prepare(const std::vector<FrameRange>& checkpointed_shards) {
  ShardRenderer renderer(effect_, shard_request_, folder_, destination_.fps, destination_.length,
                         listener_);
  listener_.closed();
  renderer.make_checkpoints(checkpointed_shards);
}

void ResumableBake::run() {
  ShardRenderer renderer(effect_, shard_request_, folder_, destination_.fps, destination_.length,
                         listener_);
  listener_.closed();
  renderer.render_missing(frames());
  if (shard_request_.output == request_.output) return;
  if (!destination_.writer) destination_ = open_destination(request_, effect_.canvas(), listener_);
  renderer.join(frames(), *destination_.writer);
}

}  // namespace mote::bake
