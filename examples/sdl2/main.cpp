// A side-scroller drawn entirely with mote effects, in one world.
//
//   arrows  run        X  shoot           R  rewind time      D  thin the weather
//   space   jump       S  slow the bolts  H  hide the score
//
//   mote_example_game [--demo FRAMES PICTURE.bmp]   plays by itself, and saves the last frame

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "game.hpp"
#include "mote/gl.hpp"

namespace {

constexpr double kTickSeconds = 1.0 / 60;

void check(bool ok) {
  if (!ok) throw std::runtime_error(SDL_GetError());
}

// The sky, the level and the score are three ranges of layers, each with a camera of its own. A
// game with sprites would draw those between the passes.
class Screen {
 public:
  void draw(const Game& game, float interpolation) {
    glClearColor(0.04F, 0.06F, 0.125F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const mote::Rect fixed{0, 0, kWidth, kHeight};
    const auto pass = [&](const mote::Rect& view, float min_layer, float max_layer) {
      list_.collect(game.world(), {.view = view,
                                   .min_layer = min_layer,
                                   .max_layer = max_layer,
                                   .interpolation = interpolation});
      renderer_.draw(list_, view);
    };
    pass(fixed, kSkyLayer, kSkyLayer);
    pass(game.camera(interpolation), kSceneryLayer, kWeatherLayer);
    pass(fixed, kScoreLayer, kScoreLayer);
  }

 private:
  mote::DrawList list_;
  mote::GlRenderer renderer_{SDL_GL_GetProcAddress};
};

void play(SDL_Window* window) {
  Game game;
  Screen screen;
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [keys](SDL_Scancode key) { return keys[key] != 0; };
  double unspent_seconds = 0;
  for (Uint64 previous = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (event.type != SDL_KEYDOWN || event.key.repeat != 0) continue;
      if (event.key.keysym.scancode == SDL_SCANCODE_D) game.toggle_density();
      if (event.key.keysym.scancode == SDL_SCANCODE_H) game.toggle_score();
    }
    const Uint64 now = SDL_GetTicks64();
    unspent_seconds += std::min(static_cast<double>(now - previous) / 1000, 0.1);
    previous = now;
    const Input input{.run = static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                      .jump = held(SDL_SCANCODE_SPACE),
                      .shoot = held(SDL_SCANCODE_X),
                      .slow = held(SDL_SCANCODE_S)};
    const bool rewinds = held(SDL_SCANCODE_R);
    while (unspent_seconds >= kTickSeconds) {
      unspent_seconds -= kTickSeconds;
      rewinds ? game.rewind() : game.tick(input);
    }
    screen.draw(game, rewinds ? 1 : static_cast<float>(unspent_seconds / kTickSeconds));
    SDL_GL_SwapWindow(window);
  }
}

// It plays, rewinds, and checks that playing again leads to the same state.
void demo(int frames, const char* file) {
  Game game;
  const auto run = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) game.tick(game.demo_input());
    return game.world().hash();
  };
  const std::uint64_t hash = run(frames);
  const int rewound = std::min(frames, 45);
  for (int i = 0; i < rewound; ++i) game.rewind();
  if (run(rewound) != hash) throw std::runtime_error("the game played differently after a rewind");
  Screen().draw(game, 1);

  SDL_Surface* shot = SDL_CreateRGBSurfaceWithFormat(0, kWidth, kHeight, 24, SDL_PIXELFORMAT_RGB24);
  check(shot != nullptr);
  auto* row = static_cast<Uint8*>(shot->pixels);
  for (int y = kHeight - 1; y >= 0; --y, row += shot->pitch) {
    glReadPixels(0, y, kWidth, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
  }
  const int saved = SDL_SaveBMP(shot, file);
  SDL_FreeSurface(shot);
  check(saved == 0);
  std::printf("%d coins\n", game.score());
}

}  // namespace

int main(int argc, char** argv) try {
  const bool is_demo = argc == 4 && std::string(argv[1]) == "--demo";
  if (argc > 1 && !is_demo) throw std::runtime_error("usage: [--demo FRAMES PICTURE.bmp]");

  check(SDL_Init(SDL_INIT_VIDEO) == 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window* window = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        kWidth, kHeight, SDL_WINDOW_OPENGL);
  check(window != nullptr && SDL_GL_CreateContext(window) != nullptr);
  SDL_GL_SetSwapInterval(1);

  if (is_demo) {
    demo(std::atoi(argv[2]), argv[3]);
  } else {
    play(window);
  }
  SDL_Quit();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
