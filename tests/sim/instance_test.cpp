// What a game does to instances: moving, turning, pausing, feeding and ending them.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

bool same_bytes(const std::vector<Quad>& a, const std::vector<Quad>& b) {
  return !a.empty() && a.size() == b.size() &&
         std::memcmp(a.data(), b.data(), a.size() * sizeof(Quad)) == 0;
}

TEST(Moving, EachBirthHasItsOwnPlaceAndAgeAlongTheWay) {
  for (const char* keys : {"rate = 600", "rate_per_pixel = 0.1"}) {
    Played played(emitter_of(keys), {.seed = 1}, 100);
    played.world.move(played.instance, {{100, 0}});
    const std::vector<Particle> all = played.step().particles();
    ASSERT_EQ(all.size(), 10U) << keys;
    for (int i = 0; i < 10; ++i) {
      EXPECT_AT(all[i].position, 10 * (i + 1), 0, 0.01);
      EXPECT_NEAR(all[i].age, (9 - i) / 600., 1e-6);
    }
  }
}

TEST(Moving, BirthsByDistanceAreEvenAtAnyFrameRateAndSpeed) {
  for (const double fps : {24, 60, 144}) {
    Played played(emitter_of("rate_per_pixel = 0.25"), {}, 1000);
    for (int frame = 1; frame <= fps; ++frame) {
      played.world.move(played.instance,
                        {{0, static_cast<float>(400 * frame * frame / fps / fps)}});
      played.world.update(1 / fps);
    }
    const std::vector<Particle> all = played.step(30).particles();
    ASSERT_EQ(all.size(), 100U) << fps;
    for (int i = 0; i < 100; ++i) ASSERT_NEAR(all[i].position.y, 4 * (i + 1), 0.01);
    EXPECT_TRUE(played.world.playing(played.instance));
  }
}

TEST(Moving, TheInheritedVelocityIsTheTrueOneAtAnyFrameRate) {
  for (const double fps : {24, 60, 144}) {
    Played played("rate = 200\nlifetime = 5\ninherit_velocity = 0.5");
    for (int frame = 1; frame <= fps; ++frame) {
      played.world.move(played.instance, {{static_cast<float>(300 * frame / fps), 0}});
      played.world.update(1 / fps);
    }
    for (const Particle& p : played.particles()) ASSERT_NEAR(p.velocity.x, 150, 0.01) << fps;
    EXPECT_AT(played.step(2).particles().back().velocity, 0, 0, 0);
  }
}

TEST(Moving, ATeleportLeavesNoStreakAndGivesNoSpeed) {
  Played played("rate = 600\nrate_per_pixel = 1\ninherit_velocity = 1\nlifetime = 1");
  played.world.teleport(played.instance, {{1000, 0}});
  ASSERT_EQ(played.step().counts().alive, 10U);
  for (const Particle& p : played.particles()) {
    EXPECT_AT(p.position, 1000, 0, 0);
    EXPECT_AT(p.velocity, 0, 0, 0);
  }
}

TEST(Moving, LocalParticlesFollowAtOnceAndWorldOnesStay) {
  for (const auto& [space, x] : {std::pair{"world", 0}, std::pair{"local", 50}}) {
    Played played(std::string("burst = 1\nspace = '") + space + "'");
    played.world.move(played.instance, {{50, 0}});
    EXPECT_AT(played.quads().at(0), x, 0, 0);
    EXPECT_AT(played.step().quads().at(0), x, 0, 0);
    EXPECT_AT(played.first().position, x, 0, 0);
  }
}

TEST(Moving, LocalParticlesAndTheirTrailsTurnWithTheInstance) {
  Played played("burst = 1\nspace = 'local'\nspeed = 100\naspect = 2\ntrail.length = 0.5");
  played.step(60).world.move(played.instance, {{10, 0}, 90, 2, true});
  for (int stepped = 0; stepped < 2; ++stepped, played.step()) {
    const std::vector<Quad> quads = played.quads();
    EXPECT_AT(quads.back(), 10, -200 - stepped * 200 / 60., 0.01);
    EXPECT_AT(quads[quads.size() - 2], 10, -100 - stepped * 200 / 60., 0.01);
    EXPECT_EQ(quads.back().rotation % 32768, 16384);
    EXPECT_EQ(quads.back().height, 16);
  }
}

TEST(Transforms, AMirrorFlipsOffsetVelocitySpinAndImageButNotGravity) {
  Played played(emitter_of("burst = 1\nposition = [10, 0]\nvelocity = [100, 0]\nspin = 30\n"
                           "sprite = 'star'\ngravity = [0, 60]\npivot = [0, 0.5]"),
                {.mirror = true});
  EXPECT_AT(played.step(60).first().position, -110, 30.5, 1e-3);
  EXPECT_NEAR(played.first().rotation, -30, 1e-3);
  const Quad quad = played.quads().at(0);
  EXPECT_EQ(quad.height, -4);
  EXPECT_NEAR(quad.rotation / 65536. * 360, 150, 0.01);
  EXPECT_AT(quad, -110 - std::sqrt(3), 31.5, 1e-3);
  Played blown(emitter_of("burst = 1\ngravity = [60, 0]"), {.rotation = 90, .mirror = true});
  EXPECT_AT(blown.step(60).first().velocity, 60, 0, 1e-3);
}

TEST(Transforms, AScaleOfTwoDoublesSizesAndDistances) {
  Played played(emitter_of("burst = 1\nsize = 8\nspeed = 50"), {.scale = 2});
  const Quad quad = played.step(60).quads().at(0);
  EXPECT_AT(quad, 100, 0, 1e-3);
  EXPECT_EQ(quad.width, 16);
}

TEST(Transforms, AWorldParticleKeepsTheFacingOfItsBirth) {
  Played played(emitter_of("burst = 1\nsprite = 'star'"), {.rotation = 90});
  played.world.move(played.instance, {});
  EXPECT_EQ(played.step().quads().at(0).rotation, 16384);
}

void expect_same_when_transformed(const Effect& effect) {
  const std::vector<Particle> plain = Played(effect).step(50).particles();
  const std::vector<Particle> turned =
      Played(effect, {{100, -50}, 30, 2.5F, true, {255, 255, 255, 255}, false, 1})
          .step(50)
          .particles();
  ASSERT_EQ(turned.size(), plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const double x = -2.5 * plain[i].position.x;
    const double y = 2.5 * plain[i].position.y;
    const double cos = std::sqrt(3) / 2;
    ASSERT_TRUE(is_at(turned[i].position, 100 + x * cos - y / 2, -50 + x / 2 + y * cos, 0.1));
  }
}

// With no `gravity`, which keeps its direction, every law turns and scales with the instance.
TEST(Transforms, TheWholeEffectIsTheSameButTurnedScaledAndMirrored) {
  for (const char* tables :
       {"[[field]]\nposition = [40, 9]\nsoftening = 30\n[[field]]\ntype = 'vortex'\nkill_radius = "
        "4",
        "[[field]]\ntype = 'wind'\nvelocity = [50, 9]\n[[field]]\ntype = 'turbulence'",
        "[bounds]\nsize = [120, 80]\nedge = 'bounce'", "[bounds]\nsize = [120, 80]\nedge = 'wrap'",
        "[[collider]]\nposition = [50, 0]\nfriction = 0.2",
        "[gravitation]\nsoftening = 15\n[links]\nspring = 2\n[[field]]\nsoftening = 40"}) {
    const Effect effect = emitter_of(std::string(R"(position = [7, -3]
      shape = { type = "ring", radius = [20, 40] }
      burst = 10
      rate = 9
      speed = [20, 90]
      spread = 50
      tangential_acceleration = 20
      particle = [{ position = [1, 2], velocity = [3, 4] }]
      spawn = { on = "alive", rate = 2.1, emitter = "b", orient = "velocity" }
      [[emitter]]
      name = "b"
      shape = { type = "ring", radius = 9 }
      angle = 40
      speed = 30
      )") + tables);
    SCOPED_TRACE(tables);
    expect_same_when_transformed(effect);
  }
}

// Only pairs meet here. Where three discs touch in one step, the order is that of the grid, which
// does not turn with the instance.
TEST(Transforms, CollisionsAreTheSameButTurnedScaledAndMirrored) {
  for (const char* keys : {"", "restitution = 0.5\nfriction = 0.3", "response = 'merge'"}) {
    SCOPED_TRACE(keys);
    const Effect effect = emitter_of(std::string(R"(size = 10
      particle = [
        { position = [-20, 0], velocity = [60, 0] }, { position = [9, 4], mass = 3 },
        { position = [-200, 300], velocity = [900, 0] }, { position = [0, 306], size = 14 },
      ]
      [collisions]
      )") + keys);
    for (const Particle& disc : Played(effect).step(50).particles()) {
      ASSERT_THAT(disc.velocity.x, testing::Not(testing::AnyOf(0, 60, 900)))
          << "it has met no other";
    }
    expect_same_when_transformed(effect);
  }
}

TEST(Tints, MultiplyTheColoursOfOneInstanceAlone) {
  const Effect effect = emitter_of("burst = 1\ncolor = '#ff8000'\ntrail = {}");
  World world;
  const Instance first = world.play(effect);
  world.play(effect);
  world.set_tint(first, {128, 255, 255, 128});
  const std::vector<Quad> quads = quads_of(world);
  EXPECT_EQ(quads.front().color, (Color{64, 64, 0, 128}));
  EXPECT_EQ(quads[quads.size() - 2].color, (Color{64, 64, 0, 128}));
  EXPECT_EQ(quads.back().color, (Color{255, 128, 0, 255}));
}

TEST(Pausing, APausedInstanceIsDrawnTheSameAndThenGoesOnAsIfItNeverWas) {
  const Effect effect = effect_of(R"([links]
    spring = 1
    [[field]]
    type = "turbulence"
    [[emitter]]
    rate = 70
    timing = "random"
    lifetime = [0.2, 1]
    speed = 80
    spread = 180
    size_over_life = [1, 0]
    trail.length = 0.2)");
  Played played(effect);
  played.world.advance_to(0.995);
  played.world.set_paused(played.instance, true);
  const std::vector<Quad> held = played.quads();
  for (int frame = 0; frame < 70'000; ++frame) {
    played.world.update(0.019);
    if (frame % 5000 != 0) continue;
    ASSERT_TRUE(same_bytes(played.quads(), held)) << frame;
  }
  played.world.set_paused(played.instance, false);
  EXPECT_TRUE(same_bytes(played.step(30).quads(), Played(effect).step(90).quads()));
}

TEST(Rates, NoBirthsAreOwedForTheTimeAtZero) {
  for (const char* keys : {"rate = 7", "lifetime = 100"}) {
    Played played(emitter_of(keys), {.keep = true}, 1000);
    played.world.set_rate(played.instance, 0, 0);
    EXPECT_TRUE(played.step(600).world.playing(played.instance));
    played.world.set_rate(played.instance, 0, 100);
    EXPECT_EQ(played.step(6).counts().emitted, 10U) << keys;
  }
}

TEST(Rates, SettingOneInEveryFrameLosesNoBirths) {
  Played played(emitter_of("rate = 1\nlifetime = 1"), {}, 1000);
  for (int step = 0; step < 600; ++step) {
    played.world.set_rate(played.instance, 0, step % 2 == 0 ? 2 : 9);
    played.step();
  }
  EXPECT_EQ(played.counts().emitted, 55U);
  EXPECT_EQ(played.counts().dropped, 0U);
}

TEST(Bursts, ComeAtOnceWhereTheInstanceIsAndOnlyAnOwnCapacityLimitsThem) {
  for (const auto& [keys, count] : {std::pair{"", 500U}, std::pair{"capacity = 320", 320U}}) {
    Played played(emitter_of(std::string("lifetime = 1\n") + keys), {.keep = true}, 1000);
    played.world.burst(played.instance, 0, 300);
    played.world.move(played.instance, {{40, 0}});
    played.world.burst(played.instance, 0, 200);
    played.world.burst(played.instance, 7, 200);
    ASSERT_EQ(played.quads().size(), count);
    EXPECT_AT(played.quads().front(), 0, 0, 0);
    EXPECT_AT(played.quads().back(), 40, 0, 0);
    EXPECT_TRUE(played.step(100).world.playing(played.instance));
    played.world.stop(played.instance);
    EXPECT_FALSE(played.world.playing(played.instance));
  }
}

TEST(Fields, CoinsFlyToAMovedFieldAndVanishThere) {
  const Effect coins = effect_of(R"([[field]]
    name = "player"
    type = "target"
    strength = 3000
    kill_radius = 10
    [[emitter]]
    shape = { type = "ring", radius = 50 }
    burst = 20
    drag = 0.9
    report = "death")");
  World world;
  const Instance own = world.play(coins, {.position = {500, 0}, .rotation = 70, .scale = 2});
  const Instance other = world.play(coins, {.position = {0, -900}});
  world.move_field(own, coins.find_field("player").value(), {0, 300});
  int taken = 0;
  for (int step = 0; step < 300; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind != Event::Kind::death) continue;
      EXPECT_AT(event.position, 0, event.instance == other ? -900 : 300, 20.01);
      taken += event.instance == own ? 1 : 0;
    }
  }
  EXPECT_EQ(taken, 20);
}

TEST(Killing, EndsOneInstanceNowAndItsSlotIsAsGoodAsNew) {
  const Effect effect = emitter_of(
      "rate = 900\nlifetime = [0.1, 1]\nspeed = 9\nspread = 90\n"
      "trail = {}\nspawn = { emitter = 'b' }\n[[emitter]]\nname = 'b'\nlifetime = 1");
  World world({.max_instances = 1});
  const Instance old = world.play(effect, {.scale = 2, .tint = {9, 9, 9, 9}});
  world.advance_to(0.995);
  world.kill(old);
  EXPECT_FALSE(world.playing(old));
  EXPECT_TRUE(quads_of(world).empty());
  EXPECT_EQ(world.counts(effect, 0).alive, 0U);

  const Instance fresh = world.play(effect, {.seed = 7});
  world.kill(old);
  world.move(old, {{5, 5}});
  world.set_paused(old, true);
  EXPECT_TRUE(world.playing(fresh));
  world.advance_to(2);
  EXPECT_TRUE(same_bytes(quads_of(world), Played(effect, {.seed = 7}).step(60).quads()));
}

TEST(Events, FinishedIsReportedOnceWhetherOrNotAnythingIsDrawn) {
  Played played("burst = 3\nlifetime = 1");
  const Instance killed = played.world.play(played.effect);
  played.world.kill(killed);
  EXPECT_TRUE(played.world.events().empty());
  std::vector<std::pair<std::uint64_t, Instance>> told;
  for (int frame = 0; frame < 300; ++frame) {
    played.world.update(1. / 144);
    for (const Event& event : played.world.events())
      told.emplace_back(played.world.steps(), event.instance);
  }
  EXPECT_EQ(told, (decltype(told){{1, killed}, {60, played.instance}}));
}

TEST(Events, ReportApexHitAndDeathInOrderAndCountWhatDoesNotFit) {
  const Effect effect = emitter_of(R"(burst = 1
    velocity = [30, -300]
    gravity = [0, 600]
    lifetime = 1.4
    report = ["death", "apex", "collision"])");
  for (const std::size_t room : {9, 3}) {
    World world({.max_events = room});
    world.play(effect);
    world.add(WorldCollider{.position = {0, 10}, .size = {900, 0}, .restitution = 0.5F});
    world.advance_to(2);
    const std::span<const Event> events = world.events();
    ASSERT_EQ(events.size(), std::min<std::size_t>(room, 4) + 1);  // `finished` always fits
    EXPECT_EQ(world.lost_events(), 5 - events.size());
    EXPECT_EQ(events[0].kind, Event::Kind::apex);
    EXPECT_AT(events[0].position, 15, -72.5, 0.6);
    EXPECT_EQ(events[1].kind, Event::Kind::collision);
    EXPECT_NEAR(events[1].position.y, 8, 1e-3);
    EXPECT_AT(events[1].normal, 0, -1, 0);
    if (room > 3) {
      EXPECT_EQ(events[3].kind, Event::Kind::death);
    }
    EXPECT_EQ(events.back().kind, Event::Kind::finished);
  }
}

}  // namespace
}  // namespace mote::test
