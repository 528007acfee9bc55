#include "bake/frame_sequence.hpp"

#include <algorithm>

#include "bake/bake.hpp"
#include "bake/best_moment.hpp"
#include "encode/pixels.hpp"

namespace mote::bake {

/// Reports the frames that are done, where the scene's time goes back and forth.
class FrameSequence::FrameProgress final : public SilentListener {
 public:
  explicit FrameProgress(ProgressListener& outer) : outer_(outer) {}

  void update(double /*time*/) override { outer_.update(done_); }
  void count_frame() { outer_.update(++done_); }

 private:
  ProgressListener& outer_;
  double done_ = 0;
};

FrameSequence::FrameSequence(const RenderJob& job, std::size_t reverse_bytes)
    : job_(job),
      frames_(job.plan.in_scene_order(job.plan.frames)),
      reverse_bytes_(reverse_bytes),
      until_(job.plan.fps == 0 ? job.time_of(0, job.request.motion_blur - 1)
                               : job.time_of(frames_.end)),
      renderer_(std::in_place, job_, until_) {}

bool FrameSequence::render(ProgressListener& listener, const Sink& sink) {
  if (job_.plan.fps == 0) return render_still(listener, sink);
  if (!job_.plan.reverse) return render_forward(listener, sink);
  listener.begin("rendering", static_cast<double>(frames_.count()));
  FrameProgress progress(listener);
  return render_backward(frames_, {}, progress, sink);
}

// The search for a moment shares the run to the canvas's duration, which is its usual result.
bool FrameSequence::render_still(ProgressListener& listener, const Sink& sink) {
  if (!job_.request.time) {
    const double end = job_.loop.start;
    listener.begin("rendering", end);
    MomentSearch search(job_.loop.effect, job_.request.simulation);
    for (const double time : search.times()) {
      search.sample(renderer_->advance_to(time, end, listener), time);
    }
    if (const Counts counts = renderer_->playback().counts();
        counts.alive == 0 && counts.emitted > 0) {
      renderer_.reset();  // the search goes on in a world of its own
    }
    job_.loop.start = search.choose(kDefaultPictureShare, listener);
    if (!renderer_ || job_.loop.start != end) renderer_.emplace(job_, until_);
  }
  return render_forward(listener, sink);
}

bool FrameSequence::render_forward(ProgressListener& listener, const Sink& sink) {
  listener.begin("rendering", job_.time_of(frames_.end));
  for (std::size_t frame = frames_.first; frame < frames_.end; ++frame) {
    if (!sink(renderer_->render_frame(frame, listener))) return false;
  }
  warnings_ = limit_warnings(renderer_->playback());
  return true;
}

// A simulation only runs forward. So the frames are halved until a part fits in memory, with a
// checkpoint for each level: n parts hold log2(n) checkpoints, and simulate about log2(n) / 2 more
// times. The renderer is at `checkpoint`, or there is none.
bool FrameSequence::render_backward(FrameRange frames, const std::string& checkpoint,
                                    FrameProgress& progress, const Sink& sink) {
  const Dimensions size = job_.plan.size;
  const std::size_t frame_bytes =
      sizeof(Color) * static_cast<std::size_t>(size.width * size.height);
  while (true) {
    if (!renderer_) renderer_.emplace(job_, until_, checkpoint);
    if (frames.count() <= std::max<std::size_t>(reverse_bytes_ / frame_bytes, 1)) break;
    const std::size_t middle = frames.first + frames.count() / 2;
    const std::string later = renderer_->make_checkpoint(job_.time_of(middle), progress);
    if (!render_backward({middle, frames.end}, later, progress, sink)) return false;
    frames.end = middle;
  }

  std::vector<Image> pictures;
  for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
    const Picture picture = renderer_->render_frame(frame, progress);
    pictures.push_back(cropped(picture, encode::full_box(picture)));
  }
  if (frames.end == frames_.end) warnings_ = limit_warnings(renderer_->playback());
  renderer_.reset();
  for (; !pictures.empty(); pictures.pop_back()) {
    if (!sink(encode::as_picture(pictures.back()))) return false;
    progress.count_frame();
  }
  return true;
}

}  // namespace mote::bake
