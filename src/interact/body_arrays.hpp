#pragma once

#include <cstddef>

namespace mote::interact {

/// Arrays that kernels read have this many extra entries at the end, with any contents.
inline constexpr std::size_t kArrayPadding = 16;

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
};

}  // namespace mote::interact
