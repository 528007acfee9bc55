// The afterimage, and framing.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

std::vector<Color> shoot(Film& film, Played& played, double time) {
  const Picture picture = film.shoot(played.world, time);
  return {picture.pixels.begin(), picture.pixels.end()};
}

/// A white square over the whole canvas, which is there for the first stamp alone.
Effect flash(const std::string& canvas) {
  return emitter_of(
      "burst = 1\n size = 99\n draw = 'square'\n lifetime = 0.01\n[canvas]\n size = [8, 8]\n" +
      canvas);
}

TEST(Afterimage, FadesOnceEverySixtiethOfASecondAtAnyStepRate) {
  for (const std::string rate : {"25", "60", "600"}) {
    Played played(effect_of("step_rate = " + rate + R"(
      canvas = { size = [8, 8], fade = 0.05 }
      emitter = [{ burst = 1, size = 99, lifetime = 0.01 }])"));
    Film film(played.effect.canvas());
    for (const int stamps : {0, 1, 30, 70, 100}) {
      EXPECT_NEAR(shoot(film, played, stamps / 60.0)[0].r, 255 * std::pow(0.95, stamps), 0.501)
          << rate;
    }
  }
}

TEST(Afterimage, IsRestoredOnlyIntoAFilmWithTheSameSettings) {
  const Effect effect = flash("fade = 0.05");
  Played played(effect);
  Film first(effect.canvas());
  shoot(first, played, 0.1);
  std::vector<std::byte> saved(first.save({}));
  first.save(saved);

  Canvas faster = effect.canvas();
  faster.fade = 0.06;
  EXPECT_FALSE(Film(faster).restore(saved));
  EXPECT_FALSE(Film(effect.canvas(), {.width = 9}).restore(saved));
  EXPECT_FALSE(Film(effect.canvas(), {.transparent = true}).restore(saved));
  Film second(effect.canvas());
  for (const std::size_t size : {std::size_t{0}, std::size_t{8}, saved.size() - 1}) {
    EXPECT_FALSE(second.restore(std::span(saved).first(size)));
  }

  ASSERT_TRUE(second.restore(saved));
  const std::vector<Color> later = shoot(second, played, 0.21);
  EXPECT_GT(later[0].r, 100);
  EXPECT_EQ(later, shoot(first, played, 0.21));
}

TEST(Afterimage, EndsExactlyAtTheBackground) {
  Played played(flash("fade = 0.01\n background = '#123456'"));
  Film film(played.effect.canvas());
  const std::vector<Color> background(64, Color{0x12, 0x34, 0x56});
  EXPECT_NE(shoot(film, played, 9), background);
  EXPECT_EQ(shoot(film, played, 11), background);  // 237 * 0.99^660 is below a half
  EXPECT_EQ(shoot(film, played, 60), background);
}

TEST(Afterimage, OfATransparentFilmEndsExactlyClear) {
  Played played(flash("fade = 0.2\n background = '#123456'"));
  Film film(played.effect.canvas(), {.transparent = true});
  EXPECT_EQ(shoot(film, played, 1 / 60.0), std::vector(64, Color{204, 204, 204, 204}));
  EXPECT_EQ(shoot(film, played, 0.5), std::vector(64, Color{0, 0, 0, 0}));
}

TEST(Afterimage, StaysForEverWithNoFadeAndIsAbsentByDefault) {
  for (const auto& [canvas, level] : {std::pair{"fade = 0", 255}, {"", 0}}) {
    Played played(flash(canvas));
    Film film(played.effect.canvas());
    EXPECT_EQ(shoot(film, played, 0)[0].r, 255);
    EXPECT_EQ(shoot(film, played, 5)[0].r, level);
  }
}

TEST(Afterimage, DoesNotDependOnTheFrameRate) {
  const Effect effect = built_in("fireworks", {"emitter.rockets.rate=9"});
  for (const double end : {1.5, 1.51}) {
    const auto last_picture = [&](int fps) {
      Played played(effect);
      Film film(effect.canvas(), {.width = 160, .height = 90});
      for (int frame = 0; frame <= end * fps && fps > 0; ++frame)
        film.shoot(played.world, 1.0 * frame / fps);
      return shoot(film, played, end);
    };
    const std::vector<Color> direct = last_picture(0);
    EXPECT_LT(std::count(direct.begin(), direct.end(), Color{}), 160 * 90 - 500);
    for (const int fps : {7, 50, 60, 144}) EXPECT_TRUE(last_picture(fps) == direct) << fps;
  }
}

TEST(Film, ScalesTheCanvasEvenlyAboutItsCentre) {
  Played played(
      "burst = 1\n position = [5, 5]\n size = 10\n draw = 'square'\n[canvas]\n size = [20, 20]");
  Film film(played.effect.canvas(), {.width = 60, .height = 40});
  const std::vector<Color> pixels = shoot(film, played, 0);
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 60; ++x)
      ASSERT_EQ(pixels[y * 60 + x].r, x >= 30 && x < 50 && y >= 20 ? 255 : 0);
  }
}

TEST(Film, RejectsSizesOutOfRange) {
  EXPECT_THROW(Film({}, {.width = 16'385}), std::invalid_argument);
  EXPECT_THROW(Film({}, {.width = 9000, .height = 9000}), std::invalid_argument);
  EXPECT_THROW(Film({}, {.width = -1}), std::invalid_argument);
}

}  // namespace
}  // namespace mote::test
