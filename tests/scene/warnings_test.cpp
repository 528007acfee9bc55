// Keys that have no effect, and motion that floats cannot hold.

#include <gmock/gmock.h>

#include "support/fnv.hpp"
#include "support/played.hpp"
#include "support/scenes.hpp"

#include "mote/film.hpp"

namespace mote::scene_test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::uint64_t pixels_of(const std::string& scene, const Lines& settings) {
  const Effect effect = test::effect_of(scene, settings);
  World world({.max_particles = 1000});
  world.play(effect, {.seed = 1});
  Film film({.width = 64, .height = 64});
  std::uint64_t sum = test::kFnvStart;
  for (const double time : {0.3, 0.55, 0.9}) {
    sum = test::fnv1a(std::as_bytes(film.shoot(world, time).pixels), sum);
  }
  return sum;
}

/// A value other than the default for each key of an emitter. Those that only a game, or another
/// effect, would notice have none, nor those that white on black cannot show.
const std::map<std::string, std::string> kValues = {
    {"name", ""},
    {"position", "[5, 5]"},
    {"shape", "circle"},
    {"space", ""},
    {"rate", "30"},
    {"rate_per_pixel", ""},
    {"timing", "random"},
    {"burst", "7"},
    {"delay", "0.4"},
    {"duration", "0.2"},
    {"repeat", "0.25"},
    {"cycles", "2"},
    {"prewarm", "0.33"},
    {"capacity", "0"},
    {"lifetime", "0.1"},
    {"speed", "9"},
    {"angle", "70"},
    {"spread", "90"},
    {"aim", "outward"},
    {"angle_step", "50"},
    {"speed_over_life", "[1, 3]"},
    {"velocity", "[9, 9]"},
    {"inherit_velocity", ""},
    {"orbit", "1"},
    {"gravity", "[0, 50]"},
    {"drag", "0.9"},
    {"radial_acceleration", "50"},
    {"tangential_acceleration", "50"},
    {"linear_acceleration", "50"},
    {"damping", "50"},
    {"max_speed", "2"},
    {"revolve", "90"},
    {"mass", "3"},
    {"priority", ""},
    {"collision_size", ""},
    {"mask", ""},
    {"ignore_level", ""},
    {"size", "9"},
    {"rotation", "30"},
    {"spin", "50"},
    {"aspect", "2"},
    {"pivot", "[0, 0]"},
    {"align", "velocity"},
    {"layer", ""},
    {"color", "red"},
    {"color_spread", "gray"},
    {"end_color", "red"},
    {"end_color_spread", "gray"},
    {"alpha", "0.5"},
    {"size_over_life", "[1, 3]"},
    {"aspect_over_life", "[1, 3]"},
    {"alpha_over_life", "[1, 0]"},
    {"color_over_life", "['white', 'red']"},
    {"draw", "square"},
    {"stretch", "0.5"},
    {"blend", "multiply"},
    {"sprite", "star"},
    {"trail", "{ width = 3 }"},
    {"arrows", "velocity"},
    {"arrow_time", "1"},
    {"tumble", "200"},
    {"sort", ""},
    {"back_color", "red"},
    {"intensity", "0.5"},
    {"thickness", "1"},
    {"thickness_over_life", "[1, 0]"},
    {"arc", "90"},
    {"sides", "3"},
    {"beam", "{ jitter = 9 }"},
    {"additive", ""},
    {"distortion", "3"},
    {"color_map", "['red', 'blue']"},
    {"erode", "{ over_life = 0.5 }"},

    {"change", "{ of = 'size' }"},
    {"particle", "{ position = [9, 9] }"},
    {"particles", ""},
    {"spawn", ""},
    {"path", "{ points = [[5, 5], [30, 9]] }"},
    {"goal", "{ shape = 'ring' }"},
    {"size_over_speed", "[2, 3]"},
    {"color_over_speed", "['blue', 'red']"},
    {"speed_range", "[1, 5]"},
    {"animate", "{ of = 'size', keys = [[0, 9], [1, 20]] }"},
    {"report", ""}};

TEST(UnusedKeys, AKeyOfAnEmitterHasAWarningExactlyIfItChangesNoPixel) {
  const std::string moving = "velocity = [10, 5]\n";
  for (const std::string& keys :
       {moving + "burst = 3\nlifetime = 2", moving + "burst = 3", moving + "rate = 20",
        moving + "particle = [{}, {}]\nlifetime = 2",
        std::string("rate = 20\nspeed = 20\nangle = 20\nlifetime = 2\naspect = 3"),
        moving + "name = 'child'\nlifetime = 2\n[[emitter]]\nburst = 2\nlifetime = 0.1\n"
                 "spawn = { emitter = 'child', count = 2 }"}) {
    const std::string scene = "[[emitter]]\n" + keys;
    ASSERT_THAT(warnings_of(scene), IsEmpty());
    const std::uint64_t plain = pixels_of(scene, {});
    Emitter emitter;
    for (const Key& key : keys_of(emitter)) {
      const std::string name(key.name);
      ASSERT_TRUE(kValues.contains(name)) << "this test needs a value for " << name;
      if (kValues.at(name).empty()) continue;
      const Lines setting{"emitter.0." + name + '=' + kValues.at(name)};
      EXPECT_EQ(pixels_of(scene, setting) == plain, !warnings_of(scene, setting).empty())
          << setting[0] << " in\n"
          << scene << '\n'
          << testing::PrintToString(warnings_of(scene, setting));
    }
  }
}

TEST(UnusedKeys, AChildsDelayIsReportedAtItsLine) {
  EXPECT_EQ(warnings_of("[[emitter]]\nburst = 1\nlifetime = 1\nspawn = { emitter = 'b' }\n"
                        "[[emitter]]\nname = 'b'\ndelay = 0.5"),
            Lines{"s:7:9: warning: emitter.b.delay: has no effect without a rate or a burst of its "
                  "own"});
}

TEST(UnusedKeys, ThoseOfOtherTablesAreReportedToo) {
  for (const char* setting :
       {"gravitational_constant=1", "labels.size=20", "labels.color=red",
        "links={ width = 0, fade = true }", "emitter.0.sprite={ file = 'star', play = 'loop' }",
        "emitter.0.change={ of = 'rotation', by = 9 }",
        "emitter.0.sprite={ file = 'star', tile = 9 }", "emitter.0.trail={ scroll = 1 }",
        "post.dither=1", "emitter.0.spawn={ emitter = 'emitter0', orient = 'velocity' }"}) {
    EXPECT_THAT(warnings_of("[[emitter]]\nburst = 1\nlifetime = 1", {setting}),
                Contains(HasSubstr("no effect without")))
        << setting;
  }
}

// At x = 400 floats are 2^-15 px apart, so at 10,000 steps a second 0.1 px/s is a third of that.
TEST(Precision, MotionThatIsRoundedAwayGetsAWarning) {
  for (const char* keys :
       {"position = [400, 0]\nparticle = { velocity = [0.1, 0] }",
        "position = [400, 0]\nburst = 1\nspeed = 1", "burst = 1\nspeed = 1000\ngravity = [1, 0]",
        "burst = 1\nspeed = 1000\ndrag = 0.99999"}) {
    const std::string scene = std::string("[[emitter]]\n") + keys;
    EXPECT_THAT(warnings_of(scene, {"step_rate=10000"}), Contains(HasSubstr("floats cannot hold")))
        << keys;
    EXPECT_THAT(warnings_of(scene), IsEmpty()) << keys;
  }
  EXPECT_THAT(warnings_of("[[emitter]]\nposition = [1e7, 0]\nburst = 1\nspeed = 20"),
              Contains(HasSubstr("floats cannot hold")));
}

}  // namespace
}  // namespace mote::scene_test
