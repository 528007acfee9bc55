// Compares the timeline with a world that is simply stepped.
#include "edit/timeline.hpp"

#include <gtest/gtest.h>

#include <random>

#include "bake/playback.hpp"
#include "edit/edits.hpp"
#include "edit/sources.hpp"
#include "support/played.hpp"

namespace mote::edit {
namespace {

constexpr double kNoTimeLimit = 1e9;

Effect built_in(const std::string& name) { return *Document(built_in_source(name)).effect(); }

/// What `mote simulate` reaches at each step.
std::vector<std::uint64_t> hashes_of(const Effect& effect, std::size_t steps) {
  bake::Playback playback(effect, {});
  std::vector<std::uint64_t> hashes{playback.world().hash()};
  while (hashes.size() <= steps) {
    playback.step();
    hashes.push_back(playback.world().hash());
  }
  return hashes;
}

std::uint64_t hash_at(Timeline& timeline, std::size_t step) {
  timeline.seek(static_cast<double>(step) / timeline.effect().step_rate());
  timeline.simulate(kNoTimeLimit);
  EXPECT_EQ(timeline.world().steps(), step);
  return timeline.world().hash();
}

TEST(EditorTimeline, ScrubbingLandsOnTheStateThatPlayingReaches) {
  std::mt19937 random(1);
  for (const char* name :
       {"campfire", "fireworks", "gravity-collisions", "node-garden", "figure-eight"}) {
    for (const double step_rate : {60, 47, 240}) {
      SCOPED_TRACE(name + (" at " + std::to_string(step_rate)));
      const Effect effect =
          Document(built_in_source(name)).with_settings({"step_rate=" + std::to_string(step_rate)});
      const std::vector<std::uint64_t> hashes = hashes_of(effect, 400);
      // With little memory, the snapshots are thinned out.
      Timeline timeline(effect, {}, step_rate == 47 ? 40'000 : 1 << 28);
      timeline.looping = false;
      while (timeline.world().steps() < 200) {
        timeline.update(static_cast<double>(random() % 50) / 1000);
        timeline.simulate(kNoTimeLimit);
        ASSERT_EQ(timeline.world().hash(), hashes[timeline.world().steps()]);
      }
      for (int jump = 0; jump < 12; ++jump) {
        const std::size_t step = random() % hashes.size();
        ASSERT_EQ(hash_at(timeline, step), hashes[step]) << step;
      }
    }
  }
}

TEST(EditorTimeline, AJumpBackStartsFromASnapshot) {
  Timeline timeline(built_in("snow"), {});
  hash_at(timeline, 600);
  timeline.seek(9.2);
  EXPECT_EQ(timeline.time(), 9);
}

TEST(EditorTimeline, StepsBothWays) {
  Timeline timeline(built_in("fountain"), {});
  const std::vector<std::uint64_t> hashes = hashes_of(timeline.effect(), 2);
  for (const int step : {1, 2, 1, 0, 0}) {
    step > static_cast<int>(timeline.world().steps()) ? timeline.step_forward()
                                                      : timeline.step_back();
    timeline.update(1);
    timeline.simulate(kNoTimeLimit);
    EXPECT_EQ(timeline.world().hash(), hashes[static_cast<std::size_t>(step)]);
  }
}

TEST(EditorTimeline, KeepsItsSpeedAndLoops) {
  Timeline timeline(Document(built_in_source("fountain")).with_settings({"canvas.duration=1"}), {});
  timeline.speed = 2;
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      timeline.update(0.1);
      timeline.simulate(kNoTimeLimit);
    }
    return timeline.world().steps();
  };
  EXPECT_EQ(play(4), 48U);
  EXPECT_LT(play(3), 48U);
  timeline.looping = false;
  EXPECT_GT(play(6), 60U);
}

TEST(EditorTimeline, InteractionDivergesFromTheFileAndSeekingRestoresIt) {
  Document document(built_in_source("fountain"));
  const std::function<void(Timeline&)> interactions[] = {
      [](Timeline& timeline) {
        timeline.set_pointer_field(Vec2{10, 10}, 1e6, 20);
      },
      [](Timeline& timeline) {
        timeline.set_paddle(Vec2{10, 10}, 20);
      },
      [](Timeline& timeline) {
        timeline.move_to({50, 0});
      },
      [](Timeline& timeline) {
        timeline.fire({50, 0});
      },
      [&](Timeline& timeline) {
        timeline.set_effect(document.with_settings({"emitter.0.angle=10"}), true);
      }};
  for (const auto& interact : interactions) {
    Timeline timeline(*document.effect(), {});
    hash_at(timeline, 20);
    interact(timeline);
    for (int i = 0; i < 20; ++i) timeline.step_forward();
    timeline.simulate(kNoTimeLimit);
    const std::uint64_t wanted = hashes_of(timeline.effect(), 40).back();
    EXPECT_TRUE(timeline.diverged());
    EXPECT_NE(timeline.world().hash(), wanted);
    EXPECT_EQ(hash_at(timeline, 40), wanted);
    EXPECT_FALSE(timeline.diverged());
  }
}

TEST(EditorTimeline, AnEditShowsInAPausedPictureAsIfItHadAlwaysBeen) {
  Document document(blank_source());
  Timeline timeline(*document.effect(), {});
  timeline.playing = false;
  hash_at(timeline, 50);
  set_value(document, {"emitter", std::size_t{0}, "angle"}, 0);
  timeline.set_effect(document.unmuted_effect(), false);
  timeline.finish_edit();
  timeline.simulate(kNoTimeLimit);
  EXPECT_EQ(timeline.world().hash(), hashes_of(*document.effect(), 50).back());
}

TEST(EditorTimeline, AFlungBodyTakesThePathThatWasPredicted) {
  Document document(built_in_source("solar-system"));
  Timeline timeline(*document.effect(), {});
  hash_at(timeline, 30);
  const auto change = fling(timeline.effect(), timeline.time(), {0, -250}, {380, 0});
  const std::vector<Vec2> path = timeline.predict_path(document.preview(change), 2, kNoTimeLimit);
  ASSERT_GT(path.size(), 100U);
  for (const Vec2 place : path) EXPECT_NEAR(std::hypot(place.x, place.y), 250, 10);

  document.edit("fling", change);
  timeline.set_effect(*document.effect(), false);
  timeline.seek(0.5 + static_cast<double>(path.size()) / kTicksPerSecond);
  timeline.simulate(kNoTimeLimit);
  Vec2 last;
  timeline.world().for_each_particle(timeline.effect(),
                                     [&](const Particle& p) { last = p.position; });
  EXPECT_NEAR(last.x, path.back().x, 0.5);
  EXPECT_NEAR(last.y, path.back().y, 0.5);
}

TEST(EditorTimeline, MeasuresCountsDropsAndEnergy) {
  Timeline full(Document(blank_source()).with_settings({"emitter.0.capacity=10"}), {});
  hash_at(full, 30);
  EXPECT_EQ(full.samples()[30].alive, 10);
  EXPECT_EQ(full.samples()[30].dropped, 50);
  EXPECT_TRUE(std::isnan(full.samples()[0].energy));

  Timeline planets(built_in("solar-system"), {});
  hash_at(planets, 60);
  EXPECT_LT(planets.samples()[0].energy, 0);
  EXPECT_NEAR(planets.samples()[60].energy / planets.samples()[0].energy, 1, 1e-3);
}

TEST(Timeline, ThePaddleDragsALiquidAlong) {
  Timeline timeline(test::effect_of(R"(fluid.spacing = 4
    emitter = { burst = 900, shape = { type = "rect", size = [120, 120], order = "even" } })"),
                    {});
  for (int i = 0; i < 30; ++i) {
    timeline.set_paddle(Vec2{-90.F + 3.F * static_cast<float>(i), 0}, 20);
    timeline.step_forward();
    timeline.simulate(kNoTimeLimit);
  }
  // A cylinder that moves through a liquid carries about its own volume with it: 78 particles here.
  EXPECT_GT(timeline.world().mechanics(timeline.effect())->momentum_x, 78 * 180);
  timeline.world().for_each_particle(timeline.effect(), [](const Particle& p) {
    ASSERT_GT(std::hypot(p.position.x + 3, p.position.y), 21.9);
  });
}

}  // namespace
}  // namespace mote::edit
