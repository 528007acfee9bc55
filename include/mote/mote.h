// mote for C99, and for any language that can call C. It is the target mote::c. Each section
// mirrors the C++ header that it names, which has the details.
//
// - A call that can fail takes a mote_error* last, which may be null. It returns the code, or null
//   or 0 instead of its result. No exception leaves a call, and none may leave a callback.
// - A null object or a stale handle is harmless: the call does nothing, and returns 0 or a code.
// - A struct that starts with `struct_size` may grow in later versions. Set it up with its defaults
//   function: mote_play_defaults(&options, sizeof options). Null options mean the defaults.
//   Other structs never change.
// - Strings are null-terminated UTF-8. Nothing passed in is kept, unless a comment says so.
//
// For LuaJIT's ffi.cdef, drop the __cplusplus blocks and the other lines that start with #.
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Values: types.hpp. Units are pixels, seconds and degrees; y points down.

typedef struct mote_vec2 {
  float x, y;
} mote_vec2;

typedef struct mote_color {
  uint8_t r, g, b, a;
} mote_color;

typedef struct mote_rect {
  float left, top, right, bottom;
} mote_rect;

typedef int32_t mote_param_type;
enum { MOTE_PARAM_NUMBER, MOTE_PARAM_COLOR, MOTE_PARAM_PAIR };

/// A parameter: param.hpp. Only the value that `type` names has a meaning.
typedef struct mote_param {
  const char* name;
  double number;
  mote_vec2 pair;
  mote_color color;
  mote_param_type type;
} mote_param;

typedef int32_t mote_result;
enum {
  MOTE_OK,
  MOTE_ERROR_ARGUMENT,  ///< Null, out of range, or not initialised by its defaults function.
  MOTE_ERROR_MEMORY,
  MOTE_ERROR_LIMIT,    ///< Too many instances, images for one atlas, or quads for a mesh.
  MOTE_ERROR_SCENE,    ///< A file cannot be read, or the effect is invalid.
  MOTE_ERROR_DAMAGED,  ///< This and the next three reject a snapshot: see mote::Restored.
  MOTE_ERROR_NEWER_FORMAT,
  MOTE_ERROR_UNKNOWN_EFFECT,
  MOTE_ERROR_DOES_NOT_FIT,
  MOTE_ERROR_SYSTEM  ///< OpenGL or the operating system reported an error.
};

/// Every call that is given one fills it in, on success too.
typedef struct mote_error {
  mote_result code;
  char message[508];  ///< Truncated to fit; empty on success.
} mote_error;

/// Such as "0.2.0".
const char* mote_version(void);

// The host: host.hpp. Set these before any other call. In a build without exceptions, a call that
// is wrong or runs out of memory goes to the handler of fatal errors, and returns no code.

typedef void* (*mote_allocate)(void* user, size_t size, size_t alignment);
typedef void (*mote_deallocate)(void* user, void* block, size_t size, size_t alignment);

/// Two nulls select the default. Returns false, and does nothing, if only one is null, or while a
/// block of the present allocator is in use.
bool mote_set_allocator(mote_allocate allocate, mote_deallocate deallocate, void* user);
void mote_set_fatal_error_handler(void (*handler)(const char* message));

// Effects: effect.hpp.

typedef struct mote_effect mote_effect;

typedef struct mote_effect_info {
  size_t struct_size;
  uint64_t seed;
  double step_rate;
  size_t capacity;  ///< The most particles that one instance holds at once.
  double duration;  ///< This and the next six members describe the canvas.
  double fade;
  int32_t width, height;
  mote_color background;
  bool markers;
  mote_vec2 center;
  int32_t emitter_count;
  double canvas_scale;  ///< Pixels of the canvas for each unit of the scene.
  bool antialias, high_range;
} mote_effect_info;

/// A world keeps its own reference to an effect, so instances keep playing.
void mote_effect_destroy(mote_effect* effect);

/// `size` is sizeof *info. A null effect gives zeros.
void mote_effect_describe(const mote_effect* effect, mote_effect_info* info, size_t size);

/// Changes with any key or pixel: digest.hpp.
uint64_t mote_effect_digest(const mote_effect* effect);

/// Loads the bytes of a .motefx file: compiled.hpp. Invalid ones give MOTE_ERROR_SCENE.
mote_effect* mote_load_compiled(const void* bytes, size_t size, mote_error* error);

/// Returns the size of the .motefx file, and writes it if it fits. `buffer` may be null. Returns 0
/// if the file would be over 1 GiB.
size_t mote_save_compiled(const mote_effect* effect, void* buffer, size_t capacity);

/// Returns a new effect that repeats every `seconds` from the time `start` on, when it is played
/// with this seed at its own step rate: loop.hpp. One that cannot loop gives MOTE_ERROR_SCENE.
mote_effect* mote_make_loop(const mote_effect* effect, double seconds, uint64_t seed, double* start,
                            mote_error* error);

/// Returns null for an invalid index. The string is valid while the effect lives.
const char* mote_emitter_name(const mote_effect* effect, int32_t emitter);

/// Returns the index of the emitter or field with this name, or -1, which other calls ignore.
int32_t mote_find_emitter(const mote_effect* effect, const char* name);
int32_t mote_find_field(const mote_effect* effect, const char* name);

/// These count from 0, and return false or null after the last. The names live as long as the
/// effect.
bool mote_effect_param(const mote_effect* effect, int32_t index, mote_param* param);
const char* mote_variant_name(const mote_effect* effect, int32_t index);

/// The strings are valid only during the callback.
typedef struct mote_diagnostic {
  const char* text;  ///< The whole diagnostic, formatted as one line.
  const char* file;
  const char* key;
  const char* cause;
  int32_t line, column;  ///< From 1; 0 if there is no position in a file.
  bool is_error;         ///< False for a warning.
} mote_diagnostic;

/// Called for every error and warning. A mote_error holds only the first error.
typedef void (*mote_diagnose)(void* user, const mote_diagnostic* diagnostic);

// Scene files: scene.hpp. The functions of this section need a library built with MOTE_BUILD_IO.

typedef struct mote_load_options {
  size_t struct_size;
  const char* const* settings;  ///< Each "PATH=VALUE": "emitter.sparks.rate=200".
  size_t setting_count;
  /// Replaces reading from the disk. It returns a file's bytes and sets their size, or returns null
  /// if there is no such file. The bytes must stay valid until the next call or the end of the
  /// load.
  const void* (*read_file)(void* user, const char* path, size_t* size);
  mote_diagnose diagnose;
  void* user;  ///< For all three callbacks.
  /// Called for each file that was read, such as an image. Watch them for a hot reload.
  void (*file_read)(void* user, const char* path);
} mote_load_options;

void mote_load_defaults(mote_load_options* options, size_t size);

mote_effect* mote_load_scene(const char* file, const mote_load_options* options, mote_error* error);

/// `text` need not be null-terminated. Other files are resolved relative to the folder of `name`.
mote_effect* mote_parse_scene(const char* text, size_t size, const char* name,
                              const mote_load_options* options, mote_error* error);

mote_effect* mote_load_built_in(const char* name, const mote_load_options* options,
                                mote_error* error);

/// These return the names in sorted order and their TOML, and null past the last. Neither is freed.
const char* mote_built_in_name(size_t index);
const char* mote_built_in_text(size_t index);

// Other tools' effects: import.hpp. This section needs MOTE_BUILD_IO too. mote_load_scene() also
// opens them; these functions give the scene's text.

typedef struct mote_import mote_import;

typedef struct mote_import_options {
  size_t struct_size;
  const char* const* emitters;  ///< Only these, unless there are none.
  size_t emitter_count;
  const char* const* textures;  ///< Each a folder, an image or "NAME=FILE".
  size_t texture_count;
  mote_diagnose diagnose;  ///< The warnings list everything that was not imported.
  void* user;
} mote_import_options;

void mote_import_defaults(mote_import_options* options, size_t size);

/// After an error it still returns an object if the file's emitters are known, to pick from.
mote_import* mote_import_scene(const char* file, const mote_import_options* options,
                               mote_error* error);
void mote_import_destroy(mote_import* imported);

/// What these three return lives as long as the object. The text is TOML, or null after an error.
const char* mote_import_text(const mote_import* imported);

/// The name and the bytes of an image to save beside the scene, or null past the last.
const char* mote_import_file(const mote_import* imported, size_t index, const void** bytes,
                             size_t* size);

/// The name of one of all the file's emitters, or null past the last.
const char* mote_import_emitter(const mote_import* imported, size_t index);

// Effects built in code: builder.hpp. Nothing is validated until mote_build().

typedef struct mote_builder mote_builder;

mote_builder* mote_builder_create(mote_error* error);
void mote_builder_destroy(mote_builder* builder);

/// `path` names a key of a scene file: "emitter.sparks.rate".
void mote_builder_bool(mote_builder* builder, const char* path, bool flag);
void mote_builder_number(mote_builder* builder, const char* path, double number);
void mote_builder_text(mote_builder* builder, const char* path, const char* text);

/// Set a list. Numbers make a range, a pair or an evenly spaced curve; strings make a palette, an
/// evenly spaced gradient or a list of names.
void mote_builder_numbers(mote_builder* builder, const char* path, const double* numbers,
                          size_t count);
void mote_builder_texts(mote_builder* builder, const char* path, const char* const* texts,
                        size_t count);

/// Set a list of `count` pairs. `pairs` holds 2 * count numbers: a curve's [t, value] points, or a
/// pair of ranges.
void mote_builder_pairs(mote_builder* builder, const char* path, const double* pairs, size_t count);
void mote_builder_gradient(mote_builder* builder, const char* path, const double* times,
                           const char* const* colors, size_t count);
/// The keys of an animation whose values are pairs or ranges: each is a time and two numbers.
void mote_builder_pair_keys(mote_builder* builder, const char* path, const double* keys,
                            size_t count);

/// Adds an image that a `file` key can name. Alpha is straight; rows run from the top, unpadded.
void mote_builder_image(mote_builder* builder, const char* name, int32_t width, int32_t height,
                        const mote_color* pixels);

/// Also fails if any earlier call on the builder failed. `diagnose` may be null.
mote_effect* mote_build(const mote_builder* builder, mote_diagnose diagnose, void* user,
                        mote_error* error);

// Threads: execution.hpp.

typedef void (*mote_task)(void* context, int index);

/// A job system. It calls task(context, i) once for each i in [0, count), in any order and on any
/// threads, and returns when all the calls have.
typedef void (*mote_run_jobs)(void* user, int count, mote_task task, void* context);

typedef struct mote_pool mote_pool;

/// `threads` counts the caller; 0 means one for each core.
mote_pool* mote_pool_create(int threads, mote_error* error);
void mote_pool_destroy(mote_pool* pool);

/// The mote_run_jobs whose `user` is a mote_pool. With null, the caller does all the work.
void mote_pool_run(void* pool, int count, mote_task task, void* context);

enum { MOTE_SIMD_BEST, MOTE_SIMD_SCALAR, MOTE_SIMD_SSE4, MOTE_SIMD_AVX2, MOTE_SIMD_AVX512 };

/// The instruction set that this machine uses under a cap, such as "avx2". Null for an unknown cap.
const char* mote_simd_name(int32_t cap);

// The world: world.hpp. Calls that change one must not overlap with any other call on it.

typedef struct mote_world mote_world;

typedef struct mote_world_options {
  size_t struct_size;
  double step_rate;        ///< 60
  size_t max_particles;    ///< 100,000
  size_t max_instances;    ///< 1024
  size_t max_events;       ///< 4096
  mote_run_jobs run_jobs;  ///< Null keeps all work on the calling thread.
  void* jobs_user;         ///< It and `run_jobs` are kept, and must outlive the world.
  int32_t simd;            ///< A cap: MOTE_SIMD_BEST...
} mote_world_options;

void mote_world_defaults(mote_world_options* options, size_t size);
mote_world* mote_world_create(const mote_world_options* options, mote_error* error);
void mote_world_destroy(mote_world* world);

/// Does now the work of an effect's first play. `cosmetic` is that of the plays to come.
mote_result mote_preload(mote_world* world, const mote_effect* effect, bool cosmetic,
                         mote_error* error);

/// Lets go of an effect and its images. Returns false, and does nothing, while it is playing.
bool mote_unload(mote_world* world, const mote_effect* effect);

/// A handle to a playing effect. 0 is null, as for every handle.
typedef uint64_t mote_instance;

typedef struct mote_play_options {
  size_t struct_size;
  uint64_t seed;  ///< Used if `has_seed`.
  mote_vec2 position;
  float rotation;
  float scale;      ///< 1
  mote_color tint;  ///< White
  bool mirror;
  bool keep;  ///< Keeps it from finishing until it is stopped.
  bool has_seed;
  float layer;               ///< Added to the `layer` of each of its emitters.
  bool cosmetic;             ///< Keeps it out of snapshots and the hash.
  bool allow_full;           ///< A full world returns 0 with no error, not MOTE_ERROR_LIMIT.
  const char* variant;       ///< Null for none.
  const mote_param* params;  ///< Applied after the variant.
  size_t param_count;        ///< Up to 64.
} mote_play_options;

void mote_play_defaults(mote_play_options* options, size_t size);
mote_instance mote_play(mote_world* world, const mote_effect* effect,
                        const mote_play_options* options, mote_error* error);

/// After a move, particles spawn along the path from the old position and rotation. After a
/// teleport they do not.
void mote_move(mote_world* world, mote_instance instance, float x, float y, float rotation,
               float scale, bool mirror);
void mote_teleport(mote_world* world, mote_instance instance, float x, float y, float rotation,
                   float scale, bool mirror);

/// These return false if the effect has no such parameter of that type, or no such variant.
bool mote_set_number(mote_world* world, mote_instance instance, const char* name, double number);
bool mote_set_color(mote_world* world, mote_instance instance, const char* name, mote_color color);
bool mote_set_pair(mote_world* world, mote_instance instance, const char* name, float x, float y);
bool mote_set_variant(mote_world* world, mote_instance instance, const char* name);
bool mote_get_param(const mote_world* world, mote_instance instance, const char* name,
                    mote_param* param);

void mote_set_tint(mote_world* world, mote_instance instance, mote_color tint);
void mote_set_paused(mote_world* world, mote_instance instance, bool paused);
void mote_set_time_scale(mote_world* world, mote_instance instance, float scale);
void mote_set_visible(mote_world* world, mote_instance instance, bool visible);
void mote_set_layer(mote_world* world, mote_instance instance, float layer);
void mote_burst(mote_world* world, mote_instance instance, int32_t emitter, uint32_t count);
void mote_set_rate(mote_world* world, mote_instance instance, int32_t emitter, double rate);
void mote_move_field(mote_world* world, mote_instance instance, int32_t field, float x, float y);

/// Stopping ends emission, and live particles finish their lifetimes. Killing removes them at once.
void mote_stop(mote_world* world, mote_instance instance);
void mote_stop_emitter(mote_world* world, mote_instance instance, int32_t emitter);
void mote_kill(mote_world* world, mote_instance instance);
bool mote_kill_particle(mote_world* world, mote_instance instance, int32_t emitter, uint32_t id);
bool mote_playing(const mote_world* world, mote_instance instance);

/// Returns false if the instance has no particles.
bool mote_get_bounds(const mote_world* world, mote_instance instance, mote_rect* bounds);

/// Keeps this share of all births, from 0 to 1.
void mote_set_density(mote_world* world, float density, bool cosmetic_only);

/// Lets cosmetic instances sleep that cannot reach `view`. Null wakes them all.
void mote_sleep_outside(mote_world* world, const mote_rect* view);

/// Subtracts (x, y) from every position.
void mote_shift_origin(mote_world* world, float x, float y);

/// Hot reload: instances of `before` continue as instances of `after`, which must not have been
/// played.
mote_result mote_reload(mote_world* world, const mote_effect* before, const mote_effect* after,
                        mote_error* error);

void mote_step(mote_world* world);
void mote_update(mote_world* world, double seconds);
void mote_advance_to(mote_world* world, double time);
uint64_t mote_steps(const mote_world* world);

enum { MOTE_EVENT_DEATH, MOTE_EVENT_APEX, MOTE_EVENT_COLLISION, MOTE_EVENT_FINISHED };

typedef struct mote_event {
  mote_instance instance;
  int32_t kind;
  int32_t emitter;
  uint32_t id;  ///< The particle's.
  mote_vec2 position, velocity, normal;
} mote_event;

/// Reads an event of the last step, update or advance by index. Returns false past the last.
bool mote_get_event(const mote_world* world, size_t index, mote_event* event);
uint64_t mote_lost_events(const mote_world* world);

typedef struct mote_event_detail {
  size_t struct_size;
  uint64_t step;           ///< The same when a rollback runs that step again.
  uint64_t collider;       ///< The mote_collider_id that was hit, or 0.
  int32_t scene_collider;  ///< The index of the effect's own collider that was hit, or -1.
  uint32_t tile;           ///< In a tile map: row * columns + column.
} mote_event_detail;

/// More about the event with this index. `size` is sizeof *detail. Returns false past the last.
bool mote_get_event_detail(const mote_world* world, size_t index, mote_event_detail* detail,
                           size_t size);

typedef struct mote_counts {
  uint64_t alive, emitted, dropped;
} mote_counts;

typedef struct mote_mechanics {
  double kinetic_energy, potential_energy, momentum_x, momentum_y;
} mote_mechanics;

mote_counts mote_get_counts(const mote_world* world, const mote_effect* effect, int32_t emitter);
uint64_t mote_crowded(const mote_world* world, const mote_effect* effect);

/// Returns false if none of the effect's particles interact.
bool mote_get_mechanics(const mote_world* world, const mote_effect* effect,
                        mote_mechanics* mechanics);

typedef struct mote_particle {
  mote_instance instance;
  int32_t emitter;
  uint32_t id;
  mote_vec2 position, velocity;
  float age, lifetime, size, rotation;
  float r, g, b, a;  ///< In 0..1, not premultiplied.
  float mass;
  uint32_t frame;
} mote_particle;

/// Views of `count` particles, valid until the world next changes.
typedef struct mote_span {
  mote_instance instance;
  int32_t emitter;
  size_t count;
  const float *x, *y, *vx, *vy;
} mote_span;

/// Both return the total count, and write at most `capacity` records.
size_t mote_get_particles(const mote_world* world, const mote_effect* effect,
                          mote_particle* particles, size_t capacity);
size_t mote_get_spans(const mote_world* world, const mote_effect* effect, mote_span* spans,
                      size_t capacity);

uint64_t mote_hash(const mote_world* world);

/// Returns the size of the snapshot, and writes it if it fits. `buffer` may be null.
size_t mote_save(const mote_world* world, void* buffer, size_t capacity);

/// `effects` need only hold those that are playing in it and are not loaded. On error the world is
/// unchanged.
mote_result mote_restore(mote_world* world, const void* snapshot, size_t size,
                         mote_effect* const* effects, size_t effect_count, mote_error* error);

/// A saved state that stays in memory, for rollback. Keep a ring of them.
typedef struct mote_checkpoint mote_checkpoint;

mote_checkpoint* mote_checkpoint_create(mote_error* error);
void mote_checkpoint_destroy(mote_checkpoint* checkpoint);
mote_result mote_save_checkpoint(const mote_world* world, mote_checkpoint* checkpoint,
                                 mote_error* error);
mote_result mote_rollback(mote_world* world, const mote_checkpoint* checkpoint, mote_error* error);

// The level: level.hpp.

typedef uint64_t mote_field_id;
typedef uint64_t mote_collider_id;

enum {
  MOTE_FIELD_POINT,
  MOTE_FIELD_TARGET,
  MOTE_FIELD_VORTEX,
  MOTE_FIELD_WIND,
  MOTE_FIELD_TURBULENCE
};

typedef struct mote_field {
  size_t struct_size;
  int32_t type;
  mote_vec2 position;
  float strength;
  float size;  ///< 100
  mote_vec2 velocity;
  float speed;  ///< 0.5
  float kill_radius;
  uint32_t unused;  ///< Padding in 0.1.
  float range;      ///< Infinity
  uint32_t mask;    ///< All bits
} mote_field;

void mote_field_defaults(mote_field* field, size_t size);
mote_field_id mote_add_field(mote_world* world, const mote_field* field, mote_error* error);
mote_result mote_set_field(mote_world* world, mote_field_id id, const mote_field* field,
                           mote_error* error);
void mote_remove_field(mote_world* world, mote_field_id id);

enum {
  MOTE_COLLIDER_LINE,
  MOTE_COLLIDER_CIRCLE,
  MOTE_COLLIDER_RECT,
  MOTE_COLLIDER_POLYGON,
  MOTE_COLLIDER_CHAIN,
  MOTE_COLLIDER_TILES
};

typedef struct mote_collider {
  size_t struct_size;
  int32_t shape;
  mote_vec2 position;  ///< Its centre.
  mote_vec2 size;
  float radius;
  float restitution;  ///< 1
  float friction;
  bool kill;
  const mote_vec2* points;  ///< Of a polygon or a chain, relative to `position`.
  size_t point_count;       ///< Up to 1024.
  const uint8_t* tiles;     ///< Row by row from the top. Any but 0 is solid. `size` is that of one.
  uint32_t columns, rows;   ///< Each up to 16,384, and up to 2^24 tiles in all.
  float rotation;
  uint32_t mask;  ///< All bits
  bool one_way;
} mote_collider;

void mote_collider_defaults(mote_collider* collider, size_t size);
mote_collider_id mote_add_collider(mote_world* world, const mote_collider* collider,
                                   mote_error* error);
mote_result mote_set_collider(mote_world* world, mote_collider_id id, const mote_collider* collider,
                              mote_error* error);
void mote_remove_collider(mote_world* world, mote_collider_id id);

/// A collider that is moved has a velocity during the next update. One that is teleported has none.
void mote_move_collider(mote_world* world, mote_collider_id id, float x, float y, float rotation);
void mote_teleport_collider(mote_world* world, mote_collider_id id, float x, float y,
                            float rotation);
void mote_set_tile(mote_world* world, mote_collider_id id, uint32_t column, uint32_t row,
                   bool solid);

// What to draw: draw_list.hpp and atlas.hpp. Colours are premultiplied.

typedef struct mote_draw_list mote_draw_list;
struct mote_quad;
struct mote_vertex;

typedef struct mote_draw_options {
  size_t struct_size;
  mote_rect view;  ///< If `has_view`, quads outside it are culled.
  float zoom;      ///< 1
  bool has_view;
  bool markers;
  bool mesh;                      ///< Also make triangles.
  float min_layer, max_layer;     ///< The layers to collect, both included. All, by default.
  float interpolation;            ///< 1. After mote_step(): the time to draw within that step.
  struct mote_quad* quad_buffer;  ///< Your own memory, which is used if the quads fit.
  struct mote_vertex* vertex_buffer;
  size_t quad_capacity, vertex_capacity;
} mote_draw_options;

mote_draw_list* mote_draw_list_create(mote_error* error);
void mote_draw_list_destroy(mote_draw_list* list);

void mote_draw_defaults(mote_draw_options* options, size_t size);
mote_result mote_collect(mote_draw_list* list, const mote_world* world,
                         const mote_draw_options* options, mote_error* error);

enum {
  MOTE_FIGURE_CIRCLE,
  MOTE_FIGURE_SQUARE,
  MOTE_FIGURE_GLOW,
  MOTE_FIGURE_STREAK,
  MOTE_FIGURE_RIBBON,
  MOTE_FIGURE_RIBBON_END,
  MOTE_FIGURE_SPRITE = 16  ///< And above: the atlas's frames.
};

typedef struct mote_quad {
  float x, y, width, height;
  mote_color color;
  uint16_t rotation;  ///< In 1/65536 of a turn.
  uint16_t figure;
} mote_quad;

typedef struct mote_vertex {
  float x, y;
  mote_color color;
  float u, v;
} mote_vertex;

enum { MOTE_BLEND_OVER, MOTE_BLEND_MULTIPLY, MOTE_BLEND_SCREEN };

typedef struct mote_batch {
  size_t first, count;
  int32_t blend;
} mote_batch;

typedef struct mote_atlas_frame {
  uint16_t x, y, width, height;
  int32_t smaller;  ///< The index of the next mip level in `mipmaps`, or -1.
} mote_atlas_frame;

typedef struct mote_quads {
  const mote_quad* quads;
  const mote_batch* batches;  ///< Ranges of `quads`.
  size_t quad_count, batch_count;
} mote_quads;

typedef struct mote_mesh {
  const mote_vertex* vertices;
  const uint32_t* indices;    ///< Three to a triangle.
  const mote_batch* batches;  ///< Ranges of `indices`.
  size_t vertex_count, index_count, batch_count;
} mote_mesh;

typedef struct mote_atlas {
  uint64_t version;  ///< Upload the pixels again when it changes.
  int32_t width, height;
  const mote_color* pixels;
  const mote_atlas_frame* frames;
  const mote_atlas_frame* mipmaps;
  size_t frame_count, mipmap_count;
} mote_atlas;

/// Views, valid until the list's next mote_collect().
mote_quads mote_get_quads(const mote_draw_list* list);
mote_mesh mote_get_mesh(const mote_draw_list* list);
mote_atlas mote_get_atlas(const mote_draw_list* list);

enum { MOTE_MATERIAL_PLAIN, MOTE_MATERIAL_LIQUID, MOTE_MATERIAL_SHADED };

/// That of one of mote_quads' batches. A renderer may ignore it.
int32_t mote_get_material(const mote_draw_list* list, size_t batch);

enum { MOTE_OUTPUT_COLOR, MOTE_OUTPUT_ERASE, MOTE_OUTPUT_DISTORT };
enum { MOTE_SHADED_QUAD, MOTE_SHADED_RING, MOTE_SHADED_POLYGON };

/// These two are described in <mote/shading.hpp>.
typedef struct mote_shading {
  size_t struct_size;
  int32_t output, shape, sides;
  uint32_t group;
  int32_t ribbon_frame, color_map, erosion_map;
  float erosion_repeats, softness, edge_width, arc_middle, arc_length;
  bool antialias, nearest, repeat, blend_frames, erode_self, map_straight;
} mote_shading;

typedef struct mote_quad_detail {
  float color[4];
  float u, v, erosion, thickness;
  uint16_t next_frame, frame_blend, erosion_u, erosion_v;
  mote_color edge_color;
  float edge_light;
} mote_quad_detail;

/// Writes that of one of mote_quads' batches. Returns false if no batch is shaded, or there is no
/// such batch.
bool mote_get_shading(const mote_draw_list* list, size_t batch, mote_shading* shading, size_t size);

/// One for each quad, or null if no batch is shaded. Valid until the list's next mote_collect().
const mote_quad_detail* mote_get_details(const mote_draw_list* list);

typedef struct mote_atlas_region {
  int32_t x, y, width, height;
} mote_atlas_region;

/// The pixels to upload into a texture that holds the version `since`. If that is the whole atlas,
/// its size may have changed too.
mote_atlas_region mote_atlas_changed(const mote_draw_list* list, uint64_t since);

// The software renderer: film.hpp. Its pictures are the same bytes on every machine.

typedef struct mote_film mote_film;

typedef struct mote_film_options {
  size_t struct_size;
  int32_t width, height;   ///< 0 for the canvas's size. The canvas is scaled to fit, and centred.
  double scale;            ///< Unless it is 0: pixels for each unit. It needs a width and a height.
  mote_run_jobs run_jobs;  ///< These three are as for a world.
  void* jobs_user;
  int32_t simd;
  bool transparent;
} mote_film_options;

/// Premultiplied pixels, in tightly packed rows from the top.
typedef struct mote_picture {
  int32_t width, height;
  const mote_color* pixels;
} mote_picture;

void mote_film_defaults(mote_film_options* options, size_t size);

/// It takes the background, the afterimage and the [post] of `canvas`, which may be null.
mote_film* mote_film_create(const mote_effect* canvas, const mote_film_options* options,
                            mote_error* error);
void mote_film_destroy(mote_film* film);
mote_result mote_film_set_backdrop(mote_film* film, const mote_picture* backdrop,
                                   mote_error* error);

/// The first advances the world to `time` and draws it with its afterimage. The second draws a list
/// as it is, about a game's camera. The pixels are valid until the film's next picture.
mote_picture mote_film_shoot(mote_film* film, mote_world* world, double time, mote_error* error);
mote_picture mote_film_draw(mote_film* film, const mote_draw_list* list, float center_x,
                            float center_y, mote_error* error);

/// The afterimage, which a snapshot does not hold. Saving works as mote_save() does.
size_t mote_film_save(const mote_film* film, void* buffer, size_t capacity);
bool mote_film_restore(mote_film* film, const void* saved, size_t size);

// OpenGL: gl.hpp. A renderer's context must be current for every call, and when it is destroyed.

typedef struct mote_gl mote_gl;

typedef struct mote_shot_options {
  size_t struct_size;
  mote_rect view;  ///< If `has_view`, it fills the viewport. Otherwise the canvas is fitted there.
  bool has_view;
  bool transparent;
} mote_shot_options;

mote_gl* mote_gl_create(void* (*get_proc_address)(const char* name), mote_error* error);
void mote_gl_destroy(mote_gl* gl);

/// Draws over the framebuffer's contents, with `view` stretched over the viewport.
mote_result mote_gl_draw(mote_gl* gl, const mote_draw_list* list, const mote_rect* view,
                         mote_error* error);

/// The same, with the bloom, tone mapping and pixel art of an effect's [post] table.
mote_result mote_gl_draw_with_post(mote_gl* gl, const mote_draw_list* list, const mote_rect* view,
                                   const mote_effect* post, mote_error* error);

void mote_shot_defaults(mote_shot_options* options, size_t size);

/// Advances the world to `time`, and draws it on the canvas of an effect, with its afterimage.
mote_result mote_gl_shoot(mote_gl* gl, mote_world* world, const mote_effect* canvas, double time,
                          const mote_shot_options* options, mote_error* error);

/// Clears the afterimage.
void mote_gl_wipe(mote_gl* gl);

#ifdef __cplusplus
}
#endif

#endif
