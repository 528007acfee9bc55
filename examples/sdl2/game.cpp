#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace {

constexpr float kTickSeconds = 1.0F / 60;
constexpr mote::Vec2 kGemPositions[] = {
    {330, 335}, {800, 415}, {1380, 335}, {1790, 290}, {2150, 410}};
constexpr float kTorchPositions[] = {270, 860, 1230, 1500, 1930, 2200};
constexpr int kCoinsInAGem = 20;

}  // namespace

Game::Game() {
  // What a rewind must undo is in the world's state. The weather and the lights are cosmetic.
  hero_ = world_.play(load_effect("hero"), {.position = state_.feet});
  gem_ = world_.play(load_effect("gem"), {.position = kGemPositions[0]});
  bolts_ = world_.play(load_effect("bolts"), {.position = state_.feet, .keep = true});
  world_.set_rate(bolts_, 0, 0);
  world_.play(load_effect("night"),
              {.position = {kWidth / 2.F, kHeight / 2.F}, .layer = kSkyLayer, .cosmetic = true});
  rain_ = world_.play(load_effect("rain"),
                      {.position = {kWidth / 2.F, -20}, .layer = kWeatherLayer, .cosmetic = true});
  const mote::Effect torch = load_effect("torch");
  for (const float x : kTorchPositions) {
    world_.play(torch, {.position = {x, 448}, .layer = kSceneryLayer, .cosmetic = true});
  }
  // A light marks the start, until the player has left it behind.
  start_light_ = world_.play(wisp_, {.position = {140, 375}, .cosmetic = true});

  world_.preload(dust_);
  world_.preload(coins_);
  world_.preload(sparks_, true);
  world_.preload(score_mark_, true);
}

void Game::tick(Input input) {
  Saved& saved = history_[world_.steps() % history_.size()];
  saved.state = state_;
  world_.checkpoint(saved.world);
  saved_ticks_ = std::min(saved_ticks_ + 1, history_.size());

  state_.previous_x = state_.feet.x;
  if (input.run != 0) state_.faces_left = input.run < 0;
  const float carried = level_.move_lift(world_);
  run(260 * input.run * kTickSeconds + (state_.on_lift ? carried : 0));
  fall(input.jump);
  for (const mote::Instance held : {hero_, bolts_}) {
    world_.move(held, {.position = state_.feet, .mirror = state_.faces_left});
  }
  world_.set_time_scale(bolts_, input.slow ? 0.2F : 1);
  world_.set_rate(bolts_, 0, input.shoot ? 8 : 0);
  collect_gem();
  follow_camera();

  world_.step();
  handle_events();
  show_score();
}

void Game::rewind() {
  if (saved_ticks_ == 0) return;
  --saved_ticks_;
  const Saved& saved = history_[(world_.steps() - 1) % history_.size()];
  if (world_.rollback(saved.world) == mote::Restored::ok) state_ = saved.state;
  follow_camera();
  show_score();
}

void Game::toggle_density() {
  thin_ = !thin_;
  world_.set_density(thin_ ? 0.3F : 1, true);
}

void Game::toggle_score() { shows_score_ = !shows_score_; }

Input Game::demo_input() const {
  const float x = state_.feet.x;
  const bool at_crates = x > 520 && x < 780;
  const bool stuck = x == state_.previous_x && !at_crates && world_.steps() > 0;
  return {.run = 1, .jump = std::abs(x - 225) < 5 || stuck, .shoot = at_crates};
}

mote::Rect Game::camera(float interpolation) const {
  const float x = state_.previous_x + (state_.feet.x - state_.previous_x) * interpolation;
  const float left = std::clamp(x - kWidth / 2.F, 0.F, kColumns * kTile - kWidth);
  return {left, 0, left + kWidth, kHeight};
}

bool Game::is_blocked(mote::Vec2 feet) const {
  for (const float x : {feet.x - 11, feet.x + 11}) {
    for (const float y : {feet.y - 46, feet.y - 23, feet.y - 0.01F}) {
      const auto tile =
          static_cast<std::size_t>(y / kTile) * kColumns + static_cast<std::size_t>(x / kTile);
      if (state_.tiles[tile] != kAir) return true;
    }
  }
  return false;
}

void Game::run(float distance) {
  const float x = std::clamp(state_.feet.x + distance, 12.F, kColumns * kTile - 12);
  if (!is_blocked({x, state_.feet.y})) state_.feet.x = x;
}

void Game::fall(bool jump) {
  mote::Vec2& feet = state_.feet;
  const float from = feet.y;
  state_.fall_speed += 1800 * kTickSeconds;
  feet.y = std::max(feet.y + state_.fall_speed * kTickSeconds, 47.F);
  const std::optional<Level::Platform> platform = Level::landing(world_, from, feet);
  state_.on_lift = platform && platform->is_lift;
  if (!platform && !is_blocked(feet)) return;

  const bool lands = state_.fall_speed > 0;
  feet.y = platform ? platform->top : lands ? std::floor(feet.y / kTile) * kTile : from;
  if (state_.fall_speed > 150) {
    const float scale = 0.5F + state_.fall_speed / 1000;
    for (const bool mirror : {false, true}) {
      world_.play(dust_, {.position = feet, .scale = scale, .mirror = mirror});
    }
  }
  state_.fall_speed = lands && jump ? -660.F : 0.F;
}

void Game::collect_gem() {
  const mote::Vec2 chest{state_.feet.x, state_.feet.y - 22};
  const mote::Vec2 gem = kGemPositions[state_.gems % std::size(kGemPositions)];
  if (std::hypot(gem.x - chest.x, gem.y - chest.y) < 40) {
    world_.kill(state_.coins);
    state_.coins = world_.play(coins_, {.position = gem});
    world_.teleport(gem_, {.position = kGemPositions[++state_.gems % std::size(kGemPositions)]});
  }
  world_.move_field(state_.coins, coins_.find_field("purse").value(), chest);
}

void Game::handle_events() {
  for (std::size_t i = 0; i < world_.events().size(); ++i) {
    const mote::Event& event = world_.events()[i];
    const mote::EventDetail& detail = world_.event_details()[i];
    if (event.kind == mote::Event::Kind::death) ++state_.score;  // only coins report deaths
    if (event.kind != mote::Event::Kind::collision) continue;    // and only bolts collisions
    if (const auto crate = level_.break_crate(world_, state_.tiles, detail)) {
      world_.play(dust_, {.position = *crate, .scale = 1.4F, .tint = {255, 190, 130, 255}});
    }
    // These sparks outlive a rewind. Without this, the same hit would make them a second time.
    if (std::exchange(sparked_[detail.step % sparked_.size()], detail.step) == detail.step)
      continue;
    world_.play(sparks_, {.position = event.position,
                          .scale = 0.6F,
                          .mirror = event.normal.x > 0,
                          .cosmetic = true});
  }
}

void Game::follow_camera() {
  const mote::Rect view = camera(1);
  world_.sleep_outside(view);
  world_.teleport(rain_, {.position = {view.left + kWidth / 2.F + 60, -20}});

  const std::optional<mote::Rect> light = world_.bounds(start_light_);
  if (!light || light->right > view.left) return;
  world_.kill(start_light_);
  world_.unload(wisp_);
}

// One mark for each gem's worth of coins. The latest one glitters.
void Game::show_score() {
  const auto marks = static_cast<std::size_t>((state_.score + kCoinsInAGem - 1) / kCoinsInAGem);
  for (; score_marks_.size() > marks; score_marks_.pop_back()) world_.kill(score_marks_.back());
  while (score_marks_.size() < marks) {
    if (!score_marks_.empty()) {
      world_.stop_emitter(score_marks_.back(), score_mark_.find_emitter("glitter").value());
    }
    const float x = 28 + 28 * static_cast<float>(score_marks_.size());
    score_marks_.push_back(
        world_.play(score_mark_, {.position = {x, 28}, .layer = kScoreLayer, .cosmetic = true}));
  }
  for (const mote::Instance mark : score_marks_) world_.set_visible(mark, shows_score_);
}
