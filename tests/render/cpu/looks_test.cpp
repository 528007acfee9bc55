// Each look of a particle, against its definition.

#include "support/looks.hpp"

#include <cmath>
#include <cstring>
#include <set>

#include "mote/builder.hpp"
#include "mote/loop.hpp"
#include "support/drawing.hpp"

namespace mote::test {
namespace {

constexpr Color kBlack{0, 0, 0, 255};
constexpr Color kOpaqueWhite{255, 255, 255, 255};
const std::string kSquare = "draw = 'square'\nsize = 100\n";

/// An effect with one sprite of 100 px, whose image has these pixels.
Effect with_image(int width, const std::vector<Color>& pixels,
                  const std::vector<std::pair<std::string, std::string>>& words,
                  const std::vector<std::pair<std::string, std::vector<double>>>& numbers = {}) {
  EffectBuilder builder;
  builder.add_image("leaf", width, static_cast<int>(pixels.size()) / width, pixels);
  builder.set("canvas.size", {200, 200})
      .set("emitter.0.burst", 1)
      .set("emitter.0.size", 100)
      .set("emitter.0.aspect", 1);
  builder.set("emitter.0.sprite.file", "leaf");
  for (const auto& [key, word] : words) builder.set("emitter.0." + key, word);
  for (const auto& [key, list] : numbers) {
    list.size() == 1 ? builder.set("emitter.0." + key, list[0])
                     : builder.set("emitter.0." + key, {list[0], list[1]});
  }
  return builder.build().effect.value();
}

TEST(Light, FaintLightAddsUpAndKeepsItsHue) {
  for (const double alpha : {0.004, 0.001}) {
    const Shot shot =
        shot_of(scene_of({kSquare + "burst = 200\nblend = 'add'\ncolor = '#ff6020'\nalpha = " +
                          std::to_string(alpha)}));
    EXPECT_TRUE(
        is_color(shot.at(0, 0), 200 * alpha * 0xff, 200 * alpha * 0x60, 200 * alpha * 0x20));
  }
}

TEST(Light, StaysAboveWhiteUntilTheEnd) {
  const Shot shot = shot_of(scene_of(
      {kSquare + "intensity = 3\ncolor = '#ff8020'", kSquare + "color = 'black'\nalpha = 0.8"}));
  EXPECT_TRUE(is_color(shot.at(0, 0), 0.6 * 0xff, 0.6 * 0x80, 0.6 * 0x20));
}

TEST(Light, AdditiveIsTheShareOfTheBackgroundThatShowsThrough) {
  for (const double additive : {0., 0.25, 1.}) {
    const Shot shot =
        shot_of(scene_of({kSquare + "color = '#400000'\nadditive = " + std::to_string(additive)},
                         "canvas.background = '#80c0ff'"));
    EXPECT_TRUE(is_color(shot.at(0, 0), 0x40 + 0x80 * additive, 0xc0 * additive, 0xff * additive));
  }
}

TEST(Erosion, RemovesTheStatedShare) {
  for (const char* texture : {"noise", "cells", "fibers"}) {
    const Effect effect = scene_of({"draw = 'square'\nsize = 160\nlifetime = 1\nerode.texture = '" +
                                    std::string(texture) + "'"});
    for (const double share : {0., 0.2, 0.5, 0.9}) {
      EXPECT_NEAR(shot_of(effect, share).total() / (160 * 160), 1 - share,
                  share == 0 ? 1e-9 : 0.015)
          << texture;
    }
  }
  EXPECT_EQ(shot_of(scene_of({kSquare + "erode = { over_life = 1, softness = 0.5 }"})).total(), 0);
}

TEST(Erosion, LightsTheValuesJustAboveItsThreshold) {
  const Shot shot =
      shot_of(scene_of({"draw = 'square'\nsize = 160\ncolor = 'red'\n"
                        "erode = { over_life = 0.4, edge_color = 'blue', edge_width = 0.25 }"}));
  EXPECT_NEAR(shot.total(&Color::b) / (160 * 160), 0.25, 0.015);
  EXPECT_NEAR(shot.total(&Color::r) / (160 * 160), 0.35, 0.015);
}

// A circle's own brightness falls evenly from its centre to its rim.
TEST(Erosion, OfItselfShrinksACircle) {
  const Shot shot =
      shot_of(scene_of({"size = 160\nerode = { texture = 'self', over_life = 0.5 }"}));
  EXPECT_NEAR(shot.total(), kPi * 40 * 40, 30);
}

TEST(ColorMap, LooksUpTheBrightnessOfAGlow) {
  const Shot shot = shot_of(scene_of({"draw = 'glow'\nsize = 160\ncolor_map = ['blue', 'red']"}));
  for (const int x : {0, 20, 40, 60}) {
    const double glow = std::pow(1 - ((x + 0.5) * (x + 0.5) + 0.25) / (80 * 80), 3);
    EXPECT_TRUE(is_color(shot.at(x, 0), 255 * glow * glow, 0, 255 * (1 - glow) * glow, 1.5)) << x;
  }
}

TEST(ColorMap, GivesAShadedTextureNoDarkFringe) {
  const Color gray{200, 200, 200, 255};
  const Color clear{0, 0, 0, 0};
  EffectBuilder builder;
  builder.add_image("patch", 4, 1, std::vector{clear, gray, gray, clear});
  builder.set("canvas.background", "white").set("emitter.0.burst", 1).set("emitter.0.size", 100);
  builder.set("emitter.0.sprite.file", "patch")
      .set("emitter.0.color_map", {"black", "white", "white"});
  const Shot shot = shot_of(builder.build().effect.value());
  for (int x = -50; x < 50; ++x) EXPECT_GE(shot.at(x, 0).r, 250) << x;
}

TEST(ColorMap, HasSmoothStepsAndLeavesAThinLineWhole) {
  const std::string steps =
      "color_map = { points = [[0, 'black'], [0.5, 'white']], ease = 'step' }\n";
  const Shot disc = shot_of(scene_of({steps + "size = 160"}));
  EXPECT_NEAR(disc.total(), kPi * 40 * 40, 60);
  EXPECT_GT(disc.pixels.size() - disc.count(kBlack) - disc.count(kOpaqueWhite),
            150U);  // of a rim of 251
  const Shot line = shot_of(scene_of({steps + "draw = 'beam'\nsize = 1.5\nbeam.to = [100, 9]"}));
  for (int x = 2; x < 98; ++x) {
    int column = 0;
    for (int y = -5; y < 15; ++y) column += line.at(x, y).r;
    EXPECT_NEAR(column, 1.5 * 255, 20) << x;
  }
}

TEST(Erase, CutsItsOwnEffectButNotTheBackgroundOrAnother) {
  const Effect ground = scene_of({"draw = 'square'\nsize = 200\naspect = 0.1\ncolor = 'lime'"});
  const Effect effect =
      scene_of({kSquare + "color = 'red'", "size = 60\nblend = 'erase'\nalpha = 0.75",
                "size = 6\ncolor = 'white'"},
               "canvas.background = 'blue'");
  World world;
  world.play(ground);
  world.play(effect);
  Film film(effect.canvas());
  const Picture picture = film.shoot(world, 0);
  const Shot shot{200, 200, {picture.pixels.begin(), picture.pixels.end()}};
  EXPECT_TRUE(is_color(shot.at(40, 0), 255, 0, 0));
  EXPECT_TRUE(is_color(shot.at(0, 20), 64, 0, 191));
  EXPECT_TRUE(is_color(shot.at(20, 0), 64, 191, 0));
  EXPECT_TRUE(is_color(shot.at(0, 0), 255, 255, 255));
  EXPECT_EQ(shot_of(effect, 0, {.transparent = true}).at(0, 20), (Color{64, 0, 0, 64}));
}

TEST(Distortion, PushesWhatLiesBelowOutwardByItsLength) {
  const std::string bar = "draw = 'square'\nsize = 4\naspect = 2\nposition = [60, 0]\n";
  for (const float scale : {1.F, 0.5F}) {
    const Effect effect = scene_of({bar, "size = 180\nblend = 'distort'\ndistortion = 12",
                                    "draw = 'square'\nposition = [0, 60]"});
    const Shot shot = shot_of(effect, 0, {}, {.scale = scale});
    const auto scaled = [&](float length) { return static_cast<int>(length * scale); };
    EXPECT_EQ(shot.at(scaled(60), 0), kBlack);
    EXPECT_TRUE(is_color(shot.at(scaled(72), 0), 255, 255, 255));
    EXPECT_EQ(shot.at(0, scaled(60)), kOpaqueWhite);  // which lies above it
  }
  EXPECT_EQ(shot_of(scene_of({"size = 180\nblend = 'distort'"}), 0, {.transparent = true})
                .count({0, 0, 0, 0}),
            200U * 200);
}

TEST(Shapes, HaveTheirAreasAtAnySize) {
  const auto area = [](const std::string& keys, int zoom = 1) {
    return shot_of(scene_of({"size = 160\n" + keys}), 0, {200 * zoom, 200 * zoom}).total() /
           (zoom * zoom);
  };
  const double ring = kPi * (80 * 80 - 70 * 70);
  EXPECT_NEAR(area("draw = 'ring'\nthickness = 10") / ring, 1, 0.002);
  EXPECT_NEAR(area("draw = 'ring'\nthickness = 10", 4) / ring, 1, 0.002);
  EXPECT_NEAR(area("draw = 'ring'\nthickness = 10\narc = 90") / ring, 0.25, 0.002);
  EXPECT_NEAR(area("draw = 'ring'\nthickness = 0.25") / (2 * kPi * 80 * 0.25), 1, 0.02);
  for (const int sides : {3, 4, 7}) {
    const double apothem = 80 * std::cos(kPi / sides);
    const auto polygon = [&](double inner) {
      return sides * inner * inner * std::tan(kPi / sides);
    };
    const std::string keys = "draw = 'polygon'\nsides = " + std::to_string(sides);
    EXPECT_NEAR(area(keys) / polygon(apothem), 1, 0.003);
    EXPECT_NEAR(area(keys + "\nthickness = 9") / (polygon(apothem) - polygon(apothem - 9)), 1,
                0.1 / 9);
  }
}

TEST(Shapes, StaySharpAndLieWhereTheirAnglesSay) {
  const Shot large = shot_of(scene_of({"size = 160\ndraw = 'ring'"}), 0, {1000, 1000});
  EXPECT_EQ(large.at(398, 0), kOpaqueWhite);
  EXPECT_EQ(large.at(401, 0), kBlack);
  const Effect arc = scene_of({"size = 160\ndraw = 'ring'\narc = [0, 90]"});
  EXPECT_EQ(shot_of(arc).at(50, 50), kOpaqueWhite);
  EXPECT_EQ(shot_of(arc).at(50, -50), kBlack);
  EXPECT_EQ(shot_of(arc, 0, {}, {.mirror = true}).at(-50, 50), kOpaqueWhite);
  const Shot triangle = shot_of(scene_of({"size = 160\ndraw = 'polygon'\nsides = 3"}));
  EXPECT_EQ(triangle.at(0, -70), kOpaqueWhite);
  EXPECT_EQ(triangle.at(0, 50), kBlack);
}

TEST(Tumble, ForeshortensAndShowsTheBack) {
  const Effect effect = scene_of({kSquare + "tumble = 120\ncolor = 'red'\nback_color = 'blue'"});
  EXPECT_NEAR(shot_of(effect, 0.5).total(&Color::r), 100 * 50, 5);
  EXPECT_EQ(shot_of(effect, 0.5).total(&Color::b), 0);
  EXPECT_NEAR(shot_of(effect, 1).total(&Color::b), 100 * 50, 5);
}

// The name of the image is also that of a built-in texture, which must give way to it.
TEST(Sprites, AreFilteredMirroredAndScrolled) {
  const Color red{255, 0, 0, 255};
  const Color blue{0, 0, 255, 255};
  const std::vector<Color> pixels{red, blue, blue, blue};
  const Shot nearest = shot_of(with_image(4, pixels, {{"sprite.filter", "nearest"}}));
  EXPECT_EQ(nearest.count(red), 25U * 100);
  EXPECT_EQ(nearest.count(blue), 75U * 100);
  EXPECT_EQ(nearest.at(-40, 0), red);
  EXPECT_EQ(shot_of(with_image(4, pixels, {}, {{"sprite.flip_x", {1}}})).at(45, 0), red);

  const Effect scrolling = with_image(4, pixels, {}, {{"sprite.scroll", {0.5, 0}}});
  EXPECT_TRUE(is_color(shot_of(scrolling, 1).at(12, 0), 255, 0, 0));
  EXPECT_TRUE(is_color(shot_of(scrolling, 2).at(-50, 0), 132.6, 0, 122.4, 2));  // across the seam
}

TEST(Flipbooks, BlendEachFrameIntoTheNext) {
  const auto total_at = [](const std::string& more, double time) {
    return shot_of(scene_of({"size = 128\nsprite = { file = 'fire', play = 'loop', fps = 1" + more +
                             " }"}),
                   time)
        .total();
  };
  EXPECT_NEAR(total_at(", blend_frames = true", 7.25),
              0.75 * total_at("", 7.5) + 0.25 * total_at("", 0), 2);
  EXPECT_GT(std::abs(total_at("", 7.5) - total_at("", 0)), 20);
}

TEST(Trails, RepeatTheirTextureAtItsLengthAndScrollIt) {
  const auto shot = [](const std::string& more) {
    return shot_of(scene_of({"position = [-100, 0]\nspeed = 180\nsize = 20\ntrail = { length = 1, "
                             "width_over_length = 1, "
                             "head = false, texture = 'dashes', tile = 40" +
                             more + " }"}),
                   1);
  };
  const Shot still = shot("");
  const Shot scrolled = shot(", scroll = 0.25");
  std::set<int> levels;
  for (int x = -70; x < 30; ++x) {
    levels.insert(still.at(x, 0).r);
    EXPECT_NEAR(still.at(x, 0).r, still.at(x + 40, 0).r, 3) << x;
    EXPECT_NEAR(still.at(x + 10, 0).r, scrolled.at(x, 0).r, 3) << x;
  }
  EXPECT_TRUE(levels.contains(0) && levels.contains(255));
  EXPECT_EQ(still.at(84, 0), kBlack);  // where the head would be
}

TEST(HardEdges, GiveOneShapeWhereverAParticleLies) {
  for (const char* draw : {"circle", "square", "ring", "polygon"}) {
    std::set<std::size_t> areas;
    for (const char* position : {"[0, 0]", "[0.3, 0.7]", "[-13.5, 27.49]"}) {
      const Shot shot = shot_of(
          scene_of({"size = 10.7\ndraw = '" + std::string(draw) + "'\nposition = " + position},
                   "canvas.antialias = false"));
      EXPECT_EQ(shot.count(kOpaqueWhite) + shot.count(kBlack), shot.pixels.size());
      areas.insert(shot.count(kOpaqueWhite));
    }
    EXPECT_EQ(areas.size(), 1U) << draw;
    EXPECT_GT(*areas.begin(), 20U) << draw;
  }
}

TEST(HardEdges, ALargerPictureHasLargerPixels) {
  const Effect effect = scene_of({"size = 31\nposition = [9, 4]"}, "canvas.antialias = false");
  const Shot own = shot_of(effect);
  const Shot large = shot_of(effect, 0, {700, 600});
  for (int y = -60; y < 90; ++y) {
    for (int x = -60; x < 90; ++x)
      ASSERT_EQ(large.at(x, y), own.at((x + 60) / 3 - 20, (y + 60) / 3 - 20));
  }
}

TEST(Looks, HaveTheSamePixelsOnEveryThreadCountAndInstructionSet) {
  for (const auto& [name, effect] : scenes_of_each_look()) {
    const auto pixels = [&, &scene = effect](Simd simd, int threads) {
      ThreadPool pool(threads);
      World world({.max_particles = 100, .execution = {&pool, simd}});
      world.play(scene, {.seed = 1});
      Film film(scene.canvas(), {187, 141, {&pool, simd}});
      const Picture picture = film.shoot(world, 0.305);
      return std::vector(picture.pixels.begin(), picture.pixels.end());
    };
    const std::vector<Color> expected = pixels(Simd::scalar, 1);
    EXPECT_TRUE(pixels(Simd::sse4, 2) == expected) << name;
    EXPECT_TRUE(pixels(Simd::avx2, 1) == expected) << name;
    EXPECT_TRUE(pixels(Simd::best, 3) == expected) << name;
  }
}

TEST(Looks, OfParticlesThatNeverDieRepeatInALoop) {
  for (const char* keys : {"sprite = { file = 'fire', play = 'loop', fps = 16 }",
                           "sprite = { file = 'noise', scroll = [1, -3] }", "tumble = 300",
                           "size = 5\ndraw = 'beam'\nbeam = { jitter = 30, refresh = 9 }"}) {
    const Loop loop = make_loop(
        scene_of({keys + std::string(std::strstr(keys, "size") != nullptr ? "" : "\nsize = 90")}),
        0.75, 1);
    const auto at = [&](double time) { return shot_of(loop.effect, loop.start + time).pixels; };
    EXPECT_LE(largest_difference(at(0.13), at(0.88)), 1) << keys;
    EXPECT_GT(largest_difference(at(0.13), at(0.31)), 50) << keys;
  }
  EXPECT_THROW(make_loop(scene_of({"tumble = [100, 200]"}), 1, 1), std::runtime_error);
}

TEST(Looks, DependOnlyOnTheTimeOfAPicture) {
  for (const auto& [name, effect] : scenes_of_each_look()) {
    Played played(effect);
    Film film(effect.canvas());
    for (const double time : {0.05, 0.11, 0.2}) film.shoot(played.world, time);
    EXPECT_TRUE(
        std::ranges::equal(film.shoot(played.world, 0.3).pixels, shot_of(effect, 0.3).pixels))
        << name;
  }
}

}  // namespace
}  // namespace mote::test
