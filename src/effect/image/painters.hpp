// The painters of the built-in textures, by file. Each returns one frame; docs/files.md describes
// the pictures. The web build finds them by their namespace, and loads them on demand.
#pragma once

#include <cstddef>

#include "effect/image/image.hpp"

namespace mote::painting {

inline constexpr std::size_t kSmokeFrames = 16;
inline constexpr std::size_t kFireFrames = 8;

/// The frames of a texture that has different pictures rather than an animation.
inline constexpr std::size_t kVariants = 4;

// paint_lights.cpp
Image draw_dot(std::size_t frame);
Image draw_spark(std::size_t frame);
Image draw_star(std::size_t frame);
Image draw_ring(std::size_t frame);
Image draw_slash(std::size_t frame);
Image draw_burst(std::size_t frame);
Image draw_rays(std::size_t frame);
Image draw_flare(std::size_t frame);
Image draw_twinkle(std::size_t frame);
Image draw_swirl(std::size_t frame);

// smoke.cpp
Image draw_smoke(std::size_t frame);

// paint_patterns.cpp
Image draw_noise(std::size_t frame);
Image draw_cells(std::size_t frame);
Image draw_fibers(std::size_t frame);
Image draw_beam(std::size_t frame);
Image draw_energy(std::size_t frame);
Image draw_dashes(std::size_t frame);
Image draw_swipe(std::size_t frame);

// paint_gases.cpp
Image draw_flame(std::size_t frame);
Image draw_fire(std::size_t frame);
Image draw_puff(std::size_t frame);
Image draw_wisp(std::size_t frame);

// paint_objects.cpp
Image draw_shard(std::size_t frame);
Image draw_rock(std::size_t frame);
Image draw_drop(std::size_t frame);
Image draw_splat(std::size_t frame);
Image draw_bubble(std::size_t frame);
Image draw_snowflake(std::size_t frame);
Image draw_heart(std::size_t frame);

// paint_plants.cpp
Image draw_leaf(std::size_t frame);
Image draw_petal(std::size_t frame);

}  // namespace mote::painting
