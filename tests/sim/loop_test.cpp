#include "mote/loop.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

/// The largest difference of any channel between pictures one round apart, at a few moments.
int seam_of(const Loop& loop, double seconds) {
  Played played(loop.effect);
  Film film(loop.effect.canvas(), {.width = 200, .height = 150});
  std::vector<std::vector<Color>> pictures;
  for (const double rounds : {0., 0.2, 0.6, 1., 1.2, 1.6}) {
    const Picture picture = film.shoot(played.world, loop.start + rounds * seconds);
    pictures.emplace_back(picture.pixels.begin(), picture.pixels.end());
  }
  EXPECT_FALSE(pictures[0] == pictures[1]) << "nothing moves";
  int most = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    for (std::size_t i = 0; i < pictures[k].size(); ++i) {
      const Color a = pictures[k][i];
      const Color b = pictures[k + 3][i];
      most = std::max({most, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    }
  }
  return most;
}

TEST(Loops, EveryKindOfBirthAndForceComesRound) {
  const std::string motion = "\nspeed = [50, 200]\nspread = 180\nsize = 14\n";
  for (const char* keys : {
           "rate = 33.3\nlifetime = [1, 7]",
           "rate = 40\ntiming = 'random'\nlifetime = 1\ndelay = 3.1",
           "burst = [5, 30]\nlifetime = [0.5, 3]",
           "burst = [5, 9]\nrepeat = 0.37\nrate = 21\nduration = 0.2\nlifetime = 1",
           "burst = 3\nrepeat = 0.7\nrate = 9\nlifetime = 1\ntrail.length = 2",
           "particle = [{}, {}]\nlifetime = 2\nprewarm = 0.4",
           "lifetime = 1\nanimate = { of = 'rate', keys = [[0, 5], [0.3, 70], [0.7, 5]], repeat = "
           "0.7 }",
           "rate = 30\nlifetime = 1\nanimate = { of = 'color', keys = [[0, 'red'], [1, 'blue']] }",
           "rate = 30\nlifetime = 1\npath = { points = [[0, 0], [200, 90]], repeat = 0.8 }",
           "rate = 30\nlifetime = 1\ngoal = { shape = 'ring', arrive = 0.5 }",
           "rate = 30\nlifetime = 1\n[[field]]\ntype = 'wind'\n"
           "animate = { of = 'velocity', keys = [[0, [0, 0]], [0.4, [900, 0]]], repeat = 0.8 }",
           "rate = 4\nlifetime = 1\nspawn = { count = 6, emitter = 'b', delay = [0.5, 2] }\n"
           "[[emitter]]\nname = 'b'\nlifetime = 1\nspeed = 90\nsize = 9",
           "rate = 20\n[bounds]\n[canvas]\nfade = 0.05",
           "rate = 30\nlifetime = 2\n[[field]]\ntype = 'turbulence'\nstrength = 900\nspeed = 1.7",
           "rate = 30\nlifetime = 2\n[[emitter]]\nburst = 9\nshape = 'rect'\nspin = 240",
           "rate = 4\nlifetime = 1\nspawn = { count = 6, emitter = 'b' }\n"
           "[[emitter]]\nname = 'b'\nlifetime = 2\nspeed = 90\nspread = 180\nsize = 9",
       }) {
    SCOPED_TRACE(keys);
    EXPECT_LE(seam_of(make_loop(emitter_of(motion + keys), 1.5, 1), 1.5), 1);
  }
}

TEST(Loops, ARoundNeedNotBeAWholeNumberOfTheScenesSteps) {
  const Loop loop =
      make_loop(emitter_of("rate = 50\nlifetime = 2\nspeed = 99\nspread = 90"), 0.74, 1);
  EXPECT_NEAR(loop.effect.step_rate(), 44 / 0.74, 1e-9);
  EXPECT_LE(seam_of(loop, 0.74), 1);
}

// The seam is like any other moment: the stream has no gap and no clump there.
TEST(Loops, AnEvenStreamStaysEvenAcrossTheSeam) {
  const Loop loop = make_loop(emitter_of("rate = 10.3\nlifetime = 5\nspeed = 105"), 2, 1);
  Played played(loop.effect);
  played.world.advance_to(loop.start + 1);
  const std::vector<Particle> all = played.particles();
  EXPECT_NEAR(static_cast<double>(all.size()), 52.5, 0.5);
  for (std::size_t i = 1; i < all.size(); ++i) {
    ASSERT_NEAR(all[i - 1].position.x - all[i].position.x, 10, 0.01);  // 21 births a round
  }
}

TEST(Loops, OneThatCannotBeSaysWhy) {
  const auto reason = [](const Effect& effect) -> std::string {
    try {
      make_loop(effect, 2, 1);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "it loops";
  };
  using testing::HasSubstr;
  EXPECT_THAT(reason(built_in("galaxy")), HasSubstr("\"disc\" act on each other"));
  EXPECT_THAT(reason(emitter_of("rate = 5")), HasSubstr("keep coming and never die"));
  EXPECT_THAT(reason(emitter_of("burst = 5\nspeed = 3")), HasSubstr("do not come back"));
  EXPECT_THAT(reason(emitter_of("rate = 5\n[bounds]")), HasSubstr("give them a lifetime"));
  EXPECT_THAT(reason(emitter_of("burst = 1\n[canvas]\nfade = 0")), HasSubstr("afterimage"));
}

}  // namespace
}  // namespace mote::test
