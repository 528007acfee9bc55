// What to bake, and how progress is reported.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/playback.hpp"
#include "effect/capacity.hpp"
#include "effect/export_schema.hpp"
#include "effect/shared_effect.hpp"
#include "mote/output.hpp"

namespace mote::bake {

struct SimulationOptions {
  std::optional<std::uint64_t> seed{};  ///< The default is the effect's own seed.
  int threads = 0;                      ///< 0 for one per core.
  Simd simd = Simd::best;

  /// For a run that ends by the time `until`. `pool` should have `threads` threads.
  [[nodiscard]] PlaybackOptions playback(const Effect& effect, double until,
                                         ThreadPool& pool) const {
    return {.seed = seed,
            .max_particles = std::max<std::size_t>(particles_needed(data_of(effect), until), 1),
            .execution = {&pool, simd}};
  }
};

/// How messages name the options of a request.
enum class Spelling {
  flags,  ///< As `mote render` does: --max-size.
  keys,   ///< As an [[export]] does, in backquotes: `max_size`.
  words,  ///< As a dialog does: max size.
};

struct Request {
  std::string scene;  ///< The scene's name. The bake does not read it.
  /// The files that the effect was read from. No output replaces one.
  std::vector<std::filesystem::path> inputs;
  SimulationOptions simulation;
  std::string output;
  std::optional<double> time;      ///< For a still picture, in seconds.
  std::optional<double> duration;  ///< For an animation, in seconds as it plays.
  std::optional<double> fps;
  int width = 0;  ///< 0 for the canvas's own size.
  int height = 0;
  std::optional<FrameRange> frames;
  Alpha alpha = Alpha::none;
  bool sheet = false;
  bool loop = false;

  // These four need `sheet`.
  std::optional<Dimensions> grid;  ///< Columns and rows, which set the number of frames.
  /// With the padding. Unless `width` is set, the canvas is scaled to fit a cell.
  std::optional<Dimensions> cell;
  std::optional<int> padding;  ///< The clear margin within each cell. The default is 1.
  bool trim = true;

  double speed = 1;  ///< Seconds of the scene in each second of the animation.
  bool reverse = false;
  int motion_blur = 1;  ///< Each frame is the mean of so many moments, from its time to the next's.
  std::string backdrop;  ///< An image file, or empty. It is an input, whether listed or not.
  std::optional<std::uint64_t> max_size;  ///< In bytes.

  Spelling spelling = Spelling::flags;

  /// The name for messages of the option that has this key in an [[export]].
  [[nodiscard]] std::string name_of(std::string_view key) const;
};

/// Receives the progress of a bake. Any call may throw to cancel the bake.
class ProgressListener {
 public:
  virtual ~ProgressListener() = default;

  /// Called before an output is opened.
  virtual void opening(const std::string& /*output*/) {}

  /// Whether the output should be closed during work that reports no progress, such as a prewarm.
  [[nodiscard]] virtual bool wants_output_closed() const { return false; }

  /// Called when no output is open any more.
  virtual void closed() {}

  /// Starts a phase of `total` units of work. It lasts until the next phase or end().
  virtual void begin(std::string_view label, double total) = 0;
  virtual void update(double done) = 0;
  virtual void end() {}

  virtual void warn(const std::string& message) = 0;
};

/// For work that nobody watches or cancels.
class SilentListener : public ProgressListener {
 public:
  void begin(std::string_view /*label*/, double /*total*/) override {}
  void update(double /*done*/) override {}
  void warn(const std::string& /*message*/) override {}
};

}  // namespace mote::bake
