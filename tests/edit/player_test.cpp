// The timeline, against a world that is simply stepped.
#include "editor/model/player.hpp"

#include <gtest/gtest.h>

#include <random>

#include "cli/stage.hpp"
#include "editor/model/edits.hpp"
#include "editor/model/sources.hpp"

namespace mote::editor {
namespace {

constexpr double kNoHurry = 1e9;

Effect built_in(const std::string& name) { return *Document(built_in_source(name)).effect(); }

/// What `mote simulate` reaches at each step.
std::vector<std::uint64_t> hashes_of(const Effect& effect, std::size_t steps) {
  cli::Stage stage(effect, {.settings = {}, .seed = {}, .threads = 1});
  std::vector<std::uint64_t> hashes{stage.world.hash()};
  while (hashes.size() <= steps) {
    stage.world.step();
    hashes.push_back(stage.world.hash());
  }
  return hashes;
}

std::uint64_t hash_at(Player& player, std::size_t step) {
  player.seek(static_cast<double>(step) / player.effect().step_rate());
  player.work(kNoHurry);
  EXPECT_EQ(player.world().steps(), step);
  return player.world().hash();
}

TEST(EditorPlayer, ScrubbingLandsOnTheStateThatPlayingReaches) {
  std::mt19937 random(1);
  for (const char* name :
       {"campfire", "fireworks", "gravity-collisions", "node-garden", "figure-eight"}) {
    for (const double step_rate : {60, 47, 240}) {
      SCOPED_TRACE(name + (" at " + std::to_string(step_rate)));
      const Effect effect =
          Document(built_in_source(name)).with_settings({"step_rate=" + std::to_string(step_rate)});
      const std::vector<std::uint64_t> hashes = hashes_of(effect, 400);
      // With little memory, the snapshots are thinned out.
      Player player(effect, {}, step_rate == 47 ? 40'000 : 1 << 28);
      player.looping = false;
      while (player.world().steps() < 200) {
        player.pass(static_cast<double>(random() % 50) / 1000);
        player.work(kNoHurry);
        ASSERT_EQ(player.world().hash(), hashes[player.world().steps()]);
      }
      for (int jump = 0; jump < 12; ++jump) {
        const std::size_t step = random() % hashes.size();
        ASSERT_EQ(hash_at(player, step), hashes[step]) << step;
      }
    }
  }
}

TEST(EditorPlayer, AJumpBackStartsFromASnapshot) {
  Player player(built_in("snow"), {});
  hash_at(player, 600);
  player.seek(9.2);
  EXPECT_EQ(player.time(), 9);
}

TEST(EditorPlayer, StepsBothWays) {
  Player player(built_in("fountain"), {});
  const std::vector<std::uint64_t> hashes = hashes_of(player.effect(), 2);
  for (const int step : {1, 2, 1, 0, 0}) {
    step > static_cast<int>(player.world().steps()) ? player.step_forward() : player.step_back();
    player.pass(1);
    player.work(kNoHurry);
    EXPECT_EQ(player.world().hash(), hashes[static_cast<std::size_t>(step)]);
  }
}

TEST(EditorPlayer, KeepsItsSpeedAndLoops) {
  Player player(Document(built_in_source("fountain")).with_settings({"canvas.duration=1"}), {});
  player.speed = 2;
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      player.pass(0.1);
      player.work(kNoHurry);
    }
    return player.world().steps();
  };
  EXPECT_EQ(play(4), 48U);
  EXPECT_LT(play(3), 48U);
  player.looping = false;
  EXPECT_GT(play(6), 60U);
}

TEST(EditorPlayer, PlayLeadsAwayFromTheFileAndSeekingLeadsBack) {
  Document document(built_in_source("fountain"));
  const std::function<void(Player&)> toys[] = {
      [](Player& player) {
        player.pull(Vec2{10, 10}, 1e6, 20);
      },
      [](Player& player) {
        player.carry({50, 0});
      },
      [](Player& player) {
        player.fire({50, 0});
      },
      [&](Player& player) {
        player.replace(document.with_settings({"emitter.0.angle=10"}), true);
      }};
  for (const auto& toy : toys) {
    Player player(*document.effect(), {});
    hash_at(player, 20);
    toy(player);
    for (int i = 0; i < 20; ++i) player.step_forward();
    player.work(kNoHurry);
    const std::uint64_t wanted = hashes_of(player.effect(), 40).back();
    EXPECT_TRUE(player.improvised());
    EXPECT_NE(player.world().hash(), wanted);
    EXPECT_EQ(hash_at(player, 40), wanted);
    EXPECT_FALSE(player.improvised());
  }
}

TEST(EditorPlayer, AnEditShowsInAPausedPictureAsIfItHadAlwaysBeen) {
  Document document(blank_source());
  Player player(*document.effect(), {});
  player.playing = false;
  hash_at(player, 50);
  set_value(document, {"emitter", std::size_t{0}, "angle"}, 0);
  player.replace(document.played(), false);
  player.settle();
  player.work(kNoHurry);
  EXPECT_EQ(player.world().hash(), hashes_of(*document.effect(), 50).back());
}

TEST(EditorPlayer, AFlungBodyTakesThePathThatWasForeseen) {
  Document document(built_in_source("solar-system"));
  Player player(*document.effect(), {});
  hash_at(player, 30);
  const auto change = fling(player.effect(), player.time(), {0, -250}, {380, 0});
  const std::vector<Vec2> path = player.foresee(document.preview(change), 2, kNoHurry);
  ASSERT_GT(path.size(), 100U);
  for (const Vec2 place : path) EXPECT_NEAR(std::hypot(place.x, place.y), 250, 10);

  document.edit("fling", change);
  player.replace(*document.effect(), false);
  player.seek(0.5 + static_cast<double>(path.size()) / kTicksPerSecond);
  player.work(kNoHurry);
  Vec2 last;
  player.world().for_each_particle(player.effect(), [&](const Particle& p) { last = p.position; });
  EXPECT_NEAR(last.x, path.back().x, 0.5);
  EXPECT_NEAR(last.y, path.back().y, 0.5);
}

TEST(EditorPlayer, MeasuresCountsDropsAndEnergy) {
  Player full(Document(blank_source()).with_settings({"emitter.0.capacity=10"}), {});
  hash_at(full, 30);
  EXPECT_EQ(full.samples()[30].alive, 10);
  EXPECT_EQ(full.samples()[30].dropped, 50);
  EXPECT_TRUE(std::isnan(full.samples()[0].energy));

  Player planets(built_in("solar-system"), {});
  hash_at(planets, 60);
  EXPECT_LT(planets.samples()[0].energy, 0);
  EXPECT_NEAR(planets.samples()[60].energy / planets.samples()[0].energy, 1, 1e-3);
}

}  // namespace
}  // namespace mote::editor
