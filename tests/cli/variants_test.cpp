// --param and --variant.

#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

class CliVariants : public Cli {
 protected:
  CliVariants() {
    folder.write("dot.toml", R"(
      canvas = { size = [8, 8] }
      params = { power = 1, main = "#ff0000" }
      variant = { ice = { main = "#0000ff", power = 2 }, moss = { main = "#00ff00" } }
      emitter = { name = "dot", burst = 1, size = "$power", color = "$main" }
    )");
  }
};

TEST_F(CliVariants, AParamOverridesTheVariant) {
  EXPECT_THAT(
      quietly({"simulate", "dot.toml", "--time", "0", "--param", "power=7", "--variant", "ice"}),
      HasSubstr("inf,7,0,0,0,1,1,"));
}

TEST_F(CliVariants, AllWritesOneFileForEach) {
  quietly({"render", "dot.toml", "-o", "{variant}.png", "--variant", "all"});
  quietly({"render", "dot.toml", "-o", "blue.png", "--param", "main=blue", "--param", "power=2"});
  EXPECT_EQ(folder.read("ice.png"), folder.read("blue.png"));
  EXPECT_NE(folder.read("ice.png"), folder.read("moss.png"));
}

TEST_F(CliVariants, MistakesAreNamed) {
  expect_failure(2, {"render", "dot.toml", "-o", "a.png", "--variant", "all"}, "needs {variant}");
  expect_failure(2, {"check", "dot.toml", "--param", "power"}, "NAME=VALUE");
  expect_failure(1, {"simulate", "dot.toml", "--param", "power=red"},
                 "--param power=red: params.power: must be a number");
  expect_failure(1, {"render", "dot.toml", "-o", "a.png", "--variant", "ise"},
                 R"(did you mean "ice"?)");
}

}  // namespace
}  // namespace mote::test
