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
  bool scales_time = true;
  bool transforms = true;  ///< Whether it turns, scales and mirrors instances.
  Instance instances[4] = {};
  ColliderId colliders[2] = {};

  std::uint32_t below(std::uint32_t count) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state >> 33) % count;
  }
  float number(std::uint32_t reach) {
    return (static_cast<float>(below(200 * reach)) - static_cast<float>(100 * reach)) / 100;
  }
  Vec2 place() { return {number(60), number(60)}; }
  Transform transform() {
    if (below(2) == 0 || !transforms) return {place()};
    return {place(), number(360), 1.25F + number(1), below(2) == 0};
  }

  /// One call, which allocates only if it reloads, scales time, or plays an effect for the first
  /// time. Without `world_wide`, it affects only the game's own instances.
  void act(World& world, bool world_wide = true) {
    Instance& instance = instances[below(4)];
    const std::uint32_t emitter = below(3);
    switch (below(28)) {
      case 0:
      case 1: {
        world.stop(instance);
        const Transform at = transform();
        // Compilers evaluate a call's arguments in different orders, so only one of them may draw.
        const Effect& effect = effects[below(static_cast<std::uint32_t>(effects.size()))];
        instance = world.play(effect, {.position = at.position,
                                       .rotation = at.rotation,
                                       .scale = at.scale,
                                       .mirror = at.mirror,
                                       .keep = emitter == 0,
                                       .layer = below(4) == 0 ? number(2) : 0});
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
        return world.shift_origin(world_wide ? Vec2{number(3), number(3)} : Vec2{});
      case 12:
        if (reloads) reload(world);
        break;
      case 13:
        return world.set_time_scale(instance,
                                    scales_time ? static_cast<float>(below(9)) * 0.3F : 1);
      case 14:
        return below(2) == 0 ? world.set_visible(instance, emitter != 0)
                             : world.set_layer(instance, static_cast<float>(emitter));
      case 15:
        if (below(4) == 0) return world.stop_emitter(instance, emitter);
        world.kill_particle(instance, emitter, below(20));
        break;
      case 16:
        if (world_wide) world.set_density(emitter == 0 ? 0.5F + number(1) / 2 : 1);
        break;
      case 17:
      case 18:
        if (world_wide) change_level(world);
        break;
      case 19:
      case 20:
        return set_parameter(world, instance);
      case 21:
        world.set_variant(instance, emitter == 0 ? "" : "other");
        break;
      default:
        break;
    }
  }

  /// Picks a parameter of any of its effects, which this instance may lack.
  void set_parameter(World& world, Instance instance) {
    const std::span<const Param> params =
        effects[below(static_cast<std::uint32_t>(effects.size()))].params();
    if (params.empty()) return;
    Param param = params[below(2) == 0 ? 0 : below(static_cast<std::uint32_t>(params.size()))];
    param.value.number = below(8) == 0 ? number(100) : number(1) + 1;
    param.value.pair = place();
    param.value.color.g = static_cast<std::uint8_t>(below(256));
    world.set_param(instance, param.name, param.value);
  }

  void reload(World& world) {
    Effect& effect = effects[below(static_cast<std::uint32_t>(effects.size()))];
    const Effect edited = random_edit(effect, below(1U << 30));
    world.reload(effect, edited);
    effect = edited;
  }

  void add_world_objects(World& world) {
    world.add(WorldField{static_cast<WorldField::Type>(below(5)), place(), 3, 40, place(), 1, 5,
                         below(2) == 0 ? WorldField{}.range : 90});
    const Vec2 points[] = {{-30, 0}, {0, number(9)}, {30, 0}, {0, 40}};
    WorldCollider collider{static_cast<WorldCollider::Shape>(below(5)), place(), place(), 15, 0.5F};
    collider.points = points;
    collider.one_way = below(4) == 0;
    colliders[0] = world.add(collider);

    std::uint8_t tiles[64];
    for (std::uint8_t& tile : tiles) tile = below(5) == 0 ? 1 : 0;
    colliders[1] = world.add({.shape = WorldCollider::Shape::tiles,
                              .position = place(),
                              .size = {20, 14},
                              .restitution = 0.3F,
                              .friction = 0.4F,
                              .tiles = tiles,
                              .columns = 8});
  }

  void change_level(World& world) {
    const ColliderId collider = colliders[below(2)];
    const Transform to = transform();
    const std::uint32_t tile = below(64);
    if (tile % 3 == 0) return world.move_collider(collider, to.position, to.rotation);
    if (tile % 16 == 1) return world.teleport_collider(collider, to.position, to.rotation);
    world.set_tile(colliders[1], tile % 8, tile / 8, to.mirror);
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
