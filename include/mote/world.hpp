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
#include <string_view>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"
#include "mote/level.hpp"
#include "mote/param.hpp"
#include "mote/types.hpp"

namespace mote {

struct WorldOptions {
  double step_rate = 60;  ///< Steps per second, 1 to 100,000.
  /// Up to 100 million. Births beyond it are dropped, or replace particles of a lower `priority`.
  /// Cosmetic instances have a second budget of this size, and of each of the next two.
  std::size_t max_particles = 100'000;
  std::size_t max_instances = 1024;  ///< Playing at once, 1 to 65,535.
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
  float layer = 0;  ///< Added to the `layer` of each of its emitters.
  /// Keeps it out of snapshots and the hash. It cannot affect any other kind of instance, so each
  /// peer of a game may play its own. It plays on through a rollback, and it can sleep.
  bool cosmetic = false;
  /// One of the effect's variants, and then values for its parameters. Only play() reads them.
  std::string_view variant{};
  std::span<const Param> params{};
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

/// More about the Event at the same index.
struct EventDetail {
  /// What steps() is after the step that raised it, or after the next one for an event of a call.
  /// After a rollback, the events of the steps that are run again have the same numbers again.
  std::uint64_t step = 0;
  ColliderId collider{};    ///< The world's collider that was hit, or null.
  int scene_collider = -1;  ///< The index of the effect's own [[collider]] that was hit, or -1.
  std::uint32_t tile = 0;   ///< In a tile map, the one that was hit: row * columns + column.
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

/// A saved state that stays in memory, for rollback. Keep a ring of them: saving into one that was
/// used before allocates only to grow, and does not copy a level that it already holds.
class MOTE_API Checkpoint {
 public:
  Checkpoint();
  ~Checkpoint();
  Checkpoint(Checkpoint&& other) noexcept;
  Checkpoint& operator=(Checkpoint&& other) noexcept;

 private:
  friend class World;
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

class MOTE_API World {
 public:
  /// Throws std::invalid_argument if an option is out of its range.
  explicit World(const WorldOptions& options = {});
  ~World();
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;

  // Effects. Loading and unloading change no snapshot and no hash.

  /// Does now the work and the allocations of an effect's first play. The next DrawList::collect()
  /// adds its images to the atlas. `cosmetic` is that of the plays to come. Throws as play() does.
  void preload(const Effect& effect, bool cosmetic = false);

  /// Lets go of an effect and its images. Returns false, and does nothing, while it is playing. A
  /// snapshot in which it plays then needs it to be passed to restore().
  bool unload(const Effect& effect);

  /// Hot reload: the instances of `before` continue as instances of `after`, with the same handles.
  /// Emitters are matched by name, and their particles stay where they are. Does nothing if
  /// `before` was never played, and throws std::invalid_argument if `after` was. It allocates.
  void reload(const Effect& before, const Effect& after);

  // Instances. A call with a number that is not finite, or an index out of range, does nothing.

  /// Starts an instance. Its placed particles, bursts and prewarm exist on return. Returns null if
  /// `max_instances` are playing, a number is not finite, or set_variant() or set_param() would
  /// refuse one of the options.
  ///
  /// The first play of each effect loads it, which allocates, and the world keeps it until
  /// unload(). Later plays and steps never allocate. Throws std::length_error if the world's
  /// effects would have more than 65,520 images in all.
  Instance play(const Effect& effect, const PlayOptions& options = {});

  /// Sets the whole transform, as of the end of the next update. Position and rotation (the short
  /// way round) are interpolated until then, and particles spawn along the path. Scale and mirror
  /// change at once, and so does the rotation of a move that flips the mirror. Particles in `local`
  /// space follow. The others keep their paths, and are drawn with the new scale.
  void move(Instance instance, const Transform& transform);

  /// Moves instantly: nothing spawns along the path, and no velocity is inherited.
  void teleport(Instance instance, const Transform& transform);

  /// Sets a parameter, from now on. Particles keep the values that they were born with. Returns
  /// false, and does nothing, if the effect has no parameter of this name and type. Each key that
  /// the parameter drives stays within its own limits.
  bool set_param(Instance instance, std::string_view name, const ParamValue& value);

  /// Sets the parameters that any variant names: to this one's values, or else to their defaults.
  /// An empty name selects the defaults. Returns false if there is no such variant.
  bool set_variant(Instance instance, std::string_view name);

  /// Empty if there is no such parameter.
  [[nodiscard]] std::optional<ParamValue> param(Instance instance, std::string_view name) const;

  /// Multiplies the colours of its particles, trails and links, from now on.
  void set_tint(Instance instance, Color tint);

  /// A paused instance is drawn as it was, and no time passes for it.
  void set_paused(Instance instance, bool paused);

  /// Makes time pass this many times as fast for it, from 0 to 16, from the next step on. It runs
  /// the same steps as ever, sooner or later. The first call for an instance may allocate.
  void set_time_scale(Instance instance, float scale);

  /// A hidden instance plays on, but is not drawn. Neither this nor the layer is in the hash.
  void set_visible(Instance instance, bool visible);
  void set_layer(Instance instance, float layer);

  /// Spawns `count` particles now, unless the instance is paused or stopped.
  void burst(Instance instance, std::size_t emitter, std::uint32_t count);

  /// Overrides an emitter's `rate`, in particles per second, from now on.
  void set_rate(Instance instance, std::size_t emitter, double rate);

  /// Fixes one of the instance's own fields at a world position, wherever the instance moves.
  void move_field(Instance instance, std::size_t field, Vec2 position);

  /// Stops emission. Existing particles, and their children, live out their lifetimes.
  void stop(Instance instance);

  /// Ends all births in one emitter, children too.
  void stop_emitter(Instance instance, std::size_t emitter);

  /// Removes one particle, as kill() does, and returns whether it was alive. Its trail fades. `id`
  /// is that of a Particle or an Event.
  bool kill_particle(Instance instance, std::size_t emitter, std::uint32_t id);

  /// Removes the instance and its particles now. They spawn no children and emit no `death` events.
  void kill(Instance instance);

  /// False once the instance has no particles and will spawn no more.
  [[nodiscard]] bool playing(Instance instance) const;

  /// A box around all that its particles and trails cover, as of the last step. Empty if it has
  /// none. The first call after a change measures every instance of the effect.
  [[nodiscard]] std::optional<Rect> bounds(Instance instance) const;

  // The world as a whole.

  /// Keeps this share of all births, from 0 to 1, evenly. Placed particles, and emitters with a
  /// `priority` above 0, are left alone. It is part of the state, unless `cosmetic_only` is set.
  void set_density(float density, bool cosmetic_only = false);

  /// Cosmetic instances that stand still and emit for ever sleep while their particles cannot reach
  /// this rectangle: they are neither stepped nor drawn. With none, all are awake.
  void sleep_outside(std::optional<Rect> view);

  // The level. Adding allocates.

  /// These act on all emitters but those with `ignore_level`. They throw std::invalid_argument for
  /// a value out of range, or a polygon that crosses itself, and then change nothing. A new
  /// position or rotation in set() is a move_collider().
  FieldId add(const WorldField& field);
  ColliderId add(const WorldCollider& collider);
  void set(FieldId id, const WorldField& field);
  void set(ColliderId id, const WorldCollider& collider);
  void remove(FieldId id);
  void remove(ColliderId id);

  /// Moves a collider there in the course of the next update. On the way it has a velocity: it
  /// pushes particles, carries them by friction, and cannot pass over one.
  void move_collider(ColliderId id, Vec2 position, float rotation = 0);
  void teleport_collider(ColliderId id, Vec2 position, float rotation = 0);

  /// Does nothing unless the collider is a tile map that has this tile.
  void set_tile(ColliderId id, std::size_t column, std::size_t row, bool solid);

  /// Moves the origin to this position, by subtracting it from every position. Floats lose
  /// precision far from the origin, so a large level should keep it near the camera.
  void shift_origin(Vec2 new_origin);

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
  /// dropped and counted. `finished` is never dropped. Those of cosmetic instances come last.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::span<const EventDetail> event_details() const;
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

  /// Returns the size of the snapshot, and writes it to `buffer` if it fits. Asking for the size
  /// alone reads no particle.
  std::size_t save(std::span<std::byte> buffer) const;

  /// Restores the saved state, handles included. The effects that are playing in it are matched by
  /// their contents, images included, among `effects` and those that this world has loaded, before
  /// a reload too. One of `effects` also stands for its earlier version, if it is a built-in scene
  /// or has only gained parameters. Unless the result is `ok`, nothing changes.
  ///
  /// After going back by up to a second, cosmetic instances wait while as many steps are run again,
  /// or until the world is next drawn.
  [[nodiscard]] Restored restore(std::span<const std::byte> snapshot,
                                 std::span<const Effect> effects = {});

  /// The same as save() and restore(), without the checks and at about the speed of copying. An
  /// empty checkpoint is `damaged`, and one from a world with other limits `does_not_fit`.
  void checkpoint(Checkpoint& to) const;
  [[nodiscard]] Restored rollback(const Checkpoint& to);

 private:
  friend struct detail::Access;
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
