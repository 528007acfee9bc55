// The same bits for any threads and instruction set. `./dev test` compares compilers and machines.

#include <gtest/gtest.h>

#include <vector>

#include "support/fingerprint.hpp"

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

TEST(Determinism, TheCrowdsOfThatTestAreLargeEnoughToBeShared) {
  BackwardJobs jobs;
  const Effect effect = random_effect(1, {.crowd = 300, .wild = true});
  World world({.execution = {&jobs}});
  for (int i = 0; i < 3; ++i) world.play(effect);
  world.advance_to(1);
  EXPECT_GT(jobs.runs, 10);
}

}  // namespace
}  // namespace mote::test
