#include "cli/farm.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <thread>

#include "cli/console.hpp"
#include "cli/destination.hpp"
#include "cli/job_list.hpp"
#include "cli/take.hpp"
#include "cli/work_folder.hpp"
#include "mote/digest.hpp"

namespace mote::cli {
namespace {

/// The same bake as numbered frames. Those of any other output keep the film's own pixels, so that
/// joining them gives the bytes of a single run.
Render as_frames(Render command, double fps) {
  if (frame_file(command.output, 0)) return command;
  command.output = WorkFolder::frame_pattern(command.work);
  command.fps = fps;
  command.sheet = false;
  if (command.alpha != Alpha::none) command.alpha = Alpha::premultiplied;
  return command;
}

/// All that decides the bytes of a frame.
std::string description(const Effect& effect, const Render& command, double fps,
                        std::size_t length) {
  const bool sized = command.width != 0;
  return fmt::format(
      "mote: {}\nscene: {:016x}\nseed: {}\nsize: {}x{}\nfps: {}\nalpha: {}\nloop: {}\n", version(),
      digest_of(effect), command.options.seed.value_or(effect.seed()),
      sized ? command.width : effect.canvas().width,
      sized ? command.height : effect.canvas().height, fps,
      command.alpha == Alpha::none       ? "none"
      : command.alpha == Alpha::straight ? "straight"
                                         : "premultiplied",
      command.loop ? fmt::format("{} frames", length) : "no");
}

/// A PNG of our own, with its pixels as they are stored.
Picture decode(const std::string& file, std::vector<Color>& pixels) {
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

/// Works through the frames of one animation, in rising order.
class Worker {
 public:
  /// `command` writes numbered frames.
  Worker(const Effect& effect, const Render& command, double fps, std::size_t length,
         Onlooker& onlooker)
      : effect_(effect),
        command_(command),
        fps_(fps),
        length_(length),
        onlooker_(onlooker),
        folder_(command.work, description(effect, command, fps, length)),
        checkpoints_(folder_.checkpoints()) {}

  void make_checkpoints(const std::vector<FrameRange>& shards) {
    for (const FrameRange shard : shards) {
      if (folder_.read_checkpoint(shard.first)) continue;
      checkpoints_.erase(shard.first);
      approach(shard.first, shards.back().first, "simulating");
      const std::string saved = take_->checkpoint(time_of(shard.first), onlooker_);
      if (saved.empty()) continue;
      onlooker_.opening(folder_.checkpoint_file(shard.first));
      folder_.write_checkpoint(shard.first, saved);
      onlooker_.closed();
    }
    onlooker_.end();
  }

  void make_missing(FrameRange frames) {
    // A frame is signed once its writer has finished, so each has only what it can encode at once.
    const int asked = command_.options.threads;
    const std::size_t most = std::max(
        asked > 0 ? static_cast<unsigned>(asked) : std::thread::hardware_concurrency(), 1U);
    for (FrameRange run{frames.first, frames.first}; run.first < frames.end; run.first = run.end) {
      while (run.end < std::min(run.first + most, frames.end) && !read(run.end)) ++run.end;
      if (run.end == run.first) {
        ++run.end;
        continue;
      }
      approach(run.first, frames.end, "rendering");
      make(run);
    }
    onlooker_.end();
    if (!take_) return;
    for (const std::string& line : take_->stage.warnings()) onlooker_.warn(line);
    take_.reset();
  }

  void join(FrameRange frames, FrameWriter& writer) {
    onlooker_.begin("joining", static_cast<double>(frames.end - frames.first));
    std::vector<Color> pixels;
    for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
      const std::optional<std::string> file = read(frame);
      if (!file) throw std::runtime_error(file_of(frame).string() + ": changed during the bake");
      writer.add(decode(*file, pixels));
      onlooker_.reach(static_cast<double>(frame - frames.first));
    }
    onlooker_.end();
    writer.finish();
  }

 private:
  [[nodiscard]] std::filesystem::path file_of(std::size_t frame) const {
    return frame_file(command_.output, frame).value();
  }

  [[nodiscard]] std::optional<std::string> read(std::size_t frame) const {
    return folder_.read_frame(frame, file_of(frame));
  }

  [[nodiscard]] double time_of(std::size_t frame) const {
    return played_->start + static_cast<double>(frame) / fps_;
  }

  /// Leaves a take that is not past `frame`: from the last checkpoint, if that saves any work.
  void approach(std::size_t frame, std::size_t last, std::string_view label) {
    if (!played_) {
      played_ = as_played(effect_, command_, static_cast<double>(length_) / fps_);
      onlooker_.begin(label, time_of(last));
    }
    const auto later = checkpoints_.upper_bound(frame);
    for (auto at = later; at != checkpoints_.begin();) {
      const std::size_t start = *--at;
      if (take_ && time_of(start) <= take_->stage.time() + 1 / fps_) break;
      if (const std::optional<std::string> saved = folder_.read_checkpoint(start)) {
        take_.emplace(played_->effect, command_, *saved);
        break;
      }
      onlooker_.warn(folder_.checkpoint_file(start).string() +
                     " is damaged or from another bake, so it is not used");
    }
    checkpoints_.erase(checkpoints_.begin(), later);
    if (!take_) take_.emplace(played_->effect, command_);
  }

  void make(FrameRange run) {
    onlooker_.opening(command_.output);
    const auto writer =
        FrameWriter::open(command_.output, {.alpha = command_.alpha,
                                            .first_frame = run.first,
                                            .threads = static_cast<int>(run.end - run.first)});
    for (std::size_t frame = run.first; frame < run.end; ++frame) {
      writer->add(take_->shoot(time_of(frame), onlooker_));
    }
    writer->finish();
    for (std::size_t frame = run.first; frame < run.end; ++frame) {
      folder_.sign_frame(frame, file_of(frame));
    }
    onlooker_.closed();
  }

  Effect effect_;
  const Render& command_;
  double fps_;
  std::size_t length_;
  Onlooker& onlooker_;
  WorkFolder folder_;
  std::set<std::size_t> checkpoints_;  ///< Those that are still ahead.
  std::optional<Loop> played_;         ///< Found only if there is work to do.
  std::optional<Take> take_;
};

}  // namespace

void farm(const Effect& effect, const Render& command, Onlooker& onlooker) {
  const auto open = [&] {
    onlooker.opening(command.output);
    return open_destination(command, effect.canvas());
  };
  Destination destination = open();
  const double fps = destination.writer->fps();
  if (fps == 0) {
    throw UsageError(
        fmt::format("--work is for animations, and {} is one picture", command.output));
  }
  for (const std::string& line : destination.warnings) onlooker.warn(line);
  if (onlooker.wants_output_closed()) destination.writer.reset();

  const Render frames = as_frames(command, fps);
  const std::vector<FrameRange> shards = split(destination.frames, command.shards);
  const std::string jobs = shards.empty() ? "" : job_list(frames, shards);
  Worker worker(effect, frames, fps, destination.length, onlooker);
  onlooker.closed();

  if (!shards.empty()) {
    if (command.checkpoints) worker.make_checkpoints(shards);
    print(jobs);
    return;
  }
  worker.make_missing(destination.frames);
  if (frames.output == command.output) return;
  if (!destination.writer) destination = open();
  worker.join(destination.frames, *destination.writer);
}

}  // namespace mote::cli
