// The solvers of gravity against a plain sum in doubles.

#include "interact/gravity/gravity.hpp"

#include <gtest/gtest.h>

#include "effect/effect_data.hpp"
#include "interact/bodies.hpp"

namespace mote::test {
namespace {

constexpr std::size_t kDirect = 1U << 30;
constexpr std::size_t kTree = 0;

GravitySettings law_of(std::size_t method, double softening,
                       double accuracy = Gravitation{}.accuracy) {
  return {1, static_cast<float>(softening * softening), method, opening_angle_for(accuracy)};
}

void accelerations(Bodies& bodies, const GravitySettings& settings, Execution execution = {}) {
  Gravity gravity(execution.simd);
  gravity.reserve(bodies.count, settings);
  gravity.accelerations(bodies.bodies(), settings, execution.jobs);
}

TEST(Gravity, TheDirectSumIsRightToRoundingForEveryNumberOfTiles) {
  for (const std::size_t count : {2, 3, 15, 16, 17, 255, 256, 257, 700, 1000, 1300}) {
    Bodies bodies = even_disc(count);
    for (std::size_t i = 0; i < count; ++i) bodies.mass[i] = static_cast<float>(1 + i % 7);
    accelerations(bodies, law_of(kDirect, 2));
    EXPECT_LT(bodies.errors(2, count).back(), 1e-4) << count << " bodies";
  }
}

TEST(Gravity, TheTreeIsAccurateByDefault) {
  for (const double softening : {0.0, 0.1, 5.0}) {
    for (Bodies bodies : {even_disc(100'000), tight_cluster(100'000), even_disc(2000)}) {
      accelerations(bodies, law_of(kTree, softening));
      const std::vector<double> errors = bodies.errors(softening, 1000);
      EXPECT_LT(errors[errors.size() / 2], 0.002) << "softening " << softening;
      EXPECT_LT(errors[errors.size() * 99 / 100], 0.02) << "softening " << softening;
    }
  }
}

TEST(Gravity, TheTreeKeepsToTheAccuracyThatIsAsked) {
  Bodies bodies = even_disc(20'000);
  for (const double accuracy : {0.05, 0.01, 1e-3, 1e-4, 1e-5}) {
    accelerations(bodies, law_of(kTree, 5, accuracy));
    const std::vector<double> errors = bodies.errors(5, 400);
    EXPECT_LT(errors[errors.size() / 2], accuracy);
    EXPECT_GT(errors[errors.size() / 2], accuracy / 30) << "it takes more time than was asked";
  }
}

TEST(Gravity, BodiesOnOnePointFeelNothingFromEachOther) {
  for (const std::size_t method : {kDirect, kTree}) {
    Bodies bodies;
    for (int i = 0; i < 10'000; ++i) bodies.add(123.456, -7.89);
    accelerations(bodies, law_of(method, 0));
    for (std::size_t i = 0; i < bodies.count; ++i) {
      ASSERT_TRUE(bodies.ax[i] == 0 && bodies.ay[i] == 0) << "body " << i;
    }
  }
}

TEST(Gravity, APileActsAsOneBodyAndFeelsOthers) {
  Bodies bodies;
  for (int i = 0; i < 200'000; ++i) bodies.add(10, 0);
  bodies.add(20, 0, 50);
  accelerations(bodies, law_of(kTree, 0));
  EXPECT_FLOAT_EQ(bodies.ax[0], 0.5F);
  EXPECT_FLOAT_EQ(bodies.ax[199'999], 0.5F);
  EXPECT_FLOAT_EQ(bodies.ax[200'000], -2000);
}

TEST(Gravity, BodiesFlungFarCostTheRestNoAccuracy) {
  for (const std::size_t method : {kDirect, kTree}) {
    Bodies bodies = even_disc(3000);
    for (double far = 1e4; far < 1e30; far *= 3) bodies.add(far, -far / 2);
    accelerations(bodies, law_of(method, 0));
    for (std::size_t i = 0; i < bodies.count; ++i) {
      ASSERT_TRUE(std::isfinite(bodies.ax[i]) && std::isfinite(bodies.ay[i])) << "body " << i;
    }
    const std::vector<double> errors = bodies.errors(0, 300);
    EXPECT_LT(errors[errors.size() / 2], 0.002);
  }
}

TEST(Gravity, TheDeepestTreeIsWalkedWhole) {
  Bodies bodies;
  for (double size = 9e11; size > 1e-7; size /= 2) {
    for (int i = 0; i < 36; ++i) {
      const int corner = i % 3 + 1;
      bodies.add(size * (corner % 2 + i * 1e-3), size * (corner < 2 ? 0 : 1));
    }
  }
  accelerations(bodies, law_of(kTree, 1e-3, 1e-6));
  const std::vector<double> errors = bodies.errors(1e-3, bodies.count);
  EXPECT_LT(errors[errors.size() / 2], 1e-5);
  EXPECT_LT(errors.back(), 1e-3);
}

TEST(Gravity, MasslessBodiesArePulledAndDoNotPull) {
  for (const std::size_t method : {kDirect, kTree}) {
    Bodies bodies = even_disc(2000);
    std::fill(bodies.mass.begin() + 1, bodies.mass.end(), 0);
    accelerations(bodies, law_of(method, 0));
    EXPECT_EQ(std::hypot(bodies.ax[0], bodies.ay[0]), 0);
    for (std::size_t i = 1; i < bodies.count; ++i) {
      const double exact = bodies.exact(i, 0)[0];
      ASSERT_NEAR(bodies.ax[i], exact, 1e-5 * std::abs(exact) + 1e-12);
    }
  }
}

TEST(Gravity, TheEnergyIsThatOfEveryPair) {
  for (const std::size_t count : {300, 6000}) {
    Bodies bodies = even_disc(count);
    double exact = 0;
    for (std::size_t i = 0; i < count; ++i) exact -= bodies.exact(i, 3)[2] / 2;
    Gravity gravity(Simd::best);
    gravity.reserve(count, law_of(kDirect, 3));
    EXPECT_NEAR(gravity.energy(bodies.bodies(), law_of(kDirect, 3), nullptr) / exact, 1, 1e-5);
  }
}

TEST(Gravity, ThreadsAndInstructionSetsGiveTheSameBits) {
  ThreadPool pool(7);
  for (const std::size_t method : {kDirect, kTree}) {
    const Bodies input = tight_cluster(method == kTree ? 30'001 : 2001);
    Bodies expected = input;
    accelerations(expected, law_of(method, 0), {nullptr, Simd::scalar});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
      Bodies actual = input;
      accelerations(actual, law_of(method, 0), {&pool, simd});
      EXPECT_TRUE(actual.ax == expected.ax && actual.ay == expected.ay) << simd_name(simd);
    }
  }
}

}  // namespace
}  // namespace mote::test
