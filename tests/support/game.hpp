// A seeded game that makes every call that changes a world, the same way on every platform.
// observer.hpp makes the other calls.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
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
  bool transforms = true;      ///< Whether it turns, scales and mirrors instances.
  bool rebuilds_level = true;  ///< Whether it replaces and removes fields and colliders.
  /// Whether it plays only cosmetic instances, and so must leave the hash alone.
  bool cosmetic = false;
  double step_rate = 60;  ///< The world's.
  Instance instances[4] = {};
  FieldId field{};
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

  /// One call, which allocates only if it reloads, scales time, rebuilds the level, or plays an
  /// effect for the first time. Without `world_wide`, it affects only the game's own instances.
  void act(World& world, bool world_wide = true) {
    world_wide = world_wide && !cosmetic;
    Instance& instance = instances[below(4)];
    const std::uint32_t emitter = below(3);
    switch (below(28)) {
      case 0:
      case 1:
        world.stop(instance);
        instance = play(world, emitter == 0);
        break;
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
        if (world_wide) world.shift_origin({number(3), number(3)});
        break;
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
        if (world_wide || cosmetic)
          world.set_density(emitter == 0 ? 0.5F + number(1) / 2 : 1, cosmetic);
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
      case 22:
        if (world_wide && rebuilds_level && field) rebuild_level(world);
        break;
      case 23:
        if (cosmetic) sleep_outside_a_view(world);
        break;
      default:
        break;
    }
  }

  // Compilers evaluate a call's arguments in different orders, so only one of them may draw.
  Instance play(World& world, bool keep) {
    const Transform at = transform();
    const Effect& effect = effects[below(static_cast<std::uint32_t>(effects.size()))];
    PlayOptions options{at.position, at.rotation, at.scale, at.mirror};
    options.keep = keep;
    options.cosmetic = cosmetic;
    if (below(4) == 0) options.layer = number(2);
    if (below(4) == 0) options.tint = {255, static_cast<std::uint8_t>(below(256)), 180, 230};
    if (below(4) == 0) options.seed = below(3);
    if (below(3) == 0 && !effect.variants().empty()) options.variant = effect.variants()[0];
    Param param = effect.params().empty() ? Param{} : effect.params()[0];
    param.value.number = number(1) + 1;
    if (below(3) == 0 && !effect.params().empty()) options.params = {&param, 1};
    return world.play(effect, options);
  }

  void sleep_outside_a_view(World& world) {
    const float left = below(2) == 0 ? number(100) : 5000;
    world.sleep_outside(below(8) == 0 ? std::nullopt
                                      : std::optional(Rect{left, -50, left + 100, 50}));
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

  WorldField random_field() {
    WorldField made{static_cast<WorldField::Type>(below(5)), place(), 3, 40, place(), 1, 5};
    if (below(2) == 0) made.range = 90;
    if (below(4) == 0) made.mask = below(4);
    return made;
  }

  /// It points into `points`.
  WorldCollider random_collider(std::array<Vec2, 4>& points) {
    points = {{{-30, 0}, {0, number(9)}, {30, 0}, {0, 40}}};
    WorldCollider made{static_cast<WorldCollider::Shape>(below(5)), place(), place(), 15, 0.5F};
    made.points = points;
    made.one_way = below(4) == 0;
    made.kill = below(8) == 0;
    if (below(2) == 0) made.rotation = number(180);
    if (below(4) == 0) made.mask = below(4);
    return made;
  }

  void rebuild_level(World& world) {
    std::array<Vec2, 4> points{};
    switch (below(4)) {
      case 0:
        return world.set(field, random_field());
      case 1:
        return world.set(colliders[0], random_collider(points));
      case 2:
        world.remove(field);
        field = world.add(random_field());
        break;
      default:
        world.remove(colliders[0]);
        colliders[0] = world.add(random_collider(points));
    }
  }

  void add_world_objects(World& world) {
    field = world.add(random_field());
    std::array<Vec2, 4> points{};
    colliders[0] = world.add(random_collider(points));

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
      const double seconds = below(26) / 1000.;
      if (below(4) != 0) {
        world.update(seconds);
      } else {
        world.advance_to(static_cast<double>(world.steps()) / step_rate + seconds);
      }
    }
  }
};

}  // namespace mote::test
