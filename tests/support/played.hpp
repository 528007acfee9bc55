// A scene played in a world of its own.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "mote/draw_list.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"

namespace mote::test {

inline Effect effect_of(std::string_view toml, const std::vector<std::string>& settings = {}) {
  const LoadResult result = parse_scene(toml, "test.toml", {settings});
  if (!result.effect) throw std::runtime_error(to_string(result.diagnostics.at(0)));
  return *result.effect;
}

inline Effect built_in(std::string_view name, const std::vector<std::string>& settings = {}) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    if (scene.name == name) return effect_of(scene.text, settings);
  }
  throw std::runtime_error("no such built-in scene");
}

/// An effect whose first table is an emitter.
inline Effect emitter_of(const std::string& keys) { return effect_of("[[emitter]]\n" + keys); }

inline std::vector<Particle> particles_of(const World& world, const Effect& effect) {
  std::vector<Particle> all;
  world.for_each_particle(effect, [&](const Particle& particle) { all.push_back(particle); });
  return all;
}

inline std::vector<Quad> quads_of(const World& world, const DrawOptions& options = {}) {
  DrawList list;
  list.collect(world, options);
  return {list.quads().begin(), list.quads().end()};
}

template <class A, class B>
bool same_bytes(const A& a, const B& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

struct Played {
  explicit Played(const Effect& to_play, const PlayOptions& options = {.seed = 1},
                  std::size_t spare = 0)
      : effect(to_play),
        world({.step_rate = effect.step_rate(), .max_particles = effect.capacity() + spare}),
        instance(world.play(effect, options)) {}
  explicit Played(const std::string& emitter_keys) : Played(emitter_of(emitter_keys)) {}

  Played& step(int count = 1) {
    for (int i = 0; i < count; ++i) world.step();
    return *this;
  }

  std::vector<Particle> particles() const { return particles_of(world, effect); }

  std::vector<Particle> particles(std::size_t emitter) const {
    std::vector<Particle> all = particles();
    std::erase_if(all, [&](const Particle& particle) { return particle.emitter != emitter; });
    return all;
  }

  Particle first() const { return particles().at(0); }
  Counts counts(std::size_t emitter = 0) const { return world.counts(effect, emitter); }
  Mechanics mechanics() const { return world.mechanics(effect).value(); }
  double energy() const { return mechanics().kinetic_energy + mechanics().potential_energy; }
  std::vector<Quad> quads() const { return quads_of(world); }

  Effect effect;
  World world;
  Instance instance;
};

template <class Point>
testing::AssertionResult is_at(const Point& point, double x, double y, double tolerance) {
  if (std::abs(point.x - x) <= tolerance && std::abs(point.y - y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "it is at (" << point.x << ", " << point.y << "), not (" << x << ", " << y << ")";
}

}  // namespace mote::test

#define EXPECT_AT(point, x, y, tolerance) EXPECT_TRUE(mote::test::is_at(point, x, y, tolerance))
