// Which points make a polygon.
#include "effect/outline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace mote {
namespace {

/// For how many choices of the first corner, in both directions, the points are refused.
std::size_t count_refusals(std::vector<Vec2> points) {
  std::size_t count = 0;
  for (int direction = 0; direction < 2; ++direction) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      count += outline_error(points, true) != nullptr ? 1U : 0U;
      std::rotate(points.begin(), points.begin() + 1, points.end());
    }
    std::reverse(points.begin(), points.end());
  }
  return count;
}

TEST(Outline, APolygonMayBeConcaveButNotCrossOrTouchItself) {
  EXPECT_EQ(count_refusals({{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}}), 0U);
  EXPECT_EQ(count_refusals({{0, 0}, {2, 0}, {4, 0}, {4, 4}}), 0U);
  EXPECT_EQ(count_refusals({{0, 0}, {4, 4}, {4, 0}, {0, 4}}), 8U);           // a bow tie
  EXPECT_EQ(count_refusals({{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}), 10U);  // a corner on an edge
  EXPECT_EQ(count_refusals({{0, 0}, {0, 4}, {0, 2}}), 6U);                   // it doubles back
}

}  // namespace
}  // namespace mote
