#include "interact/contacts/stack_solver.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/parallel.hpp"

namespace mote::interact {
namespace {

constexpr std::size_t kStackChunk = 1024;
constexpr std::size_t kMinParallelStack = 4096;
constexpr std::size_t kAhead = 24;  // discs that are fetched before their turn

std::size_t padded_group(std::size_t contacts) { return (contacts + 31) / 16 * 16; }

}  // namespace

void StackSolver::reserve(std::size_t discs) {
  for (Buffer<std::uint32_t>* array : {&places_, &rows_, &bodies_}) array->reserve_discard(discs);
  starts_.reserve_discard(discs);
  nodes_.reserve_discard(discs);
  partners_.reserve_discard(discs);
  pairs_.reserve_discard(discs * kMaxPartners);
  body_places_.reserve_discard(discs + 1);
  shapes_.reserve_discard(discs + 1);
  moves_.reserve_discard(discs + 1);
  motions_.reserve_discard(discs * (1 + kMaxWalls) + 1);
  const std::size_t contacts = discs * (kMaxPartners + kMaxWalls) + 32 * kGroups;
  for (Buffer<std::uint32_t>& column : contact_bodies_) column.reserve_discard(contacts);
  contact_columns_.reserve_discard(contacts);
}

void StackSolver::begin_step(const Disc* discs, const BodyArrays& bodies, float dt,
                             const std::uint32_t* rows, std::size_t begin, std::size_t end) {
  for (std::size_t place = begin; place < end; ++place) {
    const std::size_t row = rows_[place] = rows[place];
    places_[row] = static_cast<std::uint32_t>(place);
    starts_[place] = {discs[row].position.x - bodies.mean_vx[row] * dt,
                      discs[row].position.y - bodies.mean_vy[row] * dt};
    nodes_[place] = {discs[row].firmness, 0, 0, 0};
    bodies_[place] = 0;
    // Impacts will move the disc, so its walls are measured from its start.
    for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
      Wall& wall = bodies.walls[row * kMaxWalls + k];
      wall.gap += (wall.normal.x * (wall.velocity.x - bodies.mean_vx[row]) +
                   wall.normal.y * (wall.velocity.y - bodies.mean_vy[row])) *
                  dt;
    }
  }
}

StackPass StackSolver::arrays() const {
  const auto column = [&](std::size_t i) { return contact_columns_[i]; };
  return {motions_.data(),
          shapes_.data(),
          contact_bodies_[0].data(),
          contact_bodies_[1].data(),
          column(0),
          column(1),
          column(2),
          column(3),
          column(4),
          column(5),
          column(6),
          column(7)};
}

/// Leaves the size of each group in its `end`.
void StackSolver::color_pairs(std::size_t places) {
  groups_ = {};
  ColoredPair* pair = pairs_.data();
  Node* const nodes = nodes_.data();
  // The pairs of a run of discs are first joined into one list, since a loop over each disc's own
  // would end unpredictably.
  constexpr std::size_t kRun = 64;
  std::array<std::uint32_t, kRun * kMaxPartners> keepers;
  std::array<std::uint32_t, kRun * kMaxPartners> partners;
  for (std::size_t first = 0; first < places; first += kRun) {
    std::size_t count = 0;
    for (std::size_t place = first; place < std::min(first + kRun, places); ++place) {
      std::fill_n(&keepers[count], kMaxPartners, static_cast<std::uint32_t>(place));
      std::memcpy(&partners[count], &partners_[place], sizeof partners_[place]);
      count += nodes[place].count;
    }
    for (std::size_t i = 0; i < count; ++i) {
      Node& a = nodes[keepers[i]];
      Node& b = nodes[partners[i]];
      if (std::max(a.weight, b.weight) < kActiveWeight) continue;
      const std::uint32_t taken = a.colors | b.colors;
      const std::uint32_t color = ~taken & (taken + 1);
      a.colors |= color;
      b.colors |= color;
      const auto group = static_cast<std::uint32_t>(std::countr_zero(color));
      ++groups_[group].end;
      bodies_[keepers[i]] = bodies_[partners[i]] = 1;
      *pair++ = {keepers[i], partners[i], group};
    }
  }
  pair_count_ = static_cast<std::size_t>(pair - pairs_.data());
}

void StackSolver::number_bodies(std::size_t places) {
  std::uint32_t body = 1;
  for (std::uint32_t place = 0; place < places; ++place) {
    body_places_[body] = place;
    body += std::exchange(bodies_[place], body);
  }
  disc_end_ = body;
}

void StackSolver::sort_pairs(const BodyArrays& bodies) {
  for (std::size_t body = 1; body < disc_end_; ++body) {
    const std::size_t walls = bodies.wall_count[rows_[body_places_[body]]];
    for (std::size_t k = 0; k < walls; ++k) ++groups_[kFirstWallGroup + k].end;
  }
  std::size_t next = 0;
  for (Group& group : groups_) {
    const std::size_t size = group.end;
    group = {next, next};
    if (size == 0) continue;
    for (Buffer<std::uint32_t>& column : contact_bodies_) std::fill_n(&column[next + size], 16, 0U);
    for (std::size_t i = 0; i < kContactColumns; ++i) {
      std::fill_n(contact_columns_[i] + next + size, 16, 0.F);
    }
    next += padded_group(size);
  }
  const StackPass to = arrays();
  for (std::size_t i = 0; i < pair_count_; ++i) {
    const ColoredPair pair = pairs_[i];
    const std::size_t contact = groups_[pair.group].end++;
    to.a[contact] = bodies_[pair.a];
    to.b[contact] = bodies_[pair.b];
    to.firmness[contact] = std::min(nodes_[pair.a].firmness, nodes_[pair.b].firmness);
  }
}

void StackSolver::load_discs(const Disc* discs, const BodyArrays& bodies,
                             const ContactSettings& settings, Jobs* jobs) {
  const float per_substep = 1 / static_cast<float>(settings.substeps);
  const float seconds = settings.dt * per_substep;
  motions_[0] = {};
  shapes_[0] = {};
  parallel_chunks(jobs, disc_end_ - 1, kStackChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t body = begin + 1; body <= end; ++body) {
      const std::size_t row = rows_[body_places_[body]];
      hwy::Prefetch(discs + rows_[body_places_[std::min(body + kAhead, end)]]);
      const Disc& disc = discs[row];
      Vec2 start{bodies.start_vx[row], bodies.start_vy[row]};
      Vec2 kick{disc.velocity.x - start.x, disc.velocity.y - start.y};
      // A bounce off a wall comes at the start, rather than being spread over the step.
      for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
        const Vec2 n = bodies.walls[row * kMaxWalls + k].normal;
        const bool deflected =
            bodies.mean_vx[row] != disc.velocity.x || bodies.mean_vy[row] != disc.velocity.y;
        const float bounce = deflected ? std::max(kick.x * n.x + kick.y * n.y, 0.F) : 0;
        start = {start.x + n.x * bounce, start.y + n.y * bounce};
        kick = {kick.x - n.x * bounce, kick.y - n.y * bounce};
      }
      motions_[body] = {
          {(start.x + kick.x * per_substep) * seconds, (start.y + kick.y * per_substep) * seconds},
          {start.x * seconds, start.y * seconds}};
      shapes_[body] = {starts_[body_places_[body]], disc.radius, disc.mass};
      moves_[body] = {};
    }
  });
}

void StackSolver::add_walls(const BodyArrays& bodies, const ContactSettings& settings) {
  const StackPass to = arrays();
  const float seconds = settings.dt / static_cast<float>(settings.substeps);
  auto next_body = static_cast<std::uint32_t>(disc_end_);
  for (std::uint32_t body = 1; body < disc_end_; ++body) {
    const std::size_t row = rows_[body_places_[body]];
    for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
      const Wall& wall = bodies.walls[row * kMaxWalls + k];
      const Vec2 n = wall.normal;
      const Vec2 velocity{wall.velocity.x * seconds, wall.velocity.y * seconds};
      motions_[next_body] = {velocity, velocity};
      const std::size_t i = groups_[kFirstWallGroup + k].end++;
      to.a[i] = next_body++;
      to.b[i] = body;
      to.normal_x[i] = n.x;
      to.normal_y[i] = n.y;
      // A disc that began well behind the plane came round a corner, and does not meet it.
      to.gap[i] = wall.gap > -shapes_[body].radius / 2 ? std::max(wall.gap, 0.F) : 1e30F;
      to.size[i] = wall.friction;
      to.impulse[i] = to.tangent_impulse[i] = 0;
    }
  }
}

void StackSolver::store_discs(Disc* discs, const ContactSettings& settings, Jobs* jobs) const {
  const float per_second = static_cast<float>(settings.substeps) / settings.dt;
  // Friction starts from nothing in each step, so a loaded contact slips a little. A disc that has
  // moved far less than it would have fallen is therefore held still.
  const float creep =
      settings.resting_speed * settings.dt * 0.3F * std::min(settings.friction, 0.4F);
  parallel_chunks(jobs, disc_end_ - 1, kStackChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t body = begin + 1; body <= end; ++body) {
      hwy::Prefetch(discs + rows_[body_places_[std::min(body + kAhead, end)]]);
      Disc& disc = discs[rows_[body_places_[body]]];
      const Vec2 v{motions_[body].previous.x * per_second, motions_[body].previous.y * per_second};
      const float change = std::abs(v.x - disc.velocity.x) + std::abs(v.y - disc.velocity.y);
      if (change < 1e-4F * (std::abs(v.x) + std::abs(v.y))) continue;  // it touched nothing
      const Vec2 move = moves_[body];
      const bool sticks = move.x * move.x + move.y * move.y < creep * creep;
      disc.position.x = shapes_[body].position.x + (sticks ? 0 : move.x);
      disc.position.y = shapes_[body].position.y + (sticks ? 0 : move.y);
      disc.velocity.x = sticks ? 0 : v.x;
      disc.velocity.y = sticks ? 0 : v.y;
    }
  });
}

void StackSolver::run(StackKernels::Pass kernel, const StackPass& pass, std::size_t first_group,
                      std::size_t end_group, Jobs* jobs) const {
  for (std::size_t i = first_group; i < end_group; ++i) {
    const Group group = groups_[i];
    if (group.begin == group.end) continue;
    if (jobs == nullptr || i == kColors) {
      kernel(pass, group.begin, group.end, i == kColors);
      continue;
    }
    parallel_chunks(jobs, group.end - group.begin, kStackChunk,
                    [&](std::size_t begin, std::size_t end) {
                      kernel(pass, group.begin + begin, group.begin + end, false);
                    });
  }
}

void StackSolver::solve(Disc* discs, const BodyArrays& bodies, const ContactSettings& settings,
                        Jobs* jobs) {
  color_pairs(bodies.count);
  if (pair_count_ == 0) return;
  number_bodies(bodies.count);
  if (disc_end_ < kMinParallelStack) jobs = nullptr;
  sort_pairs(bodies);
  load_discs(discs, bodies, settings, jobs);
  add_walls(bodies, settings);

  StackPass pass = arrays();
  pass.friction = settings.friction;
  pass.wrap = settings.wrap;
  run(kernels_.prepare, pass, 0, kFirstWallGroup, jobs);
  run(kernels_.solve_walls, pass, kFirstWallGroup, kGroups, jobs);
  for (int substep = 0; substep < settings.substeps; ++substep) {
    pass.advances = substep > 0;
    run(kernels_.solve_pairs, pass, 0, kFirstWallGroup, jobs);
    run(kernels_.solve_walls, pass, kFirstWallGroup, kGroups, jobs);
    // The next sub-step starts from this one's change of velocity, which is the sum of the forces
    // and of all the contacts' impulses. That is warm starting, without a pass over the contacts.
    parallel_chunks(jobs, disc_end_, 4 * kStackChunk, [this](std::size_t begin, std::size_t end) {
      StackMotion* const motions = motions_.data();
      Vec2* const moves = moves_.data();
      for (std::size_t body = std::max<std::size_t>(begin, 1); body < end; ++body) {
        const auto [v, previous] = motions[body];
        moves[body] = {moves[body].x + v.x, moves[body].y + v.y};
        motions[body] = {{v.x + (v.x - previous.x), v.y + (v.y - previous.y)}, v};
      }
    });
  }
  store_discs(discs, settings, jobs);
}

}  // namespace mote::interact
