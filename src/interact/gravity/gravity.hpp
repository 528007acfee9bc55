// N-body gravity, by direct summation or by a Barnes-Hut tree.
#pragma once

#include <array>
#include <cstddef>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/gravity/gravity_kernel.hpp"
#include "interact/gravity/tree.hpp"

namespace mote::interact {

struct GravitySettings {
  float constant = 0;
  float softening_squared = 0;
  std::size_t min_tree_bodies = 0;  ///< Fewer bodies are summed directly.
  float opening = 0;                ///< The opening angle; see Tree::build().
};

/// About where the tree overtakes the direct sum. It is fixed, so that all machines choose alike.
inline constexpr std::size_t kTreeBreakEven = 600;

/// The opening angle at which the median relative error of the forces stays under `accuracy`.
float opening_angle_for(double accuracy);

class Gravity {
 public:
  explicit Gravity(Simd cap) : kernels_(gravity_kernels(cap)), tree_(kernels_) {}

  /// Allocates for up to this many bodies. No other method allocates.
  void reserve(std::size_t bodies, const GravitySettings& settings);

  /// Computes ax and ay from x, y and mass.
  void accelerations(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs);

  /// The potential energy. For many bodies it uses the tree, and overwrites ax and ay.
  double energy(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs);

 private:
  void sum_all_pairs(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs);
  void walk_tree(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs,
                 decltype(GravityKernels::accelerations) kernel);

  GravityKernels kernels_;
  Tree tree_;
  std::array<Buffer<float>, 7> columns_;  ///< Those of AllPairs.
};

}  // namespace mote::interact
