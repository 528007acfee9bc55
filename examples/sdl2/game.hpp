// The game: a fixed tick, and a ring of saved states to rewind through.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "level.hpp"
#include "mote/world.hpp"

struct Input {
  float run = 0;  // -1, 0 or 1
  bool jump = false;
  bool shoot = false;
  bool slow = false;
};

class Game {
 public:
  Game();

  void tick(Input input);

  /// Undoes one tick, of the last five seconds.
  void rewind();

  void toggle_density();
  void toggle_score();

  /// Runs to the right, shoots the crates, and jumps where it has to.
  [[nodiscard]] Input demo_input() const;

  [[nodiscard]] const mote::World& world() const { return world_; }
  [[nodiscard]] mote::Rect camera(float interpolation) const;
  [[nodiscard]] int score() const { return state_.score; }

 private:
  /// All that the game must save besides its world. Handles stay valid across a rollback.
  struct State {
    Tiles tiles{};
    mote::Vec2 feet{140, 448};
    float previous_x = 140;
    float fall_speed = 0;
    bool faces_left = false;
    bool on_lift = false;
    std::size_t gems = 0;
    int score = 0;
    mote::Instance coins{};
  };

  struct Saved {
    State state;
    mote::Checkpoint world;
  };

  [[nodiscard]] bool is_blocked(mote::Vec2 feet) const;
  void run(float distance);
  void fall(bool jump);
  void collect_gem();
  void handle_events();
  void follow_camera();
  void show_score();

  mote::Effect dust_ = load_effect("dust");
  mote::Effect sparks_ = load_effect("sparks");
  mote::Effect coins_ = load_effect("coins");
  mote::Effect score_mark_ = load_effect("score");
  mote::Effect wisp_ = load_effect("wisp");

  mote::World world_;
  State state_;
  Level level_{world_, state_.tiles};
  mote::Instance hero_, bolts_, gem_, rain_, start_light_;
  std::vector<mote::Instance> score_marks_;
  bool thin_ = false;
  bool shows_score_ = true;

  std::vector<Saved> history_ = std::vector<Saved>(300);
  std::size_t saved_ticks_ = 0;
  std::array<std::uint64_t, 300> sparked_{};  ///< Recent steps in which a bolt has made sparks.
};
