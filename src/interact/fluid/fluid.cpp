#include "interact/fluid/fluid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace mote::interact {
namespace {

constexpr std::size_t kMinParallelLiquid = 2048;
constexpr std::size_t kLiquidChunk = 2048;

// The square of the speed of sound, in kernel radii per sub-step. Short waves become unstable at
// about 0.7.
constexpr double kSoundSquared = 0.55;

// Seconds over which a particle's mean density is taken.
constexpr double kDensityTime = 0.2;

// Kinematic viscosities in spacings²/s. That of water is the least that calms the particles.
constexpr double kWaterViscosity = 4;
constexpr double kHoneyViscosity = 600;

// The tension that a cohesion of 1 can bear, in spacings²/s².
// A thick liquid bears more, or its own viscous stress would tear it.
constexpr double kMaxTension = 800;
constexpr double kHoneyTension = 30'000;

// The repulsion of close particles, as a share of the stiffness: the least, what each unit of
// tension adds, and the most that is stable in every sub-step and in every other one.
constexpr float kMinRepulsion = 0.06F;
constexpr float kRepulsionPerTension = 30;
constexpr float kMaxRepulsion = 0.45F;
constexpr float kMaxAlternateRepulsion = 0.13F;

double thickness_of(const FluidSettings& settings) {
  return double{settings.viscosity} * settings.viscosity * settings.viscosity;
}

/// Sums over the neighbours of a particle in a hexagonal lattice at rest.
struct LatticeSums {
  double density = 0;
  double weight = 0;     ///< Of viscosity.
  double diffusion = 0;  ///< The viscosity in spacings² per sub-step, at a smoothing of 1.
};

LatticeSums lattice_sums() {
  const double side = std::sqrt(2 / std::numbers::sqrt3);
  LatticeSums sums;
  for (int a = -3; a <= 3; ++a) {
    for (int b = -3; b <= 3; ++b) {
      const double distance = side * std::sqrt(a * a + a * b + b * b);
      const double t = std::max(1 - distance * distance / (kKernelRadius * kKernelRadius), 0.);
      sums.density += t * t * t * t;
      sums.weight += distance > 0 ? t * t * t : 0;
      sums.diffusion += t * t * t * distance * distance / 4;
    }
  }
  return sums;
}

/// Smoothing is explicit, and so limited. A thicker liquid keeps part of its viscous force from one
/// sub-step to the next, as a Maxwell fluid does, which multiplies that force.
void set_viscosity(const FluidSettings& settings, const LatticeSums& sums, FluidPass& pass) {
  const double wanted = (kWaterViscosity + kHoneyViscosity * thickness_of(settings)) * settings.dt /
                        settings.substeps / sums.diffusion;
  const double limit = 0.25 / sums.weight;
  const int substeps = settings.substeps;
  pass.viscous_period =
      substeps % 2 == 0 && 2 * wanted <= limit && pass.repulsion <= kMaxAlternateRepulsion ? 2 : 1;
  pass.smoothing = static_cast<float>(std::min(wanted, limit) * pass.viscous_period);
  pass.adhesion = static_cast<float>(wanted * sums.weight);
  if (wanted <= limit || settings.viscosity == 0) return;
  const double gain = std::min(wanted - limit, limit);
  pass.shear_gain = static_cast<float>(gain);
  pass.shear_kept = static_cast<float>(std::min(1 - gain / (wanted - limit), 0.98));
}

FluidPass material_of(const FluidSettings& settings) {
  const LatticeSums sums = lattice_sums();
  const double substep = double{settings.dt} / settings.substeps;
  const double tension = settings.cohesion * (kMaxTension + kHoneyTension * thickness_of(settings));
  FluidPass pass{};
  pass.inverse_rest_density = static_cast<float>(1 / sums.density);
  pass.stiffness = static_cast<float>(kSoundSquared * 8 / sums.density);
  pass.tension = std::min(static_cast<float>(tension * substep * substep /
                                             (kKernelRadius * kKernelRadius * kSoundSquared)),
                          (kMaxRepulsion - kMinRepulsion) / kRepulsionPerTension);
  pass.repulsion = kMinRepulsion + kRepulsionPerTension * pass.tension;
  pass.density_rate = static_cast<float>(substep / (kDensityTime + substep));
  set_viscosity(settings, sums, pass);
  pass.repulsion *= pass.stiffness * static_cast<float>(pass.viscous_period);
  return pass;
}

FluidUnits units_of(const FluidSettings& settings) {
  const float length = settings.spacing * kKernelRadius;
  const auto substeps = static_cast<float>(settings.substeps);
  return {.origin = settings.origin,
          .length = length,
          .per_length = 1 / length,
          .substeps = substeps,
          .per_speed = settings.dt / substeps / length,
          .speed = length * substeps / settings.dt};
}

/// Converts a particle's walls, and takes their reaction out of its acceleration: the sub-steps
/// will meet them anew.
void load_walls(const BodyArrays& bodies, std::size_t row, const FluidUnits& units,
                const FluidArrays& to) {
  const std::size_t i = RowGrid::kFirstSlot + row;
  const Vec2 end{(bodies.x[row] - units.origin.x) * units.per_length,
                 (bodies.y[row] - units.origin.y) * units.per_length};
  Wall* const walls = bodies.walls + row * kMaxWalls;
  std::uint8_t kept = 0;
  for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
    Wall wall = walls[k];
    const Vec2 n = wall.normal;
    const bool touches = wall.gap < units.length * 0.01F;
    wall.gap = wall.gap * units.per_length - (n.x * end.x + n.y * end.y);
    wall.velocity = {wall.velocity.x * units.per_speed, wall.velocity.y * units.per_speed};
    const float start_gap = wall.gap + n.x * (to.x[i] + wall.velocity.x * units.substeps) +
                            n.y * (to.y[i] + wall.velocity.y * units.substeps);
    if (!(start_gap > -0.1F)) continue;  // it came round a corner
    wall.gap -= std::min(start_gap, 0.F);
    walls[kept++] = wall;
    const float reaction = touches ? std::max(to.ax[i] * n.x + to.ay[i] * n.y, 0.F) : 0;
    to.ax[i] -= n.x * reaction;
    to.ay[i] -= n.y * reaction;
  }
  bodies.wall_count[row] = kept;
  if (kept > 0) to.rows[i] |= kNearWall;
}

}  // namespace

void Fluid::reserve(std::size_t particles) {
  grid_.reserve(particles);
  const std::size_t slots = RowGrid::slots_for(particles);
  columns_.reserve_discard(slots);
  rows_.reserve_discard(slots);
  near_walls_.reserve_discard(slots);
  records_.reserve_discard(slots);
  lists_.reserve_discard(slots / kSlotGroup + 1);
}

FluidArrays Fluid::arrays(std::size_t side) const {
  const std::size_t motion = 4 + 4 * side;
  const std::size_t shear = 12 + 2 * side;
  return {columns_[motion],    columns_[motion + 1], columns_[motion + 2], columns_[motion + 3],
          columns_[1],         columns_[2],          columns_[3],          columns_[shear],
          columns_[shear + 1], rows_.data()};
}

std::size_t Fluid::step(const BodyArrays& bodies, const FluidHistory& history,
                        const FluidSettings& settings, Jobs* jobs) {
  if (bodies.count == 0) return 0;
  if (bodies.count < kMinParallelLiquid) jobs = nullptr;
  FluidPass pass = material_of(settings);
  pass.moved = arrays(0);
  pass.sorted = arrays(1);
  pass.pressure = columns_[0];
  pass.records = records_.data();
  pass.lists = lists_.data();
  pass.near_walls = near_walls_.data();
  pass.units = units_of(settings);
  pass.walls = bodies.walls;
  pass.wall_count = bodies.wall_count;

  parallel_chunks(jobs, bodies.count, kLiquidChunk, [&](std::size_t begin, std::size_t end) {
    kernels_.load(pass, bodies, history, begin, end);
    for_each_with_walls(bodies.wall_count, begin, end,
                        [&](std::size_t row) { load_walls(bodies, row, pass.units, pass.moved); });
  });
  grid_.reset(bodies.count, pass.moved.x, pass.moved.y);
  pass.grid = grid_.tables();
  pass.sorts = true;
  pass.substeps_left = pass.units.substeps - 1;
  grid_.for_each_row(jobs, [&](SlotRow row) {
    kernels_.list_walls(pass, row);
    kernels_.predict(pass, row);
  });

  // Neighbours that one sub-step misses are at the rim of the kernel, so every other one sorts.
  std::size_t crowded = 0;
  FluidArrays spare = pass.sorted;
  for (std::size_t substep = 1; pass.substeps_left >= 0; ++substep) {
    const FluidArrays unsorted = pass.moved;
    if (pass.sorts) {
      std::swap(pass.moved.shear_x, spare.shear_x);
      std::swap(pass.moved.shear_y, spare.shear_y);
    }
    pass.sorted = pass.moved;
    for (const auto column :
         {&FluidArrays::x, &FluidArrays::y, &FluidArrays::vx, &FluidArrays::vy}) {
      std::swap(pass.moved.*column, spare.*column);
    }
    if (pass.sorts) {
      crowded = std::max(crowded, grid_.sort());
      grid_.for_each_row(jobs, [&](SlotRow row) { kernels_.reorder(pass, unsorted, row); });
    }
    grid_.for_each_row(jobs, [&](SlotRow row) { kernels_.find_pressures(pass, row); });
    const bool viscous = substep % static_cast<std::size_t>(pass.viscous_period) == 0;
    FluidPass next = pass;
    next.sorts = !pass.sorts;
    next.substeps_left -= 1;
    grid_.for_each_row(jobs, [&](SlotRow row) {
      (viscous ? kernels_.relax_viscous : kernels_.relax)(pass, row);
      (next.substeps_left >= 0 ? kernels_.predict : kernels_.finish)(next, row);
    });
    pass = next;
  }
  parallel_chunks(jobs, bodies.count, kLiquidChunk, [&](std::size_t begin, std::size_t end) {
    kernels_.store(pass, bodies, history, begin, end);
  });
  return crowded;
}

}  // namespace mote::interact
