#include "render/atlas/rect_packer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace mote::test {
namespace {

using render::pack_rects;
using render::PackedRects;
using render::RectPosition;
using render::RectSize;

/// The fraction of the sheet that is filled. Fails the test if rectangles overlap or stick out.
double checked_fill(const std::vector<RectSize>& sizes, const PackedRects& packed) {
  const RectSize sheet = packed.sheet;
  std::vector<bool> taken(static_cast<std::size_t>(sheet.width) * sheet.height);
  double area = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const RectPosition at = packed.positions.at(i);
    EXPECT_TRUE(at.x >= 0 && at.x + sizes[i].width <= sheet.width) << i;
    for (int y = at.y; y < at.y + sizes[i].height; ++y) {
      for (int x = at.x; x < at.x + sizes[i].width; ++x) taken.at(y * sheet.width + x) = true;
    }
    area += sizes[i].width * sizes[i].height;
  }
  EXPECT_EQ(std::count(taken.begin(), taken.end(), true), area);
  return area / sheet.width / sheet.height;
}

TEST(RectPacker, PacksTightlyIntoARoughSquareWithNoOverlap) {
  std::mt19937 engine(1);
  for (const auto& [count, min_fill] : {std::pair{30, 0.75}, {300, 0.88}, {5000, 0.95}}) {
    std::vector<RectSize> sizes(count);
    for (RectSize& size : sizes) {
      size = {1 + static_cast<int>(engine() % 40), 1 + static_cast<int>(engine() % 40)};
    }
    const PackedRects packed = pack_rects(sizes, 4096).value();
    EXPECT_GT(checked_fill(sizes, packed), min_fill) << count;
    const auto [shorter, longer] = std::minmax(packed.sheet.width, packed.sheet.height);
    EXPECT_LT(longer, 1.5 * shorter) << count;
  }
}

TEST(RectPacker, FillsASheetExactlyAndRefusesOneMore) {
  std::vector<RectSize> sizes(16, {25, 25});
  EXPECT_EQ(checked_fill(sizes, pack_rects(sizes, 100).value()), 1);
  sizes.push_back({1, 1});
  EXPECT_FALSE(pack_rects(sizes, 100));
}

TEST(RectPacker, FailsIfRectanglesAreTooLongOrDoNotFitTogether) {
  EXPECT_FALSE(pack_rects(std::vector<RectSize>{{101, 1}}, 100));
  EXPECT_FALSE(pack_rects(std::vector<RectSize>{{1, 101}}, 100));
  EXPECT_FALSE(pack_rects(std::vector<RectSize>{{51, 51}, {51, 51}}, 100));
  EXPECT_TRUE(pack_rects(std::vector<RectSize>{{1, 100}, {99, 1}}, 100));
}

TEST(RectPacker, PlacesEqualRectanglesInTheOrderGiven) {
  const PackedRects packed = pack_rects(std::vector<RectSize>(400, {5, 5}), 100).value();
  for (int i = 0; i < 400; ++i) {
    EXPECT_EQ(packed.positions[i].x, i % 20 * 5) << i;
    EXPECT_EQ(packed.positions[i].y, i / 20 * 5) << i;
  }
}

TEST(RectPacker, EmptyRectanglesTakeNoSpace) {
  EXPECT_EQ(pack_rects({}, 100).value().sheet.width, 0);
  const std::vector<RectSize> sizes{{0, 500}, {7, 3}, {0, 0}};
  const PackedRects packed = pack_rects(sizes, 100).value();
  EXPECT_EQ(packed.positions.size(), 3U);
  EXPECT_EQ(checked_fill(sizes, packed), 1);
}

}  // namespace
}  // namespace mote::test
