#include <fmt/format.h>

#include <cmath>
#include <string>

#include "mote/scene.hpp"
#include "mote/world.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

constexpr const char* kPile = R"(collisions.restitution = {restitution}
bounds = {{ size = [{width}, {height}], edge = "bounce", restitution = {restitution} }}
[[emitter]]
position = [0, {y}]
shape = {{ type = "rect", size = [{inner}, {drop}] }}
burst = {discs}
size = {size}
gravity = [0, {gravity}]
)";

// Lengths are in spacings.
constexpr const char* kDam = R"(fluid.spacing = 1
bounds = {{ size = [{tank}, {tank}], edge = "bounce" }}
[[emitter]]
position = [{x}, {y}]
shape = {{ type = "rect", size = [{width}, {height}], order = "even" }}
burst = {particles}
gravity = [0, {gravity}]
)";

constexpr const char* kFlock = R"(flock = {{ radius = 30, speed = 100 }}
bounds = {{ size = [{0}, {0}], edge = "wrap" }}
[[emitter]]
shape = {{ type = "rect", size = [{0}, {0}] }}
burst = {1}
)";

/// A frame is `steps` steps. If there are several, each frame plays the scene from its start.
class Matter final : public Workload {
 public:
  Matter(const std::string& scene, Simd simd, int threads, int warm_up, int steps = 1)
      : effect_(parse_scene(scene, "matter").effect.value()),
        pool_(threads),
        world_({.max_particles = effect_.capacity(),
                .max_instances = 1,
                .execution = {threads > 1 ? &pool_ : nullptr, simd}}),
        instance_(world_.play(effect_)),
        steps_(steps) {
    for (int i = 0; i < warm_up; ++i) world_.step();
  }

  std::size_t frame() override {
    if (steps_ > 1) {
      world_.kill(instance_);
      world_.step();
      instance_ = world_.play(effect_);
    }
    std::size_t handled = 0;
    for (int i = 0; i < steps_; ++i) {
      world_.step();
      handled += world_.counts(effect_, 0).alive;
    }
    return handled;
  }

 private:
  Effect effect_;
  ThreadPool pool_;
  World world_;
  Instance instance_;
  int steps_;
};

}  // namespace

Work mote_pile(Pile pile, Simd simd, int threads) {
  using fmt::arg;
  const std::string scene = fmt::format(
      kPile, arg("restitution", Pile::kRestitution), arg("width", pile.width()),
      arg("height", 2 * Pile::kDrop), arg("y", Pile::kDrop / 2),
      arg("inner", pile.width() - Pile::kSize), arg("drop", Pile::kDrop - Pile::kSize),
      arg("discs", pile.discs), arg("size", Pile::kSize), arg("gravity", Pile::kGravity));
  return std::make_unique<Matter>(scene, simd, threads, Pile::kSettlingSteps);
}

// A larger dam has less gravity, so that its water is as compressed.
Work mote_dam_break(std::size_t particles, Simd simd, int threads) {
  using fmt::arg;
  const double width = std::sqrt(static_cast<double>(particles) / 2);
  const std::string scene =
      fmt::format(kDam, arg("tank", 6 * width), arg("x", -2.5 * width), arg("y", 2 * width),
                  arg("width", width), arg("height", 2 * width), arg("particles", particles),
                  arg("gravity", 20'000 / width));
  return std::make_unique<Matter>(scene, simd, threads, 0, kDamBreakSteps);
}

Work mote_flock(std::size_t birds, Simd simd, int threads) {
  const double side = 20 * std::sqrt(static_cast<double>(birds));
  return std::make_unique<Matter>(fmt::format(kFlock, side, birds), simd, threads, 120);
}

}  // namespace mote::bench
