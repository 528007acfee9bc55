// A bake that records its finished frames in a work folder, so that it can be resumed, or split
// into shards that other processes render. This is `mote render --work`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bake/destination.hpp"
#include "bake/request.hpp"

namespace mote::bake {

/// Splits a range into `count` nearly equal parts, or fewer if there are fewer frames.
std::vector<FrameRange> split_frames(FrameRange frames, std::size_t count);

/// All calls throw as run_bake() does.
class ResumableBake {
 public:
  /// Validates the request. The work folder is not touched until prepare() or run().
  ResumableBake(const Effect& effect, const Request& request, std::string folder,
                ProgressListener& listener);

  [[nodiscard]] FrameRange frames() const { return plan_.frames; }

  /// The same bake as numbered frames, which is what each shard renders.
  [[nodiscard]] const Request& shard_request() const { return shard_request_; }

  /// Creates the work folder, and saves a checkpoint for the start of each of these shards.
  void prepare(const std::vector<FrameRange>& checkpointed_shards);

  /// Renders the missing frames, and joins all frames into the output.
  void run();

 private:
  Effect effect_;
  Request request_;
  std::string folder_;
  ProgressListener& listener_;
  Plan plan_;
  Image backdrop_;
  Destination destination_;
  Request shard_request_;
};

}  // namespace mote::bake
