// Particle Designer, Starling and libGDX, with values derived from the source of their runtimes.

#include <cmath>
#include <numbers>
#include <set>

#include "import/helpers.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

std::string plist_with(const std::map<std::string, double>& values) {
  std::string keys;
  for (const auto& [key, value] : values)
    keys += "<key>" + key + "</key><real>" + std::to_string(value) + "</real>";
  return replaced(sample("jet.plist"), "</dict>", keys + "</dict>");
}

TEST(Plist, HasYUpAndKeepsItsSizeOnMinusOne) {
  Played played = play(sample("jet.plist"));
  const Particle p = played.step(60).first();
  EXPECT_EQ(played.counts().emitted, 100U);
  EXPECT_AT(p.velocity, 10 * p.age, -100 + 50 * p.age, 0.01);
  EXPECT_EQ(p.size, 20);
  EXPECT_NEAR(p.r, 1 - p.age / 2, 0.003);
  EXPECT_NEAR(p.b, p.age / 2, 0.003);
  EXPECT_NEAR(p.a, 1 - p.age / 4, 0.003);
  EXPECT_EQ(played.quads().at(0).color.a, 0) << "it is additive";
  EXPECT_EQ(played.quads().at(0).height, 20) << "it is square, whatever its texture";
  EXPECT_EQ(warnings_of(sample("jet.plist")), "");
}

TEST(Plist, TheBinaryFormIsTheSameEffect) {
  EXPECT_EQ(scene_of(sample("jet-binary.plist")), scene_of(sample("jet.plist")));
}

TEST(Plist, AFlipReversesBothAxes) {
  const Particle p = play(plist_with({{"yCoordFlipped", -1}})).step(60).first();
  EXPECT_AT(p.velocity, -10 * p.age, 100 - 50 * p.age, 0.01);
}

TEST(Plist, TangentialAccelerationIsAnticlockwise) {
  const std::string file = plist_with({{"gravityx", 0}, {"tangentialAcceleration", 40}});
  EXPECT_LT(play(file).step(30).first().velocity.x, -15);  // it flies up, so to the left
}

TEST(Plist, RadiusModeCirclesOppositeItsAngle) {
  for (const double flip : {1, -1}) {
    const std::string file = plist_with({{"emitterType", 1},
                                         {"maxRadius", 100},
                                         {"minRadius", 20},
                                         {"rotatePerSecond", 45},
                                         {"angle", 30},
                                         {"yCoordFlipped", flip}});
    const Particle p = play(file).step(60).first();
    const double angle = (30 + 45 * p.age) * std::numbers::pi / 180;
    const double radius = 100 - 40 * p.age;
    EXPECT_AT(p.position, -radius * std::cos(angle), radius * std::sin(angle) * flip, 0.02);
  }
}

TEST(Plist, ANegativeRadiusStartsAcrossTheCentre) {
  const std::string file = plist_with({{"emitterType", 1}, {"maxRadius", -100}, {"angle", 0}});
  const Particle p = play(file).step(60).first();
  EXPECT_AT(p.position, 100 - 50 * p.age, 0, 0.02);
}

TEST(Plist, WithNoLifespanHalfOfEachFrameLives) {
  const std::string file =
      plist_with({{"particleLifespan", 0}, {"particleLifespanVariance", 1}, {"duration", 0.01}});
  EXPECT_EQ(play(file).step(120).counts().emitted, 100U);
}

TEST(Plist, TheEmbeddedTiffIsUsedUnlessTheNamedImageLoads) {
  const ImportedScene embedded = import_of(sample("jet.plist")).scene.value();
  ASSERT_EQ(embedded.files.size(), 1U);
  EXPECT_EQ(embedded.files[0].name, "sp--rk.png");
  const EffectData data =
      data_with(embedded.text, {{embedded.files[0].name, embedded.files[0].bytes}});
  EXPECT_THAT(data.images.at(0)->pixels,
              testing::ElementsAre(Color{255, 0, 0, 255}, Color{0, 64, 0, 128}));

  const std::string png = white_png(3, 3);
  EXPECT_EQ(import_of(sample("jet.plist"), {{"spärk.png", png}}).scene.value().files.at(0).bytes,
            png);
}

TEST(Plist, AlphaHasNoEffectUnlessABlendFactorUsesIt) {
  const auto light_with = [](double source) {
    const std::string file = plist_with({{"blendFuncSource", source},
                                         {"blendFuncDestination", 1},
                                         {"startColorAlpha", 0.2},
                                         {"finishColorAlpha", 0.2}});
    return play(file).step(1).quads().at(0).color.r;
  };
  EXPECT_NEAR(light_with(1), 254, 2);
  EXPECT_NEAR(light_with(770), 51, 2);
}

TEST(Plist, AnEffectThatWouldShowNothingSaysSo) {
  const auto with_source = [](double factor) {
    return plist_with({{"blendFuncSource", factor},
                       {"blendFuncDestination", 771},
                       {"startColorAlpha", 0},
                       {"finishColorAlpha", 0}});
  };
  EXPECT_THAT(warnings_of(with_source(770)), HasSubstr("shows nothing"));
  EXPECT_THAT(warnings_of(with_source(1)), HasSubstr("startColorAlpha: is 0 throughout"));
  EXPECT_NEAR(play(with_source(1)).step(1).quads().at(0).color.r, 254, 2);
}

TEST(Plist, AnEmptyPoolIsBlamedOnItsKey) {
  const std::string warnings = warnings_of(plist_with({{"maxParticles", 0}}));
  EXPECT_THAT(warnings, HasSubstr("maxParticles: is under 1"));
  EXPECT_THAT(warnings, testing::Not(HasSubstr("particleLifespan")));
}

TEST(Pex, HasYDownAndFloorsItsSizes) {
  Played played = play(sample("jet.pex"), {{"jet.png", white_png(8, 4)}});
  const Particle p = played.step(60).first();
  EXPECT_EQ(played.counts().emitted, 100U);
  EXPECT_AT(p.velocity, 10 * p.age, 100 - 50 * p.age, 0.01);
  EXPECT_NEAR(p.size, 20 - 19.9 * p.age / 2, 0.01);
  EXPECT_NEAR(played.quads().at(0).height, p.size / 2, 1e-3);
}

TEST(Pex, AMissingTextureIsASoftDotAndAnUnknownTagIsNamed) {
  const std::string file =
      replaced(sample("jet.pex"), "<speed ", "<wobble value='3'/><still value='0'/><speed ");
  EXPECT_EQ(warnings_of(file),
            "effect:2:3: warning: textureFileName: the texture \"jet.png\" is not there; a soft "
            "dot stands in\n"
            "effect:8:3: warning: wobble: is not carried over\n");
  EXPECT_THAT(scene_of(file), HasSubstr("sprite = \"dot\""));
}

TEST(Libgdx, WindAndGravityAreVelocities) {
  const Folder files{{"drop.png", white_png(4, 4)}};
  Played played = play(sample("spray.p"), files);
  EXPECT_EQ(played.step(29).counts().emitted, 0U);
  const Particle p = played.step(61).first();
  EXPECT_EQ(played.step(60).counts().emitted, 41U);  // one at the start, and 40 a second
  EXPECT_NEAR(p.age, 1, 1e-3);
  EXPECT_AT(p.velocity, 25, -100 + 40, 0.01);
  EXPECT_AT(p.position, 25, -30 - 100 + 20, 0.4);
  EXPECT_NEAR(p.size, 20, 0.01);
  EXPECT_NEAR(p.a, 0.5, 1e-3);
  EXPECT_NEAR(p.g, 0.2, 1e-3);
  EXPECT_EQ(warnings_of(sample("spray.p"), files), "");
}

TEST(Libgdx, TheTopOfAnEllipseLaunchesOutwardAndDownTheScreen) {
  std::string file =
      replaced(sample("spray.p"), "shape: point", "shape: ellipse\nedges: true\nside: top");
  file = replaced(replaced(file, "Wind - \nactive: true", "Wind - \nactive: false"),
                  "Gravity - \nactive: true", "Gravity - \nactive: false");
  const std::vector<Particle> all = play(file).step(90).particles();
  ASSERT_FALSE(all.empty());
  for (const Particle& p : all) {
    EXPECT_GE(p.velocity.y, 0);
    EXPECT_AT(p.position, p.velocity.x * (0.4 + p.age), -30 + p.velocity.y * (0.2 + p.age), 0.02);
  }
}

TEST(Libgdx, ReadsSeveralEmittersOfEitherVersion) {
  std::string newer =
      replaced(sample("spray.p"), "- Scale - ", "- Y Scale -\nactive: false\n- X Scale -");
  newer = replaced(newer, "- Image Path -\nC:\\art\\drop.tga\n",
                   "spriteMode: animated\n- Image Paths -\na.png\nb.png\n");
  newer = replaced(newer, "continuous: false", "continuous: true");
  Played played = play(newer + "\n\n" + sample("spray.p"),
                       {{"a.png", white_png(4, 4)}, {"b.png", white_png(2, 4)}});
  EXPECT_EQ(played.effect.emitter_name(1), "spray-2");
  EXPECT_EQ(played.step(100).first().frame, 1U);
  // One at the start, and 40 a second from 0.5 s on, but for the delay before the second cycle.
  EXPECT_EQ(played.step(82).counts(0).emitted, 82U);
  EXPECT_EQ(played.counts(1).emitted, 41U);
}

/// The sample with no delay, and with lines added to some sections, where the last of a key wins.
std::string libgdx_with(std::map<std::string, std::string> sections) {
  sections.insert({{"Delay", "active: false"}, {"Count", "max: 2000"}});
  std::string text = sample("spray.p");
  for (const auto& [name, lines] : sections)
    text.insert(text.find("\n- ", text.find("- " + name + " -")), '\n' + lines);
  return text;
}

/// A value that goes from `from` to `to` over the cycle.
std::string libgdx_ramp(int from, int to) {
  const std::string low = std::to_string(from);
  const std::string high = std::to_string(to);
  return "lowMin: " + low + "\nlowMax: " + low + "\nhighMin: " + high + "\nhighMax: " + high +
         "\nscalingCount: 2\nscaling0: 0\nscaling1: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: "
         "1";
}

TEST(Libgdx, EmitsForWholeFrames) {
  const std::string file = libgdx_with(
      {{"Duration", "lowMin: 2\nlowMax: 2"}, {"Emission", "highMin: 3000\nhighMax: 3000"}});
  EXPECT_EQ(play(file).step(30).counts().emitted, 49U);  // one, and 3 in each of 16 ms
}

TEST(Libgdx, CurvesRunOverTheCycle) {
  const std::string file = libgdx_with({{"Emission", libgdx_ramp(0, 800)},
                                        {"Life", libgdx_ramp(2000, 4000)},
                                        {"Spawn Shape", "shape: square"},
                                        {"Spawn Width", libgdx_ramp(0, 600)},
                                        {"Velocity", "active: false"}});
  Played played = play(file);
  EXPECT_NEAR(static_cast<double>(played.step(30).counts().emitted), 101, 1);
  EXPECT_NEAR(static_cast<double>(played.step(30).counts().emitted), 401, 1);
  for (const Particle& p : played.particles()) {
    EXPECT_NEAR(p.lifetime, 2 + 2 * (1 - p.age), 0.01);
    EXPECT_LE(std::abs(p.position.x), 300 * (1 - p.age) + 0.1);
  }
  EXPECT_EQ(warnings_of(file, {{"drop.png", white_png(4, 4)}}), "");
}

TEST(Libgdx, RangesAreDrawnOnceACycle) {
  const std::string rate = "highMin: 20\nhighMax: 220";
  const Effect once = play(libgdx_with({{"Emission", rate}})).effect;
  Played endless = play(libgdx_with({{"Emission", rate},
                                     {"Life", "highMin: 100\nhighMax: 900"},
                                     {"Options", "continuous: true"}}));
  std::set<std::uint64_t> by_seed;
  std::set<std::uint64_t> by_cycle;
  std::set<float> lifetimes;
  for (std::uint64_t i = 0; i < 12; ++i) {
    by_seed.insert(Played(once, {.seed = i}).step(62).counts().emitted);
    const std::uint64_t before = endless.counts().emitted;
    const std::vector<Particle> all = endless.step(58).particles();
    for (const Particle& p : all) EXPECT_EQ(p.lifetime, all[0].lifetime);
    lifetimes.insert(all.at(0).lifetime);
    by_cycle.insert(endless.step(3).counts().emitted - before);
  }
  for (const auto& counts : {by_seed, by_cycle}) {
    EXPECT_NEAR(static_cast<double>(*counts.begin()), 50, 31);
    EXPECT_NEAR(static_cast<double>(*counts.rbegin()), 195, 31);
  }
  EXPECT_EQ(lifetimes.size(), 12U);
}

TEST(Libgdx, TheMinimumIsToppedUp) {
  const std::string file = libgdx_with({{"Count", "min: 30\nmax: 99"},
                                        {"Emission", "highMin: 10\nhighMax: 10"},
                                        {"Life", "highMin: 1000\nhighMax: 1000"},
                                        {"Options", "continuous: true"}});
  Played played = play(file);
  EXPECT_EQ(played.step(33).counts().alive, 35U);
  EXPECT_EQ(played.step(120).counts().alive, 30U);
}

TEST(Libgdx, RandomImagesAllGetTheWidthOfTheScale) {
  const std::string file = replaced(libgdx_with({{"Options", "spriteMode: random"}}),
                                    "C:\\art\\drop.tga", "small.png\nlarge.png");
  const ImportedScene scene =
      import_of(file, {{"small.png", white_png(2, 1)}, {"large.png", white_png(8, 8)}})
          .scene.value();
  const EffectData data = data_with(scene.text, {{scene.files.at(0).name, scene.files[0].bytes}});
  const auto opaque = [&](std::size_t frame) {
    const std::vector<Color>& pixels = data.images.at(frame)->pixels;
    return std::count(pixels.begin(), pixels.end(), kWhite);
  };
  EXPECT_EQ(opaque(0), 8 * 4);
  EXPECT_EQ(opaque(1), 8 * 8);
}

TEST(Atlas, LibgdxAndPhaserFormsHavePagesAndTheirOwnRotation) {
  const Color red{255, 0, 0, 255};
  const Color blue{0, 0, 255, 255};
  const Color none{0, 0, 0, 0};
  const Folder pages{{"one.png", png_of(2, 1, {255, 0, 0, 255, 0, 0, 255, 255})},
                     {"two.png", white_png(1, 1)}};
  const auto frames_of = [&](const std::string& atlas) {
    Folder files = pages;
    files["pack"] = atlas;
    std::vector<std::vector<Color>> frames;
    for (const SharedImage& image :
         data_with("[[emitter]]\nburst = 1\nsprite.atlas = 'pack'", files).images)
      frames.push_back(image->pixels);
    return frames;
  };
  // libGDX turns a frame anticlockwise, so its top is at the left. It counts the offset upward.
  const std::vector<std::vector<Color>> expected{{kWhite}, {none, red, blue}};
  EXPECT_EQ(
      frames_of(
          "\none.png\nsize: 2,1\nfilter: Linear,Linear\nfx\n  rotate: true\n  xy: 0, 0\n  size: 1, "
          "2\n"
          "  orig: 1, 3\n  offset: 0, 0\n  index: 10\n\ntwo.png\nformat: RGBA8888\nfx\n  xy: 0, 0\n"
          "  size: 1, 1\n  index: 9\n"),
      expected);
  EXPECT_EQ(
      frames_of("one.png\r\nsize:2,1\r\nb\r\nbounds:0,0,1,2\r\noffsets:0,0,1,3\r\nrotate:90\r\n\r\n"
                "two.png\r\na\r\nbounds:0,0,1,1"),
      expected);
  EXPECT_EQ(frames_of(R"({"textures": [
      {"image": "one.png", "frames": [{"filename": "b", "rotated": true, "frame": {"x": 0, "y": 0, "w": 1, "h": 2}}]},
      {"image": "two.png", "frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]})"),
            (std::vector<std::vector<Color>>{{kWhite}, {blue, red}}));
}

}  // namespace
}  // namespace mote::test
