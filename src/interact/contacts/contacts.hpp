// Collisions between discs, after they have moved freely through a step.
//
// First each pair whose paths meet bounces at its time of impact, one pair after another. That is
// exact for a gas. The discs that are left pressing on each other then repeat the step together in
// the stack solver.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "interact/contacts/contact_settings.hpp"
#include "interact/contacts/disc_kernel.hpp"
#include "interact/contacts/stack_solver.hpp"

namespace mote::interact {

class Contacts {
 public:
  explicit Contacts(Simd cap) : stacks_(cap) {}

  struct Needs {
    bool stacks, wrapping;
  };

  /// No other method allocates.
  void reserve(std::size_t discs, Needs needs, Grid& grid);

  /// Changes the discs' positions and velocities, and in a merge also their masses and radii.
  /// Returns how many had more than kMaxNeighbors. The x, y and radius of `bodies` are the circles
  /// of SweptDiscs, and its other arrays are optional:
  ///
  /// - With the start velocities, the mean ones and the walls, the stack solver runs.
  /// - ax and ay are the accelerations of a leapfrog that has yet to apply its second half kick.
  /// - The normals must be zeroed. Each disc that is hit gets that of its first contact.
  std::size_t collide(Disc* discs, const BodyArrays& bodies, const ContactSettings& settings,
                      Grid& grid, Jobs* jobs);

 private:
  StackSolver stacks_;
  EdgePairs edge_pairs_;
};

}  // namespace mote::interact
