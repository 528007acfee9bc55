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
  std::size_t max_events = 4096;  ///< Kept from one update to the next, up to 100 million.
};

/// The default value is null. A handle goes stale when what it names is gone, and calls then treat
/// it as null: they do nothing.
template <class Of>
struct Handle {
  std::uint64_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend bool operator==(const Handle&, const Handle&) = default;
};

struct PlayOptions;
using Instance = Handle<PlayOptions>;  ///< One playing of an effect.
using FieldId = Handle<WorldField>;
using ColliderId = Handle<WorldCollider>;

/// Where an effect stands: mirrored, then scaled, then turned, then moved. Its fields, bounds and
/// colliders go with it. An emitter's `gravity` is scaled, and keeps its direction.
struct Transform {
  Vec2 position{};
  float rotation = 0;   ///< Degrees, clockwise.
  float scale = 1;      ///< From 0.001 to 1000; others are moved into that range.
  bool mirror = false;  ///< Swaps left and right.
};

struct PlayOptions {
  Vec2 position{};  ///< This and the next three are its first Transform.
  float rotation = 0;
  float scale = 1;
  bool mirror = false;
  Color tint{255, 255, 255, 255};
  /// Keeps it from finishing until it is stopped, so that it can wait for burst() or set_rate().
  bool keep = false;
  /// Equal seeds play alike. With none, each play gets a fresh one that follows from the effect's
  /// seed and the number of plays before it.
  std::optional<std::uint64_t> seed{};
};

/// Particles tell only of what their emitter's `report` key lists. Every instance tells of its end.
struct Event {
  enum class Kind { death, apex, collision, finished };

  Kind kind = Kind::finished;
  Instance instance{};
  std::size_t emitter = 0;
  std::uint32_t id = 0;  ///< The particle's.
  Vec2 position{};       ///< The particle's, or the finished instance's.
  Vec2 velocity{};       ///< After any bounce.
  Vec2 normal{};         ///< Of a collision: the unit vector away from what it hit.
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

/// Sums over the particles that `gravitation`, `collisions` or `links` take in, unless they are
/// paused.
struct Mechanics {
  double kinetic_energy = 0;
  /// Of their pull on each other, their springs, `gravity`, and `point` and `target` fields.
  double potential_energy = 0;
  double momentum_x = 0;
  double momentum_y = 0;
};

enum class Restored {
  ok,
  damaged,         ///< Cut off, altered, or no snapshot at all.
  newer_format,    ///< From a later version of mote.
  unknown_effect,  ///< It has an effect that is not at hand, or has since been edited.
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

  /// Starts an instance: its placed particles, bursts and prewarm are there on return. Gives null
  /// if `max_instances` are playing or a number is not finite. The first play of each effect
  /// allocates, and the world keeps that effect from then on; later plays and steps never allocate.
  /// It throws std::length_error if the world's effects would have over 65,520 images in all.
  Instance play(const Effect& effect, const PlayOptions& options = {});

  /// Replaces the whole transform. The next steps spread their births along the way there.
  /// Rotation, scale and mirror change at once. Particles in `local` space follow; the others stay,
  /// and only take the new scale and mirror for their looks.
  void move(Instance instance, const Transform& transform);

  /// Like move(), but with no way between: no births fall along it, and none inherit its speed.
  void teleport(Instance instance, const Transform& transform);

  /// Multiplies the colours of its particles, trails and links, from now on.
  void set_tint(Instance instance, Color tint);

  /// A paused instance is drawn as it was, and no time passes for it.
  void set_paused(Instance instance, bool paused);

  /// Gives birth to `count` particles now, unless the instance is paused or stopped.
  void burst(Instance instance, std::size_t emitter, std::uint32_t count);

  /// Replaces an emitter's `rate`, in births per second. No births are owed for the time before.
  void set_rate(Instance instance, std::size_t emitter, double rate);

  /// Pins one of the instance's own fields to a place in the world, wherever the instance goes.
  void move_field(Instance instance, std::size_t field, Vec2 position);

  /// Ends the instance's own emission. Its particles, and their children, live out their lives.
  void stop(Instance instance);

  /// Ends it and its particles now. They leave no children and tell of no deaths.
  void kill(Instance instance);

  /// False once nothing of the instance is alive and nothing is to come.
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

  /// Moves the origin to this place, by subtracting it from every position. Floats are coarse far
  /// from the origin, so a large level keeps it near the camera.
  void shift_origin(Vec2 new_origin);

  /// Makes the instances of `before` go on as instances of `after`, with the same handles. Emitters
  /// are matched by name, and their particles stay where they are. It does nothing if `before` was
  /// never played, and throws std::invalid_argument if `after` was.
  void reload(const Effect& before, const Effect& after);

  // Time.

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

  /// What happened in and before the last step(), update() or advance_to(), and since the one
  /// before it, in order. Valid until the next of those. Any beyond `max_events` are lost, and
  /// counted.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::uint64_t lost_events() const;

  // Reading.

  /// Totals of one emitter over every instance of `effect`, finished ones included.
  [[nodiscard]] Counts counts(const Effect& effect, std::size_t emitter) const;

  /// How often a particle of `effect` had more neighbours than collisions or springs take up.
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

  /// A digest of the whole state, for telling whether two runs agree.
  [[nodiscard]] std::uint64_t hash() const;

  // Snapshots. They are the same bytes on every machine, and later versions read them.

  /// Returns the size of the snapshot, and writes it to `buffer` if it fits.
  std::size_t save(std::span<std::byte> buffer) const;

  /// Makes this world what the saved one was, handles included. Effects are told by their contents,
  /// among those that this world has played and `effects`. Unless the result is `ok`, nothing
  /// changes.
  [[nodiscard]] Restored restore(std::span<const std::byte> snapshot,
                                 std::span<const Effect> effects = {});

 private:
  friend struct detail::Access;
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
