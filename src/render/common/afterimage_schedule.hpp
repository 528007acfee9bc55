// Decides at which times a world is drawn to build up its afterimage.
//
// The afterimage is stamped every 1/60 s of the world's time: it is faded once and the world is
// drawn over it. A picture between two stamps is drawn over the last one's afterimage and leaves no
// trace in it, so the result does not depend on the frame rate.
#pragma once

#include <cstdint>

namespace mote::render {

inline constexpr double kStampsPerSecond = 60;

/// What has faded to this share is far below a float's rounding, and no longer changes any pixel.
inline constexpr double kExactFadeCutoff = 0x1p-56;

/// After how many stamps one has faded to the share `cutoff`. It is infinite if it never does.
double stamps_to_fade(double fade, double cutoff);

/// The time of a picture, relative to the stamps. Stamp n is at n / kStampsPerSecond.
struct PictureTime {
  /// Throws std::invalid_argument if `time` is negative or not finite.
  explicit PictureTime(double time);

  bool on_stamp;       ///< Whether the picture is itself a stamp.
  std::int64_t stamp;  ///< The first stamp that is not before the picture.
  double seconds;      ///< The time, or the stamp's exact time if the picture is one.
};

/// Tracks which stamps an afterimage holds. It neither steps a world nor draws.
class AfterimageSchedule {
 public:
  AfterimageSchedule() = default;
  explicit AfterimageSchedule(std::int64_t next_stamp) : next_stamp_(next_stamp) {}

  /// The first stamp that the afterimage lacks.
  [[nodiscard]] std::int64_t next_stamp() const { return next_stamp_; }

  /// Records that next_stamp() has been added to the afterimage.
  void mark_stamped() { ++next_stamp_; }

  /// Skips the stamps that would have faded below `cutoff` by the time of the picture.
  void skip_faded(const PictureTime& picture, double fade, double cutoff);

  /// Calls stamp(seconds), in order, for each missing stamp before the picture.
  template <class Stamp>
  void catch_up(const PictureTime& picture, Stamp stamp) {
    for (; next_stamp_ < picture.stamp; mark_stamped()) {
      stamp(static_cast<double>(next_stamp_) / kStampsPerSecond);
    }
  }

 private:
  std::int64_t next_stamp_ = 0;
};

}  // namespace mote::render
