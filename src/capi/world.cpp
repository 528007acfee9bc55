// The world, and the threads that it runs on.

#include <cmath>
#include <functional>
#include <vector>

#include "capi/internal.hpp"

struct mote_pool {
  mote::ThreadPool threads;
};

using namespace mote;
using namespace mote::capi;

namespace {

static_assert(has_value(MOTE_SIMD_BEST, Simd::best) && has_value(MOTE_SIMD_SCALAR, Simd::scalar) &&
              has_value(MOTE_SIMD_SSE4, Simd::sse4) && has_value(MOTE_SIMD_AVX2, Simd::avx2) &&
              has_value(MOTE_SIMD_AVX512, Simd::avx512));
static_assert(has_value(MOTE_FIELD_POINT, WorldField::Type::point) &&
              has_value(MOTE_FIELD_TARGET, WorldField::Type::target) &&
              has_value(MOTE_FIELD_VORTEX, WorldField::Type::vortex) &&
              has_value(MOTE_FIELD_WIND, WorldField::Type::wind) &&
              has_value(MOTE_FIELD_TURBULENCE, WorldField::Type::turbulence));
static_assert(has_value(MOTE_COLLIDER_LINE, WorldCollider::Shape::line) &&
              has_value(MOTE_COLLIDER_CIRCLE, WorldCollider::Shape::circle) &&
              has_value(MOTE_COLLIDER_RECT, WorldCollider::Shape::rect));
static_assert(has_value(MOTE_EVENT_DEATH, Event::Kind::death) &&
              has_value(MOTE_EVENT_APEX, Event::Kind::apex) &&
              has_value(MOTE_EVENT_COLLISION, Event::Kind::collision) &&
              has_value(MOTE_EVENT_FINISHED, Event::Kind::finished));

World& unwrap(mote_world* world) { return required(world, "world")->world; }

// For the functions that have no error parameter.
template <class Work>
void with_world(mote_world* world, const Work& work) noexcept {
  if (world != nullptr) guarded(nullptr, [&] { work(world->world); });
}

WorldField to_field(const mote_field* given) {
  const mote_field field = read_options(required(given, "field"), mote_field_defaults);
  // The World rejects the types that it does not know.
  return {.type = checked_enum(field.type, WorldField::Type{UINT8_MAX}, "type"),
          .position = from_c(field.position),
          .strength = field.strength,
          .size = field.size,
          .velocity = from_c(field.velocity),
          .speed = field.speed,
          .kill_radius = field.kill_radius};
}

WorldCollider to_collider(const mote_collider* given) {
  const mote_collider collider = read_options(required(given, "collider"), mote_collider_defaults);
  return {.shape = checked_enum(collider.shape, WorldCollider::Shape::rect, "shape"),
          .position = from_c(collider.position),
          .size = from_c(collider.size),
          .radius = collider.radius,
          .restitution = collider.restitution,
          .friction = collider.friction,
          .kill = collider.kill};
}

mote_particle to_record(const Particle& p) {
  return {.instance = p.instance.id,
          .emitter = static_cast<std::int32_t>(p.emitter),
          .id = p.id,
          .position = to_c(p.position),
          .velocity = to_c(p.velocity),
          .age = p.age,
          .lifetime = p.lifetime,
          .size = p.size,
          .rotation = p.rotation,
          .r = p.r,
          .g = p.g,
          .b = p.b,
          .a = p.a,
          .mass = p.mass,
          .frame = p.frame};
}

mote_span to_record(const ParticleSpan& span) {
  return {.instance = span.instance.id,
          .emitter = static_cast<std::int32_t>(span.emitter),
          .count = span.x.size(),
          .x = span.x.data(),
          .y = span.y.data(),
          .vx = span.vx.data(),
          .vy = span.vy.data()};
}

// Counts every item, and stores those that fit.
template <class Record>
struct RecordSink {
  template <class Item>
  void operator()(const Item& item) {
    if (records != nullptr && count < capacity) records[count] = to_record(item);
    ++count;
  }

  Record* records;
  std::size_t capacity;
  std::size_t count = 0;
};

// A negative index wraps to one that is out of range.
std::size_t to_index(std::int32_t number) { return static_cast<std::size_t>(number); }

mote_result report_restored(mote_error* error, Restored result) {
  switch (result) {
    case Restored::ok:
      break;
    case Restored::damaged:
      return report(error, MOTE_ERROR_DAMAGED, "the snapshot is cut off or altered");
    case Restored::newer_format:
      return report(error, MOTE_ERROR_NEWER_FORMAT, "the snapshot is from a later version of mote");
    case Restored::unknown_effect:
      return report(error, MOTE_ERROR_UNKNOWN_EFFECT,
                    "the snapshot has an effect that was neither played nor given");
    case Restored::does_not_fit:
      return report(error, MOTE_ERROR_DOES_NOT_FIT,
                    "the snapshot has another step rate, or exceeds the world's limits");
  }
  return MOTE_OK;
}

}  // namespace

MOTE_API mote_pool* mote_pool_create(int threads, mote_error* error) {
  return guarded_result(error, [&] { return new mote_pool{ThreadPool(threads)}; });
}

MOTE_API void mote_pool_destroy(mote_pool* pool) { delete pool; }

MOTE_API void mote_pool_run(void* pool, int count, mote_task task, void* context) {
  if (task == nullptr || count <= 0) return;
  if (pool != nullptr) {
    static_cast<mote_pool*>(pool)->threads.run(count, task, context);
  } else {
    for (int i = 0; i < count; ++i) task(context, i);
  }
}

mote_world::mote_world(const mote_world_options& options)
    : jobs(options.run_jobs, options.jobs_user),
      world({.step_rate = options.step_rate,
             .max_particles = options.max_particles,
             .max_instances = options.max_instances,
             .execution = {.jobs = options.run_jobs != nullptr ? &jobs : nullptr,
                           .simd = checked_enum(options.simd, Simd::avx512, "simd")},
             .max_events = options.max_events}) {}

MOTE_API void mote_world_defaults(mote_world_options* options, size_t size) {
  const WorldOptions from;
  mote_world_options defaults{};
  defaults.step_rate = from.step_rate;
  defaults.max_particles = from.max_particles;
  defaults.max_instances = from.max_instances;
  defaults.max_events = from.max_events;
  write_sized(options, size, defaults);
}

MOTE_API mote_world* mote_world_create(const mote_world_options* options, mote_error* error) {
  return guarded_result(error,
                        [&] { return new mote_world(read_options(options, mote_world_defaults)); });
}

MOTE_API void mote_world_destroy(mote_world* world) { delete world; }

MOTE_API void mote_play_defaults(mote_play_options* options, size_t size) {
  const PlayOptions from;
  mote_play_options defaults{};
  defaults.scale = from.scale;
  defaults.tint = to_c(from.tint);
  write_sized(options, size, defaults);
}

MOTE_API mote_instance mote_play(mote_world* world, const mote_effect* effect,
                                 const mote_play_options* options, mote_error* error) {
  mote_result result = MOTE_OK;
  const Instance instance = guarded_result(error, [&] {
    const mote_play_options o = read_options(options, mote_play_defaults);
    for (const float number : {o.position.x, o.position.y, o.rotation, o.scale}) {
      if (!std::isfinite(number)) throw std::invalid_argument("a number is not finite");
    }
    const Instance played =
        unwrap(world).play(required(effect, "effect")->effect,
                           {.position = from_c(o.position),
                            .rotation = o.rotation,
                            .scale = o.scale,
                            .mirror = o.mirror,
                            .tint = from_c(o.tint),
                            .keep = o.keep,
                            .seed = o.has_seed ? std::optional(o.seed) : std::nullopt});
    if (!played) result = MOTE_ERROR_LIMIT;
    return played;
  });
  // A full world is routine, and throwing would allocate.
  if (result != MOTE_OK) report(error, result, "max_instances are playing");
  return instance.id;
}

MOTE_API void mote_move(mote_world* world, mote_instance instance, float x, float y, float rotation,
                        float scale, bool mirror) {
  with_world(world, [&](World& w) { w.move({instance}, {{x, y}, rotation, scale, mirror}); });
}

MOTE_API void mote_teleport(mote_world* world, mote_instance instance, float x, float y,
                            float rotation, float scale, bool mirror) {
  with_world(world, [&](World& w) { w.teleport({instance}, {{x, y}, rotation, scale, mirror}); });
}

MOTE_API void mote_set_tint(mote_world* world, mote_instance instance, mote_color tint) {
  with_world(world, [&](World& w) { w.set_tint({instance}, from_c(tint)); });
}

MOTE_API void mote_set_paused(mote_world* world, mote_instance instance, bool paused) {
  with_world(world, [&](World& w) { w.set_paused({instance}, paused); });
}

MOTE_API void mote_burst(mote_world* world, mote_instance instance, int32_t emitter,
                         uint32_t count) {
  with_world(world, [&](World& w) { w.burst({instance}, to_index(emitter), count); });
}

MOTE_API void mote_set_rate(mote_world* world, mote_instance instance, int32_t emitter,
                            double rate) {
  with_world(world, [&](World& w) { w.set_rate({instance}, to_index(emitter), rate); });
}

MOTE_API void mote_move_field(mote_world* world, mote_instance instance, int32_t field, float x,
                              float y) {
  with_world(world, [&](World& w) { w.move_field({instance}, to_index(field), {x, y}); });
}

MOTE_API void mote_stop(mote_world* world, mote_instance instance) {
  with_world(world, [&](World& w) { w.stop({instance}); });
}

MOTE_API void mote_kill(mote_world* world, mote_instance instance) {
  with_world(world, [&](World& w) { w.kill({instance}); });
}

MOTE_API bool mote_playing(const mote_world* world, mote_instance instance) {
  return world != nullptr && world->world.playing({instance});
}

MOTE_API void mote_field_defaults(mote_field* field, size_t size) {
  const WorldField from;
  mote_field defaults{};
  defaults.size = from.size;
  defaults.speed = from.speed;
  write_sized(field, size, defaults);
}

MOTE_API mote_field_id mote_add_field(mote_world* world, const mote_field* field,
                                      mote_error* error) {
  return guarded_result(error, [&] { return unwrap(world).add(to_field(field)).id; });
}

MOTE_API mote_result mote_set_field(mote_world* world, mote_field_id id, const mote_field* field,
                                    mote_error* error) {
  return guarded(error, [&] { unwrap(world).set(FieldId{id}, to_field(field)); });
}

MOTE_API void mote_remove_field(mote_world* world, mote_field_id id) {
  with_world(world, [&](World& w) { w.remove(FieldId{id}); });
}

MOTE_API void mote_collider_defaults(mote_collider* collider, size_t size) {
  mote_collider defaults{};
  defaults.restitution = WorldCollider{}.restitution;
  write_sized(collider, size, defaults);
}

MOTE_API mote_collider_id mote_add_collider(mote_world* world, const mote_collider* collider,
                                            mote_error* error) {
  return guarded_result(error, [&] { return unwrap(world).add(to_collider(collider)).id; });
}

MOTE_API mote_result mote_set_collider(mote_world* world, mote_collider_id id,
                                       const mote_collider* collider, mote_error* error) {
  return guarded(error, [&] { unwrap(world).set(ColliderId{id}, to_collider(collider)); });
}

MOTE_API void mote_remove_collider(mote_world* world, mote_collider_id id) {
  with_world(world, [&](World& w) { w.remove(ColliderId{id}); });
}

MOTE_API void mote_shift_origin(mote_world* world, float x, float y) {
  with_world(world, [&](World& w) { w.shift_origin({x, y}); });
}

MOTE_API mote_result mote_reload(mote_world* world, const mote_effect* before,
                                 const mote_effect* after, mote_error* error) {
  return guarded(error, [&] {
    unwrap(world).reload(required(before, "before")->effect, required(after, "after")->effect);
  });
}

MOTE_API void mote_step(mote_world* world) {
  with_world(world, [](World& w) { w.step(); });
}

MOTE_API void mote_update(mote_world* world, double seconds) {
  with_world(world, [&](World& w) { w.update(seconds); });
}

MOTE_API void mote_advance_to(mote_world* world, double time) {
  with_world(world, [&](World& w) { w.advance_to(time); });
}

MOTE_API uint64_t mote_steps(const mote_world* world) {
  return world != nullptr ? world->world.steps() : 0;
}

MOTE_API bool mote_get_event(const mote_world* world, size_t index, mote_event* event) {
  if (world == nullptr || event == nullptr || index >= world->world.events().size()) return false;
  const Event& from = world->world.events()[index];
  *event = {.instance = from.instance.id,
            .kind = static_cast<std::int32_t>(from.kind),
            .emitter = static_cast<std::int32_t>(from.emitter),
            .id = from.id,
            .position = to_c(from.position),
            .velocity = to_c(from.velocity),
            .normal = to_c(from.normal)};
  return true;
}

MOTE_API uint64_t mote_lost_events(const mote_world* world) {
  return world != nullptr ? world->world.lost_events() : 0;
}

MOTE_API mote_counts mote_get_counts(const mote_world* world, const mote_effect* effect,
                                     int32_t emitter) {
  if (world == nullptr || effect == nullptr) return {};
  const Counts counts = world->world.counts(effect->effect, to_index(emitter));
  return {counts.alive, counts.emitted, counts.dropped};
}

MOTE_API uint64_t mote_crowded(const mote_world* world, const mote_effect* effect) {
  return world != nullptr && effect != nullptr ? world->world.crowded(effect->effect) : 0;
}

MOTE_API bool mote_get_mechanics(const mote_world* world, const mote_effect* effect,
                                 mote_mechanics* mechanics) {
  if (world == nullptr || effect == nullptr || mechanics == nullptr) return false;
  const auto sums = guarded_result(nullptr, [&] { return world->world.mechanics(effect->effect); });
  if (!sums) return false;
  *mechanics = {sums->kinetic_energy, sums->potential_energy, sums->momentum_x, sums->momentum_y};
  return true;
}

MOTE_API size_t mote_get_particles(const mote_world* world, const mote_effect* effect,
                                   mote_particle* particles, size_t capacity) {
  if (world == nullptr || effect == nullptr) return 0;
  RecordSink<mote_particle> sink{particles, capacity};
  guarded(nullptr, [&] { world->world.for_each_particle(effect->effect, std::ref(sink)); });
  return sink.count;
}

MOTE_API size_t mote_get_spans(const mote_world* world, const mote_effect* effect, mote_span* spans,
                               size_t capacity) {
  if (world == nullptr || effect == nullptr) return 0;
  RecordSink<mote_span> sink{spans, capacity};
  guarded(nullptr, [&] { world->world.for_each_span(effect->effect, std::ref(sink)); });
  return sink.count;
}

MOTE_API uint64_t mote_hash(const mote_world* world) {
  return world != nullptr ? guarded_result(nullptr, [&] { return world->world.hash(); }) : 0;
}

MOTE_API size_t mote_save(const mote_world* world, void* buffer, size_t capacity) {
  if (world == nullptr) return 0;
  const std::span bytes(static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0);
  return guarded_result(nullptr, [&] { return world->world.save(bytes); });
}

MOTE_API mote_result mote_restore(mote_world* world, const void* snapshot, size_t size,
                                  mote_effect* const* effects, size_t effect_count,
                                  mote_error* error) {
  Restored result = Restored::ok;
  const mote_result code = guarded(error, [&] {
    std::vector<Effect> known;
    for (std::size_t i = 0; i < effect_count; ++i) {
      known.push_back(required(required(effects, "effects")[i], "an effect")->effect);
    }
    const auto* bytes = static_cast<const std::byte*>(required(snapshot, "snapshot"));
    result = unwrap(world).restore({bytes, size}, known);
  });
  return code != MOTE_OK ? code : report_restored(error, result);
}
