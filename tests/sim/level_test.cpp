// Tile maps, polygons, chains, one-way and moving colliders, masks and ranges.

#include <algorithm>
#include <functional>

#include "support/played.hpp"

namespace mote::test {
namespace {

using Form = WorldCollider::Shape;

/// Ways to build a floor of this friction whose top is y = 0, from x = -640 to 640.
std::vector<std::function<void(World&)>> floors(float friction) {
  const WorldCollider base{.restitution = 0, .friction = friction};
  const auto pieces = [base](Form shape) {
    return [=](World& world) {
      const Vec2 corners[] = {{-16, -16}, {16, -16}, {16, 16}, {-16, 16}};
      for (int i = 0; i < 120; ++i) {
        const int row = i / 40;
        WorldCollider tile = base;
        tile.shape = shape;
        tile.position = {-624.F + 32.F * static_cast<float>(i % 40),
                         16.F + 32.F * static_cast<float>(row)};
        tile.size = {32, 32};
        tile.points = corners;
        world.add(tile);
      }
    };
  };
  const auto map = [base](World& world) {
    const std::vector<std::uint8_t> tiles(120, 1);
    WorldCollider all = base;
    all.shape = Form::tiles;
    all.position = {0, 48};
    all.size = {32, 32};
    all.tiles = tiles;
    all.columns = 40;
    world.add(all);
  };
  const auto chain = [base](World& world) {
    std::vector<Vec2> points;
    for (int i = 0; i <= 40; ++i) points.push_back({-640.F + 32.F * static_cast<float>(i), 0});
    WorldCollider strip = base;
    strip.shape = Form::chain;
    strip.points = points;
    world.add(strip);
  };
  return {pieces(Form::rect), pieces(Form::polygon), map, chain};
}

TEST(Seams, NothingSnagsOnAFloorOfManyPieces) {
  for (const auto& add_floor : floors(0)) {
    for (const int size : {0, 4, 50}) {
      Played played(
          "burst = 50\nvelocity = [[50, 500], 0]\ngravity = [0, 900]\nposition = [-600, -30]\n"
          "size = " +
          std::to_string(size));
      add_floor(played.world);
      const std::vector<Particle> before = played.particles();
      const std::vector<Particle> after = played.step(120).particles();
      for (std::size_t i = 0; i < before.size(); ++i) {
        ASSERT_NEAR(after[i].velocity.x, before[i].velocity.x, 0.01) << size;
        ASSERT_TRUE(is_at(after[i].position, -600 + 2 * before[i].velocity.x, -size / 2., 0.2));
      }
    }
  }
}

TEST(Seams, WhatIsBornInsideAFloorComesOutOnTop) {
  for (std::size_t kind = 0; kind < 3; ++kind) {
    Played played(
        "burst = 1000\nshape = { type = 'line', size = [900, 0] }\nposition = [0, 12]\n"
        "gravity = [0, 500]\nsize = 2");
    floors(1)[kind](played.world);
    const std::vector<Particle> all = played.step(30).particles();
    ASSERT_EQ(all.size(), 1000U);
    for (const Particle& particle : all) ASSERT_NEAR(particle.position.y, -1, 0.1) << kind;
  }
}

TEST(TileMaps, ARemovedTileLetsParticlesFall) {
  Played played(
      "particle = [{ position = [-16, -5] }, { position = [16, -5] }]\ngravity = [0, 500]");
  const std::uint8_t tiles[] = {1, 1};
  const ColliderId map = played.world.add({.shape = Form::tiles,
                                           .position = {0, 16},
                                           .size = {32, 32},
                                           .restitution = 0,
                                           .tiles = tiles,
                                           .columns = 2});
  played.step(30).world.set_tile(map, 1, 0, false);
  const std::vector<Particle> both = played.step(60).particles();
  EXPECT_NEAR(both[0].position.y, -2, 0.1);
  EXPECT_NEAR(both[1].position.y, -2 + 250, 5);
}

TEST(SceneColliders, AConcavePolygonHoldsParticlesInItsNotch) {
  Played played(
      "burst = 30\nshape = { type = 'line', size = [60, 0] }\ngravity = [0, 500]\n"
      "[[collider]]\nrestitution = 0\nfriction = 0.1\nposition = [0, 50]\n"
      "shape = { type = 'polygon', points = [[-50, 0], [0, 50], [50, 0], [50, 80], [-50, 80]] }");
  // A disc of radius 2 rests in a right angle at 2 sqrt 2 from its corner.
  for (const Particle& p : played.step(300).particles()) {
    EXPECT_AT(p.position, 0, 100 - 2 * std::sqrt(2), 0.3);
  }
}

TEST(SceneColliders, ARotatedBoxReflectsAboutItsNormal) {
  Played played(
      "burst = 1\nvelocity = [0, 300]\nreport = 'collision'\n[[collider]]\nposition = [900, 0]\n"
      "[[collider]]\nposition = [0, 50]\nrotation = 45\nshape = { type = 'rect', size = [200, 10] "
      "}");
  while (played.world.events().empty() && played.world.steps() < 60) played.step();
  EXPECT_AT(played.first().velocity, 300, 0, 0.01);
  ASSERT_EQ(played.world.event_details().size(), 1U);
  EXPECT_EQ(played.world.event_details()[0].scene_collider, 1);
  EXPECT_FALSE(played.world.event_details()[0].collider);
  EXPECT_EQ(played.world.event_details()[0].step, played.world.steps());
}

TEST(SceneColliders, AOneWayPlatformLetsParticlesUpAndThenHoldsThem) {
  for (const std::string shape :
       {"{ type = 'line', size = [200, 0] }",
        "{ type = 'rect', size = [200, 20] }\nposition = [0, 10]",
        "{ type = 'tiles', rows = ['####', '####'], tile = 10 }\nposition = [0, 10]",
        "{ type = 'chain', points = [[90, 0], [3, 0], [-90, 0]] }",
        "{ type = 'polygon', points = [[-90, 0], [90, 0], [0, 30]] }"}) {
    Played played(
        "burst = 1\nposition = [1, 60]\nvelocity = [0, -400]\ngravity = [0, 500]\n"
        "[[collider]]\none_way = true\nrestitution = 0\nshape = " +
        shape);
    // The apex, less half a step at the speed of its launch, since each step accelerates first.
    EXPECT_NEAR(played.step(48).first().position.y, 60 - 160 + 400. / 120, 0.01) << shape;
    EXPECT_AT(played.step(120).first().position, 1, -2, 0.1) << shape;
  }
}

TEST(SceneColliders, APolygonThatCrossesItselfIsAnError) {
  const LoadResult result = parse_scene(
      "[[collider]]\nshape.type = 'polygon'\nshape.points = [[0, 0], [9, 9], [9, 0], [0, 9]]", "s");
  ASSERT_FALSE(result.effect);
  EXPECT_EQ(result.diagnostics.at(0).line, 3);
  EXPECT_NE(result.diagnostics[0].cause.find("cross"), std::string::npos);
}

TEST(MovingColliders, APlatformCarriesByFrictionAtAnyFrameRate) {
  for (const int fps : {60, 30, 144}) {
    for (const float friction : {0.F, 1.F}) {
      Played played("burst = 1\nposition = [0, -2.1]\ngravity = [0, 600]");
      const ColliderId platform = played.world.add({.shape = Form::rect,
                                                    .position = {0, 10},
                                                    .size = {600, 20},
                                                    .restitution = 0,
                                                    .friction = friction});
      played.step(10);
      for (int frame = 1; frame <= 2 * fps; ++frame) {
        played.world.move_collider(
            platform, {60.F * static_cast<float>(frame) / static_cast<float>(fps), 10});
        played.world.update(1. / fps);
      }
      // It slips for v / (mu g) = 0.1 s, and so falls 3 px behind.
      EXPECT_NEAR(played.first().velocity.x, 60 * friction, 0.5) << fps;
      EXPECT_NEAR(played.first().position.x, 117 * friction, 1.5) << fps;
    }
  }
}

TEST(MovingColliders, AThinFastOneCannotJumpOverAParticle) {
  const Vec2 points[] = {{-200, 0}, {0, 0.5F}, {200, 0}};
  for (const Form shape : {Form::line, Form::rect, Form::chain, Form::polygon}) {
    Played played("burst = 100\nshape = { type = 'rect', size = [300, 300] }\nsize = 1");
    const ColliderId blade = played.world.add({.shape = shape,
                                               .position = {0, 400},
                                               .size = {400, 0},
                                               .restitution = 0.5F,
                                               .points = points});
    for (int step = 1; step <= 8; ++step) {
      played.world.move_collider(blade, {0, 400 - 100.F * static_cast<float>(step)});
      played.step();
    }
    for (const Particle& particle : played.particles()) {
      ASSERT_LT(particle.position.y, -400);
      ASSERT_NEAR(particle.velocity.y, -6000 * 1.5, 1);  // (1 + e) times its speed
    }
  }
}

TEST(MovingColliders, ATurningOneGivesItsSpeedThereAndATeleportGivesNone) {
  Played played("burst = 1\nposition = [100, 10]");
  const ColliderId paddle = played.world.add({.size = {400, 0}, .restitution = 0});
  played.world.teleport_collider(paddle, {}, 30);
  EXPECT_AT(played.step().first().velocity, 0, 0, 0);
  played.world.teleport_collider(paddle, {}, 0);
  for (int step = 1; step <= 6; ++step) {
    played.world.move_collider(paddle, {}, static_cast<float>(step));
    played.step();
  }
  const Vec2 v = played.first().velocity;
  EXPECT_NEAR(std::hypot(v.x, v.y), 100 * 60 * 3.14159 / 180, 3);
}

TEST(BroadPhase, ParticlesFarFromTheLevelMeetWhatComesNearThem) {
  for (int wait = 1; wait <= 12; ++wait) {
    for (const bool blown : {false, true}) {
      Played played("burst = 20\nvelocity = [0, 60]");
      const ColliderId floor =
          played.world.add({.position = {0, 500}, .size = {99, 0}, .restitution = 0});
      played.step(wait);
      if (blown) {
        played.world.add({.type = WorldField::Type::wind, .strength = 50, .velocity = {0, 30'000}});
      } else {
        played.world.teleport_collider(floor, {0, static_cast<float>(wait) + 4});
      }
      EXPECT_NEAR(played.step(12).first().position.y, blown ? 498 : wait + 2, 0.1);
    }
  }
}

TEST(Masks, ChooseWhatAnEmitterMeets) {
  const std::string falling = "burst = 1\nvelocity = [0, 60]\nmask = ";
  Played played(falling + "1\n[[emitter]]\n" + falling + "6");
  played.world.add({.position = {0, 20}, .size = {999, 0}, .restitution = 0, .mask = 1});
  played.world.add(
      {.type = WorldField::Type::target, .position = {1e6, 0}, .strength = 10, .mask = 4});
  const std::vector<Particle> both = played.step(60).particles();
  EXPECT_AT(both[0].position, 0, 18, 0.1);
  EXPECT_AT(both[1].position, 5, 60, 0.1);
}

TEST(CollisionSize, ReplacesTheDrawnSize) {
  Played played("burst = 1\nvelocity = [0, 60]\nsize = 30\ncollision_size = 2");
  played.world.add({.position = {0, 20}, .size = {999, 0}, .restitution = 0});
  EXPECT_NEAR(played.step(60).first().position.y, 19, 0.1);
}

TEST(FieldRanges, TheForceFallsToNothingAndKeepsEnergy) {
  const std::string field = "\n[[field]]\ntype = 'target'\nstrength = 600\nrange = 100";
  Played played("particle = [{ position = [50, 0] }, { position = [101, 0] }]" + field);
  const std::vector<Particle> both = played.step().particles();
  EXPECT_NEAR(both[0].velocity.x, -10 * 0.75 * 0.75, 0.01);
  EXPECT_EQ(both[1].velocity.x, 0);

  Played passing(
      effect_of("step_rate = 1000\n[collisions]\n[[emitter]]\nburst = 1\n"
                "position = [-150, 30]\nvelocity = [200, 0]" +
                field));
  for (int i = 0; i < 20; ++i) EXPECT_NEAR(passing.step(60).energy(), 20'000, 100);
}

TEST(BadCalls, ABadColliderThrowsAndAStaleIdDoesNothing) {
  World world;
  const Vec2 crossed[] = {{0, 0}, {9, 9}, {9, 0}, {0, 9}};
  const std::uint8_t tiles[] = {1, 1, 1};
  const ColliderId kept = world.add({.size = {9, 0}});
  const ColliderId stale =
      world.add({.shape = Form::tiles, .size = {9, 9}, .tiles = tiles, .columns = 3});
  const std::uint64_t with_map = world.hash();
  world.set_tile(stale, 3, 0, false);
  world.set_tile(stale, 0, 1, false);
  EXPECT_EQ(world.hash(), with_map);
  world.remove(stale);
  const std::uint64_t hash = world.hash();
  for (const WorldCollider& bad :
       {WorldCollider{.shape = Form::polygon, .points = crossed},
        WorldCollider{.shape = Form::polygon, .points = std::span(crossed, 2)},
        WorldCollider{.shape = Form::chain},
        WorldCollider{.shape = Form::tiles, .size = {9, 9}, .tiles = tiles, .columns = 2},
        WorldCollider{.shape = Form::tiles, .tiles = tiles, .columns = 3}}) {
    EXPECT_THROW(world.add(bad), std::invalid_argument);
    EXPECT_THROW(world.set(kept, bad), std::invalid_argument);
  }
  world.move_collider(stale, {5, 5});
  world.set_tile(stale, 0, 0, false);
  world.set_tile(kept, 0, 0, true);
  world.move_collider(kept, {std::nanf(""), 0});
  EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace mote::test
