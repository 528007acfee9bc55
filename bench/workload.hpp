// The pieces of work that are timed, by mote and by its peers.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "mote/effect.hpp"
#include "mote/execution.hpp"

namespace mote::bench {

class Workload {
 public:
  virtual ~Workload() = default;

  /// Does one frame's work, and returns the number of particles or discs that it handled.
  virtual std::size_t frame() = 0;

  /// Bytes of particle storage, for the workloads that can tell.
  [[nodiscard]] virtual std::size_t state_bytes() const { return 0; }
};

using Work = std::unique_ptr<Workload>;

/// A fountain in its steady state: life 1 to 3 s, a cone, gravity, drag, and size and colour over
/// life. A frame is one step and the draw list. The particles are shared among the instances.
Work mote_fountain(std::size_t particles, std::size_t instances, Simd simd, int threads);

/// Its effect, for so many live particles.
Effect fountain_effect(double particles);

/// The same, with every frame drawn between two steps, as a game's are.
Work mote_fountain_between_steps(std::size_t particles, Simd simd);

/// The same with a driven rate, speed and colour, and with `more` a driven size and gravity. A
/// parameter is set in every frame.
Work mote_driven_fountain(std::size_t particles, std::size_t instances, bool more, Simd simd);

/// The plain one, with every instance moved and turned in every frame.
Work mote_fountain_swarm(std::size_t particles, std::size_t instances, Simd simd);

/// The same, drawn as a mesh.
Work mote_fountain_mesh(std::size_t particles, Simd simd);

/// The same in a field of turbulence.
Work mote_turbulent_fountain(std::size_t particles, std::size_t instances, Simd simd);

/// The same as an array of structs with swap-remove, writing a record of 20 bytes for each.
Work plain_fountain(std::size_t particles);

/// What memory allows: a bare pass that rewrites 28 bytes and writes 24 for each particle.
Work memory_limit(std::size_t particles, Simd simd);

/// A step and the draw list of 100 instances of a built-in effect, as quads or as a mesh.
Work mote_crowd(std::string_view built_in, bool mesh, Simd simd);

/// Translucent, anti-aliased discs of radius 2 to 6, on a cleared 1920 x 1080 picture. Cairo draws
/// 100,000.
Work mote_discs(std::size_t count, Simd simd, int threads);
Work mote_glowing_discs(Simd simd);  ///< 100,000, with bloom and tone mapping.
Work cairo_discs();

/// 20,000 rotated, tinted, bilinear sprites of 32 px, on the same picture.
Work mote_sprites(Simd simd, int threads);
Work cairo_sprites();

/// A step of bodies on an even disc, softened by 1% of its radius, by "direct" or "tree".
Work mote_gravity(const char* method, std::size_t bodies, Simd simd, int threads);

/// Elastic discs that fill a fifth of a box, and go a fifth of their width in a step.
struct Gas {
  std::size_t discs;
  static constexpr float kWidth = 8;
  static constexpr float kSpeed = 96;

  [[nodiscard]] float side() const;
};

Work mote_gas(Gas gas, Simd simd, int threads);
Work box2d_gas(Gas gas);

/// Discs that have fallen into a box and come to rest. More of them get a wider box.
struct Pile {
  std::size_t discs;
  static constexpr float kSize = 10;
  static constexpr float kRestitution = 0.2F;
  static constexpr float kGravity = 500;
  static constexpr float kDrop = 600;  ///< They start anywhere up to this height.
  static constexpr int kSettlingSteps = 600;

  [[nodiscard]] float width() const { return static_cast<float>(discs) / 5; }
};

Work mote_pile(Pile pile, Simd simd, int threads);
Work box2d_pile(Pile pile);

/// A column of water, twice as high as wide, in a tank six times as wide. A frame is its first 2 s,
/// and counts each particle once for each step.
inline constexpr int kDamBreakSteps = 120;
Work mote_dam_break(std::size_t particles, Simd simd, int threads);

/// A step of birds with about seven neighbours each at the start, in wrapping bounds.
Work mote_flock(std::size_t birds, Simd simd, int threads);

/// Particles with springs and about ten neighbours each. A frame is one step and the draw list.
Work mote_links(std::size_t particles, Simd simd, int threads);

}  // namespace mote::bench
