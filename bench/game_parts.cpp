#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <functional>

#include "game.hpp"
#include "mote/draw_list.hpp"

namespace mote::bench {
namespace {

/// A world and what is done to it in each frame, which counts as one item.
struct Scene final : Workload {
  using Action = std::function<void(Scene&)>;

  Scene(Simd simd, const Action& set_up, Action each_frame)
      : world({.execution = {.simd = simd}}), action(std::move(each_frame)) {
    set_up(*this);
    snapshot.resize(world.save({}));
    world.save(snapshot);
    buffer.resize(2 * snapshot.size());
    world.checkpoint(checkpoints[0]);
  }

  std::size_t frame() override {
    action(*this);
    return 1;
  }

  void copy_snapshot(std::byte* to) const {
    std::memcpy(to, snapshot.data(), snapshot.size());
    benchmark::ClobberMemory();
  }

  World world;
  DrawList list;
  std::vector<std::byte> snapshot, buffer;
  std::array<Checkpoint, 2> checkpoints;
  Action action;
};

void step(Scene& scene) { scene.world.step(); }
void collect(Scene& scene) { scene.list.collect(scene.world); }

void step_and_collect(Scene& scene) {
  step(scene);
  collect(scene);
}

/// Adds entries whose names start with "game", the workload, and a slash.
class Group {
 public:
  Group(Suite& suite, Simd simd, const char* workload)
      : suite_(suite), simd_(simd), name_(fmt::format("game, {}", workload)) {}

  void add(const char* entry, const Scene::Action& set_up, const Scene::Action& frame) {
    suite_.add(name_ + '/' + entry, Clock::cpu,
               [=, simd = simd_] { return std::make_unique<Scene>(simd, set_up, frame); });
  }

  void expect(const char* entry, const char* peer, double most) {
    suite_.expect_within(fmt::format("{}: {} over {}", name_, entry, peer), name_ + '/' + entry,
                         name_ + '/' + peer, most);
  }

 private:
  Suite& suite_;
  Simd simd_;
  std::string name_;
};

/// 5,000 drops, which reach the floor after nine tenths of their lives.
Scene::Action rain_onto(const std::function<void(World&)>& add_level) {
  return [=](Scene& scene) {
    add_level(scene.world);
    scene.world.play(effect_of(R"([[emitter]]
      shape = { type = "line", size = [1280, 0] }
      position = [640, -20]
      rate = 5000
      lifetime = 1.05
      speed = 600
      angle = 90
      gravity = [0, 200])"));
    scene.world.advance_to(2);
  };
}

void add_levels(Group group) {
  const auto boxes = [](std::size_t count, float x) {
    return rain_onto([=](World& world) { add_tiles(world, count, {x, 600}); });
  };
  const auto map = [](std::size_t count, float x) {
    return rain_onto([=](World& world) {
      const std::vector<std::uint8_t> tiles(count, 1);
      const std::size_t columns = count / 10;
      world.add({.shape = WorldCollider::Shape::tiles,
                 .position = {x + 16 * static_cast<float>(columns), 760},
                 .size = {32, 32},
                 .restitution = 0.3F,
                 .tiles = tiles,
                 .columns = columns});
    });
  };
  group.add("none", boxes(0, 0), step);
  group.add("2,000 boxes", boxes(2000, 0), step);
  group.add("20,000 boxes", boxes(20'000, 0), step);
  group.add("far boxes", boxes(2000, 12'000), step);
  group.add("a map of 2,000", map(2000, 0), step);
  group.add("a map of 20,000", map(20'000, 0), step);
  group.add("a far map", map(2000, 12'000), step);
  for (const char* near : {"2,000 boxes", "a map of 2,000"}) group.expect(near, "none", 6);
  for (const char* far : {"far boxes", "a far map"}) group.expect(far, "none", 1.5);
  group.expect("20,000 boxes", "2,000 boxes", 1.3);
  group.expect("a map of 20,000", "a map of 2,000", 1.3);
}

void play_fountain(Scene& scene) {
  scene.world.play(fountain_effect(20'000));
  scene.world.advance_to(4);
}

void add_snapshots(Group group) {
  group.add("memcpy", play_fountain, [](Scene& s) { s.copy_snapshot(s.buffer.data()); });
  group.add("save", play_fountain, [](Scene& s) { s.world.save(s.buffer); });
  group.add("size", play_fountain, [](Scene& s) { s.world.save({}); });
  group.add("restore", play_fountain, [](Scene& s) { require_ok(s.world.restore(s.snapshot)); });
  group.add("rollback", play_fountain, [](Scene& scene) {
    require_ok(scene.world.rollback(scene.checkpoints[0]));
    for (int i = 0; i < 7; ++i) {
      scene.world.step();
      scene.world.checkpoint(scene.checkpoints[1]);
    }
  });
  group.add("8 memcpys, 7 steps", play_fountain, [](Scene& scene) {
    for (int i = 0; i < 8; ++i) {
      if (i > 0) scene.world.step();
      scene.copy_snapshot(scene.buffer.data());
    }
  });
  group.expect("save", "memcpy", 4);
  group.expect("restore", "memcpy", 5);
  group.expect("size", "memcpy", 0.05);
  group.expect("rollback", "8 memcpys, 7 steps", 1.5);
}

void add_idle(Group group) {
  const auto beside_finished = [](int count) {
    return [=](Scene& scene) {
      for (int i = 1; i <= count; ++i) {
        scene.world.play(effect_of(fmt::format("[[emitter]]\nburst = {}\nlifetime = 0.1", i)));
      }
      scene.world.play(fountain_effect(1000));
      scene.world.advance_to(4);
    };
  };
  group.add("alone", beside_finished(0), step_and_collect);
  group.add("beside 200 finished", beside_finished(200), step_and_collect);
  group.expect("beside 200 finished", "alone", 1.1);

  const auto torches = [](bool visible, std::optional<Rect> view) {
    return [=](Scene& scene) {
      const Effect torch = fountain_effect(100);
      for (int i = 0; i < 200; ++i) {
        const Vec2 position{100 * static_cast<float>(i), 0};
        scene.world.set_visible(scene.world.play(torch, {.position = position, .cosmetic = true}),
                                visible);
      }
      scene.world.sleep_outside(view);
      scene.world.advance_to(8);
    };
  };
  const Rect elsewhere{0, 5000, 1280, 5720};
  group.add("drawing visible", torches(true, {}), collect);
  group.add("drawing hidden", torches(false, {}), collect);
  group.add("awake", torches(true, {}), step_and_collect);
  group.add("asleep", torches(true, elsewhere), [elsewhere](Scene& scene) {
    scene.world.sleep_outside(elsewhere);
    step_and_collect(scene);
  });
  group.expect("drawing hidden", "drawing visible", 0.05);
  group.expect("asleep", "awake", 0.05);
}

using Call = void (*)(World&, Instance);

/// The time that it takes to make a call on each of so many instances, and then to step.
double time_calls(Simd simd, std::size_t count, Call call) {
  const Effect effect = effect_of("[[emitter]]\nburst = 10\nrate = 10\nlifetime = 5\nspeed = 30");
  World world({.max_particles = 20 * count, .max_instances = count, .execution = {.simd = simd}});
  std::vector<Instance> instances(count);
  for (Instance& instance : instances) instance = world.play(effect);
  world.advance_to(0.2);
  return cpu_time([&] {
    for (const Instance instance : instances) call(world, instance);
    world.step();
  });
}

double scaling_of(Simd simd, Call call) {
  std::vector<double> ratios(31);
  for (double& ratio : ratios) ratio = time_calls(simd, 2000, call) / time_calls(simd, 200, call);
  return quantile(ratios, 0.5);
}

}  // namespace

void add_game_parts(Suite& suite, Simd simd) {
  add_levels({suite, simd, "tiles"});
  add_snapshots({suite, simd, "state"});
  add_idle({suite, simd, "idle"});
  const auto add_calls = [&](const char* verb, Call call) {
    suite.expect_figure(
        fmt::format("game, calls: {} 2,000 instances over 200", verb),
        [=] { return scaling_of(simd, call); }, 13);
  };
  add_calls("killing", [](World& world, Instance instance) { world.kill(instance); });
  add_calls("pausing", [](World& world, Instance instance) { world.set_paused(instance, true); });
}

}  // namespace mote::bench
