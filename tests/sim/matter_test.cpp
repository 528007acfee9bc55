// Flocks, and what piles, liquids and flocks all promise: the same bits, snapshots and extremes.

#include "support/matter.hpp"

#include "support/snapshots.hpp"

namespace mote::test {
namespace {

constexpr const char* kBirds = R"(flock = { radius = 40, speed = 100 }
bounds = { size = [400, 400], edge = "wrap" }
[[emitter]]
shape = { type = "rect", size = [400, 400] }
burst = 400
speed = 30
spread = 180
)";

/// Vicsek's order parameter: 1 if all fly the same way, and about 1 / sqrt(count) at random.
double polarization(const Played& played) {
  return std::hypot(played.mechanics().momentum_x, played.mechanics().momentum_y) / (400 * 100);
}

double mean_nearest_distance(const std::vector<Particle>& all) {
  double sum = 0;
  for (const Particle& a : all) {
    double nearest = 1e9;
    for (const Particle& b : all) {
      if (a.id != b.id) nearest = std::min(nearest, distance(a.position, b.position));
    }
    sum += nearest;
  }
  return sum / static_cast<double>(all.size());
}

TEST(Flock, AlignmentOrdersItAndAllCruiseAtItsSpeed) {
  Played aligned(effect_of(kBirds));
  EXPECT_GT(polarization(aligned.step(1200)), 0.9);
  EXPECT_NEAR(median_speed(aligned.particles()), 100, 3);
  EXPECT_LT(polarization(Played(effect_of(kBirds, {"flock.alignment=0"})).step(1200)), 0.3);
}

TEST(Flock, SeparationSpacesItOutAndCohesionGathersIt) {
  const auto nearest = [](const char* without) {
    return mean_nearest_distance(Played(effect_of(kBirds, {without})).step(600).particles());
  };
  constexpr double kAtRandom = 0.5 * 400 / 20;  // Clark and Evans: 1 / (2 sqrt(density))
  EXPECT_GT(nearest("flock.cohesion=0"), 1.3 * kAtRandom);
  EXPECT_LT(nearest("flock.separation=0"), 0.5 * kAtRandom);
}

TEST(Flock, FliesRoundAColliderAndCirclesAField) {
  Played dodging(effect_of(R"(flock = { radius = 40, speed = 100 }
    collider = { position = [200, 0], shape = { type = "circle", radius = 50 }, kill = true }
    [[emitter]]
    shape = { type = "rect", size = [100, 90] }
    burst = 40
    speed = 100)"));
  EXPECT_EQ(dodging.step(300).counts().alive, 40U);
  EXPECT_GT(centroid_of(dodging.particles()).x, 250);

  Played lured(effect_of(std::string(kBirds) + "[[field]]\ntype = 'target'\nstrength = 200",
                         {"bounds.size=[9000,9000]", "emitter.burst=50"}));
  for (const Particle& p : lured.step(900).particles()) ASSERT_LT(distance(p.position, {}), 200);
}

constexpr const char* kEverything = R"(
collisions = { restitution = 0.3, friction = 0.4, emitters = "sand" }
fluid = { spacing = 3, viscosity = 0.7, cohesion = 0.5, substeps = 3, emitters = "honey" }
flock = { radius = 12, emitters = "birds" }
bounds = { size = [400, 300], edge = "wrap" }
field = { type = "vortex" }
collider = [{ position = [0, 140], shape.size = [500, 9], restitution = 0, friction = 0.2 },
            { position = [99, 60], shape = "circle", kill = true }]
[[emitter]]
name = "sand"
shape = { type = "rect", size = [400, 200] }
burst = 6000
rate = 900
lifetime = [0.1, 9]
size = [2, 5]
gravity = [0, 900]
particle = [{ size = 60, mass = 50 }]
[[emitter]]
name = "honey"
shape = { type = "rect", size = [200, 200] }
burst = 4000
rate = 900
lifetime = [0.1, 9]
gravity = [0, 900]
draw = "liquid"
[[emitter]]
name = "birds"
shape = { type = "rect", size = [400, 300] }
burst = 2500
arrows = "acceleration"
)";

TEST(Matter, HasTheSameBitsOnEveryInstructionSetAndThreadCount) {
  const Effect effect = effect_of(kEverything);
  const auto run = [&](Execution execution) {
    World world({.execution = execution});
    world.play(effect);
    world.advance_to(0.2);
    world.play(effect, {.position = {7, 0}, .rotation = 20, .scale = 1.5F});
    world.advance_to(0.4);
    return world.hash();
  };
  ThreadPool two(2);
  ThreadPool seven(7);
  const std::uint64_t expected = run({.simd = Simd::scalar});
  for (const Execution execution : {Execution{&two, Simd::sse4}, Execution{&seven, Simd::avx2},
                                    Execution{nullptr, Simd::avx512}}) {
    EXPECT_EQ(run(execution), expected) << simd_name(execution.simd);
  }
}

TEST(Matter, ContinuesFromASnapshotOrACheckpointBitForBit) {
  Played played(effect_of(kEverything));
  const Bytes saved = save(played.step(20).world);
  Checkpoint checkpoint;
  played.world.checkpoint(checkpoint);
  const std::uint64_t expected = played.step(15).world.hash();

  World other({.max_particles = played.effect.capacity()});
  ASSERT_EQ(other.restore(saved, {&played.effect, 1}), Restored::ok);
  for (int i = 0; i < 15; ++i) other.step();
  EXPECT_EQ(other.hash(), expected);
  ASSERT_EQ(played.world.rollback(checkpoint), Restored::ok);
  EXPECT_EQ(played.step(15).world.hash(), expected);
}

TEST(Matter, AReloadTurnsFallingDotsIntoAPoolAndThenIntoAPile) {
  const std::string dots = R"(bounds = { size = [100, 200], edge = "bounce", restitution = 0 }
    [[emitter]]
    shape = { type = "rect", size = [90, 190] }
    burst = 300
    size = 5
    gravity = [0, 400])";
  Played played(effect_of(dots));
  // A pile takes up 25 sqrt(3) / 2 px² for each disc, and somewhat more for its flaws.
  for (const auto& [table, depth] :
       {std::pair("fluid.spacing=4", 48.), std::pair("collisions.restitution=0", 68.)}) {
    const Effect next = effect_of(dots, {table});
    played.step(5).world.reload(played.effect, next);
    played.effect = next;
    EXPECT_NEAR(2 * (100 - centroid_of(played.step(400).particles()).y), depth, 3.5) << table;
  }
}

TEST(Matter, ExtremesStayFiniteAndCrowdsAreCounted) {
  for (const char* table : {"fluid = { viscosity = 1, cohesion = 1 }", "fluid.spacing = 1e-4",
                            "fluid.spacing = 1e6", "flock.radius = 1e-4", "flock.speed = 1e-4",
                            "collisions = { restitution = 0, friction = 9 }"}) {
    for (const char* keys : {"gravity = [0, 500]", "speed = [0, 1e9]\nspread = 180",
                             "gravity = [1e9, 1e9]\nmass = 0\nsize = [0, 1e6]"}) {
      for (const char* edge : {"bounce", "wrap"}) {
        Played played(effect_of(std::string(table) + "\nbounds.edge = '" + edge +
                                "'\n[[emitter]]\nburst = 500\n" + keys));
        ASSERT_TRUE(are_finite(played.step(12).particles())) << table << keys << edge;
        EXPECT_EQ(played.counts().alive, 500U);
        if (keys[0] == 'g') {
          EXPECT_GT(played.world.crowded(played.effect), 0U) << table << keys << edge;
        }
      }
    }
  }
}

TEST(Matter, ALiquidBornOnOnePointSpreadsToItsVolume) {
  Played played(effect_of(R"(fluid.spacing = 4
    bounds = { size = [200, 400], edge = "bounce" }
    [[emitter]]
    burst = 1000
    gravity = [0, 400])"));
  EXPECT_NEAR(2 * (200 - centroid_of(played.step(600).particles()).y), 1000 * 16 / 200., 4);
}

}  // namespace
}  // namespace mote::test
