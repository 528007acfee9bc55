// Flocks, by the three steering rules of Reynolds, "Flocks, herds, and schools", 1987.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/flock/flock_kernel.hpp"
#include "interact/neighbors/wrapping.hpp"

namespace mote::interact {

struct FlockSettings {
  float radius = 1;
  float separation = 0, alignment = 0, cohesion = 0;  ///< The weights of the rules.
  float speed = 1;                                    ///< Above 0.
  float dt = 0;                                       ///< Seconds per step.
  Vec2 origin{};  ///< A point near the flock, from which positions are measured.
  WrapRect wrap{};
};

class Flock {
 public:
  explicit Flock(Simd cap) : kernels_(flock_kernels(cap)) {}

  /// No other method allocates.
  void reserve(std::size_t members, bool wrapping);

  /// Changes vx and vy by one step of steering, away from the walls too if those are set. Returns
  /// how many members found their cells full.
  std::size_t steer(const BodyArrays& bodies, const FlockSettings& settings, Jobs* jobs);

 private:
  [[nodiscard]] FlockArrays arrays(std::size_t side) const;

  FlockKernels kernels_;
  RowGrid grid_;
  std::array<std::array<Buffer<float>, 4>, 2> columns_;  ///< Before and after the sort.
  std::array<Buffer<std::uint32_t>, 2> rows_;
};

}  // namespace mote::interact
