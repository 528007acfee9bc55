// What holds for every format: files as they are really saved, errors, and the command.

#include <zlib.h>

#include "base/strings.hpp"
#include "import/helpers.hpp"
#include "mote/film.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

const Strings kTexts{"jet.plist",      "jet.pex",   "spray.p",     "fountain.json",
                     "shockwave.json", "dots.json", "embers.tscn", "puff.tscn"};

std::string utf16_of(const std::string& ascii) {
  std::string wide = "\xff\xfe";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

TEST(Import, FilesReadTheSameHoweverTheyAreSaved) {
  for (const std::string& name : kTexts) {
    SCOPED_TRACE(name);
    const std::string text = sample(name);
    const std::string scene = scene_of(text);
    EXPECT_TRUE(is_foreign(text));
    EXPECT_FALSE(is_foreign(scene));
    EXPECT_EQ(scene_of("\xef\xbb\xbf" + replaced(text, "\n", "\r\n")), scene);
    EXPECT_EQ(scene_of("\n\n" + text.substr(0, text.size() - 1)), scene);
    if (name != "jet.plist") {
      EXPECT_EQ(scene_of(utf16_of(text)), scene);
    }
  }
  for (const char* name : {"jet.pex", "spray.p", "fountain.json", "shockwave.json", "dots.json"}) {
    EXPECT_EQ(scene_of(lower_case(sample(name))), scene_of(sample(name))) << name;
  }
  EXPECT_EQ(scene_of(replaced(sample("fountain.json"), "0.002", "\" 0.002\"")),
            scene_of(sample("fountain.json")));
  EXPECT_EQ(scene_of(replaced(sample("jet.plist"), "real>", "string>")),
            scene_of(sample("jet.plist")));
  EXPECT_EQ(scene_of(replaced(sample("jet.pex"), "0.5", "0,5")), scene_of(sample("jet.pex")));
}

TEST(Import, OurOwnScenesAreNotForeign) {
  for (const BuiltInScene& scene : built_in_scenes())
    EXPECT_FALSE(is_foreign(scene.text)) << scene.name;
  EXPECT_FALSE(
      is_foreign(R"({"emitter": [{"lifetime": 1, "particles": "a.csv"}], "frequency": 2})"));
  EXPECT_THAT(import_errors("[[emitter]]"), HasSubstr("is not an effect of Cocos2d"));
}

TEST(Import, AFileThatIsCutOffIsRejected) {
  for (const char* name :
       {"jet.plist", "jet-binary.plist", "jet.pex", "fountain.json", "dots.json", "spray.p"}) {
    const std::string whole = sample(name);
    const std::size_t end =
        name == std::string("spray.p") ? whole.find("Path -") + 5 : whole.size() - 1;
    for (std::size_t size = 0; size < end; size += 7) {
      EXPECT_NE(import_errors(whole.substr(0, size)), "") << name << " cut at " << size;
    }
  }
  const std::string scene = sample("embers.tscn");
  EXPECT_THAT(import_errors(scene.substr(0, scene.find("40, 5"))),
              HasSubstr("effect:14:34: expected a value, but the file ends"));
}

TEST(Import, WrongFilesAndValuesAreNamed) {
  EXPECT_THAT(import_errors("<svg/>"), HasSubstr("its root is \"svg\""));
  EXPECT_THAT(
      import_errors("<plist><dict><key>CFBundleName</key><string>A</string></dict></plist>"),
      HasSubstr("no maxParticles"));
  EXPECT_THAT(import_errors("[gd_scene format=3]\n[node name=\"A\" type=\"Node2D\"]"),
              HasSubstr("no 2D particle node"));
  EXPECT_THAT(import_errors(replaced(sample("jet.pex"), "\"100\"", "\"fast\"")),
              HasSubstr("effect:8:3: speed: must be a number, not the text \"fast\""));
  EXPECT_THAT(import_errors(replaced(sample("spray.p"), "colorsCount: 3", "colorsCount: 2000000")),
              HasSubstr("Spray.Tint.colorsCount: is 2000000, but 3 values follow"));
}

TEST(Import, DeepNestingIsRejected) {
  const auto times = [](const std::string& text) {
    std::string many;
    for (int i = 0; i < 100'000; ++i) many += text;
    return many;
  };
  EXPECT_THAT(import_errors(R"({"behaviors": )" + times("[")), HasSubstr("nested too deeply"));
  EXPECT_THAT(import_errors("[gd_scene format=3]\na = " + times("[")),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(import_errors(
                  replaced(sample("jet.pex"), "<speed ", times("<a>") + times("</a>") + "<speed ")),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(
      import_errors(replaced(sample("jet.plist"), "</dict>",
                             "<key>a</key>" + times("<array>") + times("</array>") + "</dict>")),
      HasSubstr("nested too deeply"));
}

TEST(Import, ATextureThatInflatesPastTheLimitIsRejected) {
  const std::vector<Bytef> zeros(std::size_t{65} << 20);
  std::vector<Bytef> packed(zeros.size() / 100);
  uLongf size = packed.size();
  ASSERT_EQ(compress2(packed.data(), &size, zeros.data(), zeros.size(), 1), Z_OK);
  std::string digits;
  for (std::size_t bit = 0; bit < size * 8; bit += 6) {
    const unsigned two = packed[bit / 8] * 256U + packed[bit / 8 + 1];
    digits +=
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[two >> (10 - bit % 8) &
                                                                           63];
  }
  EXPECT_THAT(
      import_errors(replaced(sample("jet.pex"), "<texture ", "<texture data='" + digits + "' ")),
      HasSubstr("inflates to more than 64 MiB"));
  EXPECT_THAT(warnings_of(replaced(sample("jet.pex"), "<texture ",
                                   "<texture data='" + digits.substr(0, 99) + "' ")),
              HasSubstr("is damaged or cut off; a soft dot stands in"));
}

TEST(Import, AValueBeyondOurLimitsIsBroughtWithinThem) {
  const std::string file =
      replaced(sample("jet.pex"), "<speed ", "<rotationStart value='5e6'/><speed ");
  EXPECT_THAT(warnings_of(file),
              HasSubstr("rotation: 5000000 is beyond what a scene allows; 1000000 stands in"));
  EXPECT_LE(
      play(replaced(sample("embers.tscn"), "amount = 120", "amount = 900000000")).effect.capacity(),
      250'000U);
}

TEST(Import, TheCanvasIsFittedToTheEffect) {
  // It flies up for 2 s: 100 px against gravity, and 20 px sideways, with a size of 20.
  Played played = play(sample("jet.plist"));
  const Canvas canvas = played.effect.canvas();
  EXPECT_AT(canvas.center, 10, -50, 3);
  EXPECT_NEAR(canvas.height, 136, 12);
  Film film(canvas);
  const Picture picture = film.shoot(played.world, 3);
  std::vector<int> lit_rows;
  for (int i = 0; i < picture.width * picture.height; ++i) {
    if (picture.pixels[i] != Color{}) lit_rows.push_back(i / picture.width);
  }
  EXPECT_NEAR(lit_rows.at(0), 8, 7);
  EXPECT_NEAR(lit_rows.back(), picture.height - 9, 7);
}

using ImportCommand = Cli;

TEST_F(ImportCommand, TheSceneRendersToTheBytesOfTheForeignFile) {
  std::filesystem::create_directory(folder / "out");
  folder.write("jet.png", white_png(5, 3));
  folder.write("DROP.PNG", white_png(4, 4));
  for (const std::string& name : kTexts) {
    SCOPED_TRACE(name);
    folder.write("effect", sample(name));
    ASSERT_EQ(mote({"import", "effect", "-o", "out/scene.toml", "--force"}).status, 0);
    ASSERT_EQ(mote({"render", "effect", "--time", "1", "--seed", "4", "-o", "a.png"}).status, 0);
    EXPECT_EQ(mote({"check", "out/scene.toml"}).err, "");
    ASSERT_EQ(
        mote({"render", "out/scene.toml", "--time", "1", "--seed", "4", "-o", "b.png"}).status, 0);
    EXPECT_TRUE(folder.read("a.png") == folder.read("b.png"));
  }
  EXPECT_EQ(folder.read("out/drop.png"), white_png(4, 4));
}

TEST_F(ImportCommand, FindsFramesInTheAtlasesBesideTheFile) {
  folder.write("pack.png", white_png(16, 16));
  folder.write("pack.json", R"({"frames": {"coin": {"frame": {"x": 2, "y": 2, "w": 7, "h": 5}}}})");
  folder.write(
      "e.json",
      replaced(sample("fan.json"), "\"behaviors\": [",
               R"("behaviors": [{"type": "textureSingle", "config": {"texture": "coin"}},)"));
  EXPECT_EQ(quietly({"import", "e.json"}), "wrote e.toml, coin.png\n");
  EXPECT_THAT(folder.read("e.toml"), HasSubstr("size = 7\n"));
}

TEST_F(ImportCommand, NeverWritesOutsideTheFolderOrOverWhatIsThere) {
  std::filesystem::create_directory(folder / "out");
  folder.write("e.plist", replaced(sample("jet.plist"), "Images\\spärk.png", "../../escape.png"));
  folder.write("precious", "keep");
  std::filesystem::create_symlink("../precious", folder / "out/escape.png");
  expect_failure(1, {"import", "e.plist", "-o", "out/e.toml", "--force"}, "is not a plain file");
  EXPECT_EQ(folder.read("precious"), "keep");
  EXPECT_FALSE(std::filesystem::exists(folder / "out/e.toml"));

  std::filesystem::remove(folder / "out/escape.png");
  folder.write("out/escape.png", "mine");
  expect_failure(1, {"import", "e.plist", "-o", "out/e.toml"}, "--force overwrites it");
  EXPECT_EQ(quietly({"import", "e.plist", "-o", "out/e.toml", "--force"}),
            "wrote out/e.toml, out/escape.png\n");
  expect_failure(1, {"import", "e.plist", "-o", "out/e.toml"}, "out/e.toml: already exists");
  expect_failure(2, {"import", "e.plist", "-o", "e.plist", "--force"}, "is an input");
}

}  // namespace
}  // namespace mote::test
