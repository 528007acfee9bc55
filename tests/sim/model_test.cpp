// The engine against the plain scalar model, over seeded random scenes.

#include <gtest/gtest.h>

#include <cmath>

#include "effect/shared_effect.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"
#include "support/scalar_model.hpp"

namespace mote::test {
namespace {

/// `slack` multiplies the tolerances.
void expect_alike(const Particle& actual, const ScalarModel::Body& body, double slack = 1) {
  EXPECT_EQ(actual.id, body.id);
  EXPECT_AT(actual.position, body.x.x, body.x.y, 0.05 * slack);
  EXPECT_AT(actual.velocity, body.v.x, body.v.y, 0.25 * slack);
  EXPECT_NEAR(actual.age, body.age, 1e-5 * slack * slack);
  if (slack == 1 || body.lifetime == kEndless) {
    EXPECT_FLOAT_EQ(actual.lifetime, body.lifetime);
  } else {
    EXPECT_NEAR(actual.lifetime, body.lifetime, 1e-5 * slack * slack);
  }
  EXPECT_NEAR(actual.mass, body.mass, 1e-5 * slack * slack * slack);
  EXPECT_NEAR(actual.size, ScalarModel::size_of(body), 0.01 * slack);
  const std::array<float, 4> color{actual.r, actual.g, actual.b, actual.a};
  for (std::size_t c = 0; c < 4; ++c) {
    // An inherited or a keyed colour is rounded to a byte, perhaps the other way.
    EXPECT_NEAR(color[c], ScalarModel::color_of(body)[c], (slack == 1 ? 1.1 : 2.2) / 255);
  }
}

void expect_agreement(int scenes, bool driven, double slack) {
  std::size_t compared = 0;
  int whole_runs = 0;
  for (int seed = 1; seed <= scenes; ++seed) {
    Played played(random_effect(seed, {.driven = driven}), {.seed = seed});
    ScalarModel model(data_of(played.effect), seed);
    for (int step = 0; step <= 90 && !model.had_close_call(); ++step, played.step(), model.step()) {
      if (driven && step % 25 == 24) {
        const double power = (seed + step) % 17 / 8.0;
        ASSERT_TRUE(played.world.set_param(played.instance, "power", power) ||
                    !played.world.playing(played.instance));
        model.set_number(0, power);
      }
      if (step % 10 != 0) continue;
      for (std::size_t emitter = 0; emitter < played.effect.emitter_count(); ++emitter) {
        SCOPED_TRACE(testing::Message()
                     << "seed " << seed << ", step " << step << ", emitter " << emitter);
        ASSERT_EQ(played.counts(emitter).emitted, model.counts(emitter).emitted);
        ASSERT_EQ(played.counts(emitter).dropped, model.counts(emitter).dropped);
        ASSERT_EQ(played.counts(emitter).alive, model.bodies(emitter).size());
        const std::vector<Particle> particles = played.particles(emitter);
        ASSERT_EQ(particles.size(), model.bodies(emitter).size());
        for (std::size_t i = 0; i < particles.size(); ++i, ++compared) {
          expect_alike(particles[i], model.bodies(emitter)[i], slack);
          ASSERT_FALSE(testing::Test::HasFailure()) << "particle " << i;
        }
      }
      whole_runs += step == 90 ? 1 : 0;
    }
  }
  // Close calls cut runs short; they must not be what makes this pass.
  EXPECT_GT(whole_runs, scenes * (driven ? 1 : 3) / 4);
  EXPECT_GT(compared, 100U * scenes);
}

TEST(Model, AgreesOverRandomScenes) { expect_agreement(1000, false, 1); }

// The engine follows the chords of splines and of eased rates, and the model the curves.
TEST(Model, AgreesOverRandomScenesWithKeyframesAndParameters) { expect_agreement(600, true, 4); }

// Enough particles for many runs of blocks, so that compaction moves them between blocks.
TEST(Model, AgreesOnACrowdThatDiesOutOfOrder) {
  Played played(R"(burst = 30000
    rate = 6000
    lifetime = [0.1, 1.1]
    speed = [10, 90]
    spread = 180
    gravity = [0, 50])");
  ScalarModel model(data_of(played.effect), 1);
  for (int step = 0; step < 50; ++step, played.step()) model.step();
  // Deaths that are a close call may differ; every other particle must be there, in order.
  const auto doubtful = [](double age, double lifetime) { return lifetime - age < 1e-5; };
  std::vector<Particle> particles = played.particles();
  std::vector<ScalarModel::Body> bodies = model.bodies(0);
  std::erase_if(particles, [&](const Particle& p) { return doubtful(p.age, p.lifetime); });
  std::erase_if(bodies, [&](const auto& body) { return doubtful(body.age, body.lifetime); });
  ASSERT_EQ(particles.size(), bodies.size());
  ASSERT_GT(particles.size(), 10'000U);
  for (std::size_t i = 0; i < particles.size() && !HasFailure(); ++i) {
    expect_alike(particles[i], bodies[i]);
  }
}

}  // namespace
}  // namespace mote::test
