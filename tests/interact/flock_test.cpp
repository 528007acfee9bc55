// The flock's kernel and its neighbour search, against a plain sum over all pairs.

#include "interact/flock/flock.hpp"

#include <gtest/gtest.h>

#include <complex>

#include "interact/bodies.hpp"

namespace mote::test {
namespace {

using Point = std::complex<double>;

struct Birds {
  void add(Point at, Point velocity) {
    bodies.add(at.real(), at.imag());
    vx.push_back(static_cast<float>(velocity.real()));
    vy.push_back(static_cast<float>(velocity.imag()));
  }

  std::size_t steer(const FlockSettings& settings, Execution execution = {}) {
    BodyArrays arrays = bodies.bodies();
    arrays.vx = vx.data();
    arrays.vy = vy.data();
    Flock flock(execution.simd);
    flock.reserve(bodies.count, settings.wrap.wraps());
    return flock.steer(arrays, settings, execution.jobs);
  }

  /// The rules as docs/matter.md states them.
  [[nodiscard]] Point expected(std::size_t i, const FlockSettings& settings) const {
    const auto velocity = [&](std::size_t j) {
      return Point(vx[j], vy[j]) / double{settings.speed};
    };
    Point separation, alignment, cohesion;
    double total = 0;
    for (std::size_t j = 0; j < bodies.count; ++j) {
      Point d(double{bodies.x[j]} - bodies.x[i], double{bodies.y[j]} - bodies.y[i]);
      if (settings.wrap.wraps()) {
        d = {std::remainder(d.real(), 2. * settings.wrap.half_size.x),
             std::remainder(d.imag(), 2. * settings.wrap.half_size.y)};
      }
      d /= settings.radius;
      if (j == i || std::norm(d) >= 1) continue;
      total += 1 - std::norm(d);
      cohesion += d * (1 - std::norm(d));
      alignment += (velocity(j) - velocity(i)) * (1 - std::norm(d));
      separation -= d * std::max(0.25 - std::norm(d), 0.) / (std::norm(d) + 0.004);
    }
    Point steering =
        3. * (separation * double{settings.separation} +
              (alignment * double{settings.alignment} + cohesion * double{settings.cohesion}) /
                  std::max(total, 1.));
    steering /= std::max(std::abs(steering) / 8, 1.);
    const Point v = velocity(i) + steering * double{settings.dt};
    return (v + (v / std::abs(v) - v) * (3. * settings.dt)) * double{settings.speed};
  }

  Bodies bodies;
  std::vector<float> vx, vy;
};

/// Clumps, some of them far enough apart to be folded onto each other by the grid.
Birds scattered_birds(std::size_t count, double spread) {
  std::mt19937 random(5);
  const auto point = [&] {
    std::uniform_real_distribution unit(-1., 1.);
    return Point{unit(random), unit(random)};
  };
  Birds birds;
  Point center;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % 250 == 0) center = point() * spread;
    birds.add(center + point() * 100., point() * 90.);
  }
  return birds;
}

constexpr FlockSettings kSettings{.radius = 24,
                                  .separation = 0.4F,
                                  .alignment = 1.5F,
                                  .cohesion = 2,
                                  .speed = 80,
                                  .dt = 1.F / 60};

void expect_plain_sums(const Birds& before, const FlockSettings& settings) {
  Birds after = before;
  EXPECT_EQ(after.steer(settings), 0U);
  for (std::size_t i = 0; i < before.bodies.count; ++i) {
    ASSERT_LT(std::abs(Point(after.vx[i], after.vy[i]) - before.expected(i, settings)), 0.02) << i;
  }
}

TEST(Flock, SteersByEveryNeighborHoweverTheBirdsAreSpread) {
  for (const double spread : {0., 300., 8000.}) {
    for (const std::size_t count : {1U, 17U, 1500U}) {
      expect_plain_sums(scattered_birds(count, spread), kSettings);
    }
  }
}

TEST(Flock, SeesAcrossWrappingEdges) {
  FlockSettings settings = kSettings;
  settings.wrap.half_size = {100, 100};
  expect_plain_sums(scattered_birds(500, 0), settings);
}

TEST(Flock, IsTheSameOnEveryInstructionSetAndThreadCount) {
  const Birds before = scattered_birds(5000, 600);
  Birds expected = before;
  expected.steer(kSettings, {nullptr, Simd::scalar});
  ThreadPool pool(3);
  for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::best}) {
    Birds birds = before;
    birds.steer(kSettings, {&pool, simd});
    EXPECT_EQ(birds.vx, expected.vx);
    EXPECT_EQ(birds.vy, expected.vy);
  }
}

TEST(Flock, BirdsAtRestOnOnePointAreCountedAndSetOffInAllDirections) {
  Birds birds;
  for (int i = 0; i < 1000; ++i) birds.add({5, 5}, {});
  EXPECT_EQ(birds.steer(kSettings), 1000 - kMaxPerCell);
  Point sum;
  for (std::size_t i = 0; i < 1000; ++i) {
    ASSERT_NEAR(std::hypot(birds.vx[i], birds.vy[i]), 80 * 3 / 60., 1e-3);
    sum += Point(birds.vx[i], birds.vy[i]);
  }
  EXPECT_LT(std::abs(sum) / 1000, 0.4);
}

}  // namespace
}  // namespace mote::test
