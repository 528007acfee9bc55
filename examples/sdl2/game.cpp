// A platform game drawn entirely with mote effects. The arrow keys run, and space jumps.
//
//   mote_example_game [--demo FRAMES PICTURE.bmp]   plays by itself, and saves the last frame

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "mote/builder.hpp"
#include "mote/gl.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"

namespace {

constexpr int kWidth = 960;
constexpr int kHeight = 540;
constexpr mote::Rect kView{0, 0, kWidth, kHeight};
constexpr mote::Rect kBlocks[] = {
    {-200, 480, 1160, 560}, {250, 385, 410, 405}, {500, 300, 660, 320}, {820, 380, 880, 480}};
constexpr mote::Vec2 kGemPositions[] = {{620, 262}, {330, 270}, {850, 270}, {90, 400}};

mote::Vec2 rect_center(const mote::Rect& r) {
  return {(r.left + r.right) / 2, (r.top + r.bottom) / 2};
}
mote::Vec2 rect_size(const mote::Rect& r) { return {r.right - r.left, r.bottom - r.top}; }

mote::Effect effect_or_throw(const mote::LoadResult& result) {
  for (const mote::Diagnostic& diagnostic : result.diagnostics)
    SDL_Log("%s", to_string(diagnostic).c_str());
  if (!result.effect) throw std::runtime_error("an effect has errors");
  return *result.effect;
}

mote::Effect load(const std::string& name) {
  return effect_or_throw(mote::load_scene(EFFECTS + name + ".toml"));
}

// An effect made in code: each block is a square that lives for ever, under a lighter edge.
mote::Effect make_level_effect() {
  mote::EffectBuilder builder;
  int count = 0;
  const auto add_rect = [&](const mote::Rect& area, const char* color) {
    const std::string emitter = "emitter.part" + std::to_string(count++);
    builder.set(emitter + ".burst", 1)
        .set(emitter + ".ignore_level", true)
        .set(emitter + ".draw", "square")
        .set(emitter + ".position", rect_center(area))
        .set(emitter + ".size", rect_size(area).x)
        .set(emitter + ".aspect", rect_size(area).y / rect_size(area).x)
        .set(emitter + ".color", color);
  };
  for (const mote::Rect& block : kBlocks) {
    add_rect(block, "#27324e");
    add_rect({block.left, block.top, block.right, block.top + 4}, "#465a80");
  }
  return effect_or_throw(builder.build());
}

// The block that a player with feet at this position overlaps, if any.
const mote::Rect* block_at(mote::Vec2 feet) {
  for (const mote::Rect& b : kBlocks) {
    if (feet.x > b.left - 12 && feet.x < b.right + 12 && feet.y > b.top && feet.y < b.bottom + 46) {
      return &b;
    }
  }
  return nullptr;
}

struct Input {
  float run = 0;  // -1, 0 or 1
  bool jump = false;
};

class Game {
 public:
  Game() {
    // Effects are drawn in the order in which they were first played.
    world_.play(load("night"), {.position = rect_center(kView)});
    world_.play(make_level_effect());
    gem_ = world_.play(load("gem"), {.position = kGemPositions[0]});
    hero_ = world_.play(load("hero"), {.position = feet_});

    for (const mote::Rect& block : kBlocks) {
      world_.add({.shape = mote::WorldCollider::Shape::rect,
                  .position = rect_center(block),
                  .size = rect_size(block),
                  .restitution = 0.4F,
                  .friction = 0.2F});
    }
    world_.play(load("rain"), {.position = {kWidth / 2.0F, -20}});
  }

  void update(Input input, float seconds) {
    run(input.run, seconds);
    fall(input.jump, seconds);
    world_.move(hero_, {.position = feet_, .mirror = faces_left_});

    const mote::Vec2 chest{feet_.x, feet_.y - 22};
    const mote::Vec2 gem = kGemPositions[gems_ % std::size(kGemPositions)];
    if (std::hypot(gem.x - chest.x, gem.y - chest.y) < 32) {
      coin_bursts_.push_back(world_.play(coins_, {.position = gem}));
      world_.teleport(gem_, {.position = kGemPositions[++gems_ % std::size(kGemPositions)]});
    }
    for (const mote::Instance burst : coin_bursts_) world_.move_field(burst, purse_, chest);

    world_.update(seconds);
    for (const mote::Event& event : world_.events()) {
      if (event.kind == mote::Event::Kind::death) ++score_;  // only coins report deaths
      if (event.kind == mote::Event::Kind::finished) std::erase(coin_bursts_, event.instance);
    }
  }

  void draw() {
    glClearColor(0.04F, 0.06F, 0.125F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    list_.collect(world_, {.view = kView});
    renderer_.draw(list_, kView);
  }

  // Runs to the right, and jumps before each ledge.
  Input demo_input() const {
    return {.run = 1, .jump = std::abs(feet_.x - 165) < 5 || std::abs(feet_.x - 405) < 5};
  }

  int score() const { return score_; }

 private:
  void run(float direction, float seconds) {
    if (direction != 0) faces_left_ = direction < 0;
    const float x = std::clamp(feet_.x + 260 * direction * seconds, 12.0F, kWidth - 12.0F);
    const bool blocked = block_at({x, feet_.y}) != nullptr;
    if (!blocked) feet_.x = x;
    if (blocked && !was_blocked_) {
      world_.play(sparks_,
                  {.position = {feet_.x + 8 * direction, feet_.y - 40}, .mirror = faces_left_});
    }
    was_blocked_ = blocked;
  }

  void fall(bool jump, float seconds) {
    fall_speed_ += 1800 * seconds;
    feet_.y += fall_speed_ * seconds;
    const mote::Rect* block = block_at(feet_);
    if (block == nullptr) return;

    const bool lands = fall_speed_ > 0;
    feet_.y = lands ? block->top : block->bottom + 46;
    if (fall_speed_ > 150) {
      const float scale = 0.5F + fall_speed_ / 1000;
      world_.play(dust_, {.position = feet_, .scale = scale});
      world_.play(dust_, {.position = feet_, .scale = scale, .mirror = true});
    }
    fall_speed_ = lands && jump ? -660.0F : 0.0F;
  }

  mote::Effect dust_ = load("dust");
  mote::Effect sparks_ = load("sparks");
  mote::Effect coins_ = load("coins");
  std::size_t purse_ = coins_.find_field("purse").value();

  mote::World world_;
  mote::DrawList list_;
  mote::GlRenderer renderer_{SDL_GL_GetProcAddress};
  mote::Instance hero_, gem_;
  std::vector<mote::Instance> coin_bursts_;

  mote::Vec2 feet_{80, 480};
  float fall_speed_ = 0;
  bool faces_left_ = false;
  bool was_blocked_ = false;
  std::size_t gems_ = 0;
  int score_ = 0;
};

void check(bool ok) {
  if (!ok) throw std::runtime_error(SDL_GetError());
}

void play(SDL_Window* window) {
  Game game;
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  for (Uint64 previous = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
    }
    const Uint64 now = SDL_GetTicks64();
    const int score = game.score();
    game.update({.run = static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                 .jump = keys[SDL_SCANCODE_SPACE] != 0},
                std::min(static_cast<float>(now - previous) / 1000, 0.04F));
    previous = now;
    if (game.score() != score) {
      SDL_SetWindowTitle(window, (std::to_string(game.score()) + " coins").c_str());
    }
    game.draw();
    SDL_GL_SwapWindow(window);
  }
}

void demo(int frames, const char* file) {
  Game game;
  for (int frame = 0; frame < frames; ++frame) game.update(game.demo_input(), 1.0F / 60);
  game.draw();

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
