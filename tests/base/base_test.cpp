// The thread pool, the random function and the portable functions.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "base/random.hpp"

namespace mote::test {
namespace {

TEST(ThreadPool, RunsEachIndexOnce) {
  for (const int threads : {1, 2, 7}) {
    ThreadPool pool(threads);
    for (std::size_t count = 0; count < 300; ++count) {
      std::vector<int> calls(count);
      parallel_for(&pool, count, [&](std::size_t i) { ++calls[i]; });
      ASSERT_EQ(calls, std::vector<int>(count, 1));
    }
  }
}

TEST(ThreadPool, RunsTasksAtOnce) {
  ThreadPool pool(3);
  std::atomic<int> arrived{0};
  parallel_for(&pool, 3, [&](std::size_t /*index*/) {
    ++arrived;
    while (arrived < 3) std::this_thread::yield();  // it would wait for ever on fewer threads
  });
  EXPECT_EQ(arrived, 3);
}

RC_GTEST_PROP(Random, ABirthNumberIsRecoveredFromItsSeed,
              (std::uint32_t offset, std::uint32_t mask, std::uint32_t number)) {
  const SeedSequence series{offset, mask};
  RC_ASSERT(series.number(series.seed(number)) == number);
}

TEST(Random, EachInputBitFlipsEachOutputBitHalfTheTime) {
  constexpr int kTries = 10'000;
  for (int in = 0; in < 32; ++in) {
    std::vector<int> flips(32);
    for (std::uint32_t i = 0; i < kTries; ++i) {
      const std::uint32_t changed = mix(i * kGolden) ^ mix(i * kGolden ^ 1U << in);
      for (int out = 0; out < 32; ++out) flips[out] += static_cast<int>(changed >> out & 1);
    }
    for (const int count : flips) ASSERT_NEAR(count, kTries / 2.0, 250);  // 5 sigma
  }
}

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int i = 1; i <= 4000; ++i) {
    const double x = i / 100.0;
    ASSERT_NEAR(portable_log(std::exp(x - 30)), x - 30, 1e-11);
    ASSERT_NEAR(portable_exp(-x) / std::exp(-x), 1, 1e-11);
    ASSERT_NEAR(portable_atan2(x * std::sin(x), x * std::cos(x)),
                std::atan2(std::sin(x), std::cos(x)), 1e-11);
  }
}

}  // namespace
}  // namespace mote::test
