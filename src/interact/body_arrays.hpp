#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "mote/types.hpp"

namespace mote::interact {

/// Arrays that kernels read have this many extra entries at the end, with any contents.
inline constexpr std::size_t kArrayPadding = 16;

/// The tangent plane of a collider near a body, at the end of the step.
struct Wall {
  Vec2 normal;
  float gap;  ///< How far the body can go against the normal before it touches.
  float friction;
  Vec2 velocity;
};

inline constexpr std::size_t kMaxWalls = 2;

/// Interacting particles as a structure of arrays, in birth order. An index into these is a row.
/// Each solver documents the arrays that it uses.
struct BodyArrays {
  std::size_t count = 0;
  float* x = nullptr;
  float* y = nullptr;
  float* mass = nullptr;
  float* radius = nullptr;
  float* vx = nullptr;
  float* vy = nullptr;
  float* ax = nullptr;
  float* ay = nullptr;
  float* normal_x = nullptr;
  float* normal_y = nullptr;

  // For solvers that repeat the step that has just been made: the mean velocity over it, the
  // velocity at its start, and the walls near its end.
  float* mean_vx = nullptr;
  float* mean_vy = nullptr;
  float* start_vx = nullptr;
  float* start_vy = nullptr;
  Wall* walls = nullptr;  ///< kMaxWalls for each row, of which `wall_count` are set.
  std::uint8_t* wall_count = nullptr;
};

/// Calls visit(i) for each i in [begin, end) whose count of walls is not 0. Few are.
template <class Visit>
void for_each_with_walls(const std::uint8_t* counts, std::size_t begin, std::size_t end,
                         Visit visit) {
  for (std::size_t i = begin; i < end;) {
    std::uint64_t any = 1;
    const std::size_t run_end = i + sizeof any <= end ? i + sizeof any : end;
    if (run_end - i == sizeof any) std::memcpy(&any, counts + i, sizeof any);
    for (; any != 0 && i < run_end; ++i) {
      if (counts[i] != 0) visit(i);
    }
    i = run_end;
  }
}

}  // namespace mote::interact
