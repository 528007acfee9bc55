// Help, wrong usage, finding scenes, and the commands check, list and new.
#include <sys/stat.h>

#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using CliUsage = Cli;

TEST_F(CliUsage, EveryCommandHasHelpWithExamples) {
  const std::string overview = quietly({});
  EXPECT_EQ(quietly({"--help"}), overview);
  for (const std::string& command : Strings{"render", "export", "atlas", "simulate", "check",
                                            "compile", "list", "new", "import", "edit"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
    EXPECT_THAT(quietly({command, "--help"}), HasSubstr("Examples:\n  mote " + command));
  }
}

TEST_F(CliUsage, EditSaysWhenTheEditorIsNotBuilt) {
  std::filesystem::copy_file(MOTE_BINARY, folder / "mote");
  const Outcome outcome = Subprocess(folder, {"./mote", "edit", "fire"}).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the editor was not built"));
}

TEST_F(CliUsage, VersionNamesTheInstructionSet) {
  EXPECT_THAT(quietly({"--version"}, {{"MOTE_SIMD=scalar"}}),
              testing::MatchesRegex("mote [0-9]+\\.[0-9]+\\.[0-9]+ \\(scalar\\)\n"));
  expect_failure(2, {"simulate", "fire"}, "MOTE_SIMD", {{"MOTE_SIMD=mmx"}});
}

TEST_F(CliUsage, WrongUsageExitsWith2AndNamesTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"paint", "paint"},
      {"list fire", "fire"},
      {"check", "SCENE"},
      {"render fire", "--output"},
      {"render fire -o a.png --shiny", "--shiny"},
      {"render fire -o a.jpg", "the name must end in .gif, .png, .apng, .webp, .webm"},
      {"render fire -o %d_%d.png", "one frame number"},
      {"render fire -o a.gif --time 1", "--time"},
      {"render fire -o %d.png --time 1", "--time"},
      {"render fire -o a.png --duration 1", "--duration"},
      {"render fire -o a.png --fps 30", "--fps"},
      {"render fire -o a.gif --fps 0", "--fps"},
      {"render fire -o a.gif --duration 0", "--duration"},
      {"render fire -o a.png --size 64", "--size"},
      {"render fire -o a.png --size 0x64", "--size"},
      {"render fire -o a.png --size 64x64x3", "--size"},
      {"render fire -o a.png --size 99999x99999", "--size"},
      {"render fire -o a.png --frames 0:1", "--frames"},
      {"render fire -o a.gif --frames 5", "--frames"},
      {"render fire -o a.gif --frames 5:5", "--frames"},
      {"render fire -o a.gif --frames=-1:5", "--frames"},
      {"render fire -o a.gif --frames 1:2:3", "--frames"},
      {"render fire -o a.gif --duration 1 --frames 50:60", "has the frames 0:50"},
      {"render fire -o a.gif --sheet", "ends in .png"},
      {"render fire -o %d.png --sheet", "one file"},
      {"render fire -o a.png --sheet --time 1", "--time"},
      {"render fire -o a.mp4 --transparent", "cannot be transparent"},
      {"render fire -o a.gif --premultiplied", "cannot hold premultiplied"},
      {"atlas -o a.png", "IMAGES"},
      {"atlas b.png", "--output"},
      {"atlas b.png -o a.jpg", "must end in .png"},
      {"simulate fire --time nan", "--time"},
      {"simulate fire --time inf", "--time"},
      {"simulate fire --time -1", "--time"},
      {"simulate fire --time 1e30", "--time"},
      {"simulate fire --time 1,5", "--time"},
      {"simulate fire --every 0", "--every"},
      {"simulate fire --seed -1", "--seed"},
      {"simulate fire --seed 18446744073709551616", "--seed"},
      {"simulate fire --threads 0", "--threads"},
      {"simulate fire --threads 1025", "--threads"},
  };
  for (const auto& [line, message] : cases) expect_failure(2, split(line, ' '), message);
}

TEST_F(CliUsage, AMissingSceneIsNeitherFileNorBuiltIn) {
  expect_failure(
      1, {"render", "absent.toml", "-o", "a.png"},
      "absent.toml: no such file, and no built-in scene has that name (see `mote list`)");
}

TEST_F(CliUsage, AFileHidesABuiltInSceneButAFolderDoesNot) {
  folder.write("fireworks", "[[emitter]]\nname = 'mine'\nburst = 1\n");
  EXPECT_THAT(quietly({"simulate", "fireworks", "--stats"}), HasSubstr("mine"));
  std::filesystem::remove(folder / "fireworks");
  std::filesystem::create_directory(folder / "fireworks");
  EXPECT_THAT(quietly({"simulate", "fireworks", "--stats"}), HasSubstr("rockets"));
}

TEST_F(CliUsage, ASceneMayComeThroughAPipe) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  folder.write("scene", "[[emitter]]\nname = 'piped'\nburst = 1\n");
  const Subprocess feeder(folder, {"cp", "scene", "pipe"});
  EXPECT_THAT(quietly({"simulate", "pipe", "--stats"}), HasSubstr("piped"));
}

TEST_F(CliUsage, CheckReportsEveryErrorOfEveryFile) {
  folder.write("bad.toml", "[[emitter]]\nrate = -1\nsped = 2\n");
  folder.write("good.toml", "[[emitter]]\nrate = 1\n");
  EXPECT_EQ(quietly({"check", "good.toml"}), "good.toml: ok\n");

  const Outcome outcome = mote({"check", "bad.toml", "absent.toml", "good.toml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "good.toml: ok\n");
  EXPECT_THAT(split(outcome.err, '\n'),
              testing::ElementsAre(AllOf(StartsWith("bad.toml:2:"), HasSubstr("rate")),
                                   AllOf(StartsWith("bad.toml:3:"), HasSubstr("sped")),
                                   StartsWith("absent.toml: ")));
}

TEST_F(CliUsage, ABadSettingIsBadInput) {
  expect_failure(1, {"render", "--set", "canvas.fade=2", "fireworks", "-o", "a.png"}, "fade");
}

TEST_F(CliUsage, NewWritesOutEachListedSceneAsItIs) {
  const Strings lines = split(quietly({"list"}), '\n');
  EXPECT_THAT(lines, testing::Contains(StartsWith("fireworks ")));
  for (const std::string& line : lines) {
    const std::string name = split(line, ' ').at(0);
    const std::string source = contents(MOTE_SOURCE_DIR "/effects/" + name + ".toml");
    quietly({"new", name});
    EXPECT_EQ(folder.read(name + ".toml"), source);
    EXPECT_EQ(quietly({"new", name, "-o", "-"}), source);
  }
  expect_failure(1, {"new", "absent"}, "mote list");
}

TEST_F(CliUsage, ListGroupsScenesUnderTheirCategories) {
  const std::string text = quietly({"list", "--by-category"});
  EXPECT_THAT(text, HasSubstr("\nPixel art\n  pixel-dust "));
  const Strings lines = split(text, '\n');
  EXPECT_EQ(std::ranges::count_if(lines, [](const auto& line) { return line.starts_with("  "); }),
            std::ssize(split(quietly({"list"}), '\n')));
}

TEST_F(CliUsage, NewOverwritesOnlyWithForce) {
  folder.write("mine.toml", "old");
  expect_failure(1, {"new", "fireworks", "-o", "mine.toml"}, "--force");
  EXPECT_EQ(folder.read("mine.toml"), "old");
  quietly({"new", "fireworks", "-o", "mine.toml", "--force"});
  EXPECT_THAT(folder.read("mine.toml"), HasSubstr("[[emitter]]"));
}

}  // namespace
}  // namespace mote::test
