// Valid scenes, however they are written and saved.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <clocale>
#include <cstdio>
#include <filesystem>
#include <locale>
#include <map>

#include "support/sandbox.hpp"
#include "support/scenes.hpp"

namespace mote::scene_test {
namespace {

Emitter emitter_with(const std::string& lines) {
  return data_from("[[emitter]]\n" + lines).emitters.at(0);
}

void expect_sample(std::string_view text) {
  EffectData expected{.seed = 7};
  expected.canvas = {.size = {320, 200}, .background = {0, 0, 128}, .fade = 0.2, .markers = true};
  expected.bounds = Bounds{.edge = Edge::bounce, .emitters = Names{"a"}};
  expected.emitters = {{.name = "a",
                        .shape = {.type = ShapeType::ring, .radius = {1, 2.5}},
                        .rate = 10,
                        .lifetime = {0.5, 2},
                        .velocity = {{-1, 1}, {3, 3}},
                        .color = {{255, 0, 0, 255}, {0, 255, 0, 128}},
                        .size_over_life = {{0, 1}, {0.5, 0.5}, {1, 0}},
                        .color_over_life = {{0.25, {255, 0, 0}}, {1, {0, 0, 255}}},
                        .spawns = {{.on = Trigger::apex, .emitter = "é", .inherit_color = {1}}}},
                       {.name = "é",
                        .shape = {.type = ShapeType::circle},
                        .particles = {{.position = Pair{1, -2}}}}};
  expected.fields = {{.type = FieldType::wind, .emitters = Names{"a", "é"}, .strength = 2}};
  EXPECT_EQ(dump(data_from(text)), dump(data_of(make_effect(expected))));
  EXPECT_EQ(warnings_of(text), Lines{});
}

TEST(SceneReading, Toml) { expect_sample(kToml); }
TEST(SceneReading, Json) { expect_sample(kJson); }

TEST(SceneReading, ByteOrderMarkAndCrlfChangeNothing) {
  const auto from_windows = [](std::string_view text) {
    std::string saved = "\xef\xbb\xbf";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
  };
  expect_sample(from_windows(kToml));
  expect_sample(from_windows(kJson));
  EXPECT_EQ(errors_of(from_windows("seed = -1\nstep_rate = 0\n")),
            (Lines{"s:1:8: seed: must be at least 0, not -1",
                   "s:2:13: step_rate: must be at least 1, not 0"}));
  EXPECT_EQ(errors_of(from_windows("{\"seed\": -1,\n\"step_rate\": 0}")),
            (Lines{"s:1:10: seed: must be at least 0, not -1",
                   "s:2:14: step_rate: must be at least 1, not 0"}));
}

class SceneLocale : public testing::Test {
 protected:
  void TearDown() override { std::locale::global(std::locale::classic()); }  // setlocale too

  static void expect_points() {
    expect_sample(kToml);
    expect_sample(kJson);
    EXPECT_EQ(data_from(kToml, {"canvas.fade=0.7"}).canvas.fade, 0.7);
    EXPECT_EQ(errors_of(repeated("\n", 1000) + "canvas.fade = 1234.5"),
              Lines{"s:1001:15: canvas.fade: must be at most 1, not 1234.5"});
    EXPECT_EQ(errors_of("canvas.fade = 0,2").size(), 1U);
  }
};

TEST_F(SceneLocale, DecimalCommaFacet) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Comma));
  expect_points();
}

TEST_F(SceneLocale, German) {
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "no de_DE.UTF-8 locale";
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  expect_points();
}

TEST(SceneReading, Curves) {
  const auto curve = [](const std::string& text) {
    return dump(emitter_with("alpha_over_life = " + text).alpha_over_life);
  };
  EXPECT_EQ(curve("0.5"), dump(Curve{{0, 0.5}}));
  EXPECT_EQ(curve("[0.5]"), dump(Curve{{0, 0.5}}));
  EXPECT_EQ(curve("[]"), dump(Curve{}));
  EXPECT_EQ(curve("[4, 3, 2, 1, 0]"), dump(Curve{{0, 4}, {0.25, 3}, {0.5, 2}, {0.75, 1}, {1, 0}}));
  EXPECT_EQ(curve("[[0.5, 1], [0.5, 0]]"), dump(Curve{{0.5, 1}, {0.5, 0}}));
  EXPECT_EQ(dump(emitter_with("color_over_life = ['white', 'transparent']").color_over_life),
            dump(Gradient{{0, {255, 255, 255, 255}}, {1, {0, 0, 0, 0}}}));
}

TEST(SceneReading, Colours) {
  const std::map<std::string, Color> colours{{"#1aF", {0x11, 0xaa, 0xff, 0xff}},
                                             {"#1aF8", {0x11, 0xaa, 0xff, 0x88}},
                                             {"#12aBcD", {0x12, 0xab, 0xcd, 0xff}},
                                             {"#12abcd34", {0x12, 0xab, 0xcd, 0x34}},
                                             {"aliceblue", {240, 248, 255}},
                                             {"GREEN", {0, 128, 0}},
                                             {"gray", {128, 128, 128}},
                                             {"grey", {128, 128, 128}},
                                             {"RebeccaPurple", {102, 51, 153}},
                                             {"yellowgreen", {154, 205, 50}},
                                             {"Transparent", {0, 0, 0, 0}}};
  for (const auto& [text, colour] : colours) {
    EXPECT_EQ(dump(emitter_with("color = '" + text + "'").color), dump(colour)) << text;
  }
}

RC_GTEST_PROP(SceneReading, NumbersKeepEveryBit, (std::int32_t numerator)) {
  const double value = numerator / 7.0;
  char text[32];
  std::snprintf(text, sizeof text, "%.17g", value);
  const std::string number = text;
  RC_ASSERT(emitter_with("layer = " + number).layer == value);
  RC_ASSERT(data_from(R"({"emitter": {"layer": )" + number + "}}").emitters[0].layer == value);
  RC_ASSERT(data_from("[[emitter]]", {"emitter.layer=" + number}).emitters[0].layer == value);
}

TEST(SceneReading, StringsAndCommentsDoNotCountAsNesting) {
  const std::string deep = repeated("[{.", 40) + "é";
  EXPECT_EQ(emitter_with("# " + deep + "\nname = '" + deep + "\\'").name, deep + '\\');
  EXPECT_EQ(emitter_with("name = \"\\\"" + deep + '"').name, '"' + deep);
  EXPECT_EQ(emitter_with("name = '''\n'\n" + deep + "''''").name, "'\n" + deep + "'");
  EXPECT_EQ(emitter_with("size_over_life = [" + repeated("0.5, ", 99) + "]").size_over_life.size(),
            99U);
}

TEST(SceneReading, TheReferenceOpensWithAValidScene) {
  const std::string page = test::contents(MOTE_SOURCE_DIR "/docs/scene-reference.md");
  const std::size_t start = page.find('\n', page.find("```toml"));
  EXPECT_EQ(warnings_of(page.substr(start, page.find("```", start) - start)), Lines{});
}

TEST(BuiltInScenes, AreTheFilesInOrderOfName) {
  std::map<std::string, std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/effects")) {
    if (entry.path().extension() == ".toml") files[entry.path().stem().string()] = entry.path();
  }
  ASSERT_EQ(built_in_scenes().size(), files.size());
  auto scene = built_in_scenes().begin();
  for (const auto& [name, file] : files) {
    EXPECT_EQ(scene->name, name);
    EXPECT_EQ(scene->text, test::contents(file));
    EXPECT_TRUE(scene->text.starts_with("# " + std::string(scene->summary) + '\n')) << name;
    const LoadResult result = load_scene(file);
    EXPECT_TRUE(result.effect.has_value()) << name;
    EXPECT_EQ(lines_of(result), Lines{});
    ++scene;
  }
}

}  // namespace
}  // namespace mote::scene_test
