#include "render/common/afterimage_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "render/common/constants.hpp"

namespace mote::render {

PictureTime::PictureTime(double time) {
  if (!(time >= 0) || !std::isfinite(time)) {
    throw std::invalid_argument("the time of a picture must be finite and not negative");
  }
  constexpr double kTolerance = 1e-6;   // in stamps
  constexpr double kMaxStamp = 0x1p62;  // fits the integer
  const double stamps = time * kStampsPerSecond;
  const double nearest = std::round(stamps);
  on_stamp = std::abs(stamps - nearest) <= kTolerance;
  stamp = static_cast<std::int64_t>(std::min(on_stamp ? nearest : std::ceil(stamps), kMaxStamp));
  seconds = on_stamp ? nearest / kStampsPerSecond : time;
}

void AfterimageSchedule::skip_faded(const PictureTime& picture, double fade) {
  if (fade <= 0) return;
  const double visible = std::ceil(std::log(double{kFadeCutoff}) / std::log1p(-fade));
  if (visible < static_cast<double>(picture.stamp - next_stamp_)) {
    next_stamp_ = picture.stamp - static_cast<std::int64_t>(visible);
  }
}

}  // namespace mote::render
