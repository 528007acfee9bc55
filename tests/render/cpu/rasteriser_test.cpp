// Coverage against geometry, and blending against its formulas.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "support/drawing.hpp"

namespace mote::test {
namespace {

double exact_area(const Quad& quad) {
  const double box = quad.width * quad.height;
  const double round = std::min(quad.width, quad.height);
  const double fade = std::max(0.F, 1 - quad.height / quad.width);
  const std::array areas{box * kPi / 4, box, box * kPi / 16,
                         (box - round * round * (1 - kPi / 4)) * (1 - fade / 2)};
  return areas.at(static_cast<std::size_t>(quad.figure));
}

double exact_coverage(const Quad& quad, double dx, double dy) {
  const double angle = quad.rotation * 2 * kPi / 65536;
  const double u = dx * std::cos(angle) + dy * std::sin(angle);
  const double v = dy * std::cos(angle) - dx * std::sin(angle);
  const double q = std::hypot(2 * u / quad.width, 2 * v / quad.height);
  if (quad.figure == Figure::circle) return q < 1 ? 1 : 0;
  if (quad.figure == Figure::glow) return q < 1 ? std::pow(1 - q * q, 3) : 0;
  if (quad.figure == Figure::square)
    return 2 * std::abs(u) < quad.width && 2 * std::abs(v) < quad.height ? 1 : 0;
  const double straight = (quad.width - quad.height) / 2;
  if (std::hypot(u - std::clamp(u, -straight, straight), v) > quad.height / 2) return 0;
  return std::lerp(double{quad.height / quad.width}, 1.0, u / quad.width + 0.5);
}

constexpr std::array kFigures{Figure::circle, Figure::square, Figure::glow, Figure::streak};

TEST(Rasteriser, AgreesWithSupersampledGeometryAcrossTilesAndEdges) {
  std::mt19937 engine(1);
  const auto uniform = [&](float low, float high) {
    return std::uniform_real_distribution(low, high)(engine);
  };
  for (int i = 0; i < 60; ++i) {
    const float width = uniform(8, 50);
    const Quad quad{uniform(-3, kWidth + 3),
                    uniform(-3, kHeight + 3),
                    width,
                    i % 3 == 0 ? width : uniform(6, width),
                    kWhite,
                    static_cast<std::uint16_t>(i % 5 == 0 ? 0 : engine()),
                    kFigures[i % 4]};
    const std::vector<Color> pixels = draw({quad});
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x) {
        const Pair corner{x - double{quad.x}, y - double{quad.y}};
        double exact = 0;
        for (int k = 0; k < 144 && std::hypot(corner.x, corner.y) < width; ++k) {
          const std::div_t at = std::div(k, 12);
          exact += exact_coverage(quad, corner.x + (at.rem + 0.5) / 12,
                                  corner.y + (at.quot + 0.5) / 12) /
                   144;
        }
        // A straight ramp over a slanted edge is off by up to an eighth, and the sampling by 1/24.
        ASSERT_NEAR(pixels[y * kWidth + x].r / 255.0, exact, 0.17)
            << "quad " << i << " at " << x << ", " << y;
      }
    }
  }
}

TEST(Rasteriser, AnAxisAlignedSquareCoversItsExactFractionOfEachPixel) {
  const std::vector<Color> pixels = draw({{10.75F, 10.5F, 3, 2, kWhite, 0, Figure::square}});
  EXPECT_NEAR(pixels[9 * kWidth + 9].r, 255 * 0.75 * 0.5, 0.5);
  EXPECT_EQ(pixels[10 * kWidth + 11].r, 255);
  EXPECT_NEAR(pixels[10 * kWidth + 12].r, 255 * 0.25, 0.5);
  EXPECT_EQ(pixels[10 * kWidth + 13].r, 0);
}

// The brightness equals the area at every size, wherever the centre falls within a pixel.
TEST(Rasteriser, SmallParticlesDimSmoothlyAndDoNotFlicker) {
  for (const Figure figure : kFigures) {
    for (const float size :
         {0.05F, 0.2F, 0.5F, 0.9F, 1.F, 1.5F, 2.6F, 2.8F, 3.2F, 3.5F, 5.F, 9.F}) {
      for (int step = 0; step < 32; ++step) {
        const auto along = static_cast<float>(step) / 31;
        const Quad quad{63 + along, 31 + along * along * 2, size, size, kWhite, 0, figure};
        const Brightness brightness =
            quad_brightness(quad, std::max(1, static_cast<int>(0.9 / exact_area(quad))));
        ASSERT_NEAR(brightness.total / exact_area(quad), 1, 0.04)
            << static_cast<int>(figure) << " of " << size;
        // Even exact coverage shifts the centroid: by up to 1/12 px, for a width of 1.5.
        ASSERT_NEAR(brightness.x, quad.x, 0.09);
        ASSERT_NEAR(brightness.y, quad.y, 0.09);
      }
    }
  }
}

TEST(Rasteriser, ThinStreaksKeepTheirBrightnessAtEveryAngleAndOffset) {
  for (int eighth = 0; eighth <= 8; ++eighth) {
    for (const float offset : {0.F, 0.25F, 0.5F, 0.8F}) {
      const Quad quad{64 + offset,   32,     30,
                      0.4F,          kWhite, static_cast<std::uint16_t>(eighth * 2048),
                      Figure::streak};
      EXPECT_NEAR(quad_brightness(quad).total / exact_area(quad), 1, 0.03)
          << eighth << ", " << offset;
    }
  }
}

Color blended(Color source, Color background, Blend blend = Blend::over) {
  return draw({{5, 5, 8, 8, source, 0, Figure::square}}, background, blend)[5 * kWidth + 5];
}

TEST(Rasteriser, AlphaIsAppliedOnce) {
  EXPECT_EQ(blended({128, 128, 128, 128}, kWhite), kWhite);
  EXPECT_EQ(blended({128, 128, 128, 128}, {}), (Color{128, 128, 128, 255}));
  for (const Blend blend : {Blend::over, Blend::multiply, Blend::screen}) {
    EXPECT_EQ(blended({0, 0, 0, 0}, {9, 99, 199}, blend), (Color{9, 99, 199, 255}));
  }
}

TEST(Rasteriser, BlendModesFollowTheirFormulas) {
  const Color below{200, 100, 50};
  EXPECT_EQ(blended({100, 100, 100, 0}, below), (Color{255, 200, 150, 255}));
  EXPECT_EQ(blended({51, 102, 255, 255}, below, Blend::multiply), (Color{40, 40, 50, 255}));
  EXPECT_EQ(blended({0, 0, 0, 51}, below, Blend::multiply), (Color{160, 80, 40, 255}));
  EXPECT_EQ(blended({51, 102, 255, 255}, below, Blend::screen), (Color{211, 162, 255, 255}));
}

TEST(Rasteriser, LaterQuadsLieOnTop) {
  std::vector<Quad> quads;
  for (int i = 0; i <= 3000; ++i) {
    quads.push_back({64, 32, 9, 9, {static_cast<std::uint8_t>(i % 251)}, 0, Figure::square});
  }
  const std::vector<Color> pixels = draw(quads);
  for (const int at : {31 * kWidth + 63, 32 * kWidth + 64}) EXPECT_EQ(pixels[at].r, 3000 % 251);
}

TEST(Rasteriser, HugeQuadsFillThePictureAndInvalidOnesDrawNothing) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const float inf = std::numeric_limits<float>::infinity();
  for (const Figure figure : kFigures) {
    EXPECT_EQ(draw({{0, 0, 1e9F, 1e9F, kWhite, 99, figure}}), draw({}, kWhite));
    EXPECT_EQ(draw({{nan, 0, 9, 9, kWhite, 0, figure},
                    {9, inf, 9, 9, kWhite, 0, figure},
                    {9, 9, nan, 9, kWhite, 0, figure},
                    {9, 9, 9, inf, kWhite, 0, figure},
                    {9, 9, 0, 9, kWhite, 0, figure},
                    {-1e30F, 9, 9, 9, kWhite, 0, figure}}),
              draw({}));
  }
}

}  // namespace
}  // namespace mote::test
