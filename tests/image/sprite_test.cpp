// Sprites from grids, atlases and built-in textures, and the image shape.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "effect/image/textures.hpp"
#include "import/importer.hpp"
#include "scene/atlas/atlas_file.hpp"
#include "support/assets.hpp"

namespace mote::scene_test {
namespace {

std::string emitter(const std::string& keys) { return "[[emitter]]\nburst = 1\n" + keys + '\n'; }

Lines frames_of(const EffectData& data, std::size_t index = 0) {
  const Sprite& sprite = data.emitters[index].sprite.value();
  Lines frames;
  for (std::size_t i = 0; i < sprite.image_count; ++i) {
    frames.push_back(picture_of(*data.images.at(sprite.first_image + i)));
  }
  return frames;
}

/// The atlas "a" with the image "a.png".
Loaded load_atlas(const std::string& atlas, const Lines& sheet, const std::string& frames = "") {
  return load_with(emitter("sprite = {atlas = 'a', frames = '" + frames + "'}"),
                   {{"a", atlas}, {"a.png", png_of(sheet)}});
}

/// A frame of one pixel for each name, from left to right.
std::string strip_of(const Lines& names, const std::string& each = "",
                     const std::string& rest = "") {
  std::string json = R"({"frames": {)";
  for (std::size_t i = 0; i < names.size(); ++i) {
    json.append(i > 0 ? ", \"" : "\"").append(names[i]).append(R"(": {"frame": {"x": )");
    json.append(std::to_string(i)).append(R"(, "y": 0, "w": 1, "h": 1})").append(each).append("}");
  }
  return json + '}' + rest + '}';
}

/// The frames chosen from such a strip, a letter each, or the diagnostic.
std::string chosen(const std::string& strip, const std::string& pattern) {
  const Loaded loaded = load_atlas(strip, {"abcdefgh"}, pattern);
  if (!loaded.data) return only_diagnostic(loaded);
  std::string letters;
  for (const std::string& frame : frames_of(*loaded.data)) letters += frame;
  return letters;
}

// The picture "abc/def" lies in this sheet as it is, and then a quarter turn clockwise.
const Lines kSheet{"abc#da", "def#eb", "####fc"};

constexpr const char* kHash = R"({"frames": {
  "f1": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": false},
  "f2": {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true},
  "f3": {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
         "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 3}}},
  "meta": {"image": "a.png", "size": {"w": 6, "h": 3}, "scale": "1"}})";

constexpr const char* kArray = R"({"frames": [
  {"filename": "f3", "frame": {"x": 0, "y": 0, "w": 3, "h": 2},
   "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 3}},
  {"filename": "f1", "frame": {"x": "0", "y": 0, "w": 3.0, "h": 2}},
  {"filename": "f2", "frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": true}],
  "meta": {"image": "renamed.png"}})";

constexpr const char* kSparrow = R"(<?xml version="1.0"?>
<TextureAtlas imagePath="C:\art\a.png">
  <SubTexture name="f1" x="0" y="0" width="3" height="2"/>
  <SubTexture name="f2" x="4" y="0" width="2" height="3" rotated="true"/>
  <SubTexture name="f3" x="4" y="0" width="2" height="3" rotated="true"
              frameX="-2" frameY="-1" frameWidth="6" frameHeight="3"/>
</TextureAtlas>)";

TEST(Sprites, AGridIsCountedAlongItsRows) {
  const Files files{{"g.png", png_of({"aabbcc", "ddeeff"})}};
  EXPECT_EQ(frames_of(data_with(emitter("sprite = {file = 'g.png', grid = [3, 2]}"), files)),
            (Lines{"aa", "bb", "cc", "dd", "ee", "ff"}));
  const EffectData whole = data_with(emitter("sprite = 'g.png'"), files);
  EXPECT_EQ(frames_of(whole), Lines{"aabbcc/ddeeff"});
  EXPECT_EQ(whole.emitters[0].draw, DrawMode::sprite);
}

TEST(Sprites, AGridThatDoesNotDivideItsImage) {
  const Files files{{"g.png", png_of({"aa.bbcc."})}};
  const Loaded uneven = load_with(emitter("sprite = {file = 'g.png', grid = [3, 1]}"), files);
  EXPECT_EQ(frames_of(uneven.data.value()), (Lines{"aa", "bb", "cc"}));
  EXPECT_EQ(only_diagnostic(uneven),
            "warning: emitter.0.sprite.grid: does not divide the image's 8 x 1 "
            "pixels; frames of 2 x 1 are cut at the nearest pixels");
  EXPECT_EQ(only_diagnostic(load_with(emitter("sprite = {file = 'g.png', grid = [1, 2]}"), files)),
            "emitter.0.sprite.file: g.png: is 8 x 1 pixels, too few for a grid of 1 x 2");
}

TEST(Sprites, EmittersWithOneSourceShareItsImages) {
  const EffectData data =
      data_with(emitter("sprite = 'g.png'") + emitter("sprite = {file = 'g.png', grid = [2, 1]}") +
                    emitter("draw = 'streak'\nsprite = {file = './g.png'}") +
                    emitter("draw = 'sprite'") + emitter("sprite = 'dot'"),
                {{"g.png", png_of({"ab"})}});
  EXPECT_EQ(data.images.size(), 4U);
  EXPECT_EQ(frames_of(data, 1), (Lines{"a", "b"}));
  EXPECT_EQ(frames_of(data, 2), Lines{"ab"});
  EXPECT_EQ(data.emitters[2].draw, DrawMode::streak);
  EXPECT_EQ(frames_of(data, 3), frames_of(data, 4));
}

TEST(Sprites, ErrorsAreReportedAtTheirKeys) {
  const auto lines = [](const std::string& keys) {
    return load_with(emitter(keys), {{"cut.png", png_of({"ab"}).substr(0, 60)}}).lines;
  };
  EXPECT_EQ(lines("sprite = 'no.png'"),
            Lines{"s:3:10: emitter.0.sprite.file: no.png: there is no such file"});
  EXPECT_EQ(lines("sprite = 'cut.png'"),
            Lines{"s:3:10: emitter.0.sprite.file: cut.png: is cut off"});
  EXPECT_THAT(lines("sprite = 'smok'"),
              testing::ElementsAre(testing::AllOf(
                  testing::StartsWith(
                      "s:3:10: emitter.0.sprite.file: must be a file or a built-in texture"),
                  testing::EndsWith(R"(, and there is no file "smok"; did you mean "smoke"?)"))));
  EXPECT_EQ(lines("sprite = {file = 'no.png', grid = [0, 1]}"),
            Lines{"s:3:35: emitter.0.sprite.grid: must be at least 1, not 0"});
}

TEST(Atlases, FramesComeOutUprightAndInPlace) {
  for (const char* atlas : {kHash, kArray, kSparrow}) {
    const Loaded loaded = load_atlas(std::string("\ufeff") + atlas, kSheet);
    EXPECT_EQ(loaded.lines, Lines{});
    EXPECT_EQ(frames_of(loaded.data.value()),
              (Lines{"abc/def", "abc/def", "....../..abc./..def."}));
  }
}

TEST(Atlases, WhatOverhangsItsFrameIsCutAway) {
  const Loaded loaded = load_atlas(
      "<TextureAtlas><SubTexture x='0' y='0' width='3' height='2' frameX='1' frameY='-1' "
      "frameWidth='1' frameHeight='2'/><SubTexture x='0' y='0' width='0' "
      "height='0'/></TextureAtlas>",
      kSheet);
  EXPECT_EQ(frames_of(loaded.data.value()), (Lines{"./b", "."}));
}

TEST(Atlases, GlobsMatchInNaturalOrder) {
  const std::string strip = strip_of({"run10", "run2", "idle", "run01", "é1", "run9b"});
  EXPECT_EQ(chosen(strip, "run*"), "dbfa");
  EXPECT_EQ(chosen(strip, ""), "cdbfae");
  EXPECT_EQ(chosen(strip, "run?"), "b");
  EXPECT_EQ(chosen(strip, "?1"), "e");
  EXPECT_EQ(chosen(strip, "*n*1*"), "da");
  EXPECT_EQ(chosen(strip, "idle"), "c");
  EXPECT_EQ(chosen(strip, "rnu*"), R"(emitter.0.sprite.frames: a: no frame matches "rnu*"; )"
                                   R"(did you mean "run10", "run2" or "run01"?)");
  EXPECT_TRUE(chosen(strip, "zzzz").ends_with(R"(names such as "run10", "run2" or "idle")"));
  // A matcher that backtracked at every star would never finish.
  EXPECT_THAT(chosen(strip_of({repeated("a", 200)}), repeated("*a", 100) + 'b'),
              testing::HasSubstr("no frame matches"));
}

TEST(Atlases, AsepriteKeepsItsOrderAndAnimationsGoByName) {
  const std::string aseprite = strip_of({"z", "y", "x", "w"}, R"(, "duration": 100)", R"(,
    "meta": {"frameTags": [{"name": "on", "from": 1, "to": 2, "direction": "forward"},
      {"name": "back", "from": 0, "to": 2, "direction": "reverse"},
      {"name": "both", "from": 0, "to": 3, "direction": "pingpong"},
      {"name": "far", "from": 2, "to": 4}]})");
  EXPECT_EQ(chosen(aseprite, "*"), "abcd");
  EXPECT_EQ(chosen(aseprite, "on"), "bc");
  EXPECT_EQ(chosen(aseprite, "back"), "cba");
  EXPECT_EQ(chosen(aseprite, "both"), "abcdcb");
  EXPECT_TRUE(chosen(aseprite, "far").ends_with(R"("far" needs frames that it lacks)"));
  EXPECT_EQ(chosen(strip_of({"p", "q"}, "", R"(, "animations": {"go": ["q", "p"]})"), "go"), "ba");
}

TEST(Atlases, Errors) {
  const std::map<std::string, std::string> cases{
      {R"({"frames": []})", "has no frames"},
      {"frames = 1", "is not TexturePacker or Aseprite JSON, Sparrow XML or a libGDX atlas"},
      {"<plist/>", "is not Sparrow XML: it has no <SubTexture> in a <TextureAtlas>"},
      {R"({"frames": {"f": {}}})", R"(frame "f": frame.x is missing, or is not a number)"},
      {R"({"frames": {"f": {"frame": {"x": 1e30}}}})",
       R"(frame "f": frame.x is out of range: 1e+30)"},
      {R"({"frames": {"f": {"frame": {"x": 0, "y": 0, "w": -1, "h": 1}}}})",
       R"(frame "f": has a negative size)"},
      {R"({"frames": {"f": {"frame": {"x": 4, "y": 0, "w": 3, "h": 1}}}})",
       R"(frame "f": lies outside the image, which is 6 x 3)"},
      {strip_of(Lines(4097, "f")),
       "brings the scene's frames and glyphs to 4097; the limit is 4096"},
      {strip_of({"f", "g"}, R"(, "sourceSize": {"w": 8000, "h": 8000})"),
       "brings the scene's images to 128000000 pixels; the limit is 67108864"},
  };
  for (const auto& [atlas, cause] : cases) {
    EXPECT_EQ(only_diagnostic(load_atlas(atlas, kSheet)), "emitter.0.sprite.atlas: a: " + cause);
  }
  EXPECT_EQ(only_diagnostic(load_with(emitter("sprite.atlas = 'a'"), {{"a", kArray}})),
            "emitter.0.sprite.atlas: a: renamed.png: there is no such file");
  EXPECT_EQ(only_diagnostic(load_atlas(kHash, Lines(4, "abcdef"), "f1")),
            "warning: emitter.0.sprite.atlas: a: is for an image of 6 x 3, but a.png is 6 x 4");
}

TEST(Atlases, EveryPrefixIsRejected) {
  for (const std::string atlas : {kHash, kArray, kSparrow}) {
    for (std::size_t size = 0; size < atlas.size(); ++size) {
      EXPECT_THROW(scene::parse_atlas(atlas.substr(0, size), import::kAllLoaders),
                   std::runtime_error)
          << size;
    }
  }
}

TEST(ImageShapes, NeedAFileWithAnOpaquePixel) {
  const std::string scene = emitter("shape = {type = 'image', file = 'i.png'}");
  EXPECT_EQ(
      picture_of(data_with(scene, {{"i.png", png_of({"a.", ".b"})}}).emitters[0].shape.stencil),
      "a./.b");
  EXPECT_EQ(load_with(scene, {{"i.png", png_of(1, 1, {9, 9, 9, 128})}}).lines, Lines{});
  EXPECT_EQ(only_diagnostic(load_with(scene, {{"i.png", png_of(1, 1, {9, 9, 9, 127})}})),
            "emitter.0.shape.file: i.png: has no pixel that is at least half opaque");
  EXPECT_EQ(only_diagnostic(load_with(emitter("shape = 'image'"), {})),
            "emitter.0.shape.file: an image shape must name its file");
}

TEST(BuiltInTextures, AreLoadedByNameWithAllTheirFrames) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    const EffectData data = data_with(emitter("sprite = '" + std::string(texture.name) + "'"));
    const auto frames = texture.images();
    EXPECT_EQ(data.images, std::vector<SharedImage>(frames.begin(), frames.end())) << texture.name;
  }
}

TEST(BuiltInTextures, HaveTheirPoints) {
  const auto points_of = [](const std::string& name, double radius) {
    const Image image = *data_with(emitter("sprite = '" + name + "'")).images[0];
    const auto is_lit = [&](int degrees) {
      const double angle = degrees * 3.14159265 / 180;
      return image
                 .pixels[pixel_index(image, static_cast<int>(64 + radius * std::cos(angle)),
                                     static_cast<int>(64 + radius * std::sin(angle)))]
                 .a > 64;
    };
    int points = 0;
    for (int degrees = 0; degrees < 360; degrees += 3) {
      if (is_lit(degrees) && !is_lit(degrees + 3)) ++points;
    }
    return points;
  };
  EXPECT_EQ(points_of("star", 42), 5);
  EXPECT_EQ(points_of("spark", 30), 4);
}

TEST(BuiltInTextures, SmokeLoopsAsSmoothlyAsItPlays) {
  const std::vector<SharedImage> frames = data_with(emitter("sprite = 'smoke'")).images;
  std::vector<int> changes(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Image& next = *frames[(i + 1) % frames.size()];
    for (std::size_t at = 0; at < next.pixels.size(); ++at) {
      changes[i] += std::abs(next.pixels[at].a - frames[i]->pixels[at].a);
    }
  }
  const auto [least, most] = std::minmax_element(changes.begin(), changes.end());
  EXPECT_LT(*most, 2 * *least);
}

}  // namespace
}  // namespace mote::scene_test
