#include "interact/flock/flock.hpp"

#include <algorithm>
#include <cmath>

namespace mote::interact {
namespace {

constexpr std::size_t kMinParallelFlock = 2048;

/// The row of a copy of a member beyond a wrapping edge, which is seen but not steered.
constexpr std::uint32_t kEdgeCopy = 0xffffffff;

// Rates per second, at a weight of 1.
constexpr float kSeparationRate = 3;
constexpr float kAlignmentRate = 3;
constexpr float kCohesionRate = 3;
constexpr float kCruisingRate = 3;
constexpr float kMaxSteeringRate = 8;

// A member turns from a wall at this rate for each radius that it flies in a second.
constexpr float kAvoidanceRate = 4;

/// Fills the slots from RowGrid::kFirstSlot on, and returns how many.
std::size_t load_flock(const BodyArrays& bodies, const FlockSettings& settings,
                       const FlockArrays& to) {
  const float per_length = 1 / settings.radius;
  const float per_speed = 1 / settings.speed;
  std::size_t slot = RowGrid::kFirstSlot;
  const auto add = [&](std::size_t row, Vec2 shift, std::uint32_t tag) {
    const auto bounded = [](float value) {
      return std::min(std::max(value, -kGridRange), kGridRange);
    };
    to.x[slot] = bounded((bodies.x[row] - settings.origin.x + shift.x) * per_length);
    to.y[slot] = bounded((bodies.y[row] - settings.origin.y + shift.y) * per_length);
    to.vx[slot] = bounded(bodies.vx[row] * per_speed);
    to.vy[slot] = bounded(bodies.vy[row] * per_speed);
    to.rows[slot++] = tag;
  };
  for (std::uint32_t row = 0; row < bodies.count; ++row) add(row, {}, row);

  const WrapRect& rect = settings.wrap;
  for (std::size_t row = 0; rect.wraps() && row < bodies.count; ++row) {
    const Vec2 local =
        rect.to_local({bodies.x[row] - rect.center.x, bodies.y[row] - rect.center.y});
    const auto side = [&](float position, float half) {
      return std::abs(position) < half - settings.radius ? 0.F : position < 0 ? 1.F : -1.F;
    };
    const Vec2 by{side(local.x, rect.half_size.x), side(local.y, rect.half_size.y)};
    if (by.x != 0) add(row, rect.periods(by.x, 0), kEdgeCopy);
    if (by.y != 0) add(row, rect.periods(0, by.y), kEdgeCopy);
    if (by.x != 0 && by.y != 0) add(row, rect.periods(by.x, by.y), kEdgeCopy);
  }
  std::fill_n(to.x + slot, kArrayPadding, 0.F);
  std::fill_n(to.y + slot, kArrayPadding, 0.F);
  return slot - RowGrid::kFirstSlot;
}

/// Turns a member away from the walls, the more the nearer it is, and keeps its speed.
Vec2 avoid_walls(const BodyArrays& bodies, std::size_t row, const FlockSettings& settings, Vec2 v) {
  const float rate = std::min(kAvoidanceRate * settings.speed / settings.radius * settings.dt, 1.F);
  for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
    const Wall& wall = bodies.walls[row * kMaxWalls + k];
    const Vec2 n = wall.normal;
    const float speed = std::sqrt(v.x * v.x + v.y * v.y);
    const float nearness = std::clamp(1 - wall.gap / settings.radius, 0.F, 1.F);
    const float urgency = std::max(0.3F * speed - (v.x * n.x + v.y * n.y), 0.F);
    const float turn = rate * nearness * urgency / std::max(speed, 1e-6F);
    const float away = v.x * n.y - v.y * n.x < 0 ? -turn : turn;
    const float scale = 1 / std::sqrt(1 + away * away);
    v = {(v.x - v.y * away) * scale, (v.y + v.x * away) * scale};
  }
  return v;
}

}  // namespace

void Flock::reserve(std::size_t members, bool wrapping) {
  const std::size_t entries = wrapping ? 4 * members : members;
  grid_.reserve(entries);
  for (std::size_t side = 0; side < 2; ++side) {
    for (Buffer<float>& column : columns_[side])
      column.reserve_discard(RowGrid::slots_for(entries));
    rows_[side].reserve_discard(RowGrid::slots_for(entries));
  }
}

FlockArrays Flock::arrays(std::size_t side) const {
  const auto& columns = columns_[side];
  return {columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data(),
          rows_[side].data()};
}

std::size_t Flock::steer(const BodyArrays& bodies, const FlockSettings& settings, Jobs* jobs) {
  if (bodies.count == 0) return 0;
  if (bodies.count < kMinParallelFlock) jobs = nullptr;
  const float dt = settings.dt;
  const FlockArrays unsorted = arrays(0);
  grid_.reset(load_flock(bodies, settings, unsorted), unsorted.x, unsorted.y);
  const FlockPass pass{.grid = grid_.tables(),
                       .unsorted = unsorted,
                       .sorted = arrays(1),
                       .separation = settings.separation * kSeparationRate * dt,
                       .alignment = std::min(settings.alignment * kAlignmentRate * dt, 1.F),
                       .cohesion = settings.cohesion * kCohesionRate * dt,
                       .max_steering = std::min(kMaxSteeringRate * dt, 1.F),
                       .cruising = std::min(kCruisingRate * dt, 1.F)};
  grid_.for_each_row(jobs, [&](SlotRow row) { kernels_.write_keys(pass, row); });
  const std::size_t crowded = grid_.sort();
  grid_.for_each_row(jobs, [&](SlotRow row) { kernels_.reorder(pass, row); });
  grid_.for_each_row(jobs, [&](SlotRow slots) {
    kernels_.steer(pass, slots);
    for (std::size_t i = slots.begin; i < slots.end; ++i) {
      const std::uint32_t row = pass.sorted.rows[i];
      if (row == kEdgeCopy) continue;
      Vec2 v{unsorted.vx[i] * settings.speed, unsorted.vy[i] * settings.speed};
      if (bodies.walls != nullptr) v = avoid_walls(bodies, row, settings, v);
      bodies.vx[row] = v.x;
      bodies.vy[row] = v.y;
    }
  });
  return crowded;
}

}  // namespace mote::interact
