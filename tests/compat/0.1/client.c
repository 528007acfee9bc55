// A game written in C against mote 0.1. It loads the scene and the saved game of that release.
//
//   client SCENE SNAPSHOT

#include <mote/mote.h>
#include <stdio.h>

static int failures = 0;

static void expect(bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "expected: %s\n", what);
  ++failures;
}

static void diagnose(void* user, const mote_diagnostic* diagnostic) {
  (void)user;
  expect(false, diagnostic->text);
}

static void resume(mote_world* world, mote_effect* effect, const char* file_name) {
  static unsigned char snapshot[1 << 16];
  FILE* file = fopen(file_name, "rb");
  const size_t size = file != NULL ? fread(snapshot, 1, sizeof snapshot, file) : 0;
  if (file != NULL) fclose(file);

  mote_error error;
  expect(mote_restore(world, snapshot, size, NULL, 0, &error) == MOTE_ERROR_UNKNOWN_EFFECT,
         "a snapshot needs its effect");
  expect(mote_restore(world, snapshot, size / 2, &effect, 1, &error) == MOTE_ERROR_DAMAGED,
         "half a snapshot is refused");
  expect(mote_restore(world, snapshot, size, &effect, 1, &error) == MOTE_OK, error.message);
  expect(mote_steps(world) == 60, "its clock");
  expect(mote_get_counts(world, effect, mote_find_emitter(effect, "balls")).alive == 4,
         "two balls in each of two instances");

  mote_particle first;
  expect(mote_get_particles(world, effect, &first, 1) == 169, "its particles");
  expect(mote_playing(world, first.instance), "its handles");
  mote_advance_to(world, 1.8);
  mote_event event;
  expect(mote_get_event(world, 0, &event) && event.kind == MOTE_EVENT_DEATH && event.emitter == 0,
         "a rocket bursts");
  mote_mechanics mechanics;
  expect(mote_get_mechanics(world, effect, &mechanics) && mechanics.kinetic_energy > 0,
         "bodies in motion");
}

// A ball falls from (10, 20) at 100 px/s for half a second, and bounces off a floor on the way.
static void build_and_draw(mote_world* world) {
  const double velocity[] = {0, 100};
  mote_builder* builder = mote_builder_create(NULL);
  mote_builder_number(builder, "emitter.ball.burst", 1);
  mote_builder_numbers(builder, "emitter.ball.velocity", velocity, 2);
  mote_builder_text(builder, "emitter.ball.color", "lime");
  mote_effect* effect = mote_build(builder, diagnose, NULL, NULL);

  mote_collider floor;
  mote_collider_defaults(&floor, sizeof floor);
  floor.position = (mote_vec2){0, 53};
  floor.size = (mote_vec2){100, 0};
  expect(mote_add_collider(world, &floor, NULL) != 0, "a floor");
  mote_play_options options;
  mote_play_defaults(&options, sizeof options);
  options.position = (mote_vec2){10, 20};
  const mote_instance ball = mote_play(world, effect, &options, NULL);
  for (int frame = 0; frame < 25; ++frame) mote_update(world, 0.02);

  mote_draw_list* list = mote_draw_list_create(NULL);
  expect(mote_collect(list, world, NULL, NULL) == MOTE_OK, "a draw list");
  const mote_quads drawn = mote_get_quads(list);
  expect(drawn.quad_count == 1 && drawn.batch_count == 1, "one quad");
  if (drawn.quad_count == 1) {
    const mote_quad quad = drawn.quads[0];
    expect(quad.x == 10 && quad.y > 31.9 && quad.y < 32.1 && quad.width == 4, "it has bounced");
    expect(quad.color.g == 255 && quad.color.r == 0 && quad.figure == MOTE_FIGURE_CIRCLE,
           "it is a green disc");
  }
  mote_kill(world, ball);
  expect(!mote_playing(world, ball), "it is gone");
  mote_draw_list_destroy(list);
  mote_effect_destroy(effect);
  mote_builder_destroy(builder);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  mote_load_options load;
  mote_load_defaults(&load, sizeof load);
  load.diagnose = diagnose;
  mote_effect* effect = mote_load_scene(argv[1], &load, NULL);
  mote_effect_info info;
  mote_effect_describe(effect, &info, sizeof info);
  expect(info.seed == 42 && info.width == 320 && info.fade == 0.5, "the scene's keys");

  mote_world_options options;
  mote_world_defaults(&options, sizeof options);
  options.step_rate = info.step_rate;
  mote_world* saved = mote_world_create(&options, NULL);
  mote_world* fresh = mote_world_create(&options, NULL);
  resume(saved, effect, argv[2]);
  build_and_draw(fresh);

  mote_world_destroy(fresh);
  mote_world_destroy(saved);
  mote_effect_destroy(effect);
  return failures == 0 ? 0 : 1;
}
