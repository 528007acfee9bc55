#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace mote::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class CliSimulate : public Cli {
 protected:
  CliSimulate() {
    folder.write("ball.toml", R"(
      canvas = { duration = 2 }
      [[emitter]]
      name = "ball"
      gravity = [0, 600]
      lifetime = inf
      particle = [{ position = [0.1, -0.0], velocity = [30, 0], size = 8, mass = 2.5, color = "#ff00ff" }]
    )");
  }

  /// The first column of each row.
  Strings times(const Strings& options) const {
    Strings rows = split(quietly(joined({"simulate", "ball.toml"}, options)), '\n');
    for (std::string& row : rows) row = split(row, ',').at(0);
    return rows;
  }

  json stats(const Strings& words, Launch launch = {}) const {
    return json::parse(quietly(joined({"simulate", "--stats"}, words), std::move(launch)));
  }
};

TEST_F(CliSimulate, PrintsNumbersInTheirShortestForm) {
  EXPECT_EQ(quietly({"simulate", "ball.toml", "--time", "0"}),
            "time,emitter,id,x,y,vx,vy,age,lifetime,size,rotation,r,g,b,a,frame,mass\n"
            "0,ball,0,0.1,0,30,0,0,inf,8,0,1,0,1,1,0,2.5\n");
}

TEST_F(CliSimulate, ABallFallsByTheRuleOfTheStep) {
  EXPECT_EQ(quietly({"simulate", "ball.toml", "--time", "0.995", "-o", "a.csv"}), "");
  const Strings row = split(split(folder.read("a.csv"), '\n').at(1), ',');
  EXPECT_EQ(row.at(0), "1");  // 59.7 steps round to 60
  EXPECT_NEAR(std::stod(row.at(3)), 30.1, 0.01);
  EXPECT_NEAR(std::stod(row.at(4)), 305, 0.01);  // g h^2 n(n + 1) / 2
  EXPECT_NEAR(std::stod(row.at(6)), 600, 0.01);
  EXPECT_NEAR(std::stod(row.at(7)), 1, 1e-6);
}

TEST_F(CliSimulate, EveryPrintsAtTheNearestStepsFromZero) {
  EXPECT_THAT(times({}), ElementsAre("time", "2"));
  EXPECT_THAT(times({"--every", "1"}), ElementsAre("time", "0", "1", "2"));
  EXPECT_THAT(times({"--every", "0.1", "--time", "0.3"}),
              ElementsAre("time", "0", "0.1", "0.2", "0.3"));
  EXPECT_THAT(times({"--set", "step_rate=10", "--every", "0.14", "--time", "0.5"}),
              ElementsAre("time", "0", "0.1", "0.3", "0.4"));
  EXPECT_THAT(times({"--set", "step_rate=10", "--every", "0.001", "--time", "0.2"}),
              ElementsAre("time", "0", "0.1", "0.2"));
}

TEST_F(CliSimulate, OddEmitterNamesStayText) {
  folder.write("odd.toml", R"(emitter = [{ name = '=1+1', burst = 1 },
                                         { name = 'a,"b"\', burst = 1 }])");
  const std::string rows = quietly({"simulate", "odd.toml", "--time", "0"});
  EXPECT_THAT(rows, HasSubstr("\n0,'=1+1,0,"));
  EXPECT_THAT(rows, HasSubstr(R"(0,"a,""b""\",0,)"));
  EXPECT_TRUE(stats({"odd.toml"})["emitters"].contains(R"(a,"b"\)"));
}

TEST_F(CliSimulate, StatsCountAndDropsAreWarnedOfOnce) {
  folder.write("two.toml", R"(emitter = [{ name = "full", burst = 10, capacity = 4, lifetime = 9 },
                                         { name = "gone", burst = 3, lifetime = 0.25 }])");
  const Outcome outcome =
      mote({"simulate", "two.toml", "--time", "1", "--every", "0.5", "--stats"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(split(outcome.err, '\n'), testing::Contains(HasSubstr(R"(6 in "full")")).Times(1));

  const Strings lines = split(outcome.out, '\n');
  ASSERT_EQ(lines.size(), 3U);
  json last = json::parse(lines.back());
  EXPECT_THAT(last["hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  last.erase("hash");
  EXPECT_EQ(last, json::parse(R"({"time": 1, "steps": 60, "alive": 4, "emitted": 7, "dropped": 6,
                                  "emitters": {"full": {"alive": 4, "emitted": 4, "dropped": 6},
                                               "gone": {"alive": 0, "emitted": 3, "dropped": 0}}})"));
}

TEST_F(CliSimulate, SettingsApplyInOrder) {
  EXPECT_EQ(stats({"--set", "emitter.ball.burst=5", "--set", "emitter.ball.burst=7", "ball.toml"})
                .at("emitted"),
            8);
}

TEST_F(CliSimulate, StatsHaveEnergyAndMomentumOnlyForBodies) {
  EXPECT_FALSE(stats({"ball.toml"}).contains("energy"));
  const json falling = stats({"ball.toml", "--time", "1", "--set", "gravitation.softening=1"});
  // It has the energy that it was thrown with, and has fallen for a second.
  EXPECT_NEAR(falling.at("energy").get<double>(), 2.5 * 30 * 30 / 2, 1);
  EXPECT_NEAR(falling.at("momentum").at(0).get<double>(), 2.5 * 30, 1e-3);
  EXPECT_NEAR(falling.at("momentum").at(1).get<double>(), 2.5 * 600, 1e-2);
}

TEST_F(CliSimulate, SeedDefaultsToTheScenesAndUsesAll64Bits) {
  const auto rows = [&](const Strings& options) {
    return quietly(joined({"simulate", "fireworks", "--time", "4", "--set", "seed=7"}, options));
  };
  EXPECT_EQ(rows({}), rows({"--seed", "7"}));
  EXPECT_NE(rows({}), rows({"--seed", "8"}));
  EXPECT_NE(rows({}), rows({"--seed", "9223372036854775815"}));  // 2^63 + 7
}

TEST_F(CliSimulate, HashIsTheSameForAnyThreadsAndInstructionSet) {
  const Strings busy{"fireworks", "--time", "2", "--set", "emitter.rockets.rate=300", "--threads"};
  const json first = stats(joined(busy, {"1"}));
  EXPECT_GT(first["alive"], 20'000);
  for (const char* threads : {"2", "7"}) EXPECT_EQ(stats(joined(busy, {threads})), first);
  for (const std::string& level : Strings{"scalar", "sse4", "avx2", "avx512"}) {
    EXPECT_EQ(stats(joined(busy, {"2"}), {{"MOTE_SIMD=" + level}}), first) << level;
  }
}

}  // namespace
}  // namespace mote::test
