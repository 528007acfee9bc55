// The world, and the threads that it runs on.

#include <cmath>
#include <functional>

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
static_assert(has_value(MOTE_EVENT_DEATH, Event::Kind::death) &&
              has_value(MOTE_EVENT_APEX, Event::Kind::apex) &&
              has_value(MOTE_EVENT_COLLISION, Event::Kind::collision) &&
              has_value(MOTE_EVENT_FINISHED, Event::Kind::finished));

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

}  // namespace

MOTE_API const char* mote_simd_name(int32_t cap) {
  const bool known = cap >= MOTE_SIMD_BEST && cap <= MOTE_SIMD_AVX512;
  return known ? simd_name(static_cast<Simd>(cap)) : nullptr;
}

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
             .execution = jobs.execution(options.simd),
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

MOTE_API mote_result mote_preload(mote_world* world, const mote_effect* effect, bool cosmetic,
                                  mote_error* error) {
  return guarded(error,
                 [&] { unwrap(world).preload(required(effect, "effect")->effect, cosmetic); });
}

MOTE_API bool mote_unload(mote_world* world, const mote_effect* effect) {
  return guarded_result(nullptr,
                        [&] { return unwrap(world).unload(required(effect, "effect")->effect); });
}

MOTE_API void mote_play_defaults(mote_play_options* options, size_t size) {
  const PlayOptions from;
  mote_play_options defaults{};
  defaults.scale = from.scale;
  defaults.tint = to_c(from.tint);
  write_sized(options, size, defaults);
}

MOTE_API mote_instance mote_play(mote_world* world, const mote_effect* effect,
                                 const mote_play_options* options, mote_error* error) {
  return guarded_result(error, [&] {
    const mote_play_options o = read_options(options, mote_play_defaults);
    for (const float number : {o.position.x, o.position.y, o.rotation, o.scale, o.layer}) {
      if (!std::isfinite(number)) throw_or_abort(std::invalid_argument("a number is not finite"));
    }
    PlayOptions own{.position = from_c(o.position),
                    .rotation = o.rotation,
                    .scale = o.scale,
                    .mirror = o.mirror,
                    .tint = from_c(o.tint),
                    .keep = o.keep,
                    .seed = o.has_seed ? std::optional(o.seed) : std::nullopt,
                    .layer = o.layer,
                    .cosmetic = o.cosmetic};
    ParamList params;
    read_params(o, required(effect, "effect")->effect, params, own);
    const Instance played = unwrap(world).play(effect->effect, own);
    // A full world is routine, and throwing would allocate.
    if (!played && !o.allow_full) report(error, MOTE_ERROR_LIMIT, "max_instances are playing");
    return played.id;
  });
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

MOTE_API void mote_set_time_scale(mote_world* world, mote_instance instance, float scale) {
  with_world(world, [&](World& w) { w.set_time_scale({instance}, scale); });
}

MOTE_API void mote_set_visible(mote_world* world, mote_instance instance, bool visible) {
  with_world(world, [&](World& w) { w.set_visible({instance}, visible); });
}

MOTE_API void mote_set_layer(mote_world* world, mote_instance instance, float layer) {
  with_world(world, [&](World& w) { w.set_layer({instance}, layer); });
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

MOTE_API void mote_stop_emitter(mote_world* world, mote_instance instance, int32_t emitter) {
  with_world(world, [&](World& w) { w.stop_emitter({instance}, to_index(emitter)); });
}

MOTE_API bool mote_kill_particle(mote_world* world, mote_instance instance, int32_t emitter,
                                 uint32_t id) {
  bool killed = false;
  with_world(world, [&](World& w) { killed = w.kill_particle({instance}, to_index(emitter), id); });
  return killed;
}

MOTE_API void mote_kill(mote_world* world, mote_instance instance) {
  with_world(world, [&](World& w) { w.kill({instance}); });
}

MOTE_API bool mote_playing(const mote_world* world, mote_instance instance) {
  return world != nullptr && world->world.playing({instance});
}

MOTE_API bool mote_get_bounds(const mote_world* world, mote_instance instance, mote_rect* bounds) {
  if (world == nullptr || bounds == nullptr) return false;
  const auto box = guarded_result(nullptr, [&] { return world->world.bounds({instance}); });
  if (box) *bounds = {box->left, box->top, box->right, box->bottom};
  return box.has_value();
}

MOTE_API void mote_set_density(mote_world* world, float density, bool cosmetic_only) {
  with_world(world, [&](World& w) { w.set_density(density, cosmetic_only); });
}

MOTE_API void mote_sleep_outside(mote_world* world, const mote_rect* view) {
  with_world(world, [&](World& w) {
    w.sleep_outside(view != nullptr ? std::optional(from_c(*view)) : std::nullopt);
  });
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

MOTE_API bool mote_get_event_detail(const mote_world* world, size_t index,
                                    mote_event_detail* detail, size_t size) {
  if (world == nullptr || detail == nullptr || index >= world->world.event_details().size()) {
    return false;
  }
  const EventDetail& from = world->world.event_details()[index];
  write_sized(detail, size, {0, from.step, from.collider.id, from.scene_collider, from.tile});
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
