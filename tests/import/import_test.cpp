// What holds for every format: files as they are really saved, errors, and the command.

#include <zlib.h>

#include "base/strings.hpp"
#include "import/helpers.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

const Strings kTexts{"jet.plist", "jet.pex",     "spray.p",   "fountain.json", "shockwave.json",
                     "dots.json", "embers.tscn", "puff.tscn", "confetti.json", "beacon.tscn"};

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

TEST(Import, LookingForJavaScriptTakesLinearTime) {
  std::string text(2'000'000, ' ');
  for (int i = 0; i < 400'000; ++i) text += "particles ";
  EXPECT_THAT(import_errors(text), HasSubstr("is not an effect of Cocos2d"));
}

TEST(Import, TheBytesOfAllTexturesAreLimited) {
  // Each of the names is found by its last part, and so is the same file.
  const Folder files{{"a.png", white_png(1, 1) + std::string(std::size_t{60} << 20, '\0')}};
  const std::string effect = R"({"behaviors": [{"type": "textureRandom", "config": {"textures":
      ["1/a.png", "2/a.png", "3/a.png", "4/a.png", "5/a.png"]}}]})";
  EXPECT_THAT(warnings_of(effect, files), HasSubstr("has more than 256 MiB of textures"));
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

TEST(Import, AnUnreadKeyIsNamedAtAnyDepth) {
  const struct {
    const char *file, *from, *to, *key;
  } cases[] = {
      {"fan.json", R"("spacing")", R"("twist": 3, "spacing")", "config.twist"},
      {"fountain.json", R"("spawnRect": {)", R"("spawnRect": {"d": {"e": 1},)", "spawnRect.d"},
      {"confetti.json", R"("acceleration")", R"("pull": 2, "acceleration")", "move.gravity.pull"},
      {"dots.json", R"("value_area")", R"("cap": 2, "value_area")", "number.density.cap"},
      {"spray.p", "attached:", "sticky: true\nattached:", "Options.sticky"},
      {"beacon.tscn", "point_count", "wraps = false\npoint_count", "Curve.wraps"},
      {"beacon.tscn", "colors =", "interpolation_color_space = 1\ncolors =",
       "Gradient.interpolation_color_space"}};
  for (const auto& [file, from, to, key] : cases) {
    const std::string warning = std::string(key) + ": is not carried over";
    EXPECT_THAT(warnings_of(replaced(sample(file), from, to)), HasSubstr(warning));
  }
}

TEST(Import, AFileThatIsNearlyAFormatIsToldWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"// sparks\n" + sample("fan.json"),
       "effect:1:1: this text comes before the JSON of a Pixi emitter, which begins at line 2"},
      {"particlesJS('page', " + sample("dots.json") + ");", "before the JSON of particles.js"},
      {"# mine\n" + sample("puff.tscn"), "before a Godot scene, which begins at line 2"},
      {"a\nb\nc\nd\ne\n" + sample("spray.p"), "before a libGDX effect, which begins at line 6"},
      {"saved by hand\n" + sample("jet.pex"), "before XML"},
      {"export default {\n  particles: { number: { value: 9 } } }", "effect:2:3: is JavaScript"},
      {"{ particles: {} }", "is JavaScript"},
      {std::string("RSRC\0\0\0\0", 8), "save the scene as .tscn"},
      {R"({"frequency": 50, "lifespan": 900})", "is a key of Phaser's emitters"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(import_errors(text), HasSubstr(message));
    EXPECT_THAT(format_diagnostics(parse_scene(text, "effect").diagnostics), HasSubstr(message));
  }
  EXPECT_THAT(
      format_diagnostics(parse_scene("# <plist\n[[emitter]]\nrat = 1", "effect").diagnostics),
      HasSubstr("did you mean \"rate\""));
}

using ImportCommand = Cli;

TEST_F(ImportCommand, FindsTexturesNearbyOrWhereItIsTold) {
  for (const char* name : {"game/fx", "game/Assets/Images", "far"})
    std::filesystem::create_directories(folder / name);
  folder.write("game/fx/e.pex", sample("jet.pex"));
  folder.write("old.json", sample("fountain.json"));
  folder.write("far/jet.png", white_png(3, 3));
  folder.write("other.png", white_png(6, 6));
  const auto texture_with = [&](Strings words, const std::string& name) {
    words.insert(words.begin(), {"import", "game/fx/e.pex", "--force", "-o", "far/e.toml"});
    quietly(words);
    EXPECT_THAT(folder.read("far/e.toml"), HasSubstr('"' + name + '"'));
    return folder.read("far/" + name);
  };
  EXPECT_EQ(texture_with({"--texture", "far"}, "jet.png"), white_png(3, 3));
  EXPECT_EQ(texture_with({"--texture", "other.png"}, "other.png"), white_png(6, 6));
  folder.write("game/Assets/Images/JET.png", white_png(2, 2));
  EXPECT_EQ(texture_with({}, "jet.png"), white_png(2, 2));
  EXPECT_EQ(texture_with({"--texture", "jet=other.png"}, "other.png"), white_png(6, 6));

  quietly({"import", "old.json", "--texture", "other.png"});
  EXPECT_THAT(folder.read("old.toml"), HasSubstr("size = [3, 6]\n"));
  EXPECT_THAT(mote({"import", "game/fx/e.pex", "--texture", "jot=other.png"}).err,
              HasSubstr("\"jot=other.png\" replaces none of its textures"));
  expect_failure(1, {"import", "old.json", "--force", "--texture", "gone.png"}, "gone.png");
}

TEST_F(ImportCommand, TakesFramesFromAtlasesAtTheirScale) {
  folder.write("pack.png", white_png(48, 48));
  folder.write("pack.json", R"({"frames": {"coin": {"frame": {"x": 0, "y": 0, "w": 48, "h": 48}}},
                                "meta": {"scale": "4"}})");
  folder.write(
      "e.json",
      replaced(sample("fan.json"), "\"behaviors\": [",
               R"("behaviors": [{"type": "textureSingle", "config": {"texture": "coin"}},)"));
  quietly({"import", "e.json"});
  EXPECT_THAT(folder.read("e.toml"), HasSubstr("size = 12\n"));

  folder.write("game.atlas", "pack.png\nsize:48,48\ndrop\nbounds:1,1,5,9\n");
  folder.write("spray.p", sample("spray.p"));
  quietly({"import", "spray.p"});
  const EffectData data =
      data_with(folder.read("spray.toml"), {{"drop.png", folder.read("drop.png")}});
  EXPECT_EQ(data.images.at(0)->height, 9);
}

TEST_F(ImportCommand, ListsAndPicksTheEmittersOfALevel) {
  std::string level = "[gd_scene format=3]\n[node name=\"Level\" type=\"Node2D\"]\n";
  for (int i = 1; i <= 300; ++i) {
    level += replaced(R"([node name="Torch#" type="Node2D" parent="."]
position = Vector2(#00, 0)
[node name="Fire" type="CPUParticles2D" parent="Torch#"]
amount = #
)",
                      "#", std::to_string(i));
  }
  folder.write("level.tscn", level);
  expect_failure(1, {"import", "level.tscn"}, "`mote import --list` names them");
  EXPECT_THAT(quietly({"import", "level.tscn", "--list"}),
              testing::StartsWith("fire\tTorch1/Fire\nfire-2\tTorch2/Fire\n"));
  EXPECT_FALSE(std::filesystem::exists(folder / "level.toml"));
  quietly({"import", "level.tscn", "--emitter", "fire-7", "--emitter", "Torch9"});
  EXPECT_THAT(folder.read("level.toml"), HasSubstr("name = \"fire-7\"\nrate = 7\n"));
  EXPECT_THAT(folder.read("level.toml"), HasSubstr("name = \"fire-9\"\nposition = [200, 0]\n"));
  expect_failure(1, {"import", "level.tscn", "--emitter", "fyre"}, "did you mean \"fire\"?");
}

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
