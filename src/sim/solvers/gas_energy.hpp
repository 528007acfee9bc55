// Keeps the energy of an elastic gas under constant gravity.
//
// Impacts between discs keep it exactly. Bounces off walls, and pushes against them, do a little
// work against gravity, which would add up. So each step's error is summed, and taken out of the
// speeds by a common factor, as molecular dynamics does.
#pragma once

#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {

/// Call it once the contacts' result is in the blocks. It overwrites the gathered arrays.
void restore_gas_energy(const KernelContext& context, bool has_walls, SolverWorkspace& workspace);

}  // namespace mote::sim
