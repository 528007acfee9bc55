// Instances, handles, seeds and the budget.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "support/played.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

using Motion = std::vector<std::tuple<std::uint32_t, float, float, float, float, float>>;

Motion motion_of(const World& world, const Effect& effect, Instance instance) {
  Motion motion;
  for (const Particle& p : particles_of(world, effect)) {
    if (p.instance != instance) continue;
    motion.emplace_back(p.id, p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.age);
  }
  return motion;
}

TEST(World, PlaysDifferUnlessSeededAndEachRunRepeatsThem) {
  const auto run = [] {
    const Effect effect = emitter_of("burst = 20\n speed = [1, 9]\n spread = 180");
    World world;
    return std::array{motion_of(world, effect, world.play(effect)),
                      motion_of(world, effect, world.play(effect)),
                      motion_of(world, effect, world.play(effect, {.seed = 7})),
                      motion_of(world, effect, world.play(effect, {.seed = 7}))};
  };
  const std::array plays = run();
  EXPECT_NE(plays[0], plays[1]);
  EXPECT_EQ(plays[2], plays[3]);
  EXPECT_EQ(run(), plays);
}

RC_GTEST_PROP(World, AnInstancePlaysTheSameWhateverElseIsPlaying, (std::uint32_t seed)) {
  const Effect effect = random_effect(seed, {.wild = true});
  const Effect other = random_effect(seed + 1U, {.wild = true});
  const PlayOptions options{.position = {30, -20}, .seed = 5};
  World alone;
  World crowded;
  for (int i = *rc::gen::inRange(1, 25); i > 0; --i) {
    crowded.play(i % 3 == 0 ? other : effect, {.position = {static_cast<float>(i), 9}});
    crowded.step();
  }
  const Instance first = alone.play(effect, options);
  const Instance second = crowded.play(effect, options);
  for (int i = 0; i < 50; ++i) {
    if (i % 10 == 0) crowded.play(effect);
    alone.step();
    crowded.step();
  }
  RC_ASSERT(motion_of(alone, effect, first) == motion_of(crowded, effect, second));
  RC_ASSERT(alone.playing(first) == crowded.playing(second));
}

TEST(World, FieldsAndBoundsStandAtTheirInstance) {
  const Effect effect = emitter_of(R"(burst = 1
    position = [10, 0]
    [bounds]
    size = [100, 100]
    [[field]]
    type = "target"
    strength = 60)");
  World world;
  world.play(effect, {.position = {1000, 0}});
  world.play(effect, {.position = {0, -1000}});
  world.step();
  const std::vector<Particle> particles = particles_of(world, effect);
  ASSERT_EQ(particles.size(), 2U);
  for (const Particle& particle : particles) EXPECT_AT(particle.velocity, -1, 0, 1e-5);
}

TEST(World, ABurstThatIsNeverDrawnFinishesOnTime) {
  Played played("burst = 9\n lifetime = 1");
  EXPECT_TRUE(played.step(59).world.playing(played.instance));
  EXPECT_FALSE(played.step().world.playing(played.instance));
}

TEST(World, ALoopIsNeverFinishedUntilStoppedAndItsChildrenAreGone) {
  Played played(R"(burst = 1
    delay = 0.5
    repeat = 1
    lifetime = 0.1
    spawn = [{ emitter = "ash" }]
    [[emitter]]
    name = "ash"
    lifetime = 0.2)");
  for (int i = 0; i < 210; ++i) ASSERT_TRUE(played.step().world.playing(played.instance));
  played.world.stop(played.instance);  // just after a burst
  EXPECT_TRUE(played.step(17).world.playing(played.instance));
  EXPECT_FALSE(played.step().world.playing(played.instance));
}

TEST(World, AReusedSlotPlaysLikeANewOneAndTheOldHandleIsRefused) {
  const Effect effect = emitter_of("rate = 50\n lifetime = 0.3\n speed = [1, 9]\n spread = 180");
  World used({.max_instances = 1});
  const Instance old = used.play(effect, {.position = {7, 7}});
  EXPECT_FALSE(used.play(effect));
  used.advance_to(1);
  used.stop(old);
  used.advance_to(2);
  const Instance again = used.play(effect, {.seed = 7});
  used.stop(old);
  used.advance_to(3);
  EXPECT_FALSE(used.playing(old));
  EXPECT_FALSE(used.playing({}));

  Played fresh(effect, {.seed = 7});
  ASSERT_EQ(fresh.step(60).counts().alive, 15U);
  EXPECT_EQ(motion_of(used, effect, again), motion_of(fresh.world, effect, fresh.instance));
}

TEST(World, CapacityIsPerInstanceAndTheBudgetIsShared) {
  const Effect effect = emitter_of("burst = 50\n capacity = 40");
  World world({.max_particles = 100});
  for (int i = 0; i < 3; ++i) world.play(effect);
  EXPECT_EQ(world.counts(effect, 0).alive, 100U);
  EXPECT_EQ(world.counts(effect, 0).dropped, 50U);
}

TEST(World, ThePoolHoldsAWholeBudgetThatIsReplacedInOneStep) {
  Played played("burst = 100000\n capacity = 100000\n lifetime = 0.1\n repeat = 0.1");
  EXPECT_EQ(played.step(60).counts().emitted, 1'100'000U);
  EXPECT_EQ(played.counts().dropped, 0U);
}

TEST(World, ThePoolHoldsManySmallPrewarmedInstances) {
  const Effect effect = emitter_of("rate = 20\n lifetime = 2\n prewarm = 3");
  World world({.max_particles = 40'000, .max_instances = 1000});
  for (int i = 0; i < 1000; ++i) world.play(effect);
  EXPECT_EQ(world.counts(effect, 0).alive, 40'000U);
  EXPECT_EQ(world.counts(effect, 0).dropped, 0U);
}

TEST(World, RefusesBadOptions) {
  EXPECT_THROW(World({.step_rate = 0}), std::invalid_argument);
  EXPECT_THROW(World({.step_rate = std::nan("")}), std::invalid_argument);
  EXPECT_THROW(World({.max_particles = 100'000'001}), std::invalid_argument);
  EXPECT_THROW(World({.max_instances = 65'536}), std::invalid_argument);
  EXPECT_FALSE(World().play(emitter_of("burst = 1"), {.position = {std::nanf(""), 0}}));
}

TEST(World, TheHashSeesTheSmallestChange) {
  const auto hash = [](const std::string& speed) {
    return Played("burst = 1000\n particle = [{ velocity = [" + speed + ", 0] }]").world.hash();
  };
  EXPECT_EQ(hash("1"), hash("1.0"));
  EXPECT_NE(hash("1"), hash("1.00000012"));
}

TEST(Spans, CoverExactlyTheLiveParticles) {
  Played played(emitter_of("rate = 3000\nlifetime = [0.1, 1]\nspeed = 50\nspread = 180"), {}, 9000);
  played.world.play(played.effect);
  const std::vector<Particle> all = played.step(50).particles();
  std::size_t next = 0;
  played.world.for_each_span(played.effect, [&](const ParticleSpan& span) {
    for (std::size_t i = 0; i < span.x.size(); ++i, ++next) {
      ASSERT_EQ(span.instance, all.at(next).instance);
      ASSERT_TRUE(is_at(all[next].position, span.x[i], span.y[i], 0));
      ASSERT_TRUE(is_at(all[next].velocity, span.vx[i], span.vy[i], 0));
    }
  });
  EXPECT_EQ(next, all.size());
}

}  // namespace
}  // namespace mote::test
