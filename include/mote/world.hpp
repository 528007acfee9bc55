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
#include <span>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"
#include "mote/level.hpp"
#include "mote/types.hpp"

namespace mote {

struct WorldOptions {
  double step_rate = 60;                ///< Steps per second, 1 to 100,000.
  std::size_t max_particles = 100'000;  ///< Up to 100 million. Births beyond it are dropped.
  std::size_t max_instances = 1024;     ///< Playing at once, 1 to 65,535.
  Execution execution{};
  std::size_t max_events = 4096;  ///< Of particles, in one update. Up to 100 million.
};

/// A generation-checked handle; the default value is null. It goes stale when its object is gone,
/// and calls with a null or stale handle do nothing.
template <class Of>
struct Handle {
  std::uint64_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend bool operator==(const Handle&, const Handle&) = default;
};

struct PlayOptions;
using Instance = Handle<PlayOptions>;  ///< One playback of an effect.
using FieldId = Handle<WorldField>;
using ColliderId = Handle<WorldCollider>;

/// The transform of an instance: mirror, then scale, then rotate, then translate. It applies to the
/// effect's fields, bounds and colliders too. An emitter's `gravity` is scaled, but keeps its
/// direction.
struct Transform {
  Vec2 position{};
  float rotation = 0;   ///< Degrees, clockwise.
  float scale = 1;      ///< Clamped to the range from 0.001 to 1000.
  bool mirror = false;  ///< Swaps left and right.
};

struct PlayOptions {
  Vec2 position{};  ///< This and the next three are the initial Transform.
  float rotation = 0;
  float scale = 1;
  bool mirror = false;
  Color tint{255, 255, 255, 255};
  /// Keeps it from finishing until it is stopped, so that it can wait for burst() or set_rate().
  bool keep = false;
  /// Equal seeds play alike. If it is not set, each play gets a new seed, derived from the effect's
  /// seed and the number of earlier plays.
  std::optional<std::uint64_t> seed{};
};

/// A particle emits only the events listed in its emitter's `report`. Every instance emits
/// `finished`.
struct Event {
  enum class Kind { death, apex, collision, finished };

  Kind kind = Kind::finished;
  Instance instance{};
  std::size_t emitter = 0;
  std::uint32_t id = 0;  ///< The particle's.
  Vec2 position{};       ///< The particle's, or the finished instance's.
  Vec2 velocity{};       ///< After any bounce.
  Vec2 normal{};         ///< For a collision: the unit normal of the surface that it hit.
};

/// Consecutive live particles of one emitter and instance, as of the last step.
struct ParticleSpan {
  Instance instance;
  std::size_t emitter = 0;
  std::span<const float> x, y, vx, vy;
};

struct Counts {
  std::uint64_t alive = 0;
  std::uint64_t emitted = 0;  ///< Births so far, without the dropped.
  std::uint64_t dropped = 0;  ///< Births refused by an emitter's capacity or the world's budget.
};

/// A live particle, as of the last step. Size and colour are those after their curves, and
/// after its instance's scale and tint.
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

/// Sums over the particles that take part in `gravitation`, `collisions` or `links`, except paused
/// ones.
struct Mechanics {
  double kinetic_energy = 0;
  /// From mutual gravity, springs, `gravity`, and `point` and `target` fields.
  double potential_energy = 0;
  double momentum_x = 0;
  double momentum_y = 0;
};

enum class Restored {
  ok,
  damaged,         ///< Truncated, corrupted, or not a snapshot.
  newer_format,    ///< From a later version of mote.
  unknown_effect,  ///< It needs an effect that was not supplied, or that has been edited.
  does_not_fit,    ///< It has another step rate, or more particles or instances than are allowed.
};

class MOTE_API World {
 public:
  /// Throws std::invalid_argument if an option is out of its range.
  explicit World(const WorldOptions& options = {});
  ~World();
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;

  // Instances. A call with a number that is not finite, or an index out of range, does nothing.

  /// Starts an instance. Its placed particles, bursts and prewarm exist on return. Returns null if
  /// `max_instances` are playing or a number is not finite.
  ///
  /// The first play of each effect allocates, and the world keeps that effect from then on. Later
  /// plays and steps never allocate. Throws std::length_error if the world's effects would have
  /// more than 65,520 images in all.
  Instance play(const Effect& effect, const PlayOptions& options = {});

  /// Sets the whole transform, as of the end of the next update. Position and rotation (the short
  /// way round) are interpolated until then, and particles spawn along the path. Scale and mirror
  /// change at once, and so does the rotation of a move that flips the mirror. Particles in `local`
  /// space follow. The others keep their paths, and are drawn with the new scale.
  void move(Instance instance, const Transform& transform);

  /// Moves instantly: nothing spawns along the path, and no velocity is inherited.
  void teleport(Instance instance, const Transform& transform);

  /// Multiplies the colours of its particles, trails and links, from now on.
  void set_tint(Instance instance, Color tint);

  /// A paused instance is drawn as it was, and no time passes for it.
  void set_paused(Instance instance, bool paused);

  /// Spawns `count` particles now, unless the instance is paused or stopped.
  void burst(Instance instance, std::size_t emitter, std::uint32_t count);

  /// Overrides an emitter's `rate`, in particles per second, from now on.
  void set_rate(Instance instance, std::size_t emitter, double rate);

  /// Fixes one of the instance's own fields at a world position, wherever the instance moves.
  void move_field(Instance instance, std::size_t field, Vec2 position);

  /// Stops emission. Existing particles, and their children, live out their lifetimes.
  void stop(Instance instance);

  /// Removes the instance and its particles now. They spawn no children and emit no `death` events.
  void kill(Instance instance);

  /// False once the instance has no particles and will spawn no more.
  [[nodiscard]] bool playing(Instance instance) const;

  // The world as a whole. Adding, and reloading, allocate.

  /// These act on all emitters but those with `ignore_level`. They throw std::invalid_argument for
  /// a value out of range.
  FieldId add(const WorldField& field);
  ColliderId add(const WorldCollider& collider);
  void set(FieldId id, const WorldField& field);
  void set(ColliderId id, const WorldCollider& collider);
  void remove(FieldId id);
  void remove(ColliderId id);

  /// Moves the origin to this position, by subtracting it from every position. Floats lose
  /// precision far from the origin, so a large level should keep it near the camera.
  void shift_origin(Vec2 new_origin);

  /// Hot reload: the instances of `before` continue as instances of `after`, with the same handles.
  /// Emitters are matched by name, and their particles stay where they are. Does nothing if
  /// `before` was never played, and throws std::invalid_argument if `after` was.
  void reload(const Effect& before, const Effect& after);

  // Time.

  /// Runs one step of 1/step_rate seconds.
  void step();

  /// Advances time by `seconds`, running as many fixed steps as that takes. Drawing then
  /// interpolates to that exact time. One call advances by a quarter of a second at most.
  void update(double seconds);

  /// Like update(), but to `time` seconds since the world began, however many steps that takes.
  /// Time does not run backward: an earlier time does nothing.
  void advance_to(double time);

  /// Steps run so far.
  [[nodiscard]] std::uint64_t steps() const;

  /// The events of the last step(), update() or advance_to(), and of the calls since the one before
  /// it, in order. Valid until the next of those three. Particles' events beyond `max_events` are
  /// dropped and counted. `finished` is never dropped.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::uint64_t lost_events() const;

  // Reading.

  /// Totals of one emitter over every instance of `effect`, finished ones included.
  [[nodiscard]] Counts counts(const Effect& effect, std::size_t emitter) const;

  /// How often a particle of `effect` has had more neighbours than collisions and springs handle.
  [[nodiscard]] std::uint64_t crowded(const Effect& effect) const;

  /// Over every instance of `effect`. Empty if it has not been played, or if none of its particles
  /// act on each other. It allocates, and may cost several steps.
  [[nodiscard]] std::optional<Mechanics> mechanics(const Effect& effect) const;

  /// Visits the live particles of `effect`, by emitter, and within each instance in birth order.
  void for_each_particle(const Effect& effect,
                         const std::function<void(const Particle&)>& visit) const;

  /// The same particles as views of their storage, which is many times quicker. The views are valid
  /// until the world next changes.
  void for_each_span(const Effect& effect,
                     const std::function<void(const ParticleSpan&)>& visit) const;

  /// A hash of the whole state, for detecting whether two runs have diverged.
  [[nodiscard]] std::uint64_t hash() const;

  // Snapshots. They are the same bytes on every machine, and later versions read them.

  /// Returns the size of the snapshot, and writes it to `buffer` if it fits.
  std::size_t save(std::span<std::byte> buffer) const;

  /// Restores the saved state, handles included. The snapshot's effects are matched by their
  /// contents, images included, among `effects` and those that this world has played, before a
  /// reload too. Unless the result is `ok`, nothing changes.
  [[nodiscard]] Restored restore(std::span<const std::byte> snapshot,
                                 std::span<const Effect> effects = {});

 private:
  friend struct detail::Access;
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
