// The grid against brute force.

#include "interact/neighbors/grid.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "interact/bodies.hpp"

namespace mote::test {
namespace {

using Found = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct Search {
  Found pairs;  ///< By level, then stripe, then as found.
  std::size_t capped = 0;
};

Search search(Bodies& bodies, Execution execution = {}) {
  Grid grid(execution.simd);
  grid.reserve(bodies.count);
  Search result;
  for (bool more = grid.sort(bodies.bodies(), execution.jobs); more; more = grid.next_level()) {
    std::vector<Found> stripes(Grid::kMaxStripes);
    const std::uint32_t* const rows = grid.discs().rows;
    result.capped += grid.scan([&](const PairBatch& batch) {
      for (std::size_t i = 0; i < batch.count; ++i) {
        stripes.at(batch.stripe).emplace_back(std::minmax(rows[batch.a[i]], rows[batch.b[i]]));
      }
    });
    for (const Found& found : stripes) {
      result.pairs.insert(result.pairs.end(), found.begin(), found.end());
    }
  }
  return result;
}

Found brute_force(const Bodies& bodies) {
  Found pairs;
  for (std::uint32_t a = 0; a < bodies.count; ++a) {
    for (std::uint32_t b = a + 1; b < bodies.count; ++b) {
      const float dx = bodies.x[a] - bodies.x[b];
      const float dy = bodies.y[a] - bodies.y[b];
      const float reach = bodies.radius[a] + bodies.radius[b];
      if (dx * dx + dy * dy < reach * reach) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

/// Any count, box, place and spread of sizes.
Bodies random_discs(unsigned seed, std::size_t most) {
  std::mt19937 engine(seed);
  const auto real = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(engine);
  };
  const double count = std::pow(static_cast<double>(most), real(0.1, 1));
  const double width = 4 * std::pow(count, real(0.1, 0.9));
  const double height = 16 * count / width;
  const double centre = seed % 3 == 0 ? real(-1e6, 1e6) : 0;
  const double smallest = seed % 2 == 0 ? 1 : real(-8, 0);
  Bodies bodies;
  while (static_cast<double>(bodies.count) < count) {
    bodies.add(centre + width * real(-0.5, 0.5), height * real(-0.5, 0.5), 1,
               real(0, 1) < 0.02 ? 0 : std::exp2(real(smallest, 1)));
  }
  if (seed % 5 == 0) bodies.add(centre, 0, 1, width / 3);
  if (seed % 7 == 0) bodies.add(1e20, -1e15);
  return bodies;
}

TEST(Grid, FindsExactlyThePairsOfBruteForce) {
  std::size_t total = 0;
  for (unsigned seed = 1; seed <= 300; ++seed) {
    Bodies bodies = random_discs(seed, 6000);
    Search found = search(bodies);
    std::sort(found.pairs.begin(), found.pairs.end());
    ASSERT_EQ(found.capped, 0U) << "seed " << seed;
    ASSERT_TRUE(found.pairs == brute_force(bodies)) << "seed " << seed;
    total += found.pairs.size();
  }
  EXPECT_GT(total, 100'000U);
}

TEST(Grid, TheOrderOfThePairsIsTheSameEverywhere) {
  ThreadPool pool(5);
  for (unsigned seed = 1; seed <= 30; ++seed) {
    Bodies bodies = random_discs(seed, 200'000);
    const Found expected = search(bodies, {nullptr, Simd::scalar}).pairs;
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
      ASSERT_TRUE(search(bodies, {&pool, simd}).pairs == expected) << "seed " << seed;
    }
  }
}

TEST(Grid, APileIsExactUpToTheCapAndCutInIdOrderBeyondIt) {
  for (const std::size_t count : {kMaxNeighbors + 1, kMaxNeighbors + 2, std::size_t{10'000}}) {
    Bodies bodies;
    while (bodies.count < count) bodies.add(3, 4);
    Found expected;
    for (std::uint32_t a = 0; a < count; ++a) {
      for (std::uint32_t b = a + 1; b < count && b <= a + kMaxNeighbors; ++b) {
        expected.emplace_back(a, b);
      }
    }
    const Search found = search(bodies);
    EXPECT_TRUE(found.pairs == expected) << count;
    EXPECT_EQ(found.capped, count - kMaxNeighbors - 1);
  }
}

// If the small discs shared the huge one's cells, this would be 5e11 tests.
TEST(Grid, OneHugeDiscMeetsAllThatItCoversAmongAMillionSmall) {
  Bodies bodies;
  std::size_t covered = 0;
  for (int row = -500; row < 500; ++row) {
    for (int column = -500; column < 500; ++column) {
      bodies.add(3 * column, 3 * row);
      covered += std::hypot(3 * column, 3 * row) < 1001.5 ? 1 : 0;
    }
  }
  bodies.add(0, 0, 1, 1000.5);
  const Search found = search(bodies);
  EXPECT_EQ(found.pairs.size(), covered);
  EXPECT_EQ(found.capped, 0U);
}

TEST(CountingSort, GivesTheStableOrderWithAndWithoutThreads) {
  ThreadPool pool(3);
  std::mt19937 engine(1);
  for (const std::size_t buckets : {1, 5, 33, 4096, 1 << 20}) {
    std::vector<std::uint32_t> keys(10'007);
    for (std::uint32_t& key : keys) key = engine() % buckets;
    std::vector<std::uint32_t> expected(keys.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    for (Jobs* jobs : std::vector<Jobs*>{nullptr, &pool}) {
      CountingSort sort;
      sort.reserve(keys.size(), buckets);
      sort.sort(keys.data(), keys.size(), buckets, jobs);
      EXPECT_TRUE(std::equal(expected.begin(), expected.end(), sort.order())) << buckets;
      EXPECT_EQ(sort.starts()[1], std::count(keys.begin(), keys.end(), 0));
    }
  }
}

}  // namespace
}  // namespace mote::test
