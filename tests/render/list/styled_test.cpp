// Beams, ribbons, draw order and the details of shaded quads, as the draw list has them.

#include <cmath>
#include <cstring>
#include <set>

#include "render/cpu/rasteriser.hpp"
#include "support/looks.hpp"

namespace mote::test {
namespace {

/// Each from its first cross-section to its last.
std::vector<std::vector<Quad>> strips_of(const std::vector<Quad>& quads) {
  std::vector<std::vector<Quad>> strips(1);
  for (const Quad& quad : quads) {
    strips.back().push_back(quad);
    if (quad.figure == Figure::ribbon_end) strips.emplace_back();
  }
  EXPECT_TRUE(strips.back().empty());
  strips.pop_back();
  return strips;
}

TEST(Beams, RunBetweenTwoEndsThatMove) {
  Played played(scene_of({"draw = 'beam'\nspeed = 60\nsize = 7\nbeam.to = '$target'"},
                         "params.target = [100, 20]"),
                {.position = {5, 5}, .rotation = 90, .scale = 2});
  std::vector<Quad> quads = played.step(30).quads();
  ASSERT_EQ(quads.size(), 2U);
  EXPECT_AT(quads[0], -35, 205, 1e-3);
  EXPECT_AT(quads[1], 5, 65, 1e-3);
  EXPECT_FLOAT_EQ(quads[0].width, 14);
  played.world.set_param(played.instance, "target", Vec2{0, -300});
  quads = played.step().quads();
  EXPECT_AT(quads[0], 605, 5, 1e-3);
  EXPECT_GE(played.world.bounds(played.instance).value().right, 605);
}

TEST(Beams, StrayByUpToTheirJitterAndTakeANewShapeAtTheirRate) {
  Played played(
      scene_of({"draw = 'beam'\nsize = 2\nbeam = { to = [300, 0], jitter = 25, branches = 3, "
                "refresh = 10 }"}));
  std::vector<Quad> before = played.quads();
  float furthest = 0;
  for (int step = 1; step <= 120; ++step) {
    const std::vector<Quad> quads = played.step().quads();
    EXPECT_EQ(same_bytes(quads, before), step % 6 != 0) << step;
    before = quads;
    const auto strips = strips_of(quads);
    ASSERT_EQ(strips.size(), 4U);
    const std::vector<Quad>& trunk = strips.back();  // which lies over its branches
    EXPECT_AT(trunk.front(), 300, 0, 1e-3);
    EXPECT_AT(trunk.back(), 0, 0, 1e-3);
    for (const Quad& section : trunk) furthest = std::max(furthest, std::abs(section.y));
    for (std::size_t branch = 0; branch < 3; ++branch) {
      EXPECT_EQ(strips[branch].front().width, 0);
      EXPECT_LE(std::abs(strips[branch].back().y), 25);
    }
    const Rect bounds = played.world.bounds(played.instance).value();
    for (const Quad& quad : quads) EXPECT_TRUE(quad.y > bounds.top && quad.y < bounds.bottom);
  }
  EXPECT_GT(furthest, 15);
  EXPECT_LE(furthest, 25);
}

TEST(Beams, TaperAndShareAShapeByTheirSeed) {
  const std::string keys = "draw = 'beam'\nsize = 2\nbeam = { jitter = 25, taper = 0.75";
  const auto strips = strips_of(
      Played(scene_of({keys + ", seed = 7 }", keys + ", seed = 7 }", keys + " }"})).quads());
  ASSERT_EQ(strips.size(), 3U);
  EXPECT_TRUE(same_bytes(strips[0], strips[1]));
  EXPECT_FALSE(same_bytes(strips[0], strips[2]));
  EXPECT_NEAR(strips[0].front().width, 0.5, 1e-5);
  EXPECT_NEAR(strips[0].back().width, 2, 1e-5);

  const std::string glow = "draw = 'beam'\nsize = 60\nbeam = { jitter = 25, seed = 7 }";
  const auto wide = strips_of(Played(scene_of({glow})).quads()).at(0);
  ASSERT_EQ(wide.size(), strips[0].size());
  for (std::size_t i = 0; i < wide.size(); ++i)
    EXPECT_AT(wide[i], strips[0][i].x, strips[0][i].y, 0);
}

TEST(Beams, AreLeftOutWholeBeyondAMillionCrossSections) {
  // Each has 17 bolts of 33 cross-sections.
  Played played(
      scene_of({"burst = 5000\ndraw = 'beam'\nsize = 1\nbeam = { to = [3000, 0], jitter = 1, "
                "branches = 16 }"}));
  DrawList list;
  list.collect(played.world);
  EXPECT_EQ(list.quads().size(), 1783U * 17 * 33);
}

TEST(Ribbons, JoinEachInstancesParticlesInASmoothCurve) {
  const Effect effect = emitter_of(
      "draw = 'ribbon'\nrate = 12\nlifetime = 5\nsize = 4\n"
      "shape = { type = 'ring', radius = 100, arc = [0, 0] }\nangle_step = 30");
  World world;
  world.play(effect);
  world.play(effect, {.position = {500, 0}});
  world.advance_to(0.9);
  const auto strips = strips_of(quads_of(world));
  ASSERT_EQ(strips.size(), 2U);
  const Particle oldest = particles_of(world, effect).front();
  EXPECT_AT(strips[0].back(), oldest.position.x, oldest.position.y, 1e-3);
  EXPECT_GT(strips[1].front().x, 399);
  // The chords between the particles sag by 3.4 px. The first and the last have only one neighbour.
  for (std::size_t i = 5; i + 6 < strips[0].size(); ++i) {
    const Quad& from = strips[0][i];
    const Quad& to = strips[0][i + 1];
    EXPECT_NEAR(std::hypot((from.x + to.x) / 2, (from.y + to.y) / 2), 100, 0.4) << i;
  }
  EXPECT_GT(strips[0].size(), 25U);
}

TEST(Ribbons, FollowAnInstanceThatTheGameMoves) {
  Played played(emitter_of("draw = 'ribbon'\nrate_per_pixel = 0.1\nlifetime = 1\nsize = 6"), {},
                100);
  EXPECT_TRUE(played.step().quads().empty());
  for (int step = 1; step <= 10; ++step) {
    played.world.move(played.instance, {{25.F * static_cast<float>(step), 0}});
    played.step();
  }
  const auto strips = strips_of(played.quads());
  ASSERT_EQ(strips.size(), 1U);
  EXPECT_NEAR(strips[0].front().x, 250, 10.01);
  EXPECT_NEAR(strips[0].back().x, 0, 10.01);
}

TEST(Sort, OrdersParticlesByAgeOrByHeight) {
  const std::string keys = "rate = 3000\nlifetime = 1\nvelocity = [100, [-900, 900]]\nsort = ";
  const std::vector<Quad> oldest = Played(keys + "'oldest'").step(30).quads();
  std::vector<Quad> expected(oldest.rbegin(), oldest.rend());
  ASSERT_GE(oldest.size(), 1500U);
  EXPECT_TRUE(same_bytes(Played(keys + "'newest'").step(30).quads(), expected));
  expected = oldest;
  std::stable_sort(expected.begin(), expected.end(),
                   [](const Quad& a, const Quad& b) { return a.y < b.y; });
  EXPECT_TRUE(same_bytes(Played(keys + "'y'").step(30).quads(), expected));
}

TEST(Flipbooks, StartOnAnyFrameOfTheirRangeAndStayApart) {
  Played played(
      "burst = 200\nsprite = { file = 'fire', play = 'loop', fps = 60, start_frame = [2, 5] }");
  const std::vector<Particle> born = played.particles();
  std::set<std::uint32_t> frames;
  for (const Particle& particle : born) frames.insert(particle.frame);
  EXPECT_EQ(frames, (std::set<std::uint32_t>{2, 3, 4, 5}));
  const std::vector<Quad> quads = played.step(4).quads();
  for (std::size_t i = 0; i < born.size(); ++i) {
    EXPECT_EQ(
        static_cast<std::uint32_t>(quads[i].figure) - static_cast<std::uint32_t>(Figure::sprite),
        (born[i].frame + 4) % 8);
    EXPECT_EQ(played.particles()[i].frame, (born[i].frame + 4) % 8);
  }
}

TEST(ShadedBatches, AreLeftOutWhereNothingNeedsThem) {
  DrawList list;
  list.collect(Played("burst = 3\nadditive = 0.5\ntumble = 90\nsort = 'y'").world);
  EXPECT_EQ(list.quads().size(), 3U);
  EXPECT_TRUE(list.materials().empty() && list.shadings().empty() && list.details().empty());
}

TEST(ShadedBatches, FollowTheLayersAndVisibilityOfTheirInstances) {
  const Effect effect =
      emitter_of("burst = 1\nspeed = 60\nintensity = 2\ntrail = { width_over_length = 1 }");
  World world;
  const Instance front = world.play(effect, {.position = {0, 10}});
  const Instance hidden = world.play(effect, {.position = {0, 20}});
  world.play(effect, {.position = {0, 30}, .tint = {255, 0, 0, 255}});
  world.set_layer(front, 5);
  world.set_visible(hidden, false);
  world.advance_to(0.1);
  DrawList list;
  list.collect(world);
  std::vector<float> heights;
  for (const Quad& quad : list.quads()) heights.push_back(quad.y);
  EXPECT_EQ(heights, (std::vector<float>{30, 30, 30, 10, 10, 10}));
  EXPECT_FLOAT_EQ(list.details()[0].color[0], 2);
  EXPECT_EQ(list.details()[2].color[1], 0);
  EXPECT_FLOAT_EQ(list.details()[5].color[1], 2);
  EXPECT_EQ(quads_of(world, {.min_layer = 1}).size(), 3U);
}

std::vector<Color> rasterised(const DrawList& list, Vec2 origin, bool with_details) {
  render::Rasteriser rasteriser({100, 100, 1, origin}, {0, 0, 0, 0}, 1, {});
  rasteriser.draw(
      list.quads(), list.batches(), list.atlas(), render::Rasteriser::Result::picture,
      with_details ? list.materials() : std::span<const Material>(),
      with_details ? render::Shaded{list.shadings(), list.details()} : render::Shaded{});
  return {rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end()};
}

TEST(ShadedBatches, KeepTheirDetailsThroughCulling) {
  std::size_t culled = 0;
  for (const auto& [name, effect] : scenes_of_each_look()) {
    Played played(effect);
    played.world.play(scene_of({"burst = 9\nshape = 'rect'\nlayer = -1"}));
    played.step(18);
    DrawList whole;
    DrawList part;
    whole.collect(played.world);
    part.collect(played.world, {.view = Rect{10, 5, 110, 105}});
    culled += whole.quads().size() - part.quads().size();
    EXPECT_TRUE(rasterised(whole, {-10, -5}, true) == rasterised(part, {-10, -5}, true)) << name;
  }
  EXPECT_GT(culled, 0U);
}

TEST(ShadedBatches, GiveARendererThatIgnoresThemAboutAsMuchLight) {
  const auto ratio = [](const std::string& keys) {
    DrawList list;
    list.collect(Played(scene_of({"size = 80\n" + keys})).world);
    return Shot{100, 100, rasterised(list, {50, 50}, false)}.total() /
           Shot{100, 100, rasterised(list, {50, 50}, true)}.total();
  };
  for (const char* keys :
       {"draw = 'ring'\narc = 200", "draw = 'polygon'\nsides = 3",
        "draw = 'polygon'\nthickness = 5", "draw = 'square'\nerode.over_life = 0.6",
        "intensity = 0.5", "draw = 'beam'\nintensity = 2"}) {
    EXPECT_NEAR(ratio(keys), 1, 0.05) << keys;
  }
  for (const char* blend : {"erase", "distort"}) {
    EXPECT_EQ(Played("burst = 1\nblend = '" + std::string(blend) + "'").quads().at(0).color,
              (Color{0, 0, 0, 0}));
  }
}

TEST(ShadedBatches, HaveTheIntensityOfEachParticlesBirth) {
  Played played(scene_of({"rate = 60\nlifetime = 1\nintensity = '$power'"}, "params.power = 1"));
  played.step(2).world.set_param(played.instance, "power", 5.0);
  std::vector<std::byte> saved(played.step(2).world.save({}));
  played.world.save(saved);
  World other;
  ASSERT_EQ(other.restore(saved, std::vector{played.effect}), Restored::ok);
  DrawList list;
  list.collect(other);
  EXPECT_FLOAT_EQ(list.details().front().color[0], 1);
  EXPECT_FLOAT_EQ(list.details().back().color[0], 5);
}

}  // namespace
}  // namespace mote::test
