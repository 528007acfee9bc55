// Culling and meshes. tests/render/gl checks what the meshes look like.

#include <cmath>
#include <cstring>
#include <limits>

#include "render/list/cull_kernel.hpp"
#include "render/list/mesh_builder.hpp"
#include "support/drawing.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

void expect_batches_cover(std::span<const Batch> batches, std::size_t count) {
  std::size_t next = 0;
  for (const Batch& batch : batches) {
    EXPECT_EQ(batch.first, next);
    EXPECT_GT(batch.count, 0U);
    next += batch.count;
  }
  EXPECT_EQ(next, count);
}

TEST(Culling, NeverChangesThePixelsOfABuiltInScene) {
  TestRng rng;
  DrawList whole;
  DrawList culled;
  std::size_t left_out = 0;
  for (const BuiltInScene& scene : built_in_scenes()) {
    Played played(effect_of(scene.text));
    if (scene.name != "galaxy") played.world.advance_to(played.effect.canvas().duration / 8);
    for (const float zoom : {0.25F, 1.F, 4.F}) {
      whole.collect(played.world, {.markers = true, .zoom = zoom});
      ASSERT_FALSE(whole.quads().empty()) << scene.name;
      const Quad& shown = whole.quads()[rng.engine() % whole.quads().size()];
      const Vec2 corner{shown.x - rng(0, 20), shown.y - rng(0, 20)};
      const Rect view{corner.x, corner.y, corner.x + kWidth / zoom, corner.y + kHeight / zoom};
      culled.collect(played.world, {.markers = true, .view = view, .zoom = zoom});
      expect_batches_cover(culled.batches(), culled.quads().size());
      left_out += whole.quads().size() - culled.quads().size();
      const auto pixels = [&](const DrawList& list) {
        Rasteriser rasteriser({kWidth, kHeight, zoom, {-corner.x * zoom, -corner.y * zoom}}, {}, 1,
                              {});
        rasteriser.draw(list.quads(), list.batches(), list.atlas(), Rasteriser::Result::picture,
                        list.materials(), {list.shadings(), list.details()});
        return std::vector(rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end());
      };
      EXPECT_EQ(largest_difference(pixels(culled), pixels(whole)), 0)
          << scene.name << " at " << zoom;
    }
  }
  EXPECT_GT(left_out, 10'000U);
}

TEST(Culling, KeepsOrderAndWholeRibbonsAndJoinsBatches) {
  const auto at = [](float x, Figure figure, std::uint16_t rotation = 0) {
    return Quad{x, 0, 60, figure == Figure::sprite ? -2.F : 2.F, {}, rotation, figure};
  };
  const std::vector<Quad> kept{at(-20, Figure::sprite), at(-900, Figure::ribbon),
                               at(-800, Figure::ribbon), at(900, Figure::ribbon_end),
                               at(5, Figure::glow)};
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::best}) {
    std::vector<Quad> quads{at(-20, Figure::square, 16384),
                            kept[0],
                            kept[1],
                            kept[2],
                            kept[3],
                            at(200, Figure::ribbon),
                            at(300, Figure::ribbon_end),
                            at(std::numeric_limits<float>::quiet_NaN(), Figure::circle),
                            kept[4]};
    Vector<Batch> batches{{0, 5}, {5, 3, Blend::screen}, {8, 1}};
    quads.resize(render::cull_kernel(simd)(quads.data(), batches, {10, 10, 0, -10}, 1));
    EXPECT_TRUE(same_bytes(quads, kept));
    EXPECT_EQ(batches.size(), 1U);
    expect_batches_cover(batches, kept.size());
  }
}

TEST(Culling, RefusesAZoomThatIsNotPositiveAndFinite) {
  const World world;
  for (const float zoom : {0.F, -1.F, std::numeric_limits<float>::infinity()}) {
    EXPECT_THROW(DrawList().collect(world, {.zoom = zoom}), std::invalid_argument);
  }
}

TEST(Mesh, CostsNothingUntilAskedForAndKeepsTheNumbersOfFrames) {
  Played played("burst = 3\n sprite = 'star'");
  DrawList list;
  list.collect(played.world);
  const Atlas plain = list.atlas();
  EXPECT_TRUE(list.mesh().indices.empty());

  list.collect(played.world, {.mesh = true});
  const Atlas full = list.atlas();
  EXPECT_EQ(list.mesh().indices.size(), 18U);
  EXPECT_GT(full.pixels.size(), plain.pixels.size());
  EXPECT_EQ(full.frames.size(), plain.frames.size());
  EXPECT_NE(full.version, plain.version);

  list.collect(played.world);
  EXPECT_TRUE(list.mesh().vertices.empty());
  EXPECT_EQ(list.atlas().version, full.version);
}

TEST(Mesh, IsTheSameWithEveryInstructionSet) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Effect effect = random_effect(seed, {.wild = true});
    const auto collect = [&](Simd simd, DrawList& list) {
      World world({.execution = {.simd = simd}});
      world.play(effect, {.mirror = seed % 2 == 0});
      world.advance_to(0.505);
      list.collect(world, {.mesh = true, .zoom = seed % 3 == 0 ? 40.F : 0.7F});
    };
    DrawList plain;
    DrawList list;
    collect(Simd::scalar, plain);
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::best}) {
      collect(simd, list);
      ASSERT_TRUE(same_bytes(list.mesh().vertices, plain.mesh().vertices)) << "seed " << seed;
    }
  }
}

// A quad alone fills no vector, and so takes the general path.
TEST(Mesh, RunsOfDotsHaveTheVerticesOfEachDotAlone) {
  const AtlasBuilder atlas = make_atlas({}, true);
  TestRng rng;
  std::vector<Quad> quads;
  for (const Figure figure : {Figure::circle, Figure::glow, Figure::square, Figure::streak}) {
    for (int i = 0; i < 301; ++i) {
      const float size = i == 200 ? 0 : std::exp(rng(-2, 7));
      quads.push_back({rng(-99, 99), rng(-99, 99), size, i == 250 ? 3 : size, rng.premultiplied(),
                       static_cast<std::uint16_t>(i == 280 ? 9 : 0), figure});
    }
  }
  render::MeshBuilder together;
  render::MeshBuilder alone;
  const Batch all{0, quads.size()};
  const Batch one{0, 1};
  together.build(quads, {&all, 1}, atlas, {.zoom = 0.7F}, nullptr);
  for (std::size_t i = 0; i < quads.size(); ++i) {
    alone.build({&quads[i], 1}, {&one, 1}, atlas, {.zoom = 0.7F}, nullptr);
    ASSERT_TRUE(same_bytes(together.view().vertices.subspan(4 * i, 4), alone.view().vertices)) << i;
  }
}

TEST(CallersBuffers, GetTheOutputIfItFitsAndAreOtherwiseLeftAlone) {
  Played played(built_in("grand-fireworks"));
  for (DrawOptions options :
       {DrawOptions{}, DrawOptions{.view = Rect{-99, -99, 99, 99}}, DrawOptions{.mesh = true}}) {
    DrawList own;
    own.collect(played.world, options);
    const std::size_t count = own.quads().size();
    ASSERT_GT(count, 10U);
    const Quad untouched{1, 2, 3, 4, {}, 5, Figure::glow};
    // One of the eight offsets is aligned to a cache line.
    for (std::size_t offset = 0; offset < 8; ++offset) {
      for (const std::size_t room : {count, count - 1}) {
        std::vector<Quad> quads(count + 9, untouched);
        std::vector<Vertex> vertices(4 * room);
        options.quad_buffer = std::span(quads).subspan(offset, room);
        options.vertex_buffer = vertices;
        DrawList list;
        list.collect(played.world, options);
        ASSERT_TRUE(same_bytes(list.quads(), own.quads()));
        ASSERT_TRUE(same_bytes(list.mesh().vertices, own.mesh().vertices));
        EXPECT_EQ(list.quads().data() == &quads[offset], room == count);
        EXPECT_EQ(list.mesh().vertices.data() == vertices.data(), options.mesh && room == count);
        const auto left = std::count_if(quads.begin(), quads.end(), [&](const Quad& quad) {
          return same_bytes(std::span(&quad, 1), std::span(&untouched, 1));
        });
        EXPECT_EQ(static_cast<std::size_t>(left), room == count ? 9 : quads.size());
      }
    }
  }
}

TEST(Mesh, IsInBoundsAndTheSameOnAnyThreads) {
  ThreadPool pool(3);
  const Effect effect = emitter_of("burst = 9000\n lifetime = 1\n trail = { length = 0.1 }");
  World worlds[] = {World(), World({.execution = {&pool}})};
  DrawList lists[2];
  for (std::size_t i = 0; i < 2; ++i) {
    worlds[i].play(effect);
    worlds[i].advance_to(0.2);
    lists[i].collect(worlds[i], {.mesh = true});
  }
  const Mesh mesh = lists[0].mesh();
  EXPECT_TRUE(same_bytes(mesh.vertices, lists[1].mesh().vertices));
  expect_batches_cover(mesh.batches, mesh.indices.size());
  ASSERT_FALSE(mesh.indices.empty());
  EXPECT_LT(*std::max_element(mesh.indices.begin(), mesh.indices.end()), mesh.vertices.size());
  EXPECT_TRUE(std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](const Vertex& vertex) {
    return std::isfinite(vertex.x + vertex.y) && std::min(vertex.u, vertex.v) >= 0 &&
           std::max(vertex.u, vertex.v) <= 1;
  }));
}

}  // namespace
}  // namespace mote::test
