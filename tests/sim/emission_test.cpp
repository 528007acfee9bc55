// When particles are born and die, and how many.

#include <gtest/gtest.h>

#include <cmath>

#include "support/played.hpp"

namespace mote::test {
namespace {

void run_frames(Played& played, int fps, double seconds) {
  for (int i = 0; i < std::lround(seconds * fps); ++i) played.world.update(1.0 / fps);
}

TEST(Time, FrameRateDoesNotReachTheState) {
  const std::string scene = "burst = 1\n speed = 100\n rate = 7\n timing = 'random'";
  const std::uint64_t stepped = Played(scene).step(60).world.hash();
  for (const int fps : {30, 60, 144}) {
    Played played(scene);
    run_frames(played, fps, 1);
    EXPECT_EQ(played.world.steps(), 60U);
    EXPECT_NEAR(played.first().position.x, 100, 0.001);
    EXPECT_EQ(played.world.hash(), stepped);
  }
}

TEST(Time, AHitchMakesNoClump) {
  Played played("rate = 100\n lifetime = 1");
  played.world.update(0.1);
  const std::vector<Particle> particles = played.particles();
  ASSERT_EQ(particles.size(), 10U);
  for (int i = 0; i < 10; ++i) EXPECT_NEAR(particles[i].age, 0.09 - 0.01 * i, 1e-6);
}

TEST(Time, CatchingUpIsBoundedAndNonsenseIsIgnored) {
  Played played("rate = 1");
  played.world.update(600);
  EXPECT_EQ(played.world.steps(), 15U);  // a quarter of a second
  for (const double seconds : {0.0, -1.0, std::nan("")}) {
    played.world.update(seconds);
    played.world.advance_to(seconds);
  }
  EXPECT_EQ(played.world.steps(), 15U);
}

TEST(Time, TheClockIsAsExactAfterAnHour) {
  Played played("rate = 0.7\n lifetime = 2");
  played.world.advance_to(3600);
  EXPECT_EQ(played.world.steps(), 216'000U);
  EXPECT_EQ(played.counts().emitted, 2520U);
  EXPECT_NEAR(played.first().age, 1 / 0.7, 1e-6);
}

// Ages are kept in one word for short lives and in two for long ones, and both wrap at 2^16 steps.
TEST(Time, ShortAndLongLivesAreExactAcrossTheWrapOfTheStoredStep) {
  Played played(R"(burst = 1
    delay = 1000.005
    lifetime = 500
    [[emitter]]
    burst = 1
    delay = 0.005
    lifetime = 1500)");
  for (const Particle& particle : played.step(90'000).particles()) {
    EXPECT_NEAR(particle.age, particle.lifetime - 0.005, 2e-4);
  }
  EXPECT_EQ(played.counts(0).alive + played.counts(1).alive, 2U);
  EXPECT_FALSE(played.step().world.playing(played.instance));
}

TEST(Emission, CountsAreExactAtAnyFrameRate) {
  for (const int fps : {5, 60, 144}) {
    Played played("rate = 3\n duration = 2");
    run_frames(played, fps, 3);
    EXPECT_EQ(played.counts().emitted, 6U) << fps;
  }
}

TEST(Emission, CountsAreExactAtAnyStepRate) {
  for (const std::string rate : {"1", "7", "59.94", "144", "100000"}) {
    Played played(effect_of(
        "[[emitter]]\n rate = 100\n duration = 0.29\n[[emitter]]\n rate = 10\n duration = 1",
        {"step_rate=" + rate}));
    played.world.advance_to(1);
    EXPECT_EQ(played.counts(0).emitted, 29U) << rate;
    EXPECT_EQ(played.counts(1).emitted, 10U) << rate;
  }
}

TEST(Emission, EachBirthHasItsOwnAgeAndPlace) {
  const std::vector<Particle> particles = Played("rate = 600\n speed = 600").step().particles();
  ASSERT_EQ(particles.size(), 10U);
  for (int i = 0; i < 10; ++i) {
    EXPECT_NEAR(particles[i].age, (9 - i) / 600.0, 1e-6);
    EXPECT_NEAR(particles[i].position.x, 9 - i, 1e-3);
  }
}

TEST(Emission, NothingIsOwedAfterAWait) {
  Played played("rate = 100\n delay = 10");
  EXPECT_EQ(played.step(600).counts().emitted, 0U);
  EXPECT_EQ(played.step(6).counts().emitted, 10U);
}

TEST(Emission, BirthsBeyondTheCapacityAreDroppedAndNotOwed) {
  Played played("burst = 8\n rate = 60\n capacity = 5\n lifetime = 1");
  EXPECT_EQ(played.counts().dropped, 3U);
  EXPECT_EQ(played.step(59).counts().dropped, 3U + 59);
  EXPECT_EQ(played.step().counts().alive, 1U);
  EXPECT_EQ(played.counts().emitted, 6U);
}

TEST(Emission, AFloodIsCountedWithoutBeingBorn) {
  for (const std::string timing : {"'even'", "'random'"}) {
    Played played("rate = 1e9\n capacity = 10\n timing = " + timing);
    EXPECT_EQ(played.step(600).counts().emitted, 10U);
    EXPECT_NEAR(static_cast<double>(played.counts().dropped), 1e10, 5e5);  // 5 sigma
  }
}

TEST(Emission, RepeatStartsBurstAndRateAgain) {
  Played played("delay = 0.5\n burst = 5\n rate = 10\n duration = 0.3\n repeat = 1");
  EXPECT_EQ(played.step(29).counts().emitted, 0U);
  EXPECT_EQ(played.step().counts().emitted, 5U);
  EXPECT_EQ(played.step(59).counts().emitted, 8U);
  EXPECT_EQ(played.step().counts().emitted, 13U);
}

TEST(Emission, ARateWithNoDurationRunsUnbrokenThroughRepeats) {
  EXPECT_EQ(Played("rate = 0.5\n burst = 1\n repeat = 1").step(630).counts().emitted, 5U + 11);
}

TEST(Emission, ALifeOfOneSecondIsSixtySteps) {
  Played played("burst = 1\n lifetime = 1");
  EXPECT_EQ(played.step(59).counts().alive, 1U);
  EXPECT_EQ(played.step().counts().alive, 0U);
}

TEST(Emission, PlacedParticlesComeFirstAndTakeTheRestFromTheEmitter) {
  Played played(R"(position = [100, 0]
    burst = 1
    speed = 7
    size = 3
    particle = [{ position = [1, 2], mass = 5, color = "red" }, { velocity = [0, 9], size = 8 }])");
  const std::vector<Particle> p = played.particles();
  ASSERT_EQ(p.size(), 3U);
  for (std::uint32_t i = 0; i < 3; ++i) EXPECT_EQ(p[i].id, i);
  EXPECT_AT(p[0].position, 101, 2, 0);
  EXPECT_AT(p[0].velocity, 7, 0, 0);
  EXPECT_AT(p[1].velocity, 0, 9, 0);
  EXPECT_EQ(std::tuple(p[0].size, p[0].mass, p[0].g), std::tuple(3, 5, 0));
  EXPECT_EQ(std::tuple(p[1].size, p[1].mass, p[1].g), std::tuple(8, 1, 1));
}

TEST(Emission, PrewarmEqualsWaiting) {
  const std::string scene = R"(rate = 10
    lifetime = 5
    speed = [1, 3]
    spread = 180
    spawn = [{ on = "alive", rate = 2, emitter = "crumbs" }]
    [[emitter]]
    name = "crumbs"
    lifetime = 0.7
    [[field]]
    type = "turbulence"
    strength = 2)";
  const PlayOptions options{.position = {500, 300}, .seed = 3};
  Played warm(emitter_of("prewarm = 2\n" + scene), options);
  Played waited(emitter_of(scene), options);
  ASSERT_EQ(warm.counts().alive, 20U);
  for (const int steps : {120, 45}) {
    const std::vector<Particle> expected = waited.step(steps).particles();
    const std::vector<Particle> actual = warm.step(steps % 120).particles();
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
      EXPECT_AT(actual[i].position, expected[i].position.x, expected[i].position.y, 0);
      EXPECT_AT(actual[i].position, 500, 300, 40);
      EXPECT_EQ(actual[i].age, expected[i].age);
    }
  }
}

TEST(Emission, BuiltInScenesDropNothing) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    const Effect effect = effect_of(scene.text);
    std::vector<std::string_view> variants{""};
    variants.insert(variants.end(), effect.variants().begin(), effect.variants().end());
    std::vector<std::uint64_t> emitted(effect.emitter_count());
    for (const std::string_view variant : variants) {
      Played played(effect, {.variant = variant});
      // The galaxy is slow, and all its births are at time 0.
      played.world.advance_to(scene.name == "galaxy" ? 0.1 : effect.canvas().duration);
      for (std::size_t i = 0; i < emitted.size(); ++i) {
        emitted[i] += played.counts(i).emitted;
        EXPECT_EQ(played.counts(i).dropped, 0U) << scene.name;
      }
    }
    EXPECT_EQ(std::count(emitted.begin(), emitted.end(), 0U), 0) << scene.name;
  }
}

}  // namespace
}  // namespace mote::test
