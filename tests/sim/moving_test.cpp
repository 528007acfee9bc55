// Births along an instance's path, at any frame rate, and what its later moves leave alone.

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "effect/schema.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

double degrees_of(Vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi; }

/// A value for every key of an emitter, and the keys that it needs to have an effect.
const std::map<std::string, std::string> kEmitterKeys = {
    {"name", "'a'"},
    {"position", "[30, -20]\ntangential_acceleration = 80"},
    {"shape", "{ type = 'ring', radius = [5, 20] }"},
    {"space", "'world'"},
    {"rate", "600\nduration = 0.05"},
    {"rate_per_pixel", "0.5\nduration = 0.05"},
    {"timing", "'random'\nrate = 600\nduration = 0.05"},
    {"burst", "[3, 9]"},
    {"delay", "0.02"},
    {"duration", "0.03\nrate = 300"},
    {"repeat", "0.02\ncycles = 3"},
    {"cycles", "2\nrepeat = 0.03"},
    {"prewarm", "0.2"},
    {"capacity", "2"},
    {"priority", "2"},
    {"lifetime", "[1.5, 3]"},
    {"speed", "[-50, 200]"},
    {"angle", "70"},
    {"spread", "180"},
    {"aim", "'outward'\nshape = 'circle'\nspeed_over_life = [1, 0]"},
    {"angle_step", "25\nspeed_over_life = [1, 2]"},
    {"speed_over_life", "[1, 0]"},
    {"velocity", "[[10, 40], -30]\nspeed_over_life = [0, 1]"},
    {"inherit_velocity", "1"},
    {"orbit", "1\nshape = 'ring'\nradial_acceleration = -90"},
    {"gravity", "[20, 90]"},
    {"drag", "0.97"},
    {"radial_acceleration", "[40, 90]\nposition = [30, -20]"},
    {"tangential_acceleration", "100"},
    {"linear_acceleration", "60"},
    {"damping", "70"},
    {"max_speed", "60"},
    {"revolve", "90"},
    {"mass", "3"},
    {"collision_size", "3"},
    {"mask", "5"},
    {"ignore_level", "true"},
    {"size", "9"},
    {"rotation", "20\naspect = 2"},
    {"spin", "50\nsprite = 'star'\nrotation = [0, 360]"},
    {"aspect", "2"},
    {"pivot", "[0, 0]"},
    {"align", "'angle'\naspect = 2"},
    {"layer", "1"},
    {"color", "'red'"},
    {"color_spread", "'gray'"},
    {"end_color", "'red'"},
    {"end_color_spread", "'gray'\nend_color = 'red'"},
    {"alpha", "0.5"},
    {"size_over_life", "[1, 2]"},
    {"aspect_over_life", "[1, 2]"},
    {"alpha_over_life", "[1, 0]"},
    {"color_over_life", "['red', 'blue']"},
    {"draw", "'streak'"},
    {"stretch", "0.1\ndraw = 'streak'"},
    {"blend", "'add'"},
    {"sprite", "'smoke'"},
    {"trail", "{}"},
    {"change", "{ of = 'speed', to = 0 }"},
    {"particle", "[{ position = [4, 5], velocity = [9, 30] }]\ndamping = 9"},
    {"particles", "''"},
    {"spawn",
     "[{ on = 'alive', emitter = 'b', rate = 3.3 }, { on = 'alive', emitter = 'b', rate = 2.1, "
     "orient = 'velocity' }]"},
    {"path", "{ points = [[0, 0], [90, 20], [99, 80]], orient = true }"},
    {"goal", "{ shape = 'ring' }"},
    {"size_over_speed", "[1, 2]"},
    {"color_over_speed", "['red', 'blue']"},
    {"speed_range", "[0, 50]\nsize_over_speed = [1, 2]"},
    {"arrows", "'acceleration'"},
    {"arrow_time", "1"},
    {"tumble", "[100, 300]"},
    {"sort", "'y'"},
    {"back_color", "'red'\ntumble = 400"},
    {"intensity", "3"},
    {"thickness", "2\ndraw = 'ring'"},
    {"thickness_over_life", "[1, 0]\ndraw = 'ring'"},
    {"arc", "90\ndraw = 'ring'"},
    {"sides", "3\ndraw = 'polygon'"},
    {"beam", "{ jitter = 9 }\ndraw = 'beam'"},
    {"additive", "0.5"},
    {"distortion", "3\nblend = 'distort'"},
    {"color_map", "['red', 'blue']"},
    {"erode", "{}"},

    {"animate", "{ of = 'drag', keys = [[0, 1], [1, 0.5]] }"},
    {"report", "'death'"}};

/// The scene reference names these: they act through the instance's position or its scale.
bool follows_position(const std::string& keys) {
  return keys.find("radial_acceleration") != std::string::npos ||
         keys.find("tangential_acceleration") != std::string::npos;
}
bool follows_scale(const std::string& keys) { return keys.find("gravity") != std::string::npos; }

/// Plays a burst for 0.1 s, makes a move, and goes on for a second.
void expect_move_changes_nothing(const std::string& keys) {
  std::string text = keys;
  for (const std::string usual : {"burst = 5", "lifetime = 2", "speed = 100", "spread = 40"}) {
    const std::string key = '\n' + usual.substr(0, usual.find('=') + 1);
    if (('\n' + keys).find(key) == std::string::npos) text += '\n' + usual;
  }
  const Effect effect = emitter_of(text +
                                   "\n[[emitter]]\nname = 'b'\nlifetime = 2\nspeed = 40\n"
                                   "angle = 30\nshape = 'line'\nrevolve = 40\naspect = 2");
  for (const Transform first : {Transform{}, Transform{{9, 4}, 50, 0.5F, true}}) {
    const auto run = [&](const Transform& later) {
      Played played(effect, {first.position, first.rotation, first.scale, first.mirror}, 1000);
      played.step(6).world.move(played.instance, later);
      return played.step(60).particles();
    };
    const std::vector<Particle> still = run(first);
    std::vector<Transform> moves(4, first);
    moves[0].rotation += 100;
    moves[1].mirror = !first.mirror;
    if (!follows_scale(keys)) moves[2].scale *= 3;
    if (!follows_position(keys)) moves[3].position = {300, -200};
    for (std::size_t move = 0; move < moves.size(); ++move) {
      SCOPED_TRACE(keys + "\nmove " + std::to_string(move));
      const std::vector<Particle> moved = run(moves[move]);
      ASSERT_FALSE(still.empty());
      ASSERT_EQ(moved.size(), still.size());
      for (std::size_t i = 0; i < still.size(); ++i) {
        ASSERT_TRUE(is_at(moved[i].position, still[i].position.x, still[i].position.y, 0.02));
        ASSERT_NEAR(moved[i].rotation, still[i].rotation, 0.02);
      }
    }
  }
}

TEST(LaterMoves, LeaveWorldParticlesAloneWithEveryKeyOfAnEmitter) {
  Emitter emitter;
  for (const Key& key : keys_of(emitter)) {
    const auto value = kEmitterKeys.find(std::string(key.name));
    ASSERT_NE(value, kEmitterKeys.end()) << "this test needs a value for " << key.name;
    expect_move_changes_nothing(value->first + " = " + value->second);
  }
}

TEST(LaterMoves, LeaveWorldParticlesAloneWithEveryChange) {
  Change change;
  const auto keys = keys_of(change);
  for (const std::string_view of : std::get<Choice>(keys[0].slot).names) {
    expect_move_changes_nothing("shape = 'ring'\naspect = 2\nchange = { by = 60, of = '" +
                                std::string(of) + "' }");
  }
}

TEST(LaterMoves, AMirrorFlipsNoSpriteThatIsInFlight) {
  Played played(emitter_of("burst = 1\nsprite = 'star'\nrotation = [0, 360]\npivot = [0, 0]"), {},
                1);
  const Quad before = played.quads().at(0);
  played.world.move(played.instance, {.mirror = true});
  played.world.burst(played.instance, 0, 1);
  played.step().world.move(played.instance, {});
  const std::vector<Quad> quads = played.step().quads();
  EXPECT_EQ(quads.at(0).rotation, before.rotation);
  EXPECT_EQ(quads.at(0).height, 4);
  EXPECT_EQ(quads.at(1).height, -4);
}

TEST(Turning, BirthsAreSpreadAlongTheShortWayRound) {
  for (const char* keys : {"", "speed_over_life = [1, 1]", "aspect = 2"}) {
    for (const auto& [from, to, turn] : {std::tuple{0.F, 30.F, 30}, std::tuple{10.F, 340.F, -30}}) {
      Played played(emitter_of(std::string("rate = 6000\nspeed = 400\nlifetime = 1\n"
                                           "position = [50, 0]\n") +
                               keys),
                    {.rotation = from});
      played.world.move(played.instance, {.rotation = to});
      const std::vector<Particle> all = played.step().particles();
      ASSERT_EQ(all.size(), 100U);
      for (std::size_t i = 0; i < all.size(); ++i) {
        const double angle = from + turn * static_cast<double>(i + 1) / 100;
        ASSERT_NEAR(degrees_of(all[i].velocity), angle, 0.01) << keys;
        ASSERT_NEAR(degrees_of(all[i].position), angle, 0.01) << keys;
      }
    }
  }
}

TEST(Turning, ATeleportAndAFlipAreInstant) {
  for (const bool flips : {false, true}) {
    Played played("rate = 600\nspeed = 400\nlifetime = 1");
    flips ? played.world.move(played.instance, {.rotation = -120, .mirror = true})
          : played.world.teleport(played.instance, {.rotation = 60});
    for (const Particle& p : played.step().particles())
      ASSERT_NEAR(degrees_of(p.velocity), 60, 0.01);
  }
}

// At 6,000 births a second, each is 0.1 px and 0.03 degrees on from the last.
TEST(FrameRates, EveryBirthIsWhereTheOwnerWasAtThatMoment) {
  for (const double fps : {24, 50, 60, 75, 120, 144, 600}) {
    Played played("rate = 6000\nlifetime = 9\nspeed = 0.001");
    for (int frame = 1; frame <= fps; ++frame) {
      const auto time = static_cast<float>(frame / fps);
      played.world.move(played.instance, {{600 * time, 0}, 170 * time});
      played.world.update(1 / fps);
      float nearest = -1;
      for (const Quad& quad : played.quads()) {
        if (quad.width > 0) nearest = std::max(nearest, quad.x);
      }
      ASSERT_NEAR(nearest, 600 * time, 0.11) << fps << " fps, frame " << frame;
    }
    const std::vector<Particle> all = played.particles();
    ASSERT_EQ(all.size(), 6000U);
    for (const Particle& p : all) {
      ASSERT_NEAR(p.position.x, (p.id + 1) / 10., 0.01) << fps;
      ASSERT_NEAR(degrees_of(p.velocity), (p.id + 1) * 170 / 6000., 0.01) << fps;
    }
  }
}

TEST(FrameRates, AMovedInstanceKeepsItsRateAndItsBurstsShowAtOnce) {
  Played played(emitter_of("rate = 1\nlifetime = 9"), {}, 2000);
  for (int frame = 1; frame <= 600; ++frame) {
    played.world.move(played.instance, {{static_cast<float>(frame), 0}});
    played.world.set_rate(played.instance, 0, 1000);
    if (frame == 303) played.world.burst(played.instance, 0, 50);
    played.world.update(1. / 600);
    const std::vector<Quad> quads = played.quads();
    const auto shown =
        std::count_if(quads.begin(), quads.end(), [](auto q) { return q.width > 0; });
    ASSERT_NEAR(static_cast<double>(shown), frame / 0.6 + (frame >= 303 ? 50 : 0), 1) << frame;
  }
}

struct TickGame {
  double tick_rate;
  double fps;
  bool moves_each_frame;  ///< Otherwise in each tick.
  double phase;           ///< Of the ticks, at the start.
};

/// Moves an owner at 300 px/s in ticks for 3 s, and returns the particles of the last second.
std::vector<Particle> run_ticks(const TickGame& game, const std::string& keys) {
  Played played("rate = 600\nlifetime = 1\n" + keys);
  const auto move = [&](int tick) {
    played.world.move(played.instance, {{static_cast<float>(300 * tick / game.tick_rate), 0}});
  };
  for (int frame = 1, tick = 0; frame <= 3 * game.fps; ++frame) {
    while (tick + 1 <= frame * game.tick_rate / game.fps + game.phase) {
      ++tick;
      if (!game.moves_each_frame) move(tick);
    }
    if (game.moves_each_frame) move(tick);
    played.world.update(1 / game.fps);
  }
  return played.particles();
}

TEST(FixedTicks, TheInheritedVelocityIsSteadyAndBirthsAreEvenlySpaced) {
  for (const double tick_rate : {20, 30, 50, 60, 120}) {
    for (const double fps : {30, 45, 60, 75, 90, 120, 144, 165, 240}) {
      for (const int variant : {0, 1, 2, 3}) {
        const TickGame game{tick_rate, fps, variant % 2 == 0, variant < 2 ? 1e-9 : 0.6};
        SCOPED_TRACE(testing::PrintToString(std::tuple(tick_rate, fps, variant)));
        // A tick of whole steps is recognised exactly. Another is measured.
        const double tolerance = tick_rate == 50 || tick_rate == 120 ? 4 : 0.1;
        for (const Particle& p : run_ticks(game, "inherit_velocity = 1")) {
          ASSERT_NEAR(p.velocity.x, 300, tolerance);
        }
        const std::vector<Particle> all = run_ticks(game, "");
        for (std::size_t i = 10; i < all.size(); ++i) {
          ASSERT_NEAR(all[i].position.x - all[i - 10].position.x, 5, 0.5);
        }
      }
    }
  }
}

TEST(FixedTicks, SmoothAccelerationIsNotTakenForThem) {
  for (const double fps : {30, 45, 60, 144}) {
    Played played("rate = 600\nlifetime = 9\ninherit_velocity = 1");
    float x = 0;
    for (int frame = 1; frame <= 60; ++frame) {
      const auto speed = static_cast<float>(20 * std::abs(30 - frame % 60) + 20);
      x += speed / static_cast<float>(fps);
      played.world.move(played.instance, {{x, 0}});
      played.world.update(1 / fps);
      ASSERT_NEAR(played.particles().back().velocity.x, speed, 0.05) << fps << " " << frame;
    }
  }
}

TEST(FixedTicks, AMoveThatIsCorrectedWithinItsFrameIsNotTakenForThem) {
  Played played("rate = 600\nlifetime = 9\ninherit_velocity = 1");
  for (int frame = 1; frame <= 60; ++frame) {
    const auto x = static_cast<float>(5 * frame);
    if (frame % 7 == 0) played.world.move(played.instance, {{x + 3, 0}});
    played.world.move(played.instance, {{x, 0}});
    played.world.update(1. / 60);
    ASSERT_NEAR(played.particles().back().velocity.x, 300, 0.05) << frame;
  }
}

TEST(FixedTicks, AnOwnerThatStopsIsReachedAndPassesOnNoSpeed) {
  Played played("rate = 600\nlifetime = 9\ninherit_velocity = 1");
  for (int frame = 1; frame <= 150; ++frame) {
    const int ticks = std::min(frame * 60 / 144, 60);
    played.world.move(played.instance, {{static_cast<float>(5 * ticks), 0}});
    played.world.update(1. / 144);
  }
  EXPECT_AT(played.particles().back().position, 300, 0, 0);
  EXPECT_AT(played.particles().back().velocity, 0, 0, 0);
}

}  // namespace
}  // namespace mote::test
