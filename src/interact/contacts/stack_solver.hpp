// Solves the contacts of discs that press on each other, by sub-stepped sequential impulses with
// soft constraints (Catto, "Solver2D", 2024).
//
// Such a solver is usually warm started with the impulses of the last step. This one takes them
// from each contact's overlap, which they equal at rest, so it has no state to save or roll back.
//
// Contacts are coloured so that no two of a colour share a disc. Each colour is solved on vectors
// and threads, whose number therefore cannot change the result.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "interact/contacts/contact_settings.hpp"
#include "interact/contacts/stack_kernel.hpp"

namespace mote::interact {

class StackSolver {
 public:
  explicit StackSolver(Simd cap) : kernels_(stack_kernels(cap)) {}

  /// No other method allocates.
  void reserve(std::size_t discs);

  /// Records where rows [begin, end) began the step, and forgets their pairs.
  void begin_step(const BodyArrays& bodies, float dt, std::size_t begin, std::size_t end);

  /// Any order of all the rows in which neighbours are close together.
  void set_order(const std::uint32_t* rows, std::size_t count);

  /// Concurrent calls of these two must share no row.
  void add_pair(std::uint32_t a, std::uint32_t b, bool pressing) {
    Disc& first = discs_[a];
    Disc& second = discs_[b];
    first.weight += pressing ? kActiveWeight : 1;
    second.weight += pressing ? kActiveWeight : 1;
    const bool second_keeps = second.count < first.count;
    Disc& keeper = second_keeps ? second : first;
    if (keeper.count < kMaxPartners) keeper.partners[keeper.count++] = second_keeps ? a : b;
  }
  void shift_start(const BodyArrays& bodies, std::uint32_t row, Vec2 by) {
    for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
      Wall& wall = bodies.walls[row * kMaxWalls + k];
      const float along = by.x * wall.normal.x + by.y * wall.normal.y;
      const float blocked = std::min(along + std::max(wall.gap, 0.F), 0.F);
      by = {by.x - wall.normal.x * blocked, by.y - wall.normal.y * blocked};
      wall.gap += along - blocked;
    }
    discs_[row].start = {discs_[row].start.x + by.x, discs_[row].start.y + by.y};
  }

  /// Repeats the step for the discs that press on others or are in a crowd, and their neighbours.
  void solve(const BodyArrays& bodies, const ContactSettings& settings, Jobs* jobs);

 private:
  static constexpr std::size_t kMaxPartners = 9;
  static constexpr std::uint32_t kActiveWeight = 3;

  // Pairs that find no free colour come after the others, and are solved one by one. Walls are
  // last.
  static constexpr std::size_t kColors = 32;
  static constexpr std::size_t kFirstWallGroup = kColors + 1;
  static constexpr std::size_t kGroups = kFirstWallGroup + kMaxWalls;

  struct Disc {
    Vec2 start;
    float firmness;
    std::uint32_t weight;  ///< Its neighbours, of which each that presses counts as kActiveWeight.
    std::uint32_t count;
    std::uint32_t body;    ///< Its index in the solver, or 0.
    std::uint32_t colors;  ///< The bits of those that its contacts have.
    std::uint32_t partners[kMaxPartners];
  };

  struct ColoredPair {
    std::uint32_t a, b, group;
    float firmness;
  };

  struct Group {
    std::size_t begin, end;
  };

  void color_pairs(const BodyArrays& bodies);
  void sort_pairs(const BodyArrays& bodies);
  void load_discs(const BodyArrays& bodies, const ContactSettings& settings, Jobs* jobs);
  void add_walls(const BodyArrays& bodies, const ContactSettings& settings);
  void store_discs(const BodyArrays& bodies, const ContactSettings& settings, Jobs* jobs) const;
  void run(StackKernels::Pass kernel, const StackPass& pass, std::size_t first_group,
           std::size_t end_group, Jobs* jobs) const;
  [[nodiscard]] StackPass arrays() const;

  StackKernels kernels_;
  Buffer<Disc> discs_;
  Buffer<std::uint32_t> order_;
  Buffer<ColoredPair> pairs_;
  std::size_t pair_count_ = 0;

  // Body 0 pads the groups. The discs follow, and then one body for each contact with a wall.
  std::size_t disc_end_ = 0;
  Buffer<std::uint32_t> body_rows_;
  Buffer<StackMotion> motions_;
  Buffer<StackShape> shapes_;
  Buffer<Vec2> moves_;

  std::array<Group, kGroups> groups_{};
  std::array<Buffer<std::uint32_t>, 2> contact_bodies_;
  std::array<Buffer<float>, 8> contact_columns_;
};

}  // namespace mote::interact
