#include "sim/solvers/gas_energy.hpp"

#include <algorithm>
#include <cmath>

namespace mote::sim {
namespace {

// The step keeps not the energy, but the energy plus dt/2 of the power of gravity. A few discs are
// held to that, so that they fly as any other particles do. A gas is held to the energy itself.
constexpr std::size_t kMinGasDiscs = 64;

constexpr double kMaxSpeedChange = 0.02;

}  // namespace

void restore_gas_energy(const KernelContext& context, bool has_walls, SolverWorkspace& workspace) {
  const BodyArrays all = workspace.bodies.all();
  // For each unit of mass.
  float* const gains = all.x;
  float* const offset_gains = all.y;
  float* const offsets = all.ax;
  float* const factors = all.ay;
  workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
    const ParticleLayout& layout = rows.params.layout;
    const Block& block = rows.block;
    const auto at = [&](std::size_t column, std::size_t slot) {
      return Vec2{block.floats(column)[slot], block.floats(column + 1)[slot]};
    };
    SlotFloats mass;
    workspace.kernels.masses(rows.params, block, mass.data());
    rows.gather(mass.data(), all.mass);
    rows.gather_vec2(kVx, all.vx, all.vy);
    rows.for_each([&](std::size_t slot, std::size_t row) {
      const float time = rows.params.dt * instance_scale(context, block.instance(slot));
      const Vec2 kick{rows.params.motion.gravity.x * time, rows.params.motion.gravity.y * time};
      const Vec2 v = at(kVx, slot);
      const Vec2 start = at(layout.start_velocity, slot);
      const Vec2 mean = at(layout.mean_velocity, slot);
      const Vec2 change{v.x - start.x, v.y - start.y};
      gains[row] = (change.x * (v.x + start.x) + change.y * (v.y + start.y)) / 2 -
                   (kick.x * mean.x + kick.y * mean.y);
      offset_gains[row] = (kick.x * change.x + kick.y * change.y) / 2;
      offsets[row] = (kick.x * v.x + kick.y * v.y) / 2;
    });
  });

  workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t /*instance*/) {
    const auto first = static_cast<std::size_t>(bodies.x - all.x);
    const double with_offset = has_walls && bodies.count >= kMinGasDiscs ? 0 : 1;
    double error = 0;
    double twice_kinetic = 0;
    double offset = 0;
    for (std::size_t row = first; row < first + bodies.count; ++row) {
      const double mass = all.mass[row];
      error += mass * (gains[row] + with_offset * offset_gains[row]);
      twice_kinetic += mass * (all.vx[row] * all.vx[row] + all.vy[row] * all.vy[row]);
      offset += mass * with_offset * offsets[row];
    }
    // The smaller root of K s² + (2K + offset) s + error, for the factor 1 + s.
    const double slope = twice_kinetic + offset;
    const double root = slope + std::sqrt(std::max(slope * slope - 2 * twice_kinetic * error, 0.));
    const double change =
        slope > 0 ? std::clamp(-2 * error / root, -kMaxSpeedChange, kMaxSpeedChange) : 0;
    std::fill_n(factors + first, bodies.count, static_cast<float>(1 + change));
  });

  workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
    rows.for_each([&](std::size_t slot, std::size_t row) {
      rows.block.floats(kVx)[slot] *= factors[row];
      rows.block.floats(kVy)[slot] *= factors[row];
    });
  });
}

}  // namespace mote::sim
