#include "render/common/afterimage_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "base/error.hpp"
#include "base/portable_math.hpp"

namespace mote::render {

PictureTime::PictureTime(double time) {
  if (!(time >= 0) || !std::isfinite(time)) {
    throw_or_abort(std::invalid_argument("the time of a picture must be finite and not negative"));
  }
  constexpr double kTolerance = 1e-6;   // in stamps
  constexpr double kMaxStamp = 0x1p62;  // fits the integer
  const double stamps = time * kStampsPerSecond;
  const double nearest = std::round(stamps);
  on_stamp = std::abs(stamps - nearest) <= kTolerance;
  stamp = static_cast<std::int64_t>(std::min(on_stamp ? nearest : std::ceil(stamps), kMaxStamp));
  seconds = on_stamp ? nearest / kStampsPerSecond : time;
}

double stamps_to_fade(double fade, double cutoff) {
  if (fade >= 1) return 0;
  if (fade < 1e-9) return std::numeric_limits<double>::infinity();
  return std::ceil(portable_log(cutoff) / portable_log(1 - fade));
}

void AfterimageSchedule::skip_faded(const PictureTime& picture, double fade, double cutoff) {
  const double visible = stamps_to_fade(fade, cutoff);
  if (visible < static_cast<double>(picture.stamp - next_stamp_)) {
    next_stamp_ = picture.stamp - static_cast<std::int64_t>(visible);
  }
}

}  // namespace mote::render
