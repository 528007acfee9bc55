#include "mote/builder.hpp"

#include <cmath>

#include "effect/schema_tree.hpp"
#include "support/assets.hpp"

namespace mote::scene_test {
namespace {

EffectData data_of(const EffectBuilder& builder) {
  const LoadResult result = builder.build();
  if (!result.effect) throw std::runtime_error(testing::PrintToString(lines_of(result)));
  return mote::data_of(*result.effect);
}

/// The diagnostic for one more key in a valid effect.
std::string diagnostic_for(std::string_view path, const Value& value) {
  const Lines lines = lines_of(EffectBuilder().set("emitter.a.rate", 1).set(path, value).build());
  return lines.size() == 1 ? lines[0] : testing::PrintToString(lines);
}

TEST(Builder, GivesWhatTheFileDoes) {
  EffectBuilder builder;
  builder.set("seed", 7U)
      .set("canvas.size", Vec2{320, 200})
      .set("canvas.background", Color{0, 0, 128})
      .set("canvas.fade", 0.2)
      .set("canvas.markers", true)
      .set("bounds.edge", "bounce")
      .set("bounds.emitters", "a")
      .set("emitter.a.shape", "ring")
      .set("emitter.a.shape.radius", {1, 2.5})
      .set("emitter.a.rate", 10)
      .set("emitter.a.duration", kEndless)
      .set("emitter.a.lifetime", {0.5, 2})
      .set("emitter.a.velocity", {{-1, 1}, 3})
      .set("emitter.a.color", {"#f00", Color{0, 255, 0, 128}})
      .set("emitter.a.size_over_life", std::vector<Value>{1, 0.5F, 0})
      .set("emitter.a.color_over_life", {{0.25, "red"}, {1, "blue"}})
      .set("emitter.a.spawn.0.on", "apex")
      .set("emitter.a.spawn.0.emitter", std::string("é"))
      .set("emitter.a.spawn.0.inherit_color", true)
      .set("emitter.é.shape", "circle")
      .set("emitter.1.particle.0.position", {1, -2})
      .set("field.0.type", "wind")
      .set("field.0.strength", 2)
      .set("field.0.emitters", {"a", "é"});
  EXPECT_EQ(dump(data_of(builder)), dump(data_from(kToml)));
}

/// A list of lists of lists suits no key, so each must be named in an error.
void expect_reachable(const SchemaNode& schema, const std::string& prefix) {
  for (const Key& key : schema.keys) {
    const std::string path = prefix + std::string(key.name);
    if (const SchemaNode* inner = schema.table(key.name)) {
      expect_reachable(*inner, path + (inner->is_list ? ".0." : "."));
      continue;
    }
    if (key.name == "keys") continue;  // their type is that of the key which `of` names
    const Value nonsense = {{{true, true}, true}, true};
    const std::string said =
        testing::PrintToString(lines_of(EffectBuilder().set(path, nonsense).build()));
    EXPECT_NE(said.find(path + ": must be "), std::string::npos) << path << ": " << said;
  }
}

TEST(Builder, ReachesEveryKey) { expect_reachable(schema_root(), ""); }

TEST(Builder, CanBeChangedAndBuiltAgain) {
  EffectBuilder builder;
  builder.set("emitter.a.rate", -1);
  EXPECT_FALSE(builder.build().effect);
  const EffectData slow = data_of(builder.set("emitter.a.rate", 1));
  const EffectData fast = data_of(builder.set("emitter.a.rate", 2));
  EXPECT_EQ(slow.emitters.at(0).rate, 1);
  EXPECT_EQ(fast.emitters.at(0).rate, 2);
  EXPECT_EQ(fast.emitters.size(), 1U);
}

TEST(Builder, ReportsInTheOrderOfTheCalls) {
  const LoadResult result = EffectBuilder()
                                .set("emitter.b.rat", 1)
                                .set("emitter.7.rate", 1)
                                .set("emitter.b.size", std::nan(""))
                                .build();
  EXPECT_FALSE(result.effect);
  ASSERT_EQ(result.diagnostics.size(), 3U);
  EXPECT_EQ(to_string(result.diagnostics[0]),
            R"(emitter.b.rat: unknown key; did you mean "rate"?)");
  EXPECT_EQ(to_string(result.diagnostics[1]), "emitter: there is no entry 7; the next is 1");
  EXPECT_EQ(result.diagnostics[2].key, "emitter.b.size");
}

TEST(Builder, RejectsPathsThatDoNotResolve) {
  for (const std::string path : {"", ".", "emitter.", "emitter..rate", ".seed"}) {
    EXPECT_EQ(diagnostic_for(path, 1),
              '"' + path + "\" is not a path, such as emitter.sparks.rate");
  }
  EXPECT_EQ(diagnostic_for("emitter.rate", 1),
            "emitter: the path must go on to a name or a number, and then to a key");
  EXPECT_EQ(diagnostic_for("emitter.a.spawn.x.on", "apex"),
            R"(emitter.a.spawn: its entries go by number from 0, not by "x")");
  EXPECT_EQ(diagnostic_for("emitter.99999999999999999999.rate", 1),
            "emitter: there is no entry 99999999999999999999; the next is 1");
  EXPECT_EQ(diagnostic_for("seed.x", 1), "seed: has no keys of its own; set it as a whole");
}

TEST(Builder, RejectsPathsThatGoIntoAParameter) {
  const std::string cause = ": has no keys of its own; set it as a whole";
  EXPECT_EQ(lines_of(EffectBuilder()
                         .set("params.wind", {1, 2})
                         .set("emitter.a.rate", 1)
                         .set("emitter.a.gravity", "$wind")
                         .set("params.wind.x", 3)
                         .build()),
            Lines{"params.wind" + cause});
  EXPECT_EQ(diagnostic_for("variant" + repeated(".a", 200'000), 1), "variant.a.a" + cause);
}

TEST(Builder, RejectsWhatNeedsTheSceneReader) {
  const std::string file = ": needs a file, which only the scene reader can load";
  const std::string font = ": needs a font, which only the scene reader can load";
  EXPECT_EQ(diagnostic_for("emitter.a.sprite.atlas", "a.json"), "emitter.a.sprite.atlas" + file);
  EXPECT_EQ(diagnostic_for("emitter.a.particles", "a.csv"), "emitter.a.particles" + file);
  EXPECT_EQ(diagnostic_for("emitter.a.shape", "text"), "emitter.a.shape.text" + font);
  EXPECT_EQ(diagnostic_for("emitter.a.particle.0.label", "x"), "emitter.a.particle.0.label" + font);
  EXPECT_EQ(diagnostic_for("labels.font", "a.ttf"), "labels.font" + font);
  EXPECT_EQ(diagnostic_for("emitter.a.sprite", "a.png"),
            "emitter.a.sprite.file: a.png: no image was added by this name");
}

TEST(Builder, HasTheBuiltInTextures) {
  const EffectData built =
      data_of(EffectBuilder().set("emitter.a.rate", 1).set("emitter.a.sprite", "star"));
  const EffectData read = data_from("emitter = { rate = 1, sprite = 'star' }");
  EXPECT_EQ(built.images.at(0)->pixels, read.images.at(0)->pixels);
}

TEST(Builder, TakesPixelsAsTheReaderTakesAPng) {
  std::vector<Color> pixels;
  std::vector<png_byte> samples;
  for (int i = 0; i < 256 * 256; ++i) {
    const Color pixel{static_cast<png_byte>(i % 256), 9, 255, static_cast<png_byte>(i / 256)};
    pixels.push_back(pixel);
    samples.insert(samples.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
  }
  const EffectData read = data_with(
      "[emitter]\nrate = 1\nsprite = { file = 'all', grid = [2, 1] }\n"
      "shape = { type = 'image', file = 'all' }",
      {{"all", png_of(256, 256, samples)}});
  const EffectData built = data_of(EffectBuilder()
                                       .set("emitter.a.rate", 1)
                                       .set("emitter.a.sprite", "all")
                                       .set("emitter.a.sprite.grid", {2, 1})
                                       .set("emitter.a.shape", "image")
                                       .set("emitter.a.shape.file", "all")
                                       .add_image("all", 256, 256, pixels));
  ASSERT_EQ(built.images.size(), 2U);
  EXPECT_TRUE(built.images[1]->pixels == read.images.at(1)->pixels);
  EXPECT_TRUE(built.emitters[0].shape.stencil.pixels == read.emitters[0].shape.stencil.pixels);
}

TEST(Builder, RejectsBadImages) {
  const std::vector<Color> pixels(4);
  EXPECT_EQ(
      lines_of(EffectBuilder()
                   .set("emitter.a.rate", 1)
                   .add_image("", 2, 2, pixels)
                   .add_image("dot", 2, 2, pixels)
                   .add_image("a", -2, -2, pixels)
                   .add_image("a", 2, 3, pixels)
                   .build()),
      (Lines{"an image must have a name", R"(the image "dot" has the name of a built-in texture)",
             R"(the image "a" is -2 x -2 pixels; a side must be from 1 to 16384)",
             R"(the image "a" is 2 x 3 pixels, but 4 are given)"}));
}

}  // namespace
}  // namespace mote::scene_test
