// Renders the frames of a bake on the CPU, in increasing time.
#pragma once

#include <string>
#include <string_view>

#include "bake/frame_average.hpp"
#include "bake/plan.hpp"
#include "bake/playback.hpp"
#include "mote/film.hpp"
#include "mote/loop.hpp"

namespace mote::bake {

/// Empty if the request has none. Throws Error if the file cannot be read.
Image load_backdrop(const Request& request);

/// All that the frames of a bake depend on. It refers to its arguments.
struct RenderJob {
  /// Makes the effect a seamless loop if the request asks for one, which takes a simulation.
  RenderJob(const Effect& effect, const Request& asked, const Plan& planned, const Image& image);

  /// The scene's time at one sample of a frame's motion blur. Frames count in the order of that
  /// time. A still is frame 0, and is exposed as a frame at the default rate is.
  [[nodiscard]] double time_of(std::size_t frame, int sample = 0) const;

  const Request& request;
  const Plan& plan;
  const Image& backdrop;
  Loop loop;  ///< The effect to play, and the time of frame 0, whether it loops or not.
};

class FrameRenderer {
 public:
  /// Starts at time 0, or from a checkpoint that was made for the same job. No frame may be later
  /// than `until`.
  FrameRenderer(const RenderJob& job, double until, std::string_view checkpoint = {});

  [[nodiscard]] const Playback& playback() const { return playback_; }

  /// Advances in short slices, between which the listener can show progress or cancel. The picture
  /// is valid until the next call.
  Picture render_frame(std::size_t frame, ProgressListener& listener);

  /// Advances to `time`, and draws only what the afterimage of a picture at `picture_time` needs.
  World& advance_to(double time, double picture_time, ProgressListener& listener);

  /// Advances to just before `time`, and returns all the state that later frames depend on. The
  /// result is empty if `time` is within the first step.
  std::string make_checkpoint(double time, ProgressListener& listener);

 private:
  Picture render(double time, ProgressListener& listener);
  /// Advances to within one slice of `time`.
  void approach(double time, double picture_time, ProgressListener& listener);
  void move_to(double time, double picture_time);

  const RenderJob& job_;
  ThreadPool pool_;
  Playback playback_;
  Film film_;
  FrameAverage average_;
};

}  // namespace mote::bake
