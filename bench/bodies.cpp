#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "mote/draw_list.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

// The bodies are so light that the disc stays even.
constexpr const char* kDisc = R"(gravitation = {{ method = "{}", softening = 5 }}
[[emitter]]
shape = {{ type = "circle", radius = 500 }}
burst = {}
mass = 1e-9
)";

constexpr const char* kBox = R"({0}
bounds = {{ size = [{1}, {1}], edge = "bounce" }}
[[emitter]]
shape = {{ type = "rect", size = [{1}, {1}] }}
burst = {2}
size = {3}
speed = {4}
spread = 180
)";

class Bodies final : public Workload {
 public:
  Bodies(const std::string& scene, Simd simd, int threads, int warm_up, bool draws)
      : effect_(parse_scene(scene, "bodies").effect.value()),
        pool_(threads),
        world_({.max_particles = effect_.capacity(),
                .max_instances = 1,
                .execution = {threads > 1 ? &pool_ : nullptr, simd}}),
        draws_(draws) {
    world_.play(effect_);
    for (int i = 0; i < warm_up; ++i) world_.step();
  }

  std::size_t frame() override {
    world_.step();
    if (draws_) list_.collect(world_);
    return world_.counts(effect_, 0).alive;
  }

 private:
  Effect effect_;
  ThreadPool pool_;
  World world_;
  DrawList list_;
  bool draws_;
};

std::string box_of(const char* table, Gas gas) {
  return fmt::format(kBox, table, gas.side(), gas.discs, Gas::kWidth, Gas::kSpeed);
}

}  // namespace

float Gas::side() const {
  return kWidth * std::sqrt(5 * static_cast<float>(discs) * std::numbers::pi_v<float> / 4);
}

Work mote_gravity(const char* method, std::size_t bodies, Simd simd, int threads) {
  return std::make_unique<Bodies>(fmt::format(kDisc, method, bodies), simd, threads, 0, false);
}

Work mote_gas(Gas gas, Simd simd, int threads) {
  return std::make_unique<Bodies>(box_of("collisions = {}", gas), simd, threads, 60, false);
}

Work mote_links(std::size_t particles, Simd simd, int threads) {
  // A weak spring costs the same as a strong one, and keeps the density even.
  const std::string scene = box_of("links = { distance = 28, spring = 1e-3 }", {particles});
  return std::make_unique<Bodies>(scene, simd, threads, 2, true);
}

}  // namespace mote::bench
