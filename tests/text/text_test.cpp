// Labels and text shapes. The metrics are those in DejaVu Sans's own tables.
#include <algorithm>

#include "effect/image/pixels.hpp"
#include "support/assets.hpp"
#include "text/default_font.hpp"
#include "text/font.hpp"

namespace mote::scene_test {
namespace {

constexpr double kEm = 2048;
constexpr double kAdvanceOfH = 1540;
constexpr double kLeftOfH = 201;
constexpr double kRightOfH = 1339;
constexpr double kHeightOfH = 1493;

using Ids = std::vector<std::uint32_t>;

std::string labelled(const std::string& label) {
  return "[[emitter]]\nparticle = {label = \"" + label + "\"}\n";
}

std::string text_shape(const std::string& keys) {
  return "[[emitter]]\nburst = 1\nshape = {type = 'text', " + keys + "}\n";
}

Ids shaped(std::string_view line) {
  Ids ids;
  for (const text::ShapedGlyph& glyph : text::Font().shape(line)) ids.push_back(glyph.id);
  return ids;
}

/// The glyphs of these characters, each shaped by itself.
Ids one_by_one(const Lines& characters) {
  Ids ids;
  for (const std::string& character : characters) ids.push_back(shaped(character).at(0));
  return ids;
}

TEST(Labels, FollowTheFontMetrics) {
  for (const double size : {1.0, 13.0, 20.5, 200.0}) {
    const EffectData data = data_with(labelled("HH") + "[labels]\nsize = " + std::to_string(size));
    const std::vector<Glyph>& glyphs = data.emitters[0].particles[0].glyphs;
    ASSERT_EQ(glyphs.size(), 2U);
    ASSERT_EQ(data.images.size(), 1U);
    EXPECT_NEAR(glyphs[1].centre.x - glyphs[0].centre.x, size * kAdvanceOfH / kEm, 1e-3);

    // The ink of the first, in the label's pixels.
    const Image& image = *data.images[0];
    const double pixel = double{glyphs[0].size.x} / image.width;
    EXPECT_EQ(pixel, size == 1 ? 1.0 / 64 : size < 32 ? 0.25 : 0.5);
    EXPECT_EQ(pixel, double{glyphs[0].size.y} / image.height);
    Range across{1e9, -1e9};
    Range down = across;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const Color color = image.pixels[pixel_index(image, x, y)];
        ASSERT_EQ(color, white_at(color.a));
        if (color.a == 0) continue;
        ASSERT_GE(std::min({x, y, image.width - 1 - x, image.height - 1 - y}) * pixel, 1);
        const double left = glyphs[0].centre.x + (x - image.width / 2.0) * pixel;
        const double top = glyphs[0].centre.y + (y - image.height / 2.0) * pixel;
        across = {std::min(across.low, left), std::max(across.high, left + pixel)};
        down = {std::min(down.low, top), std::max(down.high, top + pixel)};
      }
    }
    EXPECT_NEAR(across.low, size * kLeftOfH / kEm, pixel);
    EXPECT_NEAR(across.high, size * kRightOfH / kEm, pixel);
    EXPECT_NEAR(down.low, -size * kHeightOfH / kEm / 2, pixel);
    EXPECT_NEAR(down.high, size * kHeightOfH / kEm / 2, pixel);
  }
}

TEST(Labels, ShareTheirGlyphsBesideTheSprites) {
  const EffectData data = data_with(labelled("a b") + "sprite = 'dot'\n" + labelled("ba"));
  const std::vector<Glyph>& first = data.emitters[0].particles[0].glyphs;
  const std::vector<Glyph>& second = data.emitters[1].particles[0].glyphs;
  EXPECT_EQ(data.images.size(), 3U);
  EXPECT_EQ(first.at(0).image, second.at(1).image);
  EXPECT_EQ(first.at(1).image, second.at(0).image);
}

TEST(Labels, ScriptsAreOrderedAndJoined) {
  EXPECT_EQ(shaped("aΩж"), one_by_one({"a", "Ω", "ж"}));
  EXPECT_EQ(shaped("e\u0301"), shaped("\u00e9"));
  // Alef and bet run leftward, and the digits among them rightward.
  EXPECT_EQ(shaped("a \u05d0\u05d1"), one_by_one({"a", " ", "\u05d1", "\u05d0"}));
  EXPECT_EQ(shaped("\u05d0 12 (\u05d1)"),
            one_by_one({"(", "\u05d1", ")", " ", "1", "2", " ", "\u05d0"}));
  // Beh, yeh and teh take their initial, medial and final forms; lam and alef make a ligature.
  EXPECT_EQ(shaped("\u0628\u064a\u062a"), one_by_one({"\ufe96", "\ufef4", "\ufe91"}));
  EXPECT_EQ(shaped("\u05d0 \u0644\u0627"), one_by_one({"\ufefb", " ", "\u05d0"}));
  EXPECT_EQ(shaped("a\tb\nc\x7f\u2028"), shaped("a b c  "));
}

TEST(Labels, WhatTheFontLacksIsOneWarning) {
  EXPECT_EQ(only_diagnostic(load_with(labelled("ok") + labelled("火") + labelled("火𠀀"), {})),
            "warning: emitter.1.particle: the font lacks U+706B, U+20000; set labels.font to one "
            "that has every character");
}

TEST(Labels, AnotherFontIsAFile) {
  const std::string scene = labelled("H") + "[labels]\nfont = 'f.ttf'";
  const std::string font(text::default_font());
  EXPECT_EQ(data_with(scene, {{"f.ttf", font}}).images.size(), 1U);
  EXPECT_EQ(load_with(scene, {}).lines, Lines{"s:4:8: labels.font: f.ttf: there is no such file"});
  EXPECT_EQ(only_diagnostic(load_with(scene, {{"f.ttf", "hello"}})),
            "labels.font: f.ttf: is not a whole TrueType or OpenType font");
  for (std::size_t size = 0; size < font.size() / 2; size += 1 + size / 8) {
    EXPECT_THROW(text::Font(font.substr(0, size)), std::runtime_error) << size;
  }
}

TEST(TextShapes, AreCroppedToTheirInk) {
  const EffectData data = data_with(text_shape("text = ' HH ', font_size = 200"));
  const Image& stencil = data.emitters[0].shape.stencil;
  EXPECT_NEAR(stencil.width, 200 * (kAdvanceOfH + kRightOfH - kLeftOfH) / kEm, 2);
  EXPECT_NEAR(stencil.height, 200 * kHeightOfH / kEm, 1);
  EXPECT_EQ(stencil.pixels[pixel_index(stencil, 5, 5)], kWhite);
  EXPECT_EQ(stencil.pixels[pixel_index(stencil, 55, 5)].a, 0);
  EXPECT_TRUE(data.images.empty());
}

TEST(TextShapes, AreUpright) {
  const Image stencil = data_with(text_shape("text = 'L'")).emitters[0].shape.stencil;
  EXPECT_EQ(stencil.pixels[pixel_index(stencil, stencil.width - 3, stencil.height - 3)], kWhite);
  EXPECT_EQ(stencil.pixels[pixel_index(stencil, stencil.width - 3, 3)].a, 0);
}

TEST(TextShapes, Errors) {
  const auto cause = [](const std::string& keys) {
    return only_diagnostic(load_with(text_shape(keys), {}));
  };
  const std::string key = "emitter.0.shape.text: ";
  EXPECT_EQ(cause("font_size = 9"), key + "a text shape must have a text");
  EXPECT_EQ(cause("text = '  '"), key + "has nothing to draw");
  EXPECT_EQ(cause("text = 'i', font_size = 1"),
            key + "is too thin to cover a pixel; raise font_size");
  EXPECT_TRUE(cause("font_size = 1000, text = '" + repeated("W", 99) + "'")
                  .ends_with("the limit is 16384 a side"));
}

}  // namespace
}  // namespace mote::scene_test
