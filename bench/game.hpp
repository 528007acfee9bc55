// The targets of a game's frame. Their names all start with "game".
#pragma once

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

#include "mote/scene.hpp"
#include "mote/world.hpp"
#include "suite.hpp"

namespace mote::bench {

/// Tiles, snapshots, rollback, and instances that are finished, hidden or asleep.
void add_game_parts(Suite& suite, Simd simd);

/// Hitches: loading, first plays, and the slowest frames of a whole game.
void add_game_frame(Suite& suite, Simd simd);
void add_compiled_loading(Suite& suite);

inline Effect effect_of(const std::string& text) {
  return parse_scene(text, "bench").effect.value();
}

inline void require_ok(Restored result) {
  if (result != Restored::ok) throw std::runtime_error("a restore failed");
}

/// Square tiles of 32 px, in ten rows from `corner`, each a collider of its own.
inline void add_tiles(World& world, std::size_t count, Vec2 corner) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t column = i / 10;
    world.add({.shape = WorldCollider::Shape::rect,
               .position = {corner.x + 16 + 32 * static_cast<float>(column),
                            corner.y + 16 + 32 * static_cast<float>(i % 10)},
               .size = {32, 32},
               .restitution = 0.3F});
  }
}

/// This thread's CPU time for one call, in seconds.
template <class Call>
double cpu_time(Call call) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  const double start = now();
  call();
  return now() - start;
}

/// The value below which this share of them lie.
inline double quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

}  // namespace mote::bench
