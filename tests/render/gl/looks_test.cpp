// Shaded quads and post-processing in the GL, against the CPU and over a game's own picture.

#include "support/looks.hpp"

#include "render/gl/context.hpp"

namespace mote::test {
namespace {

using GlLooks = GlTest;
MOTE_ON_EACH_GL(GlLooks);

constexpr Rect kCanvas{-100, -100, 100, 100};

TEST_P(GlLooks, AgreeWithTheFilm) {
  GlRenderer renderer(gl_function);
  bool transparent = false;
  for (const auto& [name, effect] : scenes_of_each_look()) {
    for (const auto& [width, height] : {std::pair{200, 200}, {333, 290}}) {
      const Shot expected =
          shot_of(effect, 0.3, {.width = width, .height = height, .transparent = transparent});
      context.start(width, height, {255, 0, 255, 99});
      renderer.wipe();
      Played played(effect);
      renderer.shoot(played.world, effect.canvas(), 0.3, {.transparent = transparent});
      EXPECT_LT(mean_difference(context.pixels(), expected.pixels,
                                transparent ? Color{0, 0, 0, 0} : Color{0x20, 0x30, 0x40, 255}),
                1.5)
          << name << ' ' << width;
      transparent = !transparent;
    }
    transparent = !transparent;
  }
}

/// Draws an effect over a game's picture: blue, with a white bar from x = 58 to 62.
Shot over_a_game(Context& context, const Effect& effect, bool with_post) {
  GlRenderer renderer(gl_function);
  context.start(220, 220, {0, 0, 255, 255});
  glViewport(10, 10, 200, 200);
  DrawList list;
  list.collect(
      Played(scene_of({"draw = 'square'\nsize = 4\naspect = 50\nposition = [60, 0]"})).world);
  renderer.draw(list, kCanvas);
  list.collect(Played(effect).world);
  with_post ? renderer.draw(list, kCanvas, effect.canvas().post) : renderer.draw(list, kCanvas);
  return {220, 220, context.pixels()};
}

TEST_P(GlLooks, DistortButNeverEraseTheGamesPicture) {
  const std::string post = "post.tonemap = 'neutral'";
  for (const bool with_post : {false, true}) {
    const Shot distorted = over_a_game(
        context, scene_of({"size = 180\nblend = 'distort'\ndistortion = 12"}, post), with_post);
    EXPECT_TRUE(is_color(distorted.at(60, 0), 0, 0, 255));
    EXPECT_TRUE(is_color(distorted.at(72, 0), 255, 255, 255));
    const Shot erased = over_a_game(
        context, scene_of({"size = 180\ncolor = '#800000'", "size = 140\nblend = 'erase'"}, post),
        with_post);
    EXPECT_TRUE(is_color(erased.at(80, 0), 128, 0, 0));
    EXPECT_TRUE(is_color(erased.at(60, 0), 255, 255, 255));
    EXPECT_TRUE(is_color(erased.at(0, 0), 0, 0, 255));
  }
}

TEST_P(GlLooks, BloomTheParticlesButNotTheGamesPicture) {
  const Effect effect = scene_of({"size = 12\nintensity = 20\ncolor = 'red'\nposition = [-40, 0]"},
                                 "post.bloom = { threshold = 0.5, radius = 20 }");
  const Shot shot = over_a_game(context, effect, true);
  const double glow = shot_of(effect).at(-25, 0).r;
  EXPECT_GT(glow, 20);
  EXPECT_TRUE(is_color(shot.at(-25, 0), glow, 0, 255, 2));
  EXPECT_TRUE(is_color(shot.at(64, 0), 0, 0, 255));
}

TEST_P(GlLooks, FaintLightAddsUp) {
  const Effect effect =
      scene_of({"burst = 200\nsize = 50\nblend = 'add'\ncolor = '#ff6020'\nalpha = 0.002"});
  GlRenderer renderer(gl_function);
  context.start(200, 200);
  Played played(effect);
  renderer.shoot(played.world, effect.canvas(), 0);
  EXPECT_TRUE(
      is_color(Shot{200, 200, context.pixels()}.at(0, 0), 0.4 * 0xff, 0.4 * 0x60, 0.4 * 0x20, 4));
}

}  // namespace
}  // namespace mote::test
