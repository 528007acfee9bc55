// Bloom, tone mapping and pixel art, against their definitions.

#include <cmath>
#include <set>

#include "support/looks.hpp"

namespace mote::test {
namespace {

const std::string kSpot = "draw = 'square'\nsize = 20\n";

std::string bloom(double threshold, double radius, double strength) {
  return "post.bloom = { threshold = " + std::to_string(threshold) +
         ", radius = " + std::to_string(radius) + ", strength = " + std::to_string(strength) +
         " }\n";
}

// Eight bits round the faintest glow away, which is up to 3% of it here.
TEST(Bloom, AddsItsStrengthTimesTheLightAboveTheThreshold) {
  for (const double radius : {4, 11, 24, 40}) {
    for (const double threshold : {0., 0.1}) {
      const Shot shot = shot_of(
          scene_of({"draw = 'square'\nsize = 40\ncolor = '#402000'"}, bloom(threshold, radius, 2)));
      const double own = 40 * 40 * 0x40 / 255.;
      EXPECT_NEAR((shot.total() - own) / (2 * (own - 40 * 40 * threshold)), 1, 0.03) << radius;
      EXPECT_NEAR(shot.total(&Color::g) / shot.total(), 0.5, 0.01);
    }
  }
}

TEST(Bloom, LeavesDimParticlesAndABrightBackgroundAlone) {
  const std::string sky = "canvas.background = '#f0f8ff'\n";
  const std::vector<std::string> emitters{kSpot + "color = '#808080c0'",
                                          "size = 50\nblend = 'multiply'\ncolor = 'red'"};
  const Shot plain = shot_of(scene_of(emitters, sky));
  const Shot glowing = shot_of(scene_of(emitters, sky + bloom(0.9, 30, 3)));
  for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
    ASSERT_TRUE(
        is_color(glowing.pixels[i], plain.pixels[i].r, plain.pixels[i].g, plain.pixels[i].b));
  }
}

TEST(Bloom, IsRoundAndLooksTheSameAtAnySize) {
  const Effect effect = scene_of({"size = 12\nintensity = 30"}, bloom(1, 40, 1));
  const Shot own = shot_of(effect);
  const Shot large = shot_of(effect, 0, {600, 600});
  EXPECT_GT(own.at(20, 0).r, 40);
  EXPECT_LT(own.at(70, 0).r, 4);
  for (const int distance : {20, 30, 40}) {
    const double level = own.at(distance, 0).r;
    EXPECT_NEAR(own.at(-distance - 1, 0).r, level, 1 + 0.2 * level);
    const int fifth = distance / 5;
    EXPECT_NEAR(own.at(3 * fifth, 4 * fifth).r, level, 1 + 0.2 * level);
    EXPECT_NEAR(large.at(3 * distance + 1, 1).r, level, 1 + 0.25 * level);
  }
}

TEST(Bloom, SurvivesATransparentPicture) {
  const Effect effect = scene_of({kSpot + "intensity = 4\ncolor = 'orange'"},
                                 bloom(1, 30, 1) + "post.tonemap = 'aces'");
  const Shot on_black = shot_of(effect);
  Shot clear = shot_of(effect, 0, {.transparent = true});
  EXPECT_GT(clear.at(18, 0).r, 30);
  EXPECT_EQ(clear.at(18, 0).a, 0);
  for (Color& pixel : clear.pixels) pixel.a = 255;
  EXPECT_TRUE(clear.pixels == on_black.pixels);
}

TEST(Tonemap, FollowsItsPublishedCurve) {
  const auto mapped = [](const char* curve, double intensity, const char* color = "white") {
    return shot_of(
        scene_of({kSpot + "color = '" + color + "'\nintensity = " + std::to_string(intensity)},
                 std::string("canvas.background = 'white'\npost.tonemap = '") + curve + "'"));
  };
  for (const double light : {0.2, 0.7, 1., 3., 20.}) {
    const double x = light * light;
    EXPECT_NEAR(mapped("reinhard", light).at(0, 0).r, 255 * std::sqrt(x / (1 + x)), 0.6);
    const double aces = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    EXPECT_NEAR(mapped("aces", light).at(0, 0).r, 255 * std::sqrt(std::min(aces, 1.)), 0.6);
    EXPECT_NEAR(mapped("neutral", light).at(0, 0).r,
                255 * (light < 0.8 ? light : 1 - 0.04 / (light - 0.6)), 0.6);
  }
  const Shot hot = mapped("neutral", 4, "#ff8000");
  EXPECT_NEAR(1.0 * (hot.at(0, 0).g - hot.at(0, 0).b) / (hot.at(0, 0).r - hot.at(0, 0).b), 0.5,
              0.02);  // its hue
  EXPECT_GT(hot.at(0, 0).b, 60);
  EXPECT_TRUE(is_color(hot.at(50, 50), 255, 255, 255, 0));
}

TEST(Palette, GivesOnlyItsColours) {
  const Effect effect = scene_of({"burst = 60\nshape = 'circle'\nsize = 60\nsprite = "
                                  "'smoke'\ncolor = ['red', 'cyan', 'yellow']"},
                                 "canvas.background = '#123'\npost = { palette = ['#a00', '#0cc', "
                                 "'#ee6'], dither = 0.5, bloom = {} }");
  for (const bool transparent : {false, true}) {
    const Shot shot = shot_of(effect, 0, {.transparent = transparent});
    std::size_t counted =
        shot.count(transparent ? Color{0, 0, 0, 0} : Color{0x11, 0x22, 0x33, 255});
    for (const Color color :
         {Color{0xaa, 0, 0, 255}, {0, 0xcc, 0xcc, 255}, {0xee, 0xee, 0x66, 255}}) {
      EXPECT_GT(shot.count(color), 0U);
      counted += shot.count(color);
    }
    EXPECT_EQ(counted, shot.pixels.size());
  }
}

TEST(Dither, KeepsTheMeanOfAColourAndOfAnOpacity) {
  const std::string square = "draw = 'square'\nsize = 80\n";
  const auto mean = [&](const std::string& keys, const std::string& post) {
    return shot_of(scene_of({square + keys}, "post = { " + post + " }")).total() / (80 * 80);
  };
  EXPECT_EQ(mean("color = '#404040'", "palette = ['black', 'white']"), 0);
  EXPECT_EQ(mean("color = '#404040'", "palette = ['black', 'white'], dither = 1"), 0.25);
  EXPECT_EQ(mean("alpha = 0.75", "alpha_cutoff = 0.5, dither = 1"), 0.75);
  EXPECT_EQ(mean("alpha = 0.31", "alpha_cutoff = 0.3"), 1);
  EXPECT_EQ(mean("alpha = 0.29", "alpha_cutoff = 0.3"), 0);
}

TEST(Outline, IsTheClearPixelsBesideOpaqueOnes) {
  const Shot shot = shot_of(scene_of({kSpot}, "post.outline = 'blue'"), 0, {.transparent = true});
  EXPECT_EQ(shot.count({255, 255, 255, 255}), 20U * 20);
  EXPECT_EQ(shot.count({0, 0, 255, 255}), 4U * 20);
  EXPECT_EQ(shot.at(10, 0), (Color{0, 0, 255, 255}));
  EXPECT_EQ(shot.count({0, 0, 0, 0}), 200U * 200 - 20 * 24);
}

TEST(Post, WorksOnTinyPicturesAndRefusesBadNumbers) {
  const Effect effect =
      scene_of({"size = 400\ndraw = 'square'\ncolor = '#404040'"}, bloom(0, 1e6, 1));
  for (const int side : {2, 4, 66})
    EXPECT_TRUE(is_color(shot_of(effect, 0, {side, side}).at(0, 0), 128, 128, 128)) << side;
  Canvas canvas = effect.canvas();
  canvas.post.bloom_radius = std::nanf("");
  EXPECT_THROW(Film{canvas}, std::invalid_argument);
  canvas.post = {.palette_size = 257};
  EXPECT_THROW(Film{canvas}, std::invalid_argument);
}

}  // namespace
}  // namespace mote::test
