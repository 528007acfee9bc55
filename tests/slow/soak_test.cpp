// A day of scene time, every step of it run.

#include <gtest/gtest.h>
#include <malloc.h>

#include <tuple>

#include "base/access.hpp"
#include "sim/world/world_data.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr int kHours = 24;
constexpr int kHour = 3600;
constexpr double kDay = kHours * kHour;

/// All of a particle that its birth number does not decide.
std::vector<std::tuple<float, float, float, float, float, float, float>> states_of(
    const std::vector<Particle>& particles) {
  decltype(states_of(particles)) states;
  for (const Particle& p : particles) {
    states.emplace_back(p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.age, p.size,
                        p.rotation);
  }
  return states;
}

TEST(Soak, RatesAndMotionAreTheSameInEveryHour) {
  Played played(effect_of(R"(
    [[emitter]]
    rate = 7
    lifetime = 1.5
    velocity = [30, -100]
    gravity = [0, 80]
    drag = 0.99
    spin = 100
    size_over_life = [1, 0]
    [[emitter]]
    rate = 0.1
    lifetime = 0.5
    [[emitter]]
    burst = 3
    repeat = 0.3
    lifetime = 0.1
    [[emitter]]
    rate = 5
    timing = "random"
    lifetime = 0.1
    [[emitter]]
    lifetime = 0.1)"),
                {.keep = true, .seed = 1}, 10);
  played.world.set_rate(played.instance, 4, 3.7);
  const auto run_for = [&](int seconds) {
    for (int frame = 0; frame < 50 * seconds; ++frame) played.world.update(0.02);
  };
  run_for(10);
  const auto at_first = states_of(played.particles(0));
  ASSERT_EQ(at_first.size(), 11U);

  for (std::uint64_t hour = 1; hour <= kHours; ++hour) {
    SCOPED_TRACE(hour);
    const std::uint64_t random_before = played.counts(3).emitted;
    run_for(kHour);
    const std::uint64_t seconds = hour * kHour + 10;
    ASSERT_EQ(played.world.steps(), 60 * seconds);
    EXPECT_EQ(played.counts(0).emitted, 7 * seconds);
    EXPECT_EQ(played.counts(1).emitted, seconds / 10);
    EXPECT_EQ(played.counts(2).emitted, 3 * (seconds * 10 / 3 + 1));
    EXPECT_NEAR(played.counts(3).emitted - random_before, 5 * kHour, 4 * std::sqrt(5 * kHour));
    EXPECT_EQ(played.counts(4).emitted, seconds * 37 / 10);
    EXPECT_EQ(states_of(played.particles(0)), at_first);
  }
}

TEST(Soak, MemoryIsFlatWhileInstancesComeAndGo) {
  const Effect effect = effect_of(R"(step_rate = 20
    [[emitter]]
    burst = 2
    lifetime = 0.5
    speed = 50
    spread = 180
    trail.length = 0.2
    report = "death"
    spawn = { emitter = "sparks", count = 6 }
    [[emitter]]
    name = "sparks"
    lifetime = 0.7)");
  World world({.step_rate = 20, .max_particles = 1000, .max_instances = 8});
  DrawList list;
  const auto memory = [&] {
    const auto heap = mallinfo2();
    return std::pair(heap.uordblks + heap.hblkhd,
                     detail::Access::impl(world).simulation.state.particles.pool.resident_bytes());
  };
  std::vector<decltype(memory())> by_hour;
  by_hour.reserve(kHours);
  std::uint64_t deaths = 0;
  for (int second = 1; second <= kDay; ++second) {
    ASSERT_TRUE(world.play(effect));
    world.advance_to(second);
    for (const Event& event : world.events()) deaths += event.kind == Event::Kind::death ? 1 : 0;
    list.collect(world);
    if (second % kHour == 0) by_hour.push_back(memory());
  }
  EXPECT_EQ(deaths, 2 * kDay);
  EXPECT_EQ(world.counts(effect, 1).emitted, 12 * kDay);
  EXPECT_GT(by_hour[0].second, 0U);
  EXPECT_EQ(by_hour, decltype(by_hour)(kHours, by_hour[0]));
}

// Dropped births take ids too, so a thousand a step pass 2^32 in the twentieth hour.
TEST(Soak, IdsWrapAndNothingElseDoes) {
  Played played("rate = 60000\n capacity = 4\n lifetime = 0.02\n velocity = [30, 0]");
  played.world.advance_to(10);
  const std::vector<Particle> at_first = played.particles();
  ASSERT_EQ(at_first.size(), 4U);
  for (std::uint64_t hour = 1; hour <= kHours; ++hour) {
    played.world.advance_to(static_cast<double>(10 + hour * kHour));
    const std::vector<Particle> now = played.particles();
    ASSERT_EQ(states_of(now), states_of(at_first)) << hour;
    for (std::size_t i = 0; i < now.size(); ++i) {
      EXPECT_EQ(now[i].id, static_cast<std::uint32_t>(at_first[i].id + 60'000 * hour * kHour));
    }
    EXPECT_EQ(played.counts().emitted + played.counts().dropped, 60'000 * (10 + hour * kHour));
  }
  EXPECT_GT(played.counts().dropped, std::uint64_t{1} << 32);
}

// An emitter that is spawned into stores its ids, and any other computes them from the seeds.
TEST(Soak, ParticlesOnBothSidesOfTheWrapLiveTogether) {
  for (const std::string spawn : {"", "spawn = { emitter = 'a', chance = 0 }"}) {
    const Effect effect = emitter_of(
        "name = 'a'\n capacity = 100\n lifetime = 1\n speed = [1, 99]\n spread = 180\n" + spawn);
    Played young(effect, {.keep = true, .seed = 1});
    Played old(effect, {.keep = true, .seed = 1});
    old.world.burst(old.instance, 0, 0xffff'ffffU - 9);
    old.step(61).world.burst(old.instance, 0, 30);
    young.world.burst(young.instance, 0, 20);

    std::vector<Particle> found = old.step(30).particles();
    ASSERT_EQ(found.size(), 30U);
    for (std::uint32_t i = 0; i < 30; ++i) EXPECT_EQ(found[i].id, i - 10);
    found.erase(found.begin(), found.begin() + 10);
    EXPECT_EQ(states_of(found), states_of(young.step(30).particles()));
    EXPECT_EQ(old.step(30).counts().alive, 0U);
  }
}

TEST(Soak, AnOrbitKeepsItsEnergyAndABallItsSpeed) {
  Played played(effect_of(R"(
    gravitation.emitters = "stars"
    bounds = { size = [200, 100], edge = "bounce", emitters = "ball" }
    [[emitter]]
    name = "stars"
    mass = 100
    particle = [{ position = [100, 0], velocity = [0, 30] },
                { position = [-100, 0], velocity = [0, -30] }]
    [[emitter]]
    name = "ball"
    particle = [{ velocity = [123, 45] }])"));
  const double energy = played.energy();
  for (int hour = 1; hour <= kHours; ++hour) {
    SCOPED_TRACE(hour);
    played.world.advance_to(hour * kHour);
    EXPECT_NEAR(played.energy() / energy, 1, 1e-3);
    const Particle ball = played.particles(1).at(0);
    EXPECT_EQ(std::abs(ball.velocity.x), 123);
    EXPECT_EQ(std::abs(ball.velocity.y), 45);
    EXPECT_LE(std::abs(ball.position.x), 98);
  }
}

// Its age is a float, so what follows from the age is exact to 24 bits of it, and no further.
TEST(Soak, AParticleThatLivesAllDayKeepsTimeAsWellAsAFloatCan) {
  Played played(effect_of(R"(
    [[emitter]]
    burst = 1
    spin = 7
    spawn = { on = "alive", rate = 7, emitter = "puffs" }
    [[emitter]]
    name = "puffs"
    lifetime = 1)"));
  played.world.advance_to(kDay + 0.5);
  const Particle parent = played.particles(0).at(0);
  EXPECT_EQ(parent.age, kDay + 0.5);
  EXPECT_NEAR(std::remainder(parent.rotation - 7 * (kDay + 0.5), 360), 0, 7 * kDay * 0x1p-23);
  EXPECT_EQ(played.counts(1).emitted, 7 * kDay + 3);
  const std::vector<Particle> puffs = played.particles(1);
  ASSERT_EQ(puffs.size(), 7U);
  for (std::size_t i = 1; i < puffs.size(); ++i) {
    EXPECT_NEAR(puffs[i - 1].age - puffs[i].age, 1.0 / 7, kDay * 0x1p-23);
  }
}

}  // namespace
}  // namespace mote::test
