// The same bits for any threads and instruction set. `./dev test` compares compilers and machines.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "base/dispatch.hpp"
#include "interact/fluid/fluid.hpp"
#include "support/fingerprint.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

/// Runs the tasks backward, as an order that no real pool would happen upon.
class BackwardJobs final : public Jobs {
 public:
  void run(int count, Task task, void* context) override {
    ++runs;
    while (count-- > 0) task(context, count);
  }
  int runs = 0;
};

TEST(Determinism, EveryInstructionSetGivesTheSameBits) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const Fingerprint expected = fingerprint(seed, 3, {.simd = Simd::scalar});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
      const Fingerprint actual = fingerprint(seed, 3, {.simd = simd});
      ASSERT_EQ(actual.state, expected.state) << simd_name(simd) << ", seed " << seed;
      ASSERT_EQ(actual.pixels, expected.pixels) << simd_name(simd) << ", seed " << seed;
    }
  }
  EXPECT_STREQ(simd_name(Simd::scalar), "scalar");
}

TEST(Determinism, EveryThreadCountGivesTheSameBits) {
  ThreadPool two(2);
  ThreadPool seven(7);
  BackwardJobs backward;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Fingerprint expected = fingerprint(seed, 300, {});
    for (Jobs* jobs : std::vector<Jobs*>{&two, &seven, &backward}) {
      ASSERT_EQ(fingerprint(seed, 300, {jobs}), expected) << "seed " << seed;
    }
  }
}

TEST(Determinism, BodiesContactsAndLinksTogetherGiveTheSameBitsEverywhere) {
  ThreadPool two(2);
  ThreadPool seven(7);
  BackwardJobs backward;
  for (const char* response : {"bounce", "merge"}) {
    const Effect effect = effect_of(R"(gravitation = { softening = 2, accuracy = 0.02 }
      links = { distance = 9, spring = 3, fade = true }
      bounds.edge = "bounce"
      field = { type = "vortex" }
      collider = [{ friction = 0.2 }, { position = [99, 0], shape = "circle", kill = true }]
      [[emitter]]
      shape = { type = "rect", size = [800, 600] }
      burst = 12000
      rate = 9000
      lifetime = [0.05, 2]
      speed = [0, 200]
      spread = 180
      orbit = 0.5
      size = [0.2, 5]
      particle = [{ size = 90, mass = 500, label = "big" }]
      spawn = { on = "collision", emitter = "sparks", chance = 0.1, orient = "normal" }
      [[emitter]]
      name = "sparks"
      speed = 80
      lifetime = 0.1
      trail.length = 0.1)",
                                    {std::string("collisions.response=") + response});
    const auto run = [&](Execution execution) {
      World world({.execution = execution});
      world.play(effect);
      world.advance_to(0.1);
      world.play(effect);
      world.advance_to(0.205);
      const std::vector<Quad> quads = quads_of(world);
      return std::pair(world.hash(), std::string(reinterpret_cast<const char*>(quads.data()),
                                                 quads.size() * sizeof(Quad)));
    };
    const auto expected = run({.simd = Simd::scalar});
    for (const Execution execution : {Execution{&two, Simd::sse4}, Execution{&seven, Simd::avx2},
                                      Execution{&backward, Simd::avx512}}) {
      const auto actual = run(execution);
      EXPECT_EQ(actual.first, expected.first) << response << ", " << simd_name(execution.simd);
      EXPECT_TRUE(actual.second == expected.second)
          << response << ", " << simd_name(execution.simd);
    }
  }
  EXPECT_GT(backward.runs, 500);
}

// A vector that is far from the colliders skips the search for walls. Whether a particle at the
// very edge of its reach finds one must not depend on the others in its vector.
TEST(Determinism, ALiquidAtTheEdgeOfAWallsReachGivesTheSameBitsInVectorsOfAnyWidth) {
  const double reach = 10 * (0.5 + interact::kFluidWallReach);  // from a centre
  const Effect effect = effect_of(R"(fluid.spacing = 10
    collider = { shape = { type = "rect", size = [200, 20] }, position = [0, 10] }
    [[emitter]]
    shape = { type = "rect", size = [190, 0.05] }
    burst = 400
    speed = 0)",
                                  {"emitter.0.position=[0," + std::to_string(-reach) + "]"});
  const auto run = [&](Simd simd) {
    World world({.execution = {.simd = simd}});
    world.play(effect);
    world.advance_to(0.05);
    return world.hash();
  };
  const std::uint64_t expected = run(Simd::scalar);
  for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512})
    EXPECT_EQ(run(simd), expected) << simd_name(simd);
}

// Long lists use non-temporal stores, and are cut into jobs at unaligned indices.
TEST(Determinism, ALongDrawListHasTheSameBytesEverywhere) {
  const Effect effect = emitter_of(R"(burst = 400001
    lifetime = [0.1, 2]
    speed = [1, 50]
    spread = 180
    size_over_life = [1, 0])");
  ThreadPool pool(3);
  const auto quads_with = [&](Execution execution) {
    World world({.max_particles = effect.capacity(), .execution = execution});
    world.play(effect);
    world.advance_to(0.25);
    const std::vector<Quad> quads = quads_of(world);
    const std::vector<Particle> particles = particles_of(world, effect);
    EXPECT_GT(quads.size() * sizeof(Quad), kLargestCachedOutput);
    EXPECT_TRUE(std::equal(
        quads.begin(), quads.end(), particles.begin(), particles.end(),
        [](const Quad& q, const Particle& p) { return q.x == p.position.x && q.width == p.size; }));
    return std::string(reinterpret_cast<const char*>(quads.data()), quads.size() * sizeof(Quad));
  };
  const std::string expected = quads_with({.simd = Simd::scalar});
  for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
    EXPECT_TRUE(quads_with({&pool, simd}) == expected) << simd_name(simd);
  }
}

TEST(Determinism, TheEffectsOfTheThreadCountTestAreLargeEnoughToRunJobs) {
  int shared = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    BackwardJobs jobs;
    const Effect effect = random_effect(seed, {.crowd = 300, .wild = true});
    World world({.execution = {&jobs}});
    for (int i = 0; i < 3; ++i) world.play(effect);
    world.advance_to(1);
    shared += jobs.runs > 10 ? 1 : 0;
  }
  EXPECT_GE(shared, 2);
}

}  // namespace
}  // namespace mote::test
