// Keyframes and eases, against their formulas.

#include <gmock/gmock.h>

#include <regex>

#include "effect/ease.hpp"
#include "support/model_animation.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

std::uint64_t births_under(const std::string& animation, int steps, double step_rate = 60) {
  Played played(
      effect_of("[[emitter]]\nlifetime = 0.1\nanimate = { of = 'rate', " + animation + " }",
                {"step_rate=" + std::to_string(step_rate)}));
  return played.step(steps).counts().emitted;
}

TEST(KeyedRate, BirthsAreTheAreaUnderIt) {
  // A triangle of base 1 and height 401, of which a fifth lies before its peak.
  const std::string triangle = "keys = [[0, 0], [0.2, 401], [1, 0]]";
  EXPECT_EQ(births_under(triangle, 12), 40U);
  EXPECT_EQ(births_under(triangle, 120), 200U);
  EXPECT_EQ(births_under(triangle, 14, 7), 200U);
  EXPECT_EQ(births_under(triangle + ", repeat = 1", 300), 1002U);
  // The integrals of t^2, t^3 and 1 - cos(t pi / 2) from 0 to 1.
  const std::string ramp = "keys = [[0, 0], [1, 1001]], ease = ";
  EXPECT_EQ(births_under(ramp + "'in-quad'", 60), 333U);
  EXPECT_EQ(births_under(ramp + "'in-cubic'", 60), 250U);
  EXPECT_EQ(births_under(ramp + "'in-sine'", 60), 363U);
  EXPECT_EQ(births_under(ramp + "'step'", 90), 500U);
  // A pulse that begins and ends within one step.
  EXPECT_EQ(births_under("keys = [[0.101, 0], [0.102, 10500], [0.103, 0]]", 60), 10U);
}

TEST(KeyedRate, EachBirthComesWhenTheAreaIsWhole) {
  // The area under 200 t is 100 t^2.
  Played played("animate = { of = 'rate', keys = [[0, 0], [2, 400]] }");
  const std::vector<Particle> particles = played.step(61).particles();
  ASSERT_EQ(particles.size(), 103U);
  for (std::size_t i = 0; i < particles.size(); ++i) {
    EXPECT_NEAR(particles[i].age, 61.0 / 60 - std::sqrt((i + 1) / 100.0), 1e-4) << i;
  }
}

TEST(Eases, HaveTheirFormulasInKeysCurvesAndGradients) {
  for (const std::string_view name : ease_names()) {
    SCOPED_TRACE(name);
    Played played(std::regex_replace(R"(
      rate = 101
      lifetime = 1
      size = 10
      draw = "square"
      size_over_life = { points = [1, 2], ease = "EASE" }
      color_over_life = { points = ["#400000", "#c00000"], ease = "EASE" }
      animate = { of = "mass", keys = [[0, 1], [1, 2]], ease = "EASE" })",
                                     std::regex("EASE"), std::string(name)));
    const std::vector<Particle> particles = played.step(59).particles();
    const std::vector<Quad> quads = played.quads();
    ASSERT_EQ(particles.size(), 99U);
    ASSERT_EQ(quads.size(), 99U);
    for (std::size_t i = 0; i < particles.size(); ++i) {
      const double weight = reference_ease(name, particles[i].age);
      EXPECT_NEAR(particles[i].mass, 1 + reference_ease(name, (i + 1) / 101.0), 1e-4);
      EXPECT_NEAR(particles[i].size, 10 + 10 * weight, 2e-3);
      EXPECT_NEAR(quads[i].width, 10 + 10 * weight, 2e-3);
      EXPECT_NEAR(quads[i].color.r, 64 + 128 * weight, 1);
    }
  }
}

TEST(Keyframes, AreLevelBeyondTheirEndsAndEachMayHaveItsOwnEase) {
  Played played(
      "rate = 10\nanimate = { of = 'size', keys = [[0.2, 10, 'in-quad'], [0.6, 26], [0.8, 6]] }");
  std::vector<float> sizes;
  for (const Particle& particle : played.step(61).particles()) sizes.push_back(particle.size);
  EXPECT_THAT(sizes,
              testing::Pointwise(testing::FloatNear(1e-3F), {10, 10, 11, 14, 19, 26, 16, 6, 6, 6}));
}

TEST(Keyframes, TheClockStartsWithThePrewarm) {
  const std::string keys =
      "rate = 20\nlifetime = 3\nanimate = { of = 'speed', keys = [[0, 0], [2, 300]] }\n";
  const std::vector<Particle> warm = Played(keys + "prewarm = 1").step(10).particles();
  const std::vector<Particle> cold = Played(keys).step(70).particles();
  ASSERT_EQ(warm.size(), 23U);
  ASSERT_EQ(cold.size(), 23U);
  for (std::size_t i = 0; i < warm.size(); ++i) EXPECT_EQ(warm[i].position.x, cold[i].position.x);
}

TEST(Keyframes, ForcesActOnParticlesInFlight) {
  // The integral of 600 t is 300 t^2.
  Played falling("burst = 1\nanimate = { of = 'gravity', keys = [[0, [0, 0]], [2, [0, 1200]]] }");
  EXPECT_AT(falling.step(60).first().velocity, 0, 300, 1e-2);
  Played pulled(
      "burst = 1\n[[field]]\ntype = 'target'\nposition = [1e5, 0]\n"
      "animate = { of = 'strength', keys = [[0, 0], [2, 1200]] }");
  EXPECT_AT(pulled.step(60).first().velocity, 300, 0, 1e-2);
}

TEST(Keyframes, AColliderThatMovesHitsWithItsVelocity) {
  // A ball at rest leaves an elastic wall at twice the wall's speed.
  Played played(
      "burst = 1\nsize = 2\n[[collider]]\nshape = { type = 'rect', size = [20, 200] }\nrestitution "
      "= 1\n"
      "animate = { of = 'position', keys = [[0, [-60, 0]], [1, [60, 0]]] }");
  EXPECT_AT(played.step(20).first().velocity, 0, 0, 0);
  EXPECT_AT(played.step(20).first().velocity, 240, 0, 0.05);
}

}  // namespace
}  // namespace mote::test
