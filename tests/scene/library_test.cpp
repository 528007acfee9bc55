// What the library of built-in scenes promises: categories, parameters, the numbers of the classic
// recipes, and snapshots from the release in which the scenes looked different.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "effect/shared_effect.hpp"
#include "support/earlier_scenes.hpp"
#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

TEST(Library, EachSceneIsInACategoryOfSeveral) {
  std::map<std::string_view, int> sizes;
  for (const BuiltInScene& scene : built_in_scenes()) {
    EXPECT_NE(category_of(scene), "") << scene.name;
    ++sizes[category_of(scene)];
  }
  for (const auto& [category, size] : sizes) EXPECT_GE(size, 4) << category;
}

/// Whether a parameter changes what is drawn at any of a few moments in the first two seconds.
bool changes_the_quads(const Effect& effect, const Param& param) {
  Played plain(effect);
  Played changed(effect, {.seed = 1, .params = std::span(&param, 1)});
  for (const int steps : {4, 12, 30, 74}) {
    const std::vector<Quad> a = plain.step(steps).quads();
    const std::vector<Quad> b = changed.step(steps).quads();
    if (!std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)))) return true;
  }
  return false;
}

TEST(Library, SixtyEffectsHaveAColourAndAStrength) {
  int count = 0;
  for (const BuiltInScene& scene : built_in_scenes()) {
    const Effect effect = effect_of(scene.text);
    const auto has = [&](std::string_view name) {
      return std::ranges::find(effect.params(), name, &Param::name) != effect.params().end();
    };
    if (!has("main") || !has("power")) continue;
    EXPECT_TRUE(changes_the_quads(effect, {"main", Color{1, 250, 3, 255}})) << scene.name;
    EXPECT_TRUE(changes_the_quads(effect, {"power", 0.5})) << scene.name;
    ++count;
  }
  EXPECT_GE(count, 60);
}

TEST(Library, TheGameRecipesKeepTheirNumbers) {
  struct Recipe {
    const char* name;
    double rate, speed, lifetime, gravity, drag;
  };
  constexpr Recipe kRecipes[] = {
      {"fire", 60, 40, 0.8, -100, 0.98}, {"sparks", 0, 200, 0.5, 300, 0.97},
      {"smoke", 20, 20, 2, -30, 0.99},   {"honey", 0, 100, 0.4, 400, 0.95},
      {"rain", 100, 300, 1.5, 0, 1},     {"dust", 0, 30, 0.3, -20, 0.9}};
  for (const Recipe& recipe : kRecipes) {
    SCOPED_TRACE(recipe.name);
    const Effect effect = built_in(recipe.name);
    const Emitter& emitter = data_of(effect).emitters.at(0);
    EXPECT_EQ(emitter.rate, recipe.rate);
    EXPECT_EQ(std::pair(emitter.speed.low, emitter.speed.high), std::pair(0.0, recipe.speed));
    EXPECT_EQ(emitter.lifetime.low, recipe.lifetime);
    EXPECT_EQ(emitter.lifetime.high, recipe.lifetime);
    EXPECT_EQ(emitter.gravity.y, recipe.gravity);
    EXPECT_EQ(emitter.drag, recipe.drag);
  }
}

TEST(Library, ASnapshotOfEachSceneOfTheFirstReleaseRestoresWhole) {
  const auto scenes = earlier_scenes();
  ASSERT_EQ(scenes.size(), 31U);
  for (const auto& [name, text] : scenes) {
    SCOPED_TRACE(name);
    const std::vector<std::string> settings{"seed=5"};
    Played old(effect_of(text, settings));
    old.step(name == "galaxy" ? 0 : 10);

    const Effect now = built_in(name, settings);
    World world({.step_rate = old.effect.step_rate(), .max_particles = old.effect.capacity()});
    ASSERT_EQ(world.restore(save(old.world), std::vector{now}), Restored::ok);
    for (std::size_t i = 0; i < old.effect.emitter_count(); ++i) {
      const std::string_view emitter = old.effect.emitter_name(i);
      ASSERT_TRUE(now.find_emitter(emitter).has_value()) << emitter;
      EXPECT_EQ(world.counts(now, now.find_emitter(emitter).value()).alive, old.counts(i).alive)
          << emitter;
    }
    DrawList().collect(world);
  }
}

TEST(Library, ASnapshotOfTheFirstReleaseRestoresIntoAWorldThatPlaysTheScene) {
  Played old(effect_of(earlier_scenes().at("sparkler")));
  const auto snapshot = save(old.step(60).world);
  Played now(built_in("sparkler"));
  for (int attempt = 0; attempt < 2; ++attempt) {
    ASSERT_EQ(now.step(5).world.restore(snapshot, std::vector{now.effect}), Restored::ok);
    EXPECT_EQ(now.counts(0).alive, old.counts(0).alive);
    for (const Particle& particle : now.step().particles())
      EXPECT_LT(particle.age, particle.lifetime);
  }
}

TEST(Library, AnEditedSceneDoesNotTakeTheSnapshotsOfTheBuiltInOne) {
  const Played old(effect_of(earlier_scenes().at("fire")));
  World world;
  EXPECT_EQ(world.restore(save(old.world), std::vector{built_in("fire", {"emitter.0.drag=0.5"})}),
            Restored::unknown_effect);
}

}  // namespace
}  // namespace mote::test
