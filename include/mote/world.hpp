// The world: it plays any number of instances of any number of effects, at a fixed step.
//
//   mote::World world;
//   world.play(effect, {.position = {300, 200}});
//   world.update(frame_seconds);   // every frame, then see <mote/draw_list.hpp>
//
// One version, effect, seed and sequence of calls per step gives the same bits on every machine.
// Calls that change a world must not overlap with any other call on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "mote/effect.hpp"
#include "mote/execution.hpp"
#include "mote/types.hpp"

namespace mote {

struct WorldOptions {
  double step_rate = 60;                ///< Steps per second, 1 to 100,000.
  std::size_t max_particles = 100'000;  ///< Up to 100 million. Births beyond it are dropped.
  std::size_t max_instances = 1024;     ///< Playing at once, 1 to 65,535.
  Execution execution{};
};

/// One playing of an effect. The default value is null. Once the instance has finished its handle
/// is stale, and calls treat it as null.
struct Instance {
  std::uint64_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend bool operator==(const Instance&, const Instance&) = default;
};

struct PlayOptions {
  Vec2 position{};  ///< Where the effect's origin goes, with its fields and bounds.
  /// Equal seeds play alike. With none, each play gets a fresh one that follows from the effect's
  /// seed and the number of plays before it.
  std::optional<std::uint64_t> seed{};
};

struct Counts {
  std::uint64_t alive = 0;
  std::uint64_t emitted = 0;  ///< Births so far, without the dropped.
  std::uint64_t dropped = 0;  ///< Births refused by an emitter's capacity or the world's budget.
};

/// A live particle, as of the last step. Size and colour are those after their curves.
struct Particle {
  Instance instance;
  std::size_t emitter = 0;
  std::uint32_t id = 0;  ///< Birth number within its instance and emitter; dropped births count.
  Vec2 position;
  Vec2 velocity;
  float age = 0;
  float lifetime = 0;  ///< Infinity if endless.
  float size = 0;
  float rotation = 0;
  float r = 0;  ///< The four channels are in 0..1, not premultiplied.
  float g = 0;
  float b = 0;
  float a = 0;
  float mass = 0;
  std::uint32_t frame = 0;  ///< Of its sprite, from 0.
};

/// Sums over the particles that `gravitation`, `collisions` or `links` take in.
struct Mechanics {
  double kinetic_energy = 0;
  /// Of their pull on each other, their springs, `gravity`, and `point` and `target` fields.
  double potential_energy = 0;
  double momentum_x = 0;
  double momentum_y = 0;
};

class World {
 public:
  /// Throws std::invalid_argument if an option is out of its range.
  explicit World(const WorldOptions& options = {});
  ~World();
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;

  /// Starts an instance: its placed particles, bursts and prewarm are there on return. Gives null
  /// if `max_instances` are playing or the position is not finite. The first play of each effect
  /// allocates, and the world keeps that effect from then on; later plays and steps never allocate.
  /// It throws std::length_error if the world's effects would have over 65,520 images in all.
  Instance play(const Effect& effect, const PlayOptions& options = {});

  /// Ends the instance's own emission. Its particles, and their children, live out their lives.
  void stop(Instance instance);

  /// False once nothing of the instance is alive and nothing is to come.
  [[nodiscard]] bool playing(Instance instance) const;

  /// Runs one step of 1/step_rate seconds.
  void step();

  /// Moves time on by `seconds`, running as many steps as that takes; drawing then shows that very
  /// time, between steps if need be. After a hitch it moves on by a quarter of a second at most.
  void update(double seconds);

  /// Like update(), but to `time` seconds since the world began, however many steps that takes.
  /// Time does not run backward: an earlier time does nothing.
  void advance_to(double time);

  /// Steps run so far.
  [[nodiscard]] std::uint64_t steps() const;

  /// Totals of one emitter over every instance of `effect`, finished ones included.
  [[nodiscard]] Counts counts(const Effect& effect, std::size_t emitter) const;

  /// How often a particle of `effect` had more neighbours than collisions or springs take up.
  [[nodiscard]] std::uint64_t crowded(const Effect& effect) const;

  /// Over every instance of `effect`. Empty if it has not been played, or if none of its particles
  /// act on each other. It allocates, and may cost several steps.
  [[nodiscard]] std::optional<Mechanics> mechanics(const Effect& effect) const;

  /// Visits the live particles of `effect`, by emitter and then in birth order.
  void for_each_particle(const Effect& effect,
                         const std::function<void(const Particle&)>& visit) const;

  /// A digest of the whole state, for telling whether two runs agree.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  friend struct detail::Access;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
