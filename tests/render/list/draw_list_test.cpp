// What the draw list holds, and in which order.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "effect/shared_effect.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

std::vector<float> xs(const std::vector<Quad>& quads) {
  std::vector<float> all;
  for (const Quad& quad : quads) {
    if (quad.width > 0) all.push_back(quad.x);
  }
  return all;
}

TEST(DrawList, TheFirstDrawIsRight) {
  const Effect effect = emitter_of("burst = 8\n speed = 500\n spread = 180");
  for (const double time_so_far : {0.0, 0.007}) {  // the second is between two steps
    World world;
    world.update(time_so_far);
    world.play(effect, {.position = {300, 200}});
    const std::vector<Quad> quads = quads_of(world);
    ASSERT_EQ(quads.size(), 8U);
    for (const Quad& quad : quads) {
      EXPECT_AT(quad, 300, 200, 0);
      EXPECT_EQ(quad.width, 4);
    }
  }
}

TEST(DrawList, SlowMotionIsSmoothAndAPauseIsStill) {
  Played played("burst = 1\n speed = 60");
  for (int frame = 1; frame <= 40; ++frame) {
    played.world.update(0.1 / 60);
    const Quad quad = played.quads().at(0);
    EXPECT_NEAR(quad.x, 0.1 * frame, 1e-4);
    played.world.update(0);
    const Quad paused = played.quads().at(0);
    EXPECT_EQ(std::memcmp(&paused, &quad, sizeof quad), 0);  // NOLINT: the bytes are the point
  }
}

TEST(DrawList, BetweenStepsItShowsThoseAliveAtThatTime) {
  // Born at 1, 2, 3... ms, and 9 ms is the age of death.
  Played played("rate = 1000\n speed = 1000\n lifetime = 0.009");
  played.world.advance_to(0.0225);
  const std::vector<float> places = xs(played.quads());
  ASSERT_EQ(places.size(), 9U);
  for (int i = 0; i < 9; ++i) EXPECT_NEAR(places[i], 8.5 - i, 1e-3);
}

TEST(DrawList, BetweenStepsABounceStaysOnThisSideOfTheWall) {
  Played played(R"(burst = 1
    position = [90, 0]
    size = 10
    speed = 600
    [bounds]
    size = [200, 200]
    edge = "bounce"
    restitution = 0.5)");
  for (const auto& [share, x] : {std::pair{0.2, 92.0}, {0.5, 95.0}, {0.9, 93.0}}) {
    played.world.advance_to(share / 60);
    EXPECT_NEAR(played.quads().at(0).x, x, 1e-3);
  }
}

TEST(DrawList, LooksComeFromAgeAlsoInAReusedSlot) {
  Played played(R"(burst = 1
    repeat = 2
    lifetime = 1
    size = 20
    size_over_life = [0, 1]
    color_over_life = ["red", "blue"])");
  for (int life = 0; life < 2; ++life, played.step(90)) {
    EXPECT_EQ(played.quads().at(0).width, 0);
    EXPECT_EQ(played.quads().at(0).color, (Color{255, 0, 0, 255}));
    const Quad halfway = played.step(30).quads().at(0);
    EXPECT_EQ(halfway.width, 10);
    EXPECT_NEAR(halfway.color.r, 127.5, 0.5);
    EXPECT_NEAR(halfway.color.b, 127.5, 0.5);
  }
}

TEST(DrawList, ADeathDoesNotReorderTheSurvivors) {
  Played played(R"(particle = [{ position = [1, 0], velocity = [0, 6000] }, { position = [2, 0] },
                {position = [3, 0] }, { position = [4, 0] }]
    [bounds]
    size = [50, 50])");
  EXPECT_EQ(xs(played.step(3).quads()), (std::vector<float>{2, 3, 4}));
}

TEST(DrawList, OrderIsLayerThenEffectThenEmitter) {
  const auto dot = [](int x, int layer, const std::string& blend) {
    return "[[emitter]]\n burst = 1\n position = [" + std::to_string(x) +
           ", 0]\n layer = " + std::to_string(layer) + "\n blend = '" + blend + "'\n";
  };
  World world;
  world.play(effect_of(dot(5, 1, "screen") + dot(2, 0, "add") + dot(3, 0, "alpha")));
  world.play(effect_of(dot(4, 0, "multiply") + dot(1, -1, "alpha")));
  EXPECT_EQ(xs(quads_of(world)), (std::vector<float>{1, 2, 3, 4, 5}));

  DrawList list;
  list.collect(world);
  std::vector<std::tuple<std::size_t, std::size_t, Blend>> batches;
  for (const Batch& batch : list.batches())
    batches.emplace_back(batch.first, batch.count, batch.blend);
  EXPECT_EQ(batches, (decltype(batches){
                         {0, 3, Blend::over}, {3, 1, Blend::multiply}, {4, 1, Blend::screen}}));
}

TEST(DrawList, AStreakTrailsBehindButNotPastItsBirth) {
  Played played("burst = 1\n velocity = [0, 600]\n size = 2\n draw = 'streak'\n stretch = 0.05");
  EXPECT_NEAR(played.step().quads().at(0).width, 2 + 10, 1e-4);
  const Quad quad = played.step(9).quads().at(0);
  EXPECT_AT(quad, 0, 100 - 15, 1e-3);
  EXPECT_NEAR(quad.width, 2 + 30, 1e-4);
  EXPECT_EQ(std::tuple(quad.height, quad.rotation, quad.figure),
            std::tuple(2, 16384, Figure::streak));
}

TEST(DrawList, MarkersShowEmittersAttractorsAndRepellers) {
  const std::vector<Quad> quads = quads_of(Played(built_in("two-fields")).world, {.markers = true});
  ASSERT_EQ(xs(quads), (std::vector<float>{-150, -300, -200}));
  EXPECT_TRUE(quads[0].color.r == quads[0].color.g && quads[0].color.g == quads[0].color.b);
  EXPECT_EQ(quads[1].color, (Color{0, 255, 0, 255}));
  EXPECT_EQ(quads[2].color, (Color{255, 0, 0, 255}));
}

void expect_quad_shows(const Quad& quad, const Particle& p, const Emitter& emitter) {
  const double radians = p.rotation * std::numbers::pi / 180;
  const bool streak = emitter.draw == DrawMode::streak;
  const double tail =
      streak ? std::hypot(p.velocity.x, p.velocity.y) * std::min<double>(emitter.stretch, p.age)
             : 0;
  const double along = (0.5 - emitter.pivot.x) * p.size - tail / 2;
  const double across = (0.5 - emitter.pivot.y) * p.size * emitter.aspect.value_or(1);
  EXPECT_AT(quad, p.position.x + along * std::cos(radians) - across * std::sin(radians),
            p.position.y + along * std::sin(radians) + across * std::cos(radians), 2e-3);
  EXPECT_NEAR(quad.width, p.size + tail, 1e-3);
  EXPECT_NEAR(quad.height, p.size * emitter.aspect.value_or(1), 1e-4);
  EXPECT_NEAR(std::remainder(quad.rotation * 360.0 / 65536 - p.rotation, 360), 0, 0.004);
  EXPECT_NEAR(quad.color.r, 255 * p.r * p.a, 0.501);
  EXPECT_NEAR(quad.color.g, 255 * p.g * p.a, 0.501);
  EXPECT_NEAR(quad.color.b, 255 * p.b * p.a, 0.501);
  EXPECT_NEAR(quad.color.a, emitter.blend == BlendMode::add ? 0 : 255 * p.a, 0.501);
}

TEST(DrawList, QuadsShowTheParticlesOfRandomScenes) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    Played played(random_effect(seed, {.crowd = seed % 30 == 0 ? 400. : 3.}));
    const std::vector<Emitter>& emitters = data_of(played.effect).emitters;
    std::vector<Particle> particles = played.step(40).particles();
    std::stable_sort(particles.begin(), particles.end(), [&](const Particle& a, const Particle& b) {
      return emitters[a.emitter].layer < emitters[b.emitter].layer;
    });
    const std::vector<Quad> quads = played.quads();
    ASSERT_EQ(quads.size(), particles.size());
    for (std::size_t i = 0; i < quads.size(); ++i, ++compared) {
      expect_quad_shows(quads[i], particles[i], emitters[particles[i].emitter]);
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", quad " << i;
    }
  }
  EXPECT_GT(compared, 30'000U);
}

}  // namespace
}  // namespace mote::test
