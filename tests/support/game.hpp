// A seeded game that calls all of World's API, the same way on every platform.
#pragma once

#include <cstdint>
#include <vector>

#include "mote/world.hpp"
#include "support/random_effect.hpp"

namespace mote::test {

/// Its calls depend only on the seed and the step, so a copy of it can be rolled back.
struct Game {
  std::vector<Effect> effects;
  std::uint64_t state = 1;
  bool reloads = false;  ///< Whether it also edits its effects, which must be wild random ones.
  Instance instances[4] = {};

  std::uint32_t below(std::uint32_t count) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state >> 33) % count;
  }
  float number(std::uint32_t reach) {
    return (static_cast<float>(below(200 * reach)) - static_cast<float>(100 * reach)) / 100;
  }
  Vec2 place() { return {number(60), number(60)}; }
  Transform transform() {
    if (below(2) == 0) return {place()};
    return {place(), number(360), 1.25F + number(1), below(2) == 0};
  }

  /// One call, which allocates only if it reloads or plays an effect for the first time.
  void act(World& world, bool may_shift = true) {
    Instance& instance = instances[below(4)];
    const std::uint32_t emitter = below(3);
    switch (below(24)) {
      case 0:
      case 1: {
        world.stop(instance);
        const Transform at = transform();
        instance = world.play(effects[below(static_cast<std::uint32_t>(effects.size()))],
                              {.position = at.position,
                               .rotation = at.rotation,
                               .scale = at.scale,
                               .mirror = at.mirror,
                               .keep = emitter == 0});
        break;
      }
      case 2:
      case 3:
        return world.move(instance, transform());
      case 4:
        return world.teleport(instance, transform());
      case 5:
        return world.set_tint(instance, {static_cast<std::uint8_t>(below(256)), 255, 99, 200});
      case 6:
        return world.set_paused(instance, emitter == 0);
      case 7:
        return world.burst(instance, emitter, below(30));
      case 8:
        return world.set_rate(instance, emitter, 40. * below(4));
      case 9:
        return world.move_field(instance, emitter, place());
      case 10:
        return world.kill(emitter == 0 ? instance : Instance{});
      case 11:
        return world.shift_origin(may_shift ? Vec2{number(3), number(3)} : Vec2{});
      case 12:
        if (reloads) reload(world);
        break;
      default:
        break;
    }
  }

  void reload(World& world) {
    Effect& effect = effects[below(static_cast<std::uint32_t>(effects.size()))];
    const Effect edited = random_edit(effect, below(1U << 30));
    world.reload(effect, edited);
    effect = edited;
  }

  void add_world_objects(World& world) {
    world.add(WorldField{static_cast<WorldField::Type>(below(5)), place(), 3, 40, place(), 1, 5});
    world.add(
        WorldCollider{static_cast<WorldCollider::Shape>(below(3)), place(), place(), 15, 0.5F});
  }

  void run(World& world, int steps) {
    for (int i = 0; i < steps; ++i) {
      act(world);
      world.step();
    }
  }

  /// The same with frames of 0 to 25 ms, in most of which an instance moves.
  void run_frames(World& world, int frames) {
    for (int i = 0; i < frames; ++i) {
      act(world);
      if (below(4) != 0) world.move(instances[0], transform());
      world.update(below(26) / 1000.);
    }
  }
};

}  // namespace mote::test
