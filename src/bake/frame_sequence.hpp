// The pictures of a bake, in the order in which they play.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bake/frame_renderer.hpp"

namespace mote::bake {

class FrameSequence {
 public:
  /// Takes a picture, and returns whether to go on.
  using Sink = std::function<bool(const Picture&)>;

  /// A reversed bake holds up to this many bytes of frames at once, or else one frame.
  static constexpr std::size_t kReverseBytes = std::size_t{64} << 20;

  /// Starts the effect, which runs its prewarm.
  explicit FrameSequence(const RenderJob& job, std::size_t reverse_bytes = kReverseBytes);

  /// Call it once. Returns false if the sink stopped it.
  bool render(ProgressListener& listener, const Sink& sink);

  /// The limit_warnings() at the latest time that was rendered.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  class FrameProgress;

  bool render_still(ProgressListener& listener, const Sink& sink);
  bool render_forward(ProgressListener& listener, const Sink& sink);
  bool render_backward(FrameRange frames, const std::string& checkpoint, FrameProgress& progress,
                       const Sink& sink);

  RenderJob job_;
  FrameRange frames_;  ///< In the order of the scene's time.
  std::size_t reverse_bytes_;
  double until_;
  std::optional<FrameRenderer> renderer_;
  std::vector<std::string> warnings_;
};

}  // namespace mote::bake
