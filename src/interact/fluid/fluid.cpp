#include "interact/fluid/fluid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mote::interact {
namespace {

constexpr std::size_t kMinParallelLiquid = 2048;
constexpr std::size_t kLiquidChunk = 4096;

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

/// Converts between the caller's units and those of the kernels.
struct FluidUnits {
  explicit FluidUnits(const FluidSettings& settings)
      : origin(settings.origin),
        length(settings.spacing * kKernelRadius),
        per_length(1 / length),
        substeps(static_cast<float>(settings.substeps)),
        per_speed(settings.dt / substeps / length),
        speed(length * substeps / settings.dt) {}

  Vec2 origin;
  float length, per_length, substeps, per_speed, speed;
};

float bounded_coordinate(float value) { return std::min(std::max(value, -kGridRange), kGridRange); }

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

/// Fills the slots with the particles as they were at the start of the step.
void load_liquid(const BodyArrays& bodies, const FluidUnits units, std::size_t begin,
                 std::size_t end, const FluidArrays& to) {
  const auto load_axis = [&](const float* x, const float* v, const float* mean_v,
                             const float* start_v, float origin, float* to_x, float* to_v,
                             float* to_a) {
    for (std::size_t row = begin, i = RowGrid::kFirstSlot + begin; row < end; ++row, ++i) {
      to_x[i] = bounded_coordinate((x[row] - origin) * units.per_length -
                                   mean_v[row] * (units.per_speed * units.substeps));
    }
    for (std::size_t row = begin, i = RowGrid::kFirstSlot + begin; row < end; ++row, ++i) {
      to_v[i] = start_v[row] * units.per_speed;
      to_a[i] = (v[row] - start_v[row]) * (units.per_speed / units.substeps);
    }
  };
  load_axis(bodies.x, bodies.vx, bodies.mean_vx, bodies.start_vx, units.origin.x, to.x, to.vx,
            to.ax);
  load_axis(bodies.y, bodies.vy, bodies.mean_vy, bodies.start_vy, units.origin.y, to.y, to.vy,
            to.ay);
  for (std::size_t row = begin; row < end; ++row) {
    to.rows[RowGrid::kFirstSlot + row] = static_cast<std::uint32_t>(row);
    if (bodies.wall_count[row] > 0) load_walls(bodies, row, units, to);
  }
}

void store_liquid(const FluidPass& pass, SlotRow slots, const FluidUnits units,
                  const BodyArrays& bodies, const FluidHistory& history) {
  const FluidArrays& from = pass.moved;
  for (std::size_t i = slots.begin; i < slots.end; ++i) {
    const std::size_t row = from.rows[i] & ~kNearWall;
    history.density[row] = from.mean_density[i];
    if (pass.shear_gain > 0) {
      history.shear_x[row] = from.shear_x[i];
      history.shear_y[row] = from.shear_y[i];
    }
    // Beyond the grid's range a particle keeps its free move.
    if (std::max(std::abs(from.x[i]), std::abs(from.y[i])) > kGridRange / 2) continue;
    bodies.x[row] = from.x[i] * units.length + units.origin.x;
    bodies.y[row] = from.y[i] * units.length + units.origin.y;
    bodies.vx[row] = from.vx[i] * units.speed;
    bodies.vy[row] = from.vy[i] * units.speed;
  }
}

}  // namespace

void Fluid::reserve(std::size_t particles) {
  grid_.reserve(particles);
  const std::size_t slots = RowGrid::slots_for(particles);
  for (std::size_t side = 0; side < 2; ++side) {
    for (Buffer<float>& column : columns_[side]) column.reserve_discard(slots);
    rows_[side].reserve_discard(slots);
  }
  pressure_.reserve_discard(slots);
}

FluidArrays Fluid::arrays(std::size_t motion_side, std::size_t side) const {
  const auto& motion = columns_[motion_side];
  const auto& rest = columns_[side];
  return {motion[0].data(), motion[1].data(),  motion[2].data(), motion[3].data(),
          rest[4].data(),   rest[5].data(),    rest[6].data(),   rest[7].data(),
          rest[8].data(),   rows_[side].data()};
}

std::size_t Fluid::step(const BodyArrays& bodies, const FluidHistory& history,
                        const FluidSettings& settings, Jobs* jobs) {
  if (bodies.count == 0) return 0;
  if (bodies.count < kMinParallelLiquid) jobs = nullptr;
  const FluidUnits units(settings);
  FluidPass pass = material_of(settings);
  pass.pressure = pressure_.data();
  pass.walls = bodies.walls;
  pass.wall_count = bodies.wall_count;
  pass.moved = pass.sorted = arrays(0, 0);

  constexpr std::size_t kFirst = RowGrid::kFirstSlot;
  for (const Buffer<float>& column : columns_[0]) {
    std::fill_n(column.data() + kFirst + bodies.count, kArrayPadding, 0.F);
  }
  std::fill_n(pass.moved.rows + kFirst + bodies.count, kArrayPadding, 0U);
  parallel_chunks(jobs, bodies.count, kLiquidChunk, [&](std::size_t begin, std::size_t end) {
    load_liquid(bodies, units, begin, end, pass.moved);
    std::copy(history.density + begin, history.density + end,
              pass.moved.mean_density + kFirst + begin);
    if (pass.shear_gain == 0) return;
    std::copy(history.shear_x + begin, history.shear_x + end, pass.moved.shear_x + kFirst + begin);
    std::copy(history.shear_y + begin, history.shear_y + end, pass.moved.shear_y + kFirst + begin);
  });
  grid_.reset(bodies.count, pass.moved.x, pass.moved.y);
  pass.grid = grid_.tables();
  pass.sorts = true;
  pass.substeps_left = units.substeps - 1;
  grid_.for_each_row(jobs, [&](SlotRow row) { kernels_.predict(pass, row); });

  // Neighbours that one sub-step misses are at the rim of the kernel, so every other one sorts.
  std::size_t crowded = 0;
  std::size_t motion_side = 0;
  std::size_t side = 0;
  for (std::size_t substep = 1; pass.substeps_left >= 0; ++substep) {
    const FluidArrays unsorted = pass.moved;
    side ^= pass.sorts ? 1 : 0;
    motion_side ^= pass.sorts ? 0 : 1;
    pass.sorted = arrays(1 - motion_side, side);
    pass.moved = arrays(motion_side, side);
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
      if (next.substeps_left >= 0) return kernels_.predict(next, row);
      store_liquid(pass, row, units, bodies, history);
    });
    pass = next;
  }
  return crowded;
}

}  // namespace mote::interact
