// The level: its tiles, platforms and roofs, as colliders and as a picture.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "mote/world.hpp"

inline constexpr int kWidth = 960;
inline constexpr int kHeight = 540;
inline constexpr float kTile = 32;
inline constexpr std::size_t kColumns = 75;
inline constexpr std::size_t kRows = 17;

inline constexpr float kSkyLayer = -10;
inline constexpr float kSceneryLayer = -1;
inline constexpr float kWeatherLayer = 1;
inline constexpr float kScoreLayer = 10;

/// Loads a file of examples/effects. Throws if it has errors.
mote::Effect load_effect(const std::string& name);

enum Tile : std::uint8_t { kAir, kRock, kCrate };

/// The part of the level that changes. The game saves it with the rest of its own state.
using Tiles = std::array<std::uint8_t, kColumns * kRows>;

class Level {
 public:
  /// Adds itself to the world, and fills in `tiles`.
  Level(mote::World& world, Tiles& tiles);

  /// Moves the lift to where it is after the next step. Returns how far.
  float move_lift(mote::World& world) const;

  /// Breaks the tile that a particle has hit, if it is a crate, and returns where that was.
  std::optional<mote::Vec2> break_crate(mote::World& world, Tiles& tiles,
                                        const mote::EventDetail& hit) const;

  struct Platform {
    float top;
    bool is_lift;
  };

  /// The one-way platform that feet land on, which fall from the height `from` to `feet`.
  [[nodiscard]] static std::optional<Platform> landing(const mote::World& world, float from,
                                                       mote::Vec2 feet);

 private:
  mote::ColliderId map_;
  mote::ColliderId lift_;
  mote::Instance picture_;
  mote::Instance lift_picture_;
  std::size_t crate_emitters_[2] = {};
  std::array<std::uint32_t, kColumns * kRows> crate_ids_{};  ///< Of their particles, by tile.
};
