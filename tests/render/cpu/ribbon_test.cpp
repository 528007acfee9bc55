// Ribbons against the geometry of their trapezoids.

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "support/drawing.hpp"

namespace mote::test {
namespace {

constexpr Color kHalfWhite{128, 128, 128, 128};

Quad section(double x, double y, double width, double turns = 0, Color color = kWhite) {
  return {static_cast<float>(x),
          static_cast<float>(y),
          static_cast<float>(width),
          0,
          color,
          static_cast<std::uint16_t>(std::lround(turns * 65536)),
          Figure::ribbon};
}

std::vector<Quad> with_end(std::vector<Quad> sections) {
  sections.back().figure = Figure::ribbon_end;
  return sections;
}

Pair corner(const Quad& quad, double side) {
  return {quad.x - side * quad.width / 2 * std::sin(radians(quad.rotation)),
          quad.y + side * quad.width / 2 * std::cos(radians(quad.rotation))};
}

/// The corners must form a convex polygon.
bool contains(const std::array<Pair, 4>& corners, Pair point) {
  for (std::size_t i = 0; i < 4; ++i) {
    const Pair a = corners[i];
    const Pair b = corners[(i + 1) % 4];
    if ((b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x)) return false;
  }
  return true;
}

TEST(Ribbon, AgreesWithSupersampledTrapezoids) {
  TestRng rng;
  for (int i = 0; i < 12; ++i) {
    std::vector<Quad> sections;
    Pair at{rng(40, 110), rng(20, 50)};
    double turns = rng(0, 1);
    const double bend = rng(-0.07F, 0.07F);
    for (int k = 0; k < 6; ++k, turns += bend) {
      sections.push_back(section(at.x, at.y, k == 0 && i % 2 == 0 ? 0 : rng(3, 9), turns));
      const double step = rng(8, 20);
      at = {at.x + step * std::cos((turns + bend / 2) * 2 * kPi),
            at.y + step * std::sin((turns + bend / 2) * 2 * kPi)};
    }
    std::vector<double> exact(std::size_t{kWidth} * kHeight);
    for (std::size_t k = 0; k + 1 < sections.size(); ++k) {
      const Quad& a = sections[k];
      const Quad& b = sections[k + 1];
      const std::array corners{corner(a, -1), corner(b, -1), corner(b, 1), corner(a, 1)};
      for (int pixel = 0; pixel < kWidth * kHeight; ++pixel) {
        const std::div_t position = std::div(pixel, kWidth);
        if (std::hypot(position.rem - double{a.x}, position.quot - double{a.y}) > 28) continue;
        for (int sample = 0; sample < 144; ++sample) {
          const std::div_t within = std::div(sample, 12);
          const Pair point{position.rem + (within.rem + 0.5) / 12,
                           position.quot + (within.quot + 0.5) / 12};
          if (contains(corners, point)) exact[pixel] += 1.0 / 144;
        }
      }
    }
    const std::vector<Color> pixels = draw(with_end(sections));
    for (int pixel = 0; pixel < kWidth * kHeight; ++pixel) {
      // As for figures, and a little more where a thin end is widened.
      ASSERT_NEAR(pixels[pixel].r / 255.0, exact[pixel], 0.2)
          << "ribbon " << i << " at " << pixel % kWidth << ", " << pixel / kWidth;
    }
  }
}

TEST(Ribbon, ChangesEvenlyInWidthAndColour) {
  const std::vector<Color> pixels = draw(
      with_end({section(20, 30, 4, 0, {200, 0, 0, 200}), section(120, 30, 24, 0, {0, 0, 100, 0})}),
      kClear);
  const std::vector<Color> white = draw(with_end({section(20, 30, 4), section(120, 30, 24)}));
  for (int x = 21; x < 119; ++x) {
    const double t = (x + 0.5 - 20) / 100;
    const Color middle = pixels[30 * kWidth + x];
    EXPECT_NEAR(middle.r, 200 * (1 - t), 0.51);
    EXPECT_NEAR(middle.b, 100 * t, 0.51);
    EXPECT_EQ(middle.a, middle.r);
    double brightness = 0;
    for (int y = 0; y < kHeight; ++y) brightness += white[y * kWidth + x].r;
    EXPECT_NEAR(brightness / 255, 4 + 20 * t, 0.02);
  }
}

TEST(Ribbon, ATranslucentCurveHasNoSeamsAtAnySpacing) {
  for (const int segments : {12, 48, 600}) {
    std::vector<Quad> sections;
    for (int k = 0; k <= segments; ++k) {
      const double turns = 0.75 * k / segments;
      // The joints on the axes and diagonals run through the centres of pixels.
      sections.push_back(section(64.5 + 25 * std::cos(turns * 2 * kPi),
                                 32.5 + 25 * std::sin(turns * 2 * kPi), 10, turns + 0.25,
                                 kHalfWhite));
      if (k % 5 == 2) sections.push_back(sections.back());
    }
    const std::vector<Color> pixels = draw(with_end(sections));
    for (int at = 0; at < kWidth * kHeight; ++at) {
      const int x = at % kWidth - 64;
      const int y = at / kWidth - 32;
      ASSERT_LE(pixels[at].r, 128) << segments;
      if (std::abs(std::hypot(x, y) - 25) < 3.5 && (x < -1 || y > 1)) {
        ASSERT_EQ(pixels[at].r, 128) << segments << " segments, at " << x << ", " << y;
      }
    }
  }
}

TEST(Ribbon, ThinOnesDimInProportionAtEveryAngleAndOffset) {
  TestRng rng;
  for (const double width : {0.1, 0.3, 0.7, 1.0, 1.4, 3.0}) {
    for (int sixteenth = 0; sixteenth < 16; ++sixteenth) {
      const double turns = sixteenth / 16.0;
      const Pair start{rng(63, 65), rng(34, 36)};
      std::vector<Quad> sections;
      for (int k = 0; k <= 10; ++k) {
        sections.push_back(section(start.x + 3 * k * std::cos(turns * 2 * kPi),
                                   start.y + 3 * k * std::sin(turns * 2 * kPi), width, turns));
      }
      EXPECT_NEAR(measure_brightness(draw(with_end(sections))).total / (30 * width), 1, 0.03)
          << width << " at " << turns;
    }
  }
}

TEST(Ribbon, DoesNotJoinTheNextOneNorRunOffTheList) {
  const std::vector<Quad> first = with_end({section(10, 10, 4), section(20, 10, 4)});
  const Quad box{100, 50, 4, 4, kWhite, 0, Figure::square};
  const Quad loose = section(60, 30, 4);
  EXPECT_NEAR(
      measure_brightness(draw({first[0], first[1], section(90, 10, 4), section(95, 10, 4)})).total,
      40 + 20, 0.01);
  EXPECT_TRUE(draw({loose, box}) == draw({box}));
  EXPECT_TRUE(draw({first[1], first[1]}) == draw({}));
  for (std::size_t count = 0; count < 34; ++count) {
    std::vector<Quad> quads(count, box);
    const std::vector<Color> without = draw(quads);
    quads.push_back(loose);
    EXPECT_TRUE(draw(quads) == without) << count;
  }
}

TEST(Ribbon, AHairpinShowsBothLegsAndStaysNearThem) {
  for (int sixteenth = 0; sixteenth < 16; ++sixteenth) {
    const std::vector<Color> pixels = draw(with_end(
        {section(20, 30, 4), section(80, 30, 4, sixteenth / 16.0), section(20, 30, 4, 0.5)}));
    EXPECT_EQ(pixels[30 * kWidth + 25], kWhite) << sixteenth;
    for (int at = 0; at < kWidth * kHeight; ++at) {
      const bool near = std::abs(at / kWidth - 30) < 4 && std::abs(at % kWidth - 50) < 35;
      ASSERT_TRUE(near || pixels[at] == Color{}) << sixteenth;
    }
  }
}

TEST(Ribbon, EmptyAndInvalidSegmentsDrawNothing) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const double inf = std::numeric_limits<double>::infinity();
  const Quad valid = section(30.5, 30.5, 6);
  for (const Quad& other :
       {valid, section(30.5, 30.5, 6, 0.5), section(nan, 9, 6), section(9, inf, 6),
        section(9, 9, nan), section(9, 9, inf), section(9, 9, -1), section(1e30, 9, 6)}) {
    EXPECT_TRUE(draw(with_end({valid, other})) == draw({})) << other.x << ", " << other.width;
    EXPECT_TRUE(draw(with_end({other, valid})) == draw({})) << other.x << ", " << other.width;
  }
  EXPECT_TRUE(draw(with_end({section(9, 9, 0), section(40, 9, 0)})) == draw({}));
  EXPECT_TRUE(draw(with_end({section(-1e9, 9, 1e9), section(1e9, 9, 1e9)})) == draw({}, kWhite));
}

}  // namespace
}  // namespace mote::test
