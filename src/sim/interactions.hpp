// The parts of a step in which particles act on each other, within each instance.
#pragma once

#include <cstddef>

#include "interact/gravity/gravity.hpp"
#include "interact/neighbors/grid.hpp"
#include "mote/world.hpp"
#include "sim/kernels.hpp"
#include "sim/roster.hpp"
#include "sim/stage.hpp"

namespace mote {

class Interactions {
 public:
  explicit Interactions(const Execution& execution);

  /// Makes all the room that a stage can need.
  void reserve(const Stage& stage, const WorldOptions& options, std::size_t blocks);

  /// After the move. It leaves deaths and events as the move does.
  void collide(Stage& stage, const Surroundings& world);

  /// After the births. It leaves each particle its `pull`, and ends the step of the bodies.
  void pull(Stage& stage, const Surroundings& world);

  /// The potential energy of gravitation and springs. It allocates.
  double energy(const Stage& stage, const Surroundings& world);

 private:
  /// Calls the roll, and fills in x, y and mass.
  void muster(const Stage& stage, bool EmitterPlan::*role, const Surroundings& world);
  void take_contacts(const Sheet& sheet, const Surroundings& world, bool merged) const;

  Jobs* jobs_;
  BodyKernels kernels_;
  Roster roster_;
  Grid grid_;
  Gravity gravity_;
};

}  // namespace mote
