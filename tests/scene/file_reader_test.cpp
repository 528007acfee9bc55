// Scenes whose files come through LoadOptions::read_file.
#include "support/assets.hpp"
#include "text/default_font.hpp"

namespace mote::scene_test {
namespace {

LoadOptions from(const Files& files) {
  return {.read_file = [files](const std::string& path) -> std::optional<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return std::nullopt;
    return found->second;
  }};
}

TEST(FileReader, EveryKindOfFileComesThroughTheCallback) {
  const Files files{{"fx/s.toml", R"(
        labels.font = "../font.ttf"
        [[emitter]]
        particles = "./rows.csv"
        sprite = "bare"
        [[emitter]]
        rate = 1
        shape = { type = "image", file = "art/shape.png" }
        sprite.atlas = "art/sheet.xml")"},
                    {"font.ttf", std::string(text::default_font())},
                    {"fx/rows.csv", "x,y,label\n1,2,A\n"},
                    {"fx/bare", png_of({"ab"})},
                    {"fx/art/shape.png", png_of({"c."})},
                    {"fx/art/sheet.xml", R"(<TextureAtlas imagePath="C:\old\gone.png">
         <SubTexture name="f" x="1" y="0" width="1" height="1"/></TextureAtlas>)"},
                    {"fx/art/sheet.png", png_of({"de"})}};
  const LoadResult result = load_scene("fx/s.toml", from(files));
  ASSERT_EQ(lines_of(result), Lines{});
  const EffectData& data = data_of(*result.effect);
  EXPECT_EQ(data.emitters[0].particles.at(0).glyphs.size(), 1U);
  EXPECT_EQ(picture_of(data.emitters[1].shape.stencil), "c.");
  EXPECT_EQ(picture_of(*data.images.at(0)), "ab");
  EXPECT_EQ(picture_of(*data.images.at(1)), "e");
}

TEST(FileReader, WhatIsOnTheDiskIsNotFound) {
  const test::Sandbox folder;
  const std::string scene = "emitter = { rate = 1, sprite = 'a.png' }";
  folder.write("s", scene);
  folder.write("a.png", png_of({"a"}));
  ASSERT_TRUE(load_scene(folder / "s").effect);
  for (const LoadResult& result : {load_scene(folder / "s", from({})),
                                   parse_scene(scene, (folder / "s").string(), from({}))}) {
    ASSERT_EQ(result.diagnostics.size(), 1U);
    EXPECT_TRUE(result.diagnostics[0].cause.ends_with("there is no such file"));
  }
}

TEST(FileReader, AnErrorOfTheCallbackIsADiagnostic) {
  const LoadOptions broken{.read_file = [](const std::string&) -> std::optional<std::string> {
    throw std::runtime_error("the archive is damaged");
  }};
  EXPECT_EQ(lines_of(load_scene("s", broken)), Lines{"s: the archive is damaged"});
  EXPECT_EQ(lines_of(parse_scene("emitter = { rate = 1, sprite = 'a.png' }", "s", broken)),
            Lines{"s:1:32: emitter.0.sprite.file: a.png: the archive is damaged"});
}

TEST(FileReader, TheLimitsOnSizeHold) {
  const Files files{{"s", std::string(limits::kFileBytes + 1, ' ')}};
  EXPECT_EQ(lines_of(load_scene("s", from(files))),
            Lines{"s: is larger than 16 MiB, the limit for such a file"});
}

}  // namespace
}  // namespace mote::scene_test
