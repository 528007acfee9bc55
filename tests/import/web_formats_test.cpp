// Pixi, particles.js and tsParticles, with values derived from their sources.

#include <cmath>
#include <numbers>

#include "import/helpers.hpp"
#include "import/pixi_path.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Folder kLetters{
    {"a.png", white_png(1, 1)}, {"b.png", white_png(2, 2)}, {"c.png", white_png(3, 3)}};

TEST(Pixi, ParticlesFollowAPathAndTakeTexturesInOrder) {
  const std::vector<Particle> all = play(sample("wave.json"), kLetters).step(320).particles();
  ASSERT_EQ(all.size(), 67U);
  for (const Particle& p : all) {
    EXPECT_AT(p.position, -40 * std::sin(4 * p.age), 120 * p.age, 2.5);
    EXPECT_NEAR(p.rotation, 90, 0.01);
    EXPECT_EQ(p.size, 1 + std::lround((80 / 60.0 - p.age) / 0.02) % 3);
  }
  EXPECT_EQ(warnings_of(sample("wave.json"), kLetters), "");
  EXPECT_THAT(scene_of(sample("wave.json")), HasSubstr("sort = \"newest\""));
  EXPECT_THAT(warnings_of(replaced(sample("wave.json"), "sin(x / 30)", "random()")),
              HasSubstr("\"random() * 40\" is not carried over"));
}

TEST(Pixi, AFormulaIsArithmeticWithTheFunctionsOfMath) {
  const auto at_two = [](const std::string& text) { return import::evaluate_formula(text, 2); };
  EXPECT_EQ(at_two("1 - x * (3 + -x) / 4 - 1"), -0.5);
  EXPECT_NEAR(*at_two("pow(-x, 3) + max(cos(PI), -5) * sqrt(exp(x))"), -8 - std::numbers::e, 1e-8);
  EXPECT_NEAR(*at_two("atan2(x, 1) + tanh(x) + log10(x)"),
              std::atan(2) + std::tanh(2) + std::log10(2), 1e-8);
  for (const char* bad : {"", "x +", "(x", "x x", "y", "1 / 0", "log(-x)"})
    EXPECT_FALSE(at_two(bad)) << bad;
  EXPECT_FALSE(at_two(std::string(400, '(') + 'x' + std::string(400, ')')));
}

TEST(Pixi, OnlyARealDifferenceGetsAWarning) {
  EXPECT_EQ(warnings_of(sample("fountain.json")), "");
  EXPECT_THAT(scene_of(sample("fountain.json")), HasSubstr("# The file names no texture"));
  const std::string file = R"({"lifetime": {"min": 1, "max": 1}, "maxSpeed": null,
                               "alpha": {"start": 1, "end": null}})";
  EXPECT_EQ(warnings_of(file), "effect:2:61: warning: alpha.end: is null; 0 stands in\n");
  EXPECT_NEAR(play(file).step(45).first().a, 0.25, 1e-3);

  const std::string mixed = R"({"lifetime": {"min": 1, "max": 1}, "speed": {"start": 9},
      "behaviors": [{"type": "blendMode", "config": {"blendMode": "plain"}}]})";
  EXPECT_EQ(warnings_of(mixed), "");
  EXPECT_THAT(warnings_of(replaced(mixed, "plain", "hard light")),
              HasSubstr("is not carried over"));
}

TEST(ParticlesJs, AnOpacityAboveOneIsClampedAfterItIsDrawn) {
  const std::vector<Particle> all =
      play(
          R"({"particles": {"opacity": {"value": 2, "random": true}, "line_linked": {"enable": false}}})")
          .particles();
  EXPECT_NEAR(mean_of(all, [](const Particle& p) { return p.a; }), 0.75, 0.02);
}

TEST(ParticlesJs, ParticlesCollideOnlyIfTheyAreLinkedOrAttracted) {
  const std::string file =
      R"({"particles": {"move": {"bounce": true}, "line_linked": {"enable": false}}})";
  EXPECT_THAT(scene_of(file), Not(HasSubstr("[collisions]")));
  EXPECT_THAT(scene_of(replaced(file, "false", "true")), HasSubstr("[collisions]"));
  // Each frame adds distance / 600,000 to a velocity whose unit is 60 px/s.
  const std::string attracted = scene_of(replaced(
      file, "true", R"(true, "attract": {"enable": true, "rotateX": 600, "rotateY": 600})"));
  EXPECT_THAT(attracted, HasSubstr("[collisions]"));
  EXPECT_THAT(attracted, HasSubstr("spring = 0.006\n"));
}

TEST(ParticlesJs, DarkParticlesGetAWhitePage) {
  EXPECT_EQ(play(R"({"particles": {"color": {"value": "#123"}}})").effect.canvas().background,
            kWhite);
}

TEST(ParticlesJs, LargeParticlesStartAwayFromTheEdges) {
  // Those within 360 of an edge move in by 180, so both halves of the page land on its middle half.
  const std::vector<Particle> all = play(R"({"particles": {"size": {"value": 180}}})").particles();
  ASSERT_FALSE(all.empty());
  for (const Particle& p : all) ASSERT_LE(std::abs(p.position.y), 180);
}

TEST(TsParticles, AnOldRandomValueHasADefaultMinimum) {
  EXPECT_THAT(scene_of(R"({"fpsLimit": 60, "particles": {"number": {"value": 9},
      "size": {"value": 4, "random": true}, "opacity": {"value": 0.5, "random": true}}})"),
              testing::AllOf(HasSubstr("size = [2, 8]"), HasSubstr("alpha = [0.1, 0.5]")));
}

TEST(TsParticles, AnOldDensityAreaIsAWidthAtAHeightOf1080) {
  const std::string file =
      R"({"particles": {"number": {"value": 90, "density": {"enable": true, "area": 1280}}}})";
  EXPECT_EQ(play(file).counts().alive, 60U);
}

TEST(TsParticles, AnExportedListOfColorsIsATable) {
  EXPECT_THAT(scene_of(R"({"fpsLimit": 60, "particles": {"number": {"value": 9},
                           "color": {"value": {"0": "#f00", "1": "#00f"}}}})"),
              HasSubstr(R"(color = ["#ff0000", "#0000ff"])"));
}

TEST(TsParticles, IsToldFromParticlesJsAndHasItsOwnDefaults) {
  const std::string plain =
      R"({"particles": {"number": {"value": 30}, "links": {"enable": false}}})";
  EXPECT_THAT(scene_of(plain), testing::AllOf(HasSubstr("tsParticles"), Not(HasSubstr("[links]"))));
  const Particle still = play(plain).first();
  EXPECT_EQ(std::tuple(still.size, still.velocity.x, still.a), std::tuple(6, 0, 1));

  const std::string ranged =
      R"({"particles": {"number": {"value": 300}, "size": {"value": {"min": 2, "max": 8}},
                                 "move": {"enable": true, "speed": {"min": 3, "max": 5}}}})";
  const std::vector<Particle> all = play(ranged).particles();
  EXPECT_EQ(all.size(), 300U);
  EXPECT_NEAR(mean_of(all, [](const Particle& p) { return p.size; }), 10, 0.6);
  for (const Particle& p : all) EXPECT_NEAR(std::hypot(p.velocity.x, p.velocity.y), 120, 30.01);
  EXPECT_EQ(warnings_of(ranged), "");
  EXPECT_THAT(import_errors(R"({"preset": "snow"})"), HasSubstr("preset: is not in the file"));
}

TEST(TsParticles, AnEmitterLaysItsOptionsOverThoseOfThePage) {
  Played played = play(sample("confetti.json"));
  ASSERT_EQ(played.particles().size(), 12U);
  for (const Particle& p : played.particles()) {
    EXPECT_NEAR(p.position.x, -320, 64);
    EXPECT_EQ(p.position.y, 180);
    EXPECT_NEAR(std::atan2(p.velocity.y, p.velocity.x) * 180 / std::numbers::pi, -45, 20);
    EXPECT_NEAR(p.size, 5 * std::numbers::sqrt2, 1e-3);
  }
  EXPECT_EQ(played.step(110).counts().emitted, 120U);
  // Each frame adds 12 / 60 px a frame, and then keeps 95%.
  EXPECT_NEAR(played.first().velocity.y, 12 * 19, 6);
  EXPECT_LT(played.step(490).counts().alive, 300U) << "they die below the page";
  EXPECT_EQ(played.effect.canvas().background, (Color{16, 32, 48, 255}));
  EXPECT_EQ(warnings_of(sample("confetti.json")), "");

  const std::string lives =
      replaced(sample("confetti.json"), R"("direction")",
               R"("life": {"count": 2, "duration": 0.5, "delay": 1}, "direction")");
  EXPECT_EQ(play(lives).step(400).counts().emitted, 60U);
}

TEST(TsParticles, AnAnimationThatDestroysSetsTheLifetime) {
  Played played =
      play(R"({"particles": {"number": {"value": 1}, "opacity": {"value": {"min": 0, "max": 0.9},
      "animation": {"enable": true, "speed": 3, "sync": true, "startValue": "max", "destroy": "min"}}}})");
  EXPECT_NEAR(played.step(10).first().a, 0.6, 1e-3);
  EXPECT_EQ(played.step(21).counts().alive, 0U);
}

TEST(TsParticles, ThePointerHasAFieldAndAnEmitterThatWaitForIt) {
  Played played = play(sample("drift.json"));
  EXPECT_EQ(warnings_of(sample("drift.json")), "");
  EXPECT_EQ(played.step(30).particles().size(), 200U);  // 450 on a page of 1920 x 1080
  for (const Particle& p : played.particles()) {
    EXPECT_NEAR(std::hypot(p.velocity.x, p.velocity.y), 240, 0.1);
    EXPECT_NEAR(p.a, 0.5, 0.301);
  }
  EXPECT_THAT(scene_of(sample("drift.json")), HasSubstr("name = \"click\"\nburst = 3\n"));

  const LoadResult pointed =
      parse_scene(sample("drift.json"), "e", {{"field.pointer.position=[0,0]"}});
  const std::vector<Particle> repelled = Played(pointed.effect.value()).step(90).particles();
  ASSERT_FALSE(repelled.empty());
  for (const Particle& p : repelled) EXPECT_GT(std::hypot(p.position.x, p.position.y), 40);
  EXPECT_THAT(
      warnings_of(replaced(sample("drift.json"), R"("mode": "repulse")", R"("mode": "grab")")),
      HasSubstr("the reaction \"grab\" to the pointer is not carried over"));
}

TEST(Pixi, AnOldAccelerationDropsTheEndSpeedAndTurnsTheSprite) {
  Played played = play(sample("fountain.json"));
  played.world.advance_to(0.5);
  const std::vector<Particle> all = played.particles();
  ASSERT_EQ(all.size(), 251U);
  for (const Particle& p : all) {
    const double launch = std::hypot(p.velocity.x - 60 * p.age, p.velocity.y - 700 * p.age);
    EXPECT_NEAR(launch, 336, 84.01);
    EXPECT_NEAR(p.rotation, std::atan2(p.velocity.y, p.velocity.x) * 180 / std::numbers::pi, 0.01);
  }
}

TEST(Pixi, WavesAreFansAndTheEmittersLifeIsSpentBeforeEach) {
  Played played = play(sample("fan.json"));
  const std::vector<Particle> wave = played.particles();
  ASSERT_EQ(wave.size(), 5U);
  EXPECT_AT(wave[3].position, 25 * std::sqrt(3) / 2, 12.5, 1e-3);
  EXPECT_AT(wave[3].velocity, 150 * std::sqrt(3) / 2, 75, 1e-3);
  EXPECT_EQ(played.step(200).counts().emitted, 30U);
}

TEST(Pixi, TheEaseWarpsEveryCurve) {
  // Half way the ease is at 0.7, where the speed is 80 of 300.
  const std::string file = replaced(
      replaced(sample("shockwave.json"), "0.9, \"max\": 1.4", "1, \"max\": 1"), "0.7\n", "1\n");
  const Particle p = play(file).step(30).first();
  EXPECT_NEAR(std::hypot(p.velocity.x, p.velocity.y), 80, 2);
}

TEST(Pixi, ScaleMultipliesEachTextureAndAnUnknownBehaviourIsNamed) {
  const std::string file = replaced(
      sample("fan.json"), "\"behaviors\": [",
      R"("behaviors": [{"type": "scaleStatic", "config": {"min": "2", "max": 2}}, {"type": "mine"},
         {"type": "animatedSingle", "config": {"anim": {"framerate": 10, "textures": [{"texture": "a.png", "count": 2}, "b.png"]}}},)");
  const Folder files{{"a.png", white_png(10, 6)}, {"b.png", white_png(4, 8)}};
  Played played = play(file, files);
  EXPECT_EQ(played.quads().at(0).width, 20);
  EXPECT_EQ(played.quads().at(0).height, 16);
  EXPECT_EQ(played.step(9).first().frame, 1U);
  EXPECT_EQ(played.step(40).first().frame, 2U);
  EXPECT_THAT(warnings_of(file, files), HasSubstr("the behaviour \"mine\" is not carried over"));
}

TEST(ParticlesJs, FillsThePageByDensityAndMovesPerFrame) {
  Played played = play(sample("dots.json"));
  EXPECT_EQ(played.step(900).particles().size(), 116U);  // 50 x 1280 x 720 / 400,000, rounded up
  const Particle p = played.first();
  EXPECT_AT(p.velocity, -60, 120, 1e-3);
  EXPECT_EQ(p.size, 8);
  EXPECT_NEAR(p.g, 0.5, 0.003);
  EXPECT_NEAR(p.a, 0.6, 1e-5);
  EXPECT_THAT(scene_of(sample("dots.json")),
              HasSubstr("[links]\ndistance = 90\ncolor = \"#ff880066\"\nfade = true"));
}

TEST(ParticlesJs, AbsentKeysTakeItsDefaults) {
  Played played = play(R"({"particles": {}})");
  EXPECT_EQ(played.counts().alive, 461U);
  EXPECT_EQ(played.first().size, 40);
  EXPECT_THAT(scene_of(R"({"particles": {}})"), HasSubstr("[links]"));
}

}  // namespace
}  // namespace mote::test
