// A short round of every fuzz target, on seeds that are damaged at random.

#include <gtest/gtest.h>

#include <random>

#include "fuzz/targets.hpp"

namespace mote::test {
namespace {

constexpr int kRounds = 150;

void damage(std::string& bytes, std::mt19937& engine) {
  constexpr const char* kNumbers[] = {"0",   "-1",    "1e9",  "-1e9", "1e-9",
                                      "0.5", "1e400", "4096", "nan"};
  const std::size_t at = engine() % bytes.size();
  const std::size_t length = 1 + engine() % 12;
  const std::size_t digit = bytes.find_first_of("0123456789", at);
  switch (engine() % 6) {
    case 0:
      bytes[at] = static_cast<char>(engine());
      break;
    case 1:
      bytes.erase(at, std::min(length, bytes.size() - 1));
      break;
    case 2:
      bytes.insert(at, bytes.substr(engine() % bytes.size(), length));
      break;
    default:
      if (digit == std::string::npos) break;
      bytes.replace(digit, bytes.find_first_not_of("0123456789.", digit) - digit,
                    kNumbers[engine() % std::size(kNumbers)]);
  }
}

class Fuzz : public testing::TestWithParam<std::size_t> {};

TEST_P(Fuzz, SeedsLoadAndDamagedOnesPlayOrAreRefused) {
  const FuzzTarget& target = fuzz_targets()[GetParam()];
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) EXPECT_TRUE(target.run(seed)) << seed.substr(0, 200);
  std::mt19937 engine(1);
  int loaded = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::string bytes = seeds[engine() % seeds.size()];
    for (int i = 0; i <= round % 3; ++i) damage(bytes, engine);
    loaded += target.run(bytes) ? 1 : 0;
  }
  EXPECT_GT(loaded, 0);
  EXPECT_LT(loaded, kRounds);
}

INSTANTIATE_TEST_SUITE_P(Readers, Fuzz, testing::Range(std::size_t{0}, fuzz_targets().size()),
                         [](const auto& test) {
                           return std::string(fuzz_targets()[test.param].name);
                         });

}  // namespace
}  // namespace mote::test
