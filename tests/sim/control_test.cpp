// Time scales, stopping and killing parts, density, priority, bounds and sleep.

#include <algorithm>
#include <set>

#include "support/played.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

std::vector<float> numbers_of(const World& world, const Effect& effect, Instance instance) {
  std::vector<float> numbers;
  for (const Particle& p : particles_of(world, effect)) {
    if (p.instance != instance) continue;
    numbers.insert(numbers.end(), {p.position.x, p.position.y, p.velocity.x, p.age, p.size});
  }
  return numbers;
}

TEST(TimeScale, RunsTheSameStepsSoonerOrLater) {
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const Effect effect = random_effect(seed, {.wild = true});
    const float scale = std::array{0.25F, 0.7F, 3.F}[seed % 3];
    World plain;
    World scaled;
    const Instance original = plain.play(effect, {.seed = 4});
    const Instance other = scaled.play(effect, {.seed = 4});
    const Instance instance = scaled.play(effect, {.seed = 4});
    for (int i = 0; i < 5; ++i) scaled.step();
    scaled.set_time_scale(instance, scale);
    for (int i = 0; i < 20; ++i) scaled.step();
    for (const auto& [steps, handle] : std::set<std::pair<int, std::uint64_t>>{
             {25, other.id}, {5 + std::lround(20 * scale), instance.id}}) {
      plain.advance_to(steps / 60.);
      ASSERT_TRUE(numbers_of(scaled, effect, {handle}) == numbers_of(plain, effect, original))
          << "seed " << seed << ", " << steps << " steps";
    }
  }
}

TEST(TimeScale, SlowMotionIsDrawnSmoothlyAndZeroHolds) {
  Played played("burst = 1\nvelocity = [60, 0]");
  played.world.set_time_scale(played.instance, 0.3F);
  for (int frame = 1; frame <= 100; ++frame) {
    played.world.update(1. / 144);
    ASSERT_NEAR(played.quads().at(0).x, 60 * 0.3 * frame / 144, 1e-3);
  }
  played.world.set_time_scale(played.instance, 0);
  const float x = played.step().quads().at(0).x;
  EXPECT_EQ(played.step(9).quads().at(0).x, x);
}

TEST(Stopping, OneEmitterEndsItsBirthsAndTheOthersGoOn) {
  Played played(
      "rate = 60\nspawn = { on = 'birth', emitter = 'b' }\n[[emitter]]\nname = 'b'\nrate = 60");
  played.step(30).world.stop_emitter(played.instance, 1);
  const Counts before[] = {played.counts(0), played.counts(1)};
  played.world.burst(played.instance, 1, 5);
  played.step(30);
  EXPECT_EQ(played.counts(0).emitted, before[0].emitted + 30);
  EXPECT_EQ(played.counts(1).emitted, before[1].emitted);
}

TEST(Killing, OneParticleByItsId) {
  for (const std::string extra : {"", "trail = {}", "spawn = { on = 'apex', emitter = 'a' }"}) {
    Played played(emitter_of("name = 'a'\nburst = 900\nvelocity = [60, 0]\n" + extra), {}, 900);
    const Instance other = played.world.play(played.effect);
    played.step(3);
    EXPECT_TRUE(played.world.kill_particle(played.instance, 0, 700));
    EXPECT_FALSE(played.world.kill_particle(played.instance, 0, 700));
    EXPECT_FALSE(played.world.kill_particle(played.instance, 0, 900));
    EXPECT_FALSE(played.world.kill_particle(played.instance, 1, 0));
    const std::vector<Particle> left = played.step().particles();
    EXPECT_EQ(left.size(), 1799U);
    for (const Particle& p : left) ASSERT_TRUE(p.id != 700 || p.instance == other);
  }
}

TEST(Density, KeepsAnEvenShareOfTheSameParticles) {
  const Effect effect = emitter_of(
      "burst = 400\nrate = 400\nspeed = [1, 99]\nspread = 180\n"
      "[[emitter]]\nburst = 50\npriority = 1");
  Played full(effect);
  World thin;
  thin.set_density(0.25F);
  thin.play(effect, {.seed = 1});
  thin.advance_to(1);
  const std::vector<Particle> all = full.step(60).particles(0);
  std::uint32_t expected_id = 0;
  for (const Particle& particle : particles_of(thin, effect)) {
    if (particle.emitter != 0) continue;
    ASSERT_EQ(particle.id, std::exchange(expected_id, expected_id + 4));
    ASSERT_TRUE(is_at(particle.position, all.at(particle.id).position.x,
                      all[particle.id].position.y, 1e-3));
  }
  EXPECT_NEAR(thin.counts(effect, 0).alive, 200, 1);
  EXPECT_EQ(thin.counts(effect, 0).dropped, 0U);
  EXPECT_EQ(thin.counts(effect, 1).alive, 50U);

  const std::uint64_t hash = thin.hash();
  thin.set_density(0.5F, true);
  thin.play(effect, {.cosmetic = true});
  EXPECT_EQ(thin.hash(), hash);
  EXPECT_NEAR(thin.counts(effect, 0).alive, 400, 2);
}

TEST(Priority, BulletsReplaceTheOldestRain) {
  const Effect rain = emitter_of("rate = 3000\nlifetime = 1");
  const Effect bullets = emitter_of("burst = 36\nlifetime = 5\npriority = 1");
  World world({.max_particles = 2000});
  world.play(rain);
  world.advance_to(0.8);
  world.play(bullets);
  EXPECT_EQ(world.counts(rain, 0).alive, 2000U - 36);
  EXPECT_EQ(particles_of(world, rain).at(0).id, 36U);
  world.advance_to(3);
  EXPECT_EQ(world.counts(bullets, 0).alive, 36U);
}

TEST(Bounds, HoldEveryQuadOfTheInstance) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Effect effect = random_effect(seed);
    World world;
    const Instance instance =
        world.play(effect, {.position = {900, 0}, .rotation = 40, .scale = 1.5F});
    world.set_visible(world.play(effect), false);
    world.advance_to(0.5);
    const std::optional<Rect> box = world.bounds(instance);
    for (const Quad& quad : quads_of(world)) {
      const double turn = quad.rotation * 6.283185307 / 65536;
      const bool round = quad.figure == Figure::circle || quad.figure == Figure::glow;
      const auto reach = [&](double a, double b) {
        return round ? std::hypot(a, b) / 2 : (std::abs(a) + std::abs(b)) / 2;
      };
      const double x = reach(quad.width * std::cos(turn), quad.height * std::sin(turn)) - 0.01;
      const double y = reach(quad.width * std::sin(turn), quad.height * std::cos(turn)) - 0.01;
      ASSERT_TRUE(box && quad.x - x >= box->left && quad.x + x <= box->right &&
                  quad.y - y >= box->top && quad.y + y <= box->bottom)
          << "seed " << seed;
    }
  }
  Played dot("burst = 1\nsize = 10\nposition = [30, 40]");
  const Rect box = dot.world.bounds(dot.instance).value();
  EXPECT_NEAR(box.left, 25, 2.5);
  EXPECT_NEAR(box.bottom, 45, 2.5);
  dot.world.kill(dot.instance);
  EXPECT_FALSE(dot.world.bounds(dot.instance));
}

TEST(Sleep, OnlyCosmeticsThatCannotBeSeenSleepAndTheyWakeWhole) {
  const Effect torch = emitter_of("rate = 60\nlifetime = 1\nvelocity = [-100, 0]");
  World world;
  world.sleep_outside(Rect{-100, -100, 100, 100});
  world.play(torch, {.position = {5000, 0}});
  world.play(torch, {.position = {150, 0}, .cosmetic = true});  // its smoke drifts into view
  const Instance far = world.play(torch, {.position = {1000, 0}, .cosmetic = true});
  const auto births_in_a_second = [&] {
    const std::uint64_t before = world.counts(torch, 0).emitted;
    for (int i = 0; i < 60; ++i) world.step();
    return world.counts(torch, 0).emitted - before;
  };
  world.advance_to(3);
  EXPECT_EQ(births_in_a_second(), 120U);
  EXPECT_NEAR(quads_of(world).size(), 120, 2);

  world.sleep_outside(Rect{-100, -100, 920, 100});
  EXPECT_NEAR(quads_of(world).size(), 180, 3);
  EXPECT_EQ(births_in_a_second(), 180U);

  world.sleep_outside(Rect{-100, -100, 100, 100});
  world.advance_to(6);
  EXPECT_EQ(births_in_a_second(), 120U);
  world.stop(far);
  world.advance_to(9);
  EXPECT_FALSE(world.playing(far));
}

}  // namespace
}  // namespace mote::test
