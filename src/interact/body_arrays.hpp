#pragma once

#include <cstddef>

namespace mote {

/// Arrays that kernels run over have this many spare entries at the end, whatever they hold.
inline constexpr std::size_t kOvershoot = 16;

/// Particles that act on each other, as columns in id order. Each solver names those that it uses.
struct Crowd {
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

}  // namespace mote
