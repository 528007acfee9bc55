#include <fmt/format.h>

#include "base/access.hpp"
#include "mote/draw_list.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"
#include "sim/world/world_data.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

constexpr const char* kScene = R"([[emitter]]
rate = {}
lifetime = [1, 3]
speed = [200, 400]
angle = -90
spread = 25
gravity = [0, 300]
drag = 0.99
size = 8
size_over_life = [1, 0.25]
color_over_life = ["#ffe080", "#ff200000"]
)";

constexpr const char* kTurbulence = R"([[field]]
type = "turbulence"
strength = 200
)";

// The rate swings about that of the plain fountain.
constexpr const char* kDrivers = R"(color = "$main"
animate = [
  {{ of = "rate", keys = [[0, {0}], [0.25, {1}], [0.5, {0}]], repeat = 0.5 }},
  {{ of = "speed", over = "power", keys = [[0, [150, 300]], [2, [250, 500]]] }},{2}
]
[params]
power = 1
main = "white"
)";

constexpr const char* kMoreDrivers = R"(
  { of = "size", keys = [[0, 4], [1, 12], [2, 4]], repeat = 2, ease = "smooth" },
  { of = "gravity", over = "power", keys = [[0, [-50, 300]], [2, [50, 300]]] },)";

Effect effect_with(double particles, const std::string& more) {
  return parse_scene(fmt::format(kScene, particles / 2) + more, "fountain").effect.value();
}

class Fountain : public Workload {
 public:
  Fountain(std::size_t particles, std::size_t instances, Simd simd, int threads, double start,
           const std::string& more = "")
      : pool_(threads),
        world_({.max_particles = 2 * particles,
                .max_instances = instances,
                .execution = {threads > 1 ? &pool_ : nullptr, simd}}) {
    const Effect effect =
        effect_with(static_cast<double>(particles) / static_cast<double>(instances), more);
    for (std::size_t i = 0; i < instances; ++i) {
      instances_.push_back(world_.play(effect, {.position = {static_cast<float>(i), 0}}));
      if (i % (instances / 8 + 1) == 0) world_.step();  // so that they do not all emit in unison
    }
    world_.advance_to(start);
  }

  std::size_t frame() override {
    world_.update(1.0 / 60);
    list_.collect(world_, options);
    return list_.quads().size();
  }

  [[nodiscard]] std::size_t state_bytes() const override {
    return detail::Access::impl(world_).simulation.state.particles.pool.resident_bytes();
  }

  DrawOptions options;

 protected:
  ThreadPool pool_;
  World world_;
  DrawList list_;
  std::vector<Instance> instances_;
};

class DrivenFountain final : public Fountain {
 public:
  using Fountain::Fountain;

  std::size_t frame() override {
    for (const Instance instance : instances_)
      world_.set_param(instance, "power", static_cast<double>(world_.steps() % 100) / 50);
    return Fountain::frame();
  }
};

class Swarm final : public Fountain {
 public:
  using Fountain::Fountain;

  std::size_t frame() override {
    auto place = static_cast<float>(world_.steps() % 360);
    for (const Instance instance : instances_) {
      world_.move(instance, {{place, 0}, place});
      ++place;
    }
    return Fountain::frame();
  }
};

}  // namespace

Effect fountain_effect(double particles) { return effect_with(particles, ""); }

Work mote_fountain_mesh(std::size_t particles, Simd simd) {
  auto fountain = std::make_unique<Fountain>(particles, 1, simd, 1, 5);
  fountain->options.mesh = true;
  return fountain;
}

Work mote_turbulent_fountain(std::size_t particles, std::size_t instances, Simd simd) {
  return std::make_unique<Fountain>(particles, instances, simd, 1, 5, kTurbulence);
}

Work mote_fountain(std::size_t particles, std::size_t instances, Simd simd, int threads) {
  return std::make_unique<Fountain>(particles, instances, simd, threads, 5);
}

Work mote_driven_fountain(std::size_t particles, std::size_t instances, bool more, Simd simd) {
  const double rate = static_cast<double>(particles) / static_cast<double>(instances) / 2;
  return std::make_unique<DrivenFountain>(
      particles, instances, simd, 1, 5,
      fmt::format(kDrivers, 0.8 * rate, 1.2 * rate, more ? kMoreDrivers : ""));
}

Work mote_fountain_swarm(std::size_t particles, std::size_t instances, Simd simd) {
  return std::make_unique<Swarm>(particles, instances, simd, 1, 5);
}

Work mote_fountain_between_steps(std::size_t particles, Simd simd) {
  return std::make_unique<Fountain>(particles, 1, simd, 1, 5.01);
}

}  // namespace mote::bench
