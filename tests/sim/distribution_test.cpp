// Random choices against their distributions. The seeds are fixed, and each bound would be passed
// by a true sample 999 times in 1000.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "effect/shared_effect.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr double kPi = std::numbers::pi;

/// The Kolmogorov-Smirnov test of values that should be uniform in [0, 1].
testing::AssertionResult is_uniform(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto n = static_cast<double>(values.size());
  double worst = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto below = static_cast<double>(i);
    worst = std::max({worst, values[i] - below / n, (below + 1) / n - values[i]});
  }
  if (n >= 1000 && worst * std::sqrt(n) < 1.95) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "D = " << worst << " for " << n << " values";
}

template <class Measure>
std::vector<double> sample(const std::string& keys, Measure measure) {
  std::vector<double> values;
  for (const Particle& p : Played("burst = 50000\n" + keys).particles())
    values.push_back(measure(p));
  return values;
}

double turn(Vec2 v) { return std::atan2(v.y, v.x) / (2 * kPi) + 0.5; }
double length(Vec2 v) { return std::hypot(v.x, v.y); }

TEST(Distribution, ConeIsEvenInAngleAndSpeed) {
  const std::string cone = "angle = -60\n spread = 20\n speed = [10, 30]";
  EXPECT_TRUE(
      is_uniform(sample(cone, [](auto& p) { return (turn(p.velocity) * 360 - 100) / 40; })));
  EXPECT_TRUE(is_uniform(sample(cone, [](auto& p) { return (length(p.velocity) - 10) / 20; })));
  EXPECT_TRUE(
      is_uniform(sample("spread = 180\n speed = 1", [](auto& p) { return turn(p.velocity); })));
}

TEST(Distribution, DiscIsEvenOverItsArea) {
  const std::string disc = "shape = { type = 'circle', radius = 40 }";
  EXPECT_TRUE(
      is_uniform(sample(disc, [](auto& p) { return std::pow(length(p.position) / 40, 2); })));
  EXPECT_TRUE(is_uniform(sample(disc, [](auto& p) { return turn(p.position); })));
}

TEST(Distribution, RingLineAndRectAreEven) {
  EXPECT_TRUE(is_uniform(sample("shape = { type = 'ring', radius = [30, 40] }",
                                [](auto& p) { return (length(p.position) - 30) / 10; })));
  EXPECT_TRUE(is_uniform(sample("shape = { type = 'line', size = [80, -40] }", [](auto& p) {
    EXPECT_EQ(p.position.x, -2 * p.position.y);
    return p.position.x / 80 + 0.5;
  })));
  EXPECT_TRUE(is_uniform(sample("shape = { type = 'rect', size = [80, 20] }",
                                [](auto& p) { return p.position.y / 20 + 0.5; })));
}

// If u and v are independent and uniform, so is the number whose first digit is u's and rest is v.
TEST(Distribution, DrawsAreIndependentOfEachOtherAndOfTheNeighbour) {
  const std::vector<Particle> particles = Played(R"(burst = 50000
    shape = { type = "rect", size = [1, 1] }
    position = [0.5, 0.5]
    velocity = [[0, 1], [0, 1]]
    lifetime = [0, 1]
    size = [0, 1]
    alpha = [0, 1])")
                                              .particles();
  const auto draws = [&](std::size_t i) {
    const Particle& p = particles[i];
    return std::array{p.position.x, p.position.y, p.velocity.x, p.velocity.y,
                      p.lifetime,   p.size,       p.a,          particles[i + 1].lifetime};
  };
  for (std::size_t a = 0; a < 8; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      std::vector<double> joined;
      for (std::size_t i = 0; i + 1 < particles.size(); i += 2) {
        joined.push_back((std::floor(draws(i)[a] * 4) + draws(i)[b]) / 4);
      }
      EXPECT_TRUE(is_uniform(joined)) << a << " with " << b;
    }
  }
}

TEST(Distribution, RandomTimingHasExponentialGaps) {
  const std::vector<Particle> particles =
      Played("rate = 500\n timing = 'random'").step(1200).particles();
  EXPECT_NEAR(static_cast<double>(particles.size()), 10'000, 330);
  std::vector<double> gaps;
  for (std::size_t i = 1; i < particles.size(); ++i) {
    gaps.push_back(1 - std::exp(-500.0 * (particles[i - 1].age - particles[i].age)));
  }
  EXPECT_TRUE(is_uniform(gaps));
}

TEST(Distribution, RandomTimingHasPoissonCountsInEachRun) {
  Played played("rate = 4\n timing = 'random'\n duration = 0.25\n repeat = 0.5\n lifetime = 0.1");
  constexpr int kRuns = 4000;
  std::array<double, 4> seen{};
  for (int run = 0; run < kRuns; ++run) {
    const std::uint64_t before = played.counts().emitted;
    seen[std::min<std::size_t>(played.step(30).counts().emitted - before, 3)] += 1;
  }
  const double e = std::exp(-1.0);
  const std::array expected{e, e, e / 2, 1 - 2.5 * e};
  double chi_squared = 0;
  for (std::size_t k = 0; k < 4; ++k) {
    chi_squared += std::pow(seen[k] - kRuns * expected[k], 2) / (kRuns * expected[k]);
  }
  EXPECT_LT(chi_squared, 16.27);  // three degrees of freedom
}

void expect_five_even_choices(const std::vector<double>& values) {
  std::map<double, double> seen;
  for (const double value : values) seen[value] += 1;
  ASSERT_EQ(seen.size(), 5U);
  const double expected = static_cast<double>(values.size()) / 5;
  double chi_squared = 0;
  for (const auto& [value, count] : seen) chi_squared += std::pow(count - expected, 2) / expected;
  EXPECT_LT(chi_squared, 18.47);  // four degrees of freedom
}

TEST(Distribution, PaletteIsPickedEvenly) {
  expect_five_even_choices(
      sample("color = ['#100', '#200', '#300', '#400', '#500']", [](auto& p) { return p.r; }));
}

TEST(Distribution, BurstTakesEachWholeNumberOfItsRange) {
  Played played("burst = [2, 6]\n repeat = 0.05\n lifetime = 0.04");
  std::vector<double> bursts(3000);
  for (double& burst : bursts) burst = static_cast<double>(played.step(3).counts().alive);
  expect_five_even_choices(bursts);
  EXPECT_EQ(*std::min_element(bursts.begin(), bursts.end()), 2);
}

TEST(Distribution, OneShellInTenHasMixedColours) {
  Played played(built_in("fireworks", {"emitter.rockets.rate=0", "emitter.rockets.burst=2000"}));
  const std::vector<Particle> sparks = played.step(65).particles(1);
  ASSERT_EQ(sparks.size(), 200'000U);
  int mixed = 0;
  for (std::size_t first = 0; first < sparks.size(); first += 100) {
    std::set<float> greens;
    for (std::size_t i = first; i < first + 100; ++i) greens.insert(sparks[i].g);
    mixed += greens.size() > 1 ? 1 : 0;
  }
  EXPECT_NEAR(mixed, 200, 44);
}

TEST(ImageShapes, BirthsCoverTheOpaquePixelsEvenlyAndTakeTheirColours) {
  EffectData data = data_of(emitter_of("burst = 3000\nposition = [100, 0]"));
  data.emitters[0].shape = {.type = ShapeType::image, .scale = 10, .colors = true};
  data.emitters[0].shape.stencil = {
      2, 2, {{255, 0, 0, 255}, {0, 0, 0, 0}, {9, 9, 9, 127}, {0, 0, 200, 200}}};
  double red = 0;
  double x = 0;
  for (const Particle& p : Played(make_effect(data)).particles()) {
    const double corner = p.r == 1 ? -5 : 5;
    ASSERT_TRUE(is_at(p.position, 100 + corner, corner, 5));
    ASSERT_EQ(p.r + p.b, 1);
    red += p.r;
    x += std::abs(p.position.x - 100);
  }
  EXPECT_NEAR(red, 1500, 110);
  EXPECT_NEAR(x / 3000, 5, 0.2);
}

}  // namespace
}  // namespace mote::test
