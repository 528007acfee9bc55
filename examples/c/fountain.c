// The C API in one file: a fountain made in code plays on a ball, under built-in fireworks.
// S saves the world, and R restores it.
//
//   mote_example_c [--demo FRAMES PICTURE.bmp]   plays by itself, and saves the last frame

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mote/mote.h"

enum { WIDTH = 960, HEIGHT = 600 };

typedef struct App {
  mote_pool* pool;
  mote_world* world;
  mote_draw_list* list;
  mote_gl* gl;
  void* snapshot;
  size_t snapshot_size;
  int splashes;
} App;

static mote_error error;

static void check(bool ok, const char* message) {
  if (ok) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void check_mote(void) { check(error.code == MOTE_OK, error.message); }

static mote_effect* make_fountain(void) {
  mote_builder* b = mote_builder_create(NULL);
  mote_builder_number(b, "emitter.water.rate", 900);
  mote_builder_number(b, "emitter.water.lifetime", 2.4);
  mote_builder_numbers(b, "emitter.water.speed", (double[]){500, 560}, 2);
  mote_builder_number(b, "emitter.water.spread", 3);
  mote_builder_numbers(b, "emitter.water.gravity", (double[]){0, 500}, 2);
  mote_builder_text(b, "emitter.water.draw", "streak");
  mote_builder_text(b, "emitter.water.blend", "add");
  mote_builder_numbers(b, "emitter.water.size", (double[]){1, 2.5}, 2);
  mote_builder_texts(b, "emitter.water.color", (const char*[]){"#2878d8", "#50b4ff"}, 2);
  mote_builder_pairs(b, "emitter.water.alpha_over_life", (double[]){0, 0.4, 0.7, 0.8, 1, 0}, 3);
  mote_builder_text(b, "emitter.water.report", "collision");
  mote_effect* effect = mote_build(b, NULL, NULL, &error);
  mote_builder_destroy(b);
  check_mote();
  return effect;
}

// The world keeps its own reference to the effect, so the handle can be destroyed at once.
static void play_effect(mote_world* world, mote_effect* effect, float x, float y, float rotation) {
  mote_play_options options;
  mote_play_defaults(&options, sizeof options);
  options.position = (mote_vec2){x, y};
  options.rotation = rotation;
  options.keep = true;
  mote_play(world, effect, &options, &error);
  mote_effect_destroy(effect);
  check_mote();
}

static App create_app(void) {
  App app = {0};
  app.pool = mote_pool_create(0, &error);
  check_mote();

  mote_world_options options;
  mote_world_defaults(&options, sizeof options);
  options.run_jobs = mote_pool_run;
  options.jobs_user = app.pool;
  app.world = mote_world_create(&options, &error);
  check_mote();
  app.list = mote_draw_list_create(&error);
  check_mote();
  app.gl = mote_gl_create(SDL_GL_GetProcAddress, &error);
  check_mote();

  mote_collider ball;
  mote_collider_defaults(&ball, sizeof ball);
  ball.shape = MOTE_COLLIDER_CIRCLE;
  ball.position = (mote_vec2){130, 230};
  ball.radius = 50;
  ball.restitution = 0.5F;
  mote_add_collider(app.world, &ball, &error);
  check_mote();

  // A world's colliders are not drawn. An effect's own are, if they have a colour.
  const char* text = "collider = { shape = { type = 'circle', radius = 50 }, color = '#24385c' }";
  mote_effect* effect = mote_parse_scene(text, strlen(text), "ball.toml", NULL, &error);
  check_mote();
  play_effect(app.world, effect, ball.position.x, ball.position.y, 0);

  effect = mote_load_built_in("grand-fireworks", NULL, &error);
  check_mote();
  play_effect(app.world, effect, 0, 0, 0);
  play_effect(app.world, make_fountain(), -300, 300, -62);
  return app;
}

static void destroy_app(App* app) {
  free(app->snapshot);
  mote_gl_destroy(app->gl);
  mote_draw_list_destroy(app->list);
  mote_world_destroy(app->world);
  mote_pool_destroy(app->pool);
}

static void save(App* app) {
  free(app->snapshot);
  app->snapshot_size = mote_save(app->world, NULL, 0);
  app->snapshot = malloc(app->snapshot_size);
  check(app->snapshot != NULL, "out of memory");
  mote_save(app->world, app->snapshot, app->snapshot_size);
}

static void restore(App* app) {
  mote_restore(app->world, app->snapshot, app->snapshot_size, NULL, 0, &error);
  check_mote();
}

static void update(App* app, double seconds) {
  mote_update(app->world, seconds);
  mote_event event;
  for (size_t i = 0; mote_get_event(app->world, i, &event); ++i) {
    if (event.kind == MOTE_EVENT_COLLISION) ++app->splashes;
  }
}

static void draw(App* app) {
  static const mote_rect view = {-WIDTH / 2.0F, -HEIGHT / 2.0F, WIDTH / 2.0F, HEIGHT / 2.0F};
  glClearColor(0.02F, 0.025F, 0.06F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  mote_collect(app->list, app->world, NULL, &error);
  check_mote();
  mote_gl_draw(app->gl, app->list, &view, &error);
  check_mote();
}

static void play(App* app, SDL_Window* window) {
  save(app);
  for (Uint64 previous = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_s) save(app);
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_r) restore(app);
    }
    const Uint64 now = SDL_GetTicks64();
    update(app, (double)(now - previous) / 1000);
    previous = now;
    draw(app);
    SDL_GL_SwapWindow(window);
  }
}

static void demo(App* app, int frames, const char* file) {
  for (int frame = 0; frame < frames; ++frame) update(app, 1.0 / 60);
  printf("%d splashes\n", app->splashes);

  const uint64_t hash = mote_hash(app->world);
  save(app);
  update(app, 0.25);
  restore(app);
  check(mote_hash(app->world) == hash, "the restored world differs");
  draw(app);

  SDL_Surface* shot = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
  check(shot != NULL, "out of memory");
  Uint8* row = shot->pixels;
  for (int y = HEIGHT - 1; y >= 0; --y, row += shot->pitch) {
    glReadPixels(0, y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
  }
  check(SDL_SaveBMP(shot, file) == 0, "the picture cannot be saved");
  SDL_FreeSurface(shot);
}

int main(int argc, char** argv) {
  const bool is_demo = argc == 4 && strcmp(argv[1], "--demo") == 0;
  check(argc == 1 || is_demo, "usage: [--demo FRAMES PICTURE.bmp]");

  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window* window = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
  if (window == NULL || SDL_GL_CreateContext(window) == NULL) check(false, SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  App app = create_app();
  if (is_demo) {
    demo(&app, atoi(argv[2]), argv[3]);
  } else {
    play(&app, window);
  }
  destroy_app(&app);
  SDL_Quit();
  return 0;
}
