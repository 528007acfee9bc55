// A step leaves plain free fall to whoever next reads the particles, and finds deaths from a
// schedule. Neither may show.

#include <cstring>
#include <map>
#include <thread>

#include "support/game.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

Effect fountain(const std::string& more = "") {
  return emitter_of(R"(rate = 5000
    lifetime = [0.05, 0.9]
    speed = [200, 400]
    spread = 180
    gravity = [30, 300]
    drag = 0.97
  )" + more);
}

std::string bytes_of(const std::vector<Quad>& quads) {
  return {reinterpret_cast<const char*>(quads.data()), quads.size() * sizeof(Quad)};
}

// A field of no strength changes no particle, but makes every step integrate at once.
TEST(DeferredSteps, GiveTheBitsOfImmediateOnesUnderAnyCalls) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const std::vector<Effect> effects{fountain(), fountain("prewarm = 0.3\nburst = 700")};
    World deferring;
    World immediate;
    immediate.add(WorldField{.strength = 0});
    Game game{effects, seed};
    game.transforms = seed % 3 == 0;
    Game twin = game;
    for (int round = 0; round < 12; ++round) {
      const int steps = 1 + static_cast<int>(seed * 7 + static_cast<std::uint64_t>(round) * 5) % 20;
      (game.*(round % 2 == 0 ? &Game::run : &Game::run_frames))(deferring, steps);
      (twin.*(round % 2 == 0 ? &Game::run : &Game::run_frames))(immediate, steps);
      const DrawOptions options{.min_layer = round % 3 == 0 ? 0.5F : -9};
      ASSERT_TRUE(bytes_of(quads_of(deferring, options)) == bytes_of(quads_of(immediate, options)))
          << "seed " << seed << ", round " << round;
    }
  }
}

TEST(DeferredSteps, AFieldThatArrivesFindsTheParticlesWhereTheyAre) {
  Played unread(fountain());
  Played read(fountain());
  unread.step(45);
  for (int i = 0; i < 45; ++i) ASSERT_FALSE(read.step().particles().empty());
  for (Played* played : {&unread, &read}) played->world.add(WorldField{.strength = 1e6F});
  EXPECT_EQ(unread.step(5).world.hash(), read.step(5).world.hash());
}

TEST(DeferredSteps, ThreadsMayReadAtOnce) {
  Played played(fountain());
  Played alone(fountain());
  for (int round = 0; round < 30; ++round) {
    played.step(3);
    std::vector<Quad> first;
    std::vector<Quad> second;
    std::thread one([&] { first = played.quads(); });
    std::thread two([&] { second = played.quads(); });
    const std::uint64_t hash = played.world.hash();
    one.join();
    two.join();
    ASSERT_EQ(hash, alone.step(3).world.hash());
    ASSERT_TRUE(bytes_of(first) == bytes_of(alone.quads()) && bytes_of(first) == bytes_of(second));
  }
}

TEST(DeathSchedule, EachParticleDiesInTheStepThatReachesItsLifetime) {
  Played played(fountain());
  std::vector<Particle> before = played.step(60).particles();
  ASSERT_GT(before.size(), 2000U);
  for (int step = 0; step < 40; ++step) {
    std::map<std::uint32_t, bool> survives;
    for (const Particle& particle : played.step().particles()) survives[particle.id] = true;
    for (const Particle& particle : before) {
      const double left = particle.lifetime - particle.age - 1. / 60;
      ASSERT_TRUE(std::abs(left) < 1e-6 || survives[particle.id] == (left > 0)) << particle.id;
    }
    before = played.particles();
  }
}

}  // namespace
}  // namespace mote::test
