// Every pair of features, under a rollback, across a reload, as a compiled effect and in a loop.

#include <cmath>

#include "mote/film.hpp"
#include "mote/loop.hpp"
#include "support/compiled.hpp"
#include "support/game.hpp"
#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

constexpr const char* kPlainScene = R"(
  canvas.size = [96, 96]
  params = { power = 1, main = "#ff6010" }
  [[emitter]]
  name = "a"
  shape = { type = "circle", radius = 8 }
  rate = 90
  lifetime = [0.3, 0.6]
  speed = [40, 90]
  spread = 180
  size = 6
  [[emitter]]
  name = "b"
  lifetime = 0.2
  speed = 30
  spread = 180)";

struct SceneFeature {
  std::string name;
  std::vector<std::string> settings;
  bool is_solver = false;  ///< Its particles act on each other, so it cannot loop.
};

const std::vector<SceneFeature>& scene_features() {
  static const std::vector<SceneFeature> features{
      {"liquid", {"fluid={spacing=4,viscosity=0.5,emitters='a'}", "emitter.a.draw=liquid"}, true},
      {"pile", {"collisions={restitution=0.2,friction=0.3}", "emitter.a.gravity=[0,300]"}, true},
      {"flock", {"flock.radius=20"}, true},
      {"gravitation", {"gravitation.softening=5"}, true},
      {"springs", {"links={distance=15,spring=2}"}, true},
      {"parameters", {"emitter.a.color=$main", "emitter.a.alpha=$power"}},
      {"keyframes",
       {"emitter.a.animate=[{of='rate',keys=[[0,40],[0.2,160]],repeat=0.25},"
        "{of='speed',over='power',keys=[[0,20],[2,120]]}]"}},
      {"path", {"emitter.a.path={points=[[-20,0],[20,9]],duration=0.4,repeat=0.5,orient=true}"}},
      {"goal", {"emitter.a.goal={shape='rect',arrive=0.25,hold=0.1}"}},
      {"local", {"emitter.a.space=local"}},
      {"colliders",
       {"collider=[{position=[0,36],shape={type='tiles',rows=['#.#','###'],tile=16}},"
        "{shape={type='rect',size=[9,30]},position=[25,0],"
        "animate={of='rotation',keys=[[0,0],[0.5,180]],repeat=0.5}}]"}},
      {"wrap", {"bounds={size=[70,70],edge='wrap'}"}},
      {"turbulence", {"field=[{type='turbulence',strength=300,scale=30,range=60}]"}},
      {"trail", {"emitter.a.trail={length=0.15,texture='spark'}"}},
      {"delayed spawn", {"emitter.a.spawn=[{emitter='b',count=2,delay=[0,0.1]}]"}},
      {"prewarm", {"emitter.a.prewarm=0.3"}},
      {"beam", {"emitter.a.draw=beam", "emitter.a.beam={to=[40,0],jitter=6,branches=1}"}},
      {"ribbon", {"emitter.a.draw=ribbon"}},
      {"erosion", {"emitter.a.erode.edge_color=gold", "emitter.a.intensity=2"}},
      {"bloom", {"post.bloom={threshold=0.3,radius=8}", "post.tonemap=aces"}},
      {"pixel art", {"canvas.antialias=false", "post.palette=['red','white']"}},
  };
  return features;
}

Effect effect_with(const SceneFeature& first, const SceneFeature& second = {}) {
  std::vector<std::string> settings = first.settings;
  settings.insert(settings.end(), second.settings.begin(), second.settings.end());
  return effect_of(kPlainScene, settings);
}

/// Calls visit(first, second, seed) for the pairs that one emitter may have.
template <class Visit>
void for_each_feature_pair(Visit visit) {
  const std::vector<SceneFeature>& features = scene_features();
  std::uint64_t seed = 0;
  for (std::size_t i = 0; i < features.size(); ++i) {
    for (std::size_t k = i + 1; k < features.size() && !testing::Test::HasFailure(); ++k) {
      if (features[i].name == "liquid" && features[k].name == "pile") continue;
      SCOPED_TRACE(features[i].name + " and " + features[k].name);
      visit(features[i], features[k], ++seed);
    }
  }
}

std::vector<Color> picture_at(Film& film, World& world, double time) {
  const std::span<const Color> pixels = film.shoot(world, time).pixels;
  return {pixels.begin(), pixels.end()};
}

std::vector<Color> next_picture(const Effect& effect, World& world) {
  Film film(effect.canvas());
  return picture_at(film, world, (static_cast<double>(world.steps()) + 1.5) / 60);
}

// One peer has the text and never rolls back. The other has the compiled effect, and mispredicts.
TEST(FeaturePairs, RollBackAndPlayAlikeFromACompiledEffect) {
  for_each_feature_pair([](const auto& first, const auto& second, std::uint64_t seed) {
    const Effect text = effect_with(first, second);
    const Effect compiled = load_compiled_bytes(compiled_bytes(text)).effect.value();
    Game straight_game{.effects = {text}, .state = seed, .scales_time = false};
    World straight;
    straight_game.instances[0] = straight.play(text);
    if (seed % 3 == 0) straight_game.add_world_objects(straight);
    straight_game.run_frames(straight, 25);

    Game game = straight_game;
    game.effects = {compiled};
    World peer({.execution = {.simd = Simd::sse4}});
    ASSERT_EQ(peer.restore(save(straight), game.effects), Restored::ok);
    Checkpoint checkpoint;
    peer.checkpoint(checkpoint);
    Game wrong = game;
    wrong.state += 99;
    wrong.run(peer, 10);
    ASSERT_EQ(peer.rollback(checkpoint), Restored::ok);

    game.run_frames(peer, 20);
    straight_game.run_frames(straight, 20);
    ASSERT_EQ(peer.hash(), straight.hash());
    ASSERT_TRUE(next_picture(compiled, peer) == next_picture(text, straight));
  });
}

TEST(FeaturePairs, AReloadThatAddsOrRemovesOneKeepsEveryParticleWhereItIs) {
  for_each_feature_pair([](const auto& first, const auto& second, std::uint64_t /*seed*/) {
    Played played(effect_with(first), {.rotation = 20, .scale = 1.5F, .seed = 1}, 2000);
    played.step(20);
    for (const Effect& edited : {effect_with(first, second), effect_with(second)}) {
      const std::vector<Particle> before = played.particles();
      played.world.reload(played.effect, edited);
      played.effect = edited;
      const std::vector<Particle> after = played.particles();
      ASSERT_GT(before.size(), 10U);
      ASSERT_TRUE(std::equal(before.begin(), before.end(), after.begin(), after.end(),
                             [](const Particle& a, const Particle& b) {
                               return a.emitter == b.emitter && a.age == b.age &&
                                      is_at(a.position, b.position.x, b.position.y, 0);
                             }));

      World other({.max_particles = 5000});
      ASSERT_EQ(other.restore(save(played.world), {&edited, 1}), Restored::ok);
      for (int i = 0; i < 20; ++i) other.step();
      ASSERT_EQ(played.step(20).world.hash(), other.hash());
      ASSERT_TRUE(next_picture(edited, played.world) == next_picture(edited, other));
      for (const Particle& p : played.particles()) {
        ASSERT_LT(std::abs(p.position.x) + std::abs(p.position.y), 2000);
      }
    }
  });
}

TEST(FeaturePairs, ALoopHasNoSeam) {
  for_each_feature_pair([](const auto& first, const auto& second, std::uint64_t seed) {
    if (first.is_solver || second.is_solver) return;
    const Loop loop = make_loop(effect_with(first, second), 0.5, seed);
    World world({.step_rate = loop.effect.step_rate()});
    world.play(loop.effect, {.seed = seed});
    Film film(loop.effect.canvas());
    const std::vector<Color> start = picture_at(film, world, loop.start);
    EXPECT_FALSE(picture_at(film, world, loop.start + 0.2) == start);
    EXPECT_TRUE(picture_at(film, world, loop.start + 0.5) == start);
  });
}

}  // namespace
}  // namespace mote::test
