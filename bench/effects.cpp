#include <stdexcept>
#include <string>

#include "mote/draw_list.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

/// The same two seconds of 100 staggered instances, again and again.
class Crowd final : public Workload {
 public:
  Crowd(const Effect& effect, bool mesh, Simd simd)
      : effect_(effect),
        mesh_(mesh),
        world_({.max_particles = kInstances * effect.capacity(), .execution = {.simd = simd}}) {
    for (std::size_t i = 0; i < kInstances; ++i) {
      world_.play(effect, {.position = {20 * static_cast<float>(i), 0}});
      world_.update(0.04);
    }
    world_.checkpoint(start_);
  }

  std::size_t frame() override {
    if (++frames_ % kFrames == 0 && world_.rollback(start_) != Restored::ok) return 0;
    world_.update(1.0 / 60);
    list_.collect(world_, {.mesh = mesh_});
    std::uint64_t alive = 0;
    for (std::size_t i = 0; i < effect_.emitter_count(); ++i)
      alive += world_.counts(effect_, i).alive;
    return alive;
  }

 private:
  static constexpr std::size_t kInstances = 100;
  static constexpr std::size_t kFrames = 120;

  Effect effect_;
  bool mesh_;
  World world_;
  DrawList list_;
  Checkpoint start_;
  std::size_t frames_ = 0;
};

}  // namespace

Work mote_crowd(std::string_view built_in, bool mesh, Simd simd) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    if (scene.name != built_in) continue;
    return std::make_unique<Crowd>(parse_scene(scene.text, scene.name).effect.value(), mesh, simd);
  }
  throw std::invalid_argument("there is no built-in scene " + std::string(built_in));
}

}  // namespace mote::bench
