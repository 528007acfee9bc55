// A game written in C against mote 0.2. It loads the compiled effect and the saved game of that
// release.
//
//   client SCENE SNAPSHOT COMPILED

#include <mote/mote.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;
static unsigned char bytes[1 << 18];

static void expect(bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "expected: %s\n", what);
  ++failures;
}

static size_t read_bytes(const char* name) {
  FILE* file = fopen(name, "rb");
  const size_t size = file != NULL ? fread(bytes, 1, sizeof bytes, file) : 0;
  if (file != NULL) fclose(file);
  return size;
}

static void resume(mote_world* world, mote_effect* effect, const char* snapshot) {
  mote_error error;
  expect(mote_restore(world, bytes, read_bytes(snapshot), &effect, 1, &error) == MOTE_OK,
         error.message);
  expect(mote_get_counts(world, effect, mote_find_emitter(effect, "swarm")).alive == 23,
         "two swarms of twelve, less one");
  mote_particle first;
  mote_get_particles(world, effect, &first, 1);
  mote_param power;
  expect(mote_get_param(world, first.instance, "power", &power) && power.number == 0.5,
         "the parameter that was set");

  mote_checkpoint* checkpoint = mote_checkpoint_create(NULL);
  const uint64_t hash = mote_hash(world);
  mote_save_checkpoint(world, checkpoint, NULL);
  expect(mote_set_variant(world, first.instance, "ice") &&
             mote_set_pair(world, first.instance, "target", 1, 2) && mote_hash(world) != hash,
         "parameters are in the state");
  expect(mote_rollback(world, checkpoint, NULL) == MOTE_OK && mote_hash(world) == hash,
         "a rollback");
  mote_checkpoint_destroy(checkpoint);

  mote_film_options options;
  mote_film_defaults(&options, sizeof options);
  options.width = 80;
  options.height = 60;
  mote_film* film = mote_film_create(effect, &options, NULL);
  const mote_picture picture = mote_film_shoot(film, world, 1, NULL);
  expect(picture.width == 80 && picture.pixels[0].b == 48, "a picture of the canvas");
  mote_film_destroy(film);
}

// A ball of 4 px falls at 100 px/s from (8, 0), through the gap in a tile map's upper row. It meets
// the tile below, whose top is at y = 49, after 0.47 s.
static void hit_a_tile(mote_world* world) {
  const double velocity[] = {0, 100};
  mote_builder* builder = mote_builder_create(NULL);
  mote_builder_number(builder, "emitter.ball.burst", 1);
  mote_builder_numbers(builder, "emitter.ball.velocity", velocity, 2);
  mote_builder_text(builder, "emitter.ball.report", "collision");
  mote_effect* effect = mote_build(builder, NULL, NULL, NULL);

  const uint8_t tiles[] = {1, 0, 1, 1};
  mote_collider map;
  mote_collider_defaults(&map, sizeof map);
  map.shape = MOTE_COLLIDER_TILES;
  map.position = (mote_vec2){0, 49};
  map.size = (mote_vec2){16, 16};
  map.tiles = tiles;
  map.columns = map.rows = 2;
  const mote_collider_id id = mote_add_collider(world, &map, NULL);

  mote_play_options options;
  mote_play_defaults(&options, sizeof options);
  options.position = (mote_vec2){8, 0};
  options.layer = 2;
  mote_play(world, effect, &options, NULL);
  mote_advance_to(world, 0.6);
  mote_event_detail detail;
  expect(mote_get_event_detail(world, 0, &detail, sizeof detail) && detail.collider == id &&
             detail.tile == 3 && detail.step == 24,
         "the tile that was hit, and when");

  mote_draw_list* list = mote_draw_list_create(NULL);
  mote_draw_options draw;
  mote_draw_defaults(&draw, sizeof draw);
  mote_quad quads[4];
  draw.min_layer = draw.max_layer = 2;
  draw.quad_buffer = quads;
  draw.quad_capacity = 4;
  mote_collect(list, world, &draw, NULL);
  expect(mote_get_quads(list).quads == quads && quads[0].y > 33.9 && quads[0].y < 34.1,
         "it has bounced, and is drawn into our own memory");
  mote_draw_list_destroy(list);
  mote_effect_destroy(effect);
  mote_builder_destroy(builder);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  mote_error error;
  mote_effect* effect = mote_load_compiled(bytes, read_bytes(argv[3]), &error);
  expect(effect != NULL, error.message);
  mote_effect_info info;
  mote_effect_describe(effect, &info, sizeof info);
  expect(info.seed == 7 && info.canvas_scale == 0.5 && info.high_range, "the scene's keys");
  const char* variant = mote_variant_name(effect, 0);
  expect(variant != NULL && strcmp(variant, "ice") == 0, "its variant");

  mote_world_options options;
  mote_world_defaults(&options, sizeof options);
  options.step_rate = info.step_rate;
  mote_world* saved = mote_world_create(&options, NULL);
  mote_world* fresh = mote_world_create(&options, NULL);
  resume(saved, effect, argv[2]);
  hit_a_tile(fresh);

  mote_world_destroy(fresh);
  mote_world_destroy(saved);
  mote_effect_destroy(effect);
  return failures == 0 ? 0 : 1;
}
