// mote::scene reads what mote::io does, or says which library it needs.
#include "support/assets.hpp"

namespace mote::scene_test {
namespace {

using namespace std::string_literals;

LoadOptions with_files(const Files& files) {
  return {.read_file = [files](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

Lines basic_errors(std::string_view text, const Files& files = {}) {
  const LoadResult result = parse_basic_scene(text, "s", with_files(files));
  EXPECT_FALSE(result.effect.has_value());
  return lines_of(result);
}

TEST(BasicScene, GivesTheSameEffectAsTheFullReader) {
  const std::string text = "[[emitter]]\nparticles = 'b.csv'\nsprite = {atlas = 'a.xml'}";
  const LoadOptions options = with_files(
      {{"b.csv", "\ufeffGröße\nx;y\n1,5;2"},
       {"a.xml", R"(<TextureAtlas><SubTexture x="1" y="0" width="2" height="1"/></TextureAtlas>)"},
       {"a.png", png_of(Lines{"abc"})}});
  const EffectData basic = data_of(parse_basic_scene(text, "s", options).effect.value());
  EXPECT_EQ(dump(basic), dump(data_of(parse_scene(text, "s", options).effect.value())));
  EXPECT_EQ(picture_of(*basic.images.at(0)), "bc");
  EXPECT_EQ(basic.emitters[0].particles.at(0).position.value().x, 1.5);
}

TEST(BasicScene, LoadsFromTheDisk) {
  EXPECT_TRUE(load_basic_scene(MOTE_SOURCE_DIR "/effects/fire.toml").effect.has_value());
  EXPECT_EQ(lines_of(load_basic_scene("no.toml")), Lines{"no.toml: there is no such file"});
}

TEST(BasicScene, TextIsAnErrorAtItsKey) {
  const std::string cause = ": needs a font; load the scene with mote::io";
  EXPECT_EQ(basic_errors("[[emitter]]\nshape = {type = 'text', text = 'a'}"),
            Lines{"s:2:32: emitter.0.shape.text" + cause});
  EXPECT_EQ(basic_errors("[[emitter]]\nparticle = [{label = 'a'}]"),
            Lines{"s:2:22: emitter.0.particle.0.label" + cause});
  EXPECT_EQ(basic_errors("[[emitter]]\nparticles = 'b.csv'", {{"b.csv", "label\na\nb"}}),
            Lines{"s:2:13: emitter.0.particles" + cause});
}

TEST(BasicScene, OtherEncodingsAreErrors) {
  for (const std::string& csv : {"Gr\xf6\xdf\nx\n1"s, "\xff\xfex\0\n\0"s, "x\0\n\0"s}) {
    EXPECT_EQ(basic_errors("[[emitter]]\nparticles = 'b.csv'", {{"b.csv", csv}}),
              Lines{"s:2:13: emitter.0.particles: b.csv: is not UTF-8 text; save it as UTF-8, or "
                    "load the scene with mote::io"});
  }
}

TEST(BasicScene, OtherToolsEffectsAreErrors) {
  for (const char* name : {"jet.plist", "jet-binary.plist", "spray.p", "fan.json", "puff.tscn"}) {
    EXPECT_EQ(basic_errors(test::contents(MOTE_SOURCE_DIR "/tests/import/files/"s + name)),
              Lines{"s: is another tool's effect; convert it with `mote import`, or load it with "
                    "mote::io"});
  }
}

}  // namespace
}  // namespace mote::scene_test
