#include "render/common/afterimage_schedule.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <stdexcept>
#include <vector>

namespace mote::test {
namespace {

using render::AfterimageSchedule;
using render::PictureTime;

std::vector<double> catch_up(AfterimageSchedule& schedule, double time) {
  std::vector<double> stamps;
  schedule.catch_up(PictureTime(time), [&](double seconds) { stamps.push_back(seconds); });
  return stamps;
}

TEST(PictureTime, SnapsToAStampWithinRoundingError) {
  for (const double error : {-1e-9, 0.0, 1e-9}) {
    const PictureTime picture(7 / 60.0 + error);
    EXPECT_TRUE(picture.on_stamp);
    EXPECT_EQ(picture.stamp, 7);
    EXPECT_EQ(picture.seconds, 7 / 60.0);
  }
  const PictureTime between(0.105);
  EXPECT_FALSE(between.on_stamp);
  EXPECT_EQ(between.stamp, 7);
  EXPECT_EQ(between.seconds, 0.105);
}

TEST(PictureTime, RejectsNegativeAndNonFiniteTimes) {
  using Limits = std::numeric_limits<double>;
  for (const double time : {-1e-9, Limits::infinity(), Limits::quiet_NaN()}) {
    EXPECT_THROW(PictureTime{time}, std::invalid_argument) << time;
  }
}

TEST(AfterimageSchedule, GivesEachStampBeforeAPictureOnce) {
  AfterimageSchedule schedule;
  EXPECT_EQ(catch_up(schedule, 2 / 60.0), (std::vector{0.0, 1 / 60.0}));
  EXPECT_EQ(catch_up(schedule, 0.04), std::vector{2 / 60.0});
  EXPECT_TRUE(catch_up(schedule, 0.045).empty());
  EXPECT_TRUE(catch_up(schedule, 0).empty());
}

TEST(AfterimageSchedule, SkipsOnlyTheStampsThatHaveFadedAway) {
  const auto first_stamp = [](double fade) {
    AfterimageSchedule schedule;
    schedule.skip_faded(PictureTime(10), fade, 1. / 4096);
    return schedule.next_stamp();
  };
  EXPECT_EQ(first_stamp(0.1), 600 - 79);  // 0.9^79 is the first power below 1/4096
  EXPECT_EQ(first_stamp(1e-300), 0);
  EXPECT_EQ(first_stamp(0), 0);
}

}  // namespace
}  // namespace mote::test
