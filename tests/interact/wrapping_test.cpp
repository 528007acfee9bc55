// Pairs across wrapping edges, against brute force.

#include "interact/neighbors/wrapping.hpp"

#include <gtest/gtest.h>

#include "interact/bodies.hpp"

namespace mote::test {
namespace {

TEST(EdgePairs, AreThoseThatOverlapOnlyAcrossAnEdgeEachOnce) {
  constexpr double kWidth = 120;
  constexpr double kHeight = 70;
  for (const double angle : {0.0, 0.7}) {
    std::mt19937 random(3);
    const auto unit = [&] { return std::uniform_real_distribution(-0.5, 0.5)(random); };
    const double cos = std::cos(angle);
    const double sin = std::sin(angle);
    Bodies bodies;
    std::vector<std::array<double, 2>> local;
    for (int i = 0; i < 600; ++i) {
      const auto [x, y] = local.emplace_back(std::array{unit() * kWidth, unit() * kHeight});
      bodies.add(500 + x * cos - y * sin, -40 + x * sin + y * cos, 1,
                 i % 3 == 0 ? 4 + unit() : 0.7);
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t a = 0; a < bodies.count; ++a) {
      for (std::uint32_t b = a + 1; b < bodies.count; ++b) {
        const double dx = local[a][0] - local[b][0];
        const double dy = local[a][1] - local[b][1];
        const double reach = bodies.radius[a] + bodies.radius[b];
        if (std::hypot(std::remainder(dx, kWidth), std::remainder(dy, kHeight)) < reach &&
            std::hypot(dx, dy) >= reach) {
          expected.emplace_back(a, b);
        }
      }
    }

    Grid grid(Simd::best);
    EdgePairs pairs;
    pairs.reserve(bodies.count, true, grid);
    const WrapRect rect{{500, -40}, {static_cast<float>(cos), static_cast<float>(sin)}, {60, 35}};
    decltype(expected) found;
    pairs.scan(bodies.bodies(), rect, grid,
               [&](std::uint32_t a, std::uint32_t b) { found.emplace_back(std::minmax(a, b)); });
    std::sort(found.begin(), found.end());
    EXPECT_GT(expected.size(), 50U);
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace mote::test
