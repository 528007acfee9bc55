// The engine against the plain scalar model, over seeded random scenes.

#include <gtest/gtest.h>

#include <cmath>

#include "effect/shared_effect.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"
#include "support/scalar_model.hpp"

namespace mote::test {
namespace {

void expect_alike(const Particle& actual, const ScalarModel& model, const ScalarModel::Body& body) {
  EXPECT_EQ(actual.id, body.id);
  EXPECT_AT(actual.position, body.x.x, body.x.y, 0.05);
  EXPECT_AT(actual.velocity, body.v.x, body.v.y, 0.25);
  EXPECT_NEAR(actual.age, body.age, 1e-5);
  EXPECT_FLOAT_EQ(actual.lifetime, body.lifetime);
  EXPECT_NEAR(actual.mass, body.mass, 1e-5);
  EXPECT_NEAR(actual.size, model.size_of(actual.emitter, body), 0.01);
  const std::array<float, 4> color{actual.r, actual.g, actual.b, actual.a};
  for (std::size_t c = 0; c < 4; ++c) {
    // An inherited colour is rounded to a byte, perhaps the other way.
    EXPECT_NEAR(color[c], model.color_of(actual.emitter, body)[c], 1.1 / 255);
  }
}

TEST(Model, AgreesOverRandomScenes) {
  std::size_t compared = 0;
  int whole_runs = 0;
  constexpr int kScenes = 1000;
  for (int seed = 1; seed <= kScenes; ++seed) {
    Played played(random_effect(seed), {.seed = seed});
    ScalarModel model(data_of(played.effect), seed);
    for (int step = 0; step <= 90 && !model.had_close_call(); ++step, played.step(), model.step()) {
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
          expect_alike(particles[i], model, model.bodies(emitter)[i]);
          ASSERT_FALSE(HasFailure()) << "particle " << i;
        }
      }
      whole_runs += step == 90 ? 1 : 0;
    }
  }
  // Close calls cut runs short; they must not be what makes this pass.
  EXPECT_GT(whole_runs, kScenes * 3 / 4);
  EXPECT_GT(compared, 100'000U);
}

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
    expect_alike(particles[i], model, bodies[i]);
  }
}

}  // namespace
}  // namespace mote::test
