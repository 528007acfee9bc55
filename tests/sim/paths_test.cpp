// Paths of emitters, polygon and path shapes, even orders and goals.

#include <gmock/gmock.h>

#include <map>
#include <numbers>

#include "effect/shared_effect.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

double distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

TEST(Paths, CarryTheEmitterEvenlyByLength) {
  // Sides of 50 and 150 px, at 200 px/s from the emitter's position.
  Played played(
      "position = [5, 7]\nrate = 8\nspeed = 0\npath = { points = [[0, 0], [30, 40], [180, 40]], "
      "duration = 1 }");
  const std::vector<Particle> left = played.step(80).particles();
  ASSERT_EQ(left.size(), 10U);
  EXPECT_AT(left[0].position, 5 + 15, 7 + 20, 1e-2);
  EXPECT_AT(left[1].position, 5 + 30, 7 + 40, 1e-2);
  EXPECT_AT(left[4].position, 5 + 105, 7 + 40, 1e-2);
  EXPECT_AT(left[9].position, 5 + 180, 7 + 40, 1e-2);
}

TEST(Paths, ASmoothOneHasAnEvenSpeedAndMeetsItsPoints) {
  Played played(
      "rate = 500\nduration = 1.001\n"
      "path = { points = [[0, 0], [20, -30], [300, -80], [400, 0]], smooth = true, duration = 1 }");
  const std::vector<Particle> left = played.step(70).particles();
  ASSERT_EQ(left.size(), 500U);
  const double gap = distance(left[0].position, left[1].position);
  double nearest = 1e9;
  for (std::size_t i = 1; i < left.size(); ++i) {
    EXPECT_NEAR(distance(left[i - 1].position, left[i].position), gap, gap / 200) << i;
    nearest = std::min(nearest, distance(left[i].position, {300, -80}));
  }
  EXPECT_LT(nearest, gap * 0.51);
  EXPECT_AT(left.back().position, 400, 0, 1e-2);
}

TEST(Paths, EaseTurnAndLendTheirVelocity) {
  // y = 100 t^2, so at half a second it is at 25 px and moves at 100 px/s.
  Played played(
      "burst = 1\ndelay = 0.5\nspeed = 10\ninherit_velocity = 0.5\n"
      "path = { points = [[0, 0], [0, 100]], duration = 1, ease = 'in-quad', orient = true }");
  EXPECT_AT(played.step(30).first().position, 0, 25, 1e-2);
  EXPECT_AT(played.first().velocity, 0, 10 + 50, 0.1);
}

TEST(Paths, CarryLocalParticles) {
  Played played(
      "space = 'local'\nparticle = { position = [10, 0] }\n"
      "path = { points = [[0, 0], [100, 0], [100, 100]], duration = 1, orient = true }");
  EXPECT_AT(played.step(15).first().position, 60, 0, 1e-2);
  EXPECT_AT(played.step(30).first().position, 100, 60, 1e-2);
}

TEST(Shapes, AConcavePolygonIsFilledUniformly) {
  // An L of three squares.
  for (const auto& [order, tolerance] : {std::pair{"random", 130}, {"even", 15}}) {
    Played played(std::string("burst = 9000\nshape = { type = 'polygon', order = '") + order +
                  "', points = [[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]] }");
    std::map<std::pair<int, int>, int> counts;
    for (const Particle& particle : played.particles()) {
      ++counts[{std::floor(particle.position.x / 10), std::floor(particle.position.y / 10)}];
    }
    ASSERT_EQ(counts.size(), 3U) << order;
    for (const auto& square : {std::pair{0, 0}, {1, 0}, {0, 1}})
      EXPECT_NEAR(counts[square], 3000, tolerance);
  }
}

TEST(Shapes, AnEvenBurstIsEquallySpaced) {
  const std::vector<Particle> ring =
      Played("burst = 12\nshape = { type = 'ring', radius = 50, order = 'even' }").particles();
  for (int i = 0; i < 12; ++i) {
    const double angle = i * std::numbers::pi / 6;
    EXPECT_AT(ring.at(i).position, 50 * std::cos(angle), 50 * std::sin(angle), 1e-2);
  }
  const std::vector<Particle> corner = Played(
                                           "burst = 4\nshape = { type = 'path', points = [[0, 0], "
                                           "[10, 0], [10, 30]], order = 'even' }")
                                           .particles();
  EXPECT_AT(corner.at(0).position, 5, 0, 1e-3);
  for (int i = 1; i < 4; ++i) EXPECT_AT(corner.at(i).position, 10, 10 * i - 5, 1e-3);
}

/// A shape of 9 by 7 pixels, of which every third is transparent.
Shape picture_shape() {
  Shape shape{.type = ShapeType::image, .order = Order::even};
  shape.colors = true;
  shape.stencil = {9, 7, std::vector<Color>(63)};
  for (std::size_t i = 0; i < 63; ++i) {
    shape.stencil.pixels[i] =
        i % 3 == 0 ? Color{0, 0, 0, 0} : Color{static_cast<std::uint8_t>(i), 0, 0, 255};
  }
  return shape;
}

/// How many particles are at the centre of each pixel of that shape.
std::vector<int> count_by_pixel(const Played& played) {
  std::vector<int> counts(63);
  for (const Particle& particle : played.particles()) {
    const Vec2 at{particle.position.x + 4, particle.position.y + 3};
    EXPECT_AT(at, std::round(at.x), std::round(at.y), 1e-4);
    ++counts.at(static_cast<std::size_t>(std::lround(at.y) * 9 + std::lround(at.x)));
  }
  return counts;
}

std::vector<int> each_opaque_pixel(int times) {
  std::vector<int> counts(63, times);
  for (std::size_t i = 0; i < 63; i += 3) counts[i] = 0;
  return counts;
}

TEST(Shapes, AnEvenImageGivesEachPixelOnceBeforeAnyTwice) {
  EffectData data = data_of(emitter_of("burst = 12\nrate = 60.01"));
  data.emitters[0].shape = picture_shape();
  Played played(make_effect(data));
  EXPECT_EQ(count_by_pixel(played.step(30)), each_opaque_pixel(1));
  for (const Particle& particle : played.particles()) {
    EXPECT_NEAR(particle.r * 255, (particle.position.y + 3) * 9 + particle.position.x + 4, 1e-2);
  }
  EXPECT_EQ(count_by_pixel(played.step(42)), each_opaque_pixel(2));
}

TEST(Goals, EachParticleIsAtRestOnItsOwnPixel) {
  EffectData data =
      data_of(emitter_of("burst = 42\nspeed = [100, 900]\nspread = 180\ngravity = [0, 500]\n"
                         "shape = 'circle'\ngoal = { arrive = [0.5, 0.99] }"));
  data.emitters[0].goal->shape = picture_shape();
  Played played(make_effect(data));
  EXPECT_EQ(count_by_pixel(played.step(60)), each_opaque_pixel(1));
  for (const Particle& particle : played.step(60).particles())
    EXPECT_AT(particle.velocity, 0, 0, 0);
}

TEST(Goals, TheWayThereIsACubicAndAHoldEnds) {
  // From rest, x = 200 (3 t^2 - 2 t^3).
  Played played("burst = 1\ngoal = { position = [200, 0], arrive = 1, hold = 0.5 }");
  EXPECT_AT(played.step(15).first().position, 31.25, 0, 1e-2);
  EXPECT_AT(played.step(15).first().velocity, 300, 0, 1e-2);
  Played falling(
      "burst = 1\ngravity = [0, 600]\ngoal = { position = [200, 0], arrive = 1, hold = 0.5 }");
  EXPECT_AT(falling.step(89).first().position, 200, 0, 1e-3);
  EXPECT_AT(falling.step(31).first().velocity, 0, 300, 10.1);
}

}  // namespace
}  // namespace mote::test
