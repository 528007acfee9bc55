#include "bake/playback.hpp"

#include <gtest/gtest.h>

#include <string>

#include "mote/scene.hpp"

namespace mote::bake {
namespace {

Effect two_emitters(int seed) {
  const std::string text = "seed = " + std::to_string(seed) +
                           "\nstep_rate = 50\n[[emitter]]\nrate = 100\nspeed = [10, 90]\n"
                           "[[emitter]]\nburst = 5\ncapacity = 3\n";
  return parse_scene(text, "test.toml").effect.value();
}

TEST(Playback, MatchesAWorldThatIsSteppedWithTheEffectsSeed) {
  const Effect effect = two_emitters(7);
  World world({.step_rate = 50, .max_particles = effect.capacity(), .max_instances = 1});
  world.play(effect, {.seed = 7});
  Playback playback(effect, {});
  Playback reseeded(effect, {.seed = 8});
  for (int step = 0; step < 10; ++step) world.step();
  playback.advance_to(0.19);
  reseeded.advance_to(0.19);

  EXPECT_EQ(playback.time(), 0.19);
  EXPECT_EQ(playback.step_time(), 0.2);
  EXPECT_EQ(playback.world().hash(), world.hash());
  EXPECT_NE(reseeded.world().hash(), world.hash());
  EXPECT_EQ(playback.counts().alive, world.counts(effect, 0).alive + 3);
  EXPECT_EQ(playback.counts().dropped, 2U);
}

TEST(Playback, ResumesFromASnapshotOfTheSameEffectOnly) {
  Playback original(two_emitters(1), {});
  original.advance_to(0.5);
  const auto snapshot = original.save();

  Playback resumed(two_emitters(1), {.autoplay = false});
  EXPECT_EQ(resumed.counts().emitted, 0U);
  ASSERT_TRUE(resumed.restore(snapshot));
  EXPECT_EQ(resumed.time(), 0.5);
  original.step();
  resumed.step();
  EXPECT_EQ(resumed.world().hash(), original.world().hash());

  Playback other(two_emitters(2), {});
  EXPECT_FALSE(other.restore(snapshot));
  EXPECT_EQ(other.time(), 0);
}

}  // namespace
}  // namespace mote::bake
