// Finds a moment at which an effect shows well, for a picture whose time nobody chose.
//
// It draws the effect very small at a few dozen times. A moment's coverage is how far its pixels
// differ from the background, in sum.
#pragma once

#include <vector>

#include "bake/request.hpp"
#include "mote/film.hpp"

namespace mote::bake {

/// The share of the greatest coverage that is good enough for `mote render`, and for a thumbnail.
inline constexpr double kDefaultPictureShare = 0.25;
inline constexpr double kThumbnailShare = 0.9;

/// Returns a time from 0 to the canvas's duration. That duration is chosen if its coverage is at
/// least `share` of the greatest, and otherwise the time with the greatest. An effect that is over
/// by then is shown a third of the way through, if that has nearly as much. It costs about one run
/// of the simulation, or three for an effect that is over.
double find_best_moment(const Effect& effect, const SimulationOptions& options,
                        ProgressListener& listener, double share = kThumbnailShare);

/// The steps of find_best_moment(), for a caller that runs the simulation anyway.
class MomentSearch {
 public:
  MomentSearch(const Effect& effect, const SimulationOptions& options);

  /// In increasing order. The last is the canvas's duration.
  [[nodiscard]] std::vector<double> times() const;

  /// Call it for each of times(), with a world that plays the effect and is not past that time.
  void sample(World& world, double time);

  double choose(double share, ProgressListener& listener);

 private:
  struct Sample {
    double time;
    double coverage;
    bool alive;
  };

  [[nodiscard]] Sample best() const;
  double sample_active_time(ProgressListener& listener);

  Effect effect_;
  SimulationOptions options_;
  ThreadPool pool_;
  Film film_;
  std::vector<Sample> samples_;
  bool emitted_ = false;
  double scenery_ = 0;  ///< The coverage of a picture with no particles, such as of colliders.
};

}  // namespace mote::bake
