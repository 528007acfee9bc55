// mote compile, and the other commands on what it makes.

#include "support/command.hpp"
#include "support/scene_with_files.hpp"

namespace mote::test {
namespace {

class CliCompile : public Cli {
 protected:
  CliCompile() {
    folder.write("scene.toml", std::string(kSceneWithFiles));
    for (const auto& [name, bytes] : files_of_scene()) folder.write(name, bytes);
  }
};

TEST_F(CliCompile, EveryCommandGivesTheSameWithoutTheScenesFiles) {
  EXPECT_EQ(quietly({"compile", "scene.toml"}), "wrote scene.motefx\n");
  const auto outputs = [&](const std::string& scene) {
    quietly({"render", scene, "-o", "plain.png", "--time", "0.5"});
    quietly({"render", scene, "-o", "{variant}.png", "--variant", "all", "--param", "power=30"});
    mote({"export", scene});
    Strings all{folder.read("plain.png"), folder.read("ice.png"), folder.read("out.png"),
                quietly({"simulate", scene, "--stats", "--set", "emitter.grid.rate=5"}),
                quietly({"compile", scene, "-o", "-"})};
    EXPECT_EQ(quietly({"check", scene}), scene + ": ok\n");
    for (const char* name : {"plain.png", "ice.png", "out.png"}) {
      EXPECT_TRUE(std::filesystem::remove(folder / name)) << name;
    }
    return all;
  };
  const Strings expected = outputs("scene.toml");
  for (const auto& file : files_of_scene()) std::filesystem::remove(folder / file.first);
  EXPECT_EQ(outputs("scene.motefx"), expected);
}

TEST_F(CliCompile, SettingsAreCompiledIn) {
  quietly({"compile", "scene.toml", "-o", "{variant}.motefx", "--variant", "all", "--seed", "5"});
  EXPECT_EQ(quietly({"simulate", "ice.motefx"}),
            quietly({"simulate", "scene.toml", "--variant", "ice", "--seed", "5"}));
}

TEST_F(CliCompile, MistakesWriteNothing) {
  expect_failure(2, {"compile", "scene.toml", "-o", "scene.toml"}, "must end in .motefx");
  expect_failure(1, {"compile", "scene.toml", "--set", "seed=-1"}, "seed: must be at least 0");
  expect_failure(1, {"compile", "missing.toml"}, "no such file");
  quietly({"compile", "scene.toml"});
  expect_failure(2, {"compile", "scene.motefx"}, "scene.motefx");
  expect_failure(1, {"import", "scene.motefx", "-o", "b.toml"}, "is a compiled effect");
  expect_failure(1, {"check", "scene.motefx", "--param", "pwer=1"}, R"(did you mean "power"?)");
  folder.write("cut.motefx", folder.read("scene.motefx").substr(0, 500));
  expect_failure(1, {"render", "cut.motefx", "-o", "b.png"}, "cut.motefx: is cut off");
}

}  // namespace
}  // namespace mote::test
