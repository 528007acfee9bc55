// Renders the frames of a bake on the CPU, in increasing time.
#pragma once

#include <string>
#include <string_view>

#include "bake/playback.hpp"
#include "bake/request.hpp"
#include "mote/film.hpp"
#include "mote/loop.hpp"

namespace mote::bake {

class FrameRenderer {
 public:
  /// Starts at time 0, or from a checkpoint that was made for the same effect and request. No frame
  /// may be later than `until`.
  FrameRenderer(const Effect& effect, const Request& request, double until,
                std::string_view checkpoint = {});

  [[nodiscard]] const Playback& playback() const { return playback_; }

  /// Advances to `time` in short slices, between which the listener can show progress or cancel.
  /// The picture is valid until the next call.
  Picture render(double time, ProgressListener& listener);

  /// Advances to just before `time`, and returns all the state that later frames depend on. The
  /// result is empty if `time` is within the first step.
  std::string make_checkpoint(double time, ProgressListener& listener);

 private:
  ThreadPool pool_;
  Playback playback_;
  Film film_;
};

/// Makes the effect a seamless loop of `seconds` if the request asks for one. Otherwise returns it
/// unchanged, starting at time 0.
Loop loop_if_requested(const Effect& effect, const Request& request, double seconds);

}  // namespace mote::bake
