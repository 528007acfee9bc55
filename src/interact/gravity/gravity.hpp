// Mutual gravity, by all pairs or by a tree.
#pragma once

#include <array>
#include <cstddef>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/gravity/gravity_kernel.hpp"
#include "interact/gravity/tree.hpp"

namespace mote {

struct GravityLaw {
  float constant = 0;
  float core_squared = 0;          ///< The softening, squared.
  std::size_t fewest_in_tree = 0;  ///< Smaller crowds are summed directly.
  float opening = 0;               ///< See Tree::build.
};

/// About where the tree overtakes the direct sum. It is fixed, so that all machines choose alike.
inline constexpr std::size_t kTreeBreakEven = 600;

/// The opening at which the median relative error of the forces stays under `accuracy`.
float opening_for(double accuracy);

class Gravity {
 public:
  explicit Gravity(Simd cap) : kernels_(gravity_kernels(cap)), tree_(kernels_) {}

  /// For crowds up to this size under this law. Nothing else here allocates.
  void reserve(std::size_t bodies, const GravityLaw& law);

  /// Writes ax and ay from x, y and mass.
  void pull(const Crowd& crowd, const GravityLaw& law, Jobs* jobs);

  /// The potential energy. Large crowds get it from the tree, and lose their ax and ay to that.
  double energy(const Crowd& crowd, const GravityLaw& law, Jobs* jobs);

 private:
  void sum_all_pairs(const Crowd& crowd, const GravityLaw& law, Jobs* jobs);
  void walk_tree(const Crowd& crowd, const GravityLaw& law, Jobs* jobs,
                 decltype(GravityKernels::pull) kernel);

  GravityKernels kernels_;
  Tree tree_;
  std::array<Buffer<float>, 7> columns_;  ///< Those of AllPairs.
};

}  // namespace mote
