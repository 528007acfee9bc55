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
#include "interact/columns.hpp"
#include "interact/contacts/contact_settings.hpp"
#include "interact/contacts/disc_kernel.hpp"
#include "interact/contacts/stack_kernel.hpp"

namespace mote::interact {

class StackSolver {
 public:
  explicit StackSolver(Simd cap) : kernels_(stack_kernels(cap)) {}

  /// No other method allocates.
  void reserve(std::size_t discs);

  /// `rows` is any order of all the rows in which neighbours are close together, and an index into
  /// it is a place. Records where places [begin, end) began the step, and forgets their pairs.
  void begin_step(const Disc* discs, const BodyArrays& bodies, float dt, const std::uint32_t* rows,
                  std::size_t begin, std::size_t end);

  [[nodiscard]] std::uint32_t place_of(std::uint32_t row) const { return places_[row]; }

  /// These two take places. Concurrent calls must share none.
  void add_pair(std::uint32_t a, std::uint32_t b, bool pressing) {
    // In a pile neither choice can be predicted, so both are made by arithmetic.
    const std::uint32_t weight = 1 + (kActiveWeight - 1) * static_cast<std::uint32_t>(pressing);
    nodes_[a].weight += weight;
    nodes_[b].weight += weight;
    const std::uint32_t swap =
        (a ^ b) * static_cast<std::uint32_t>(nodes_[b].count < nodes_[a].count);
    const std::uint32_t keeper = a ^ swap;
    if (std::uint32_t& count = nodes_[keeper].count; count < kMaxPartners) {
      partners_[keeper][count++] = b ^ swap;
    }
  }
  void shift_start(const BodyArrays& bodies, std::uint32_t place, Vec2 by) {
    const std::size_t row = rows_[place];
    for (std::size_t k = 0; k < bodies.wall_count[row]; ++k) {
      Wall& wall = bodies.walls[row * kMaxWalls + k];
      const float along = by.x * wall.normal.x + by.y * wall.normal.y;
      const float blocked = std::min(along + std::max(wall.gap, 0.F), 0.F);
      by = {by.x - wall.normal.x * blocked, by.y - wall.normal.y * blocked};
      wall.gap += along - blocked;
    }
    starts_[place] = {starts_[place].x + by.x, starts_[place].y + by.y};
  }

  /// Repeats the step for the discs that press on others or are in a crowd, and their neighbours.
  void solve(Disc* discs, const BodyArrays& bodies, const ContactSettings& settings, Jobs* jobs);

 private:
  static constexpr std::size_t kMaxPartners = 9;
  static constexpr std::uint32_t kActiveWeight = 3;

  // Pairs that find no free colour come after the others, and are solved one by one. Walls are
  // last.
  static constexpr std::size_t kColors = 32;
  static constexpr std::size_t kFirstWallGroup = kColors + 1;
  static constexpr std::size_t kGroups = kFirstWallGroup + kMaxWalls;

  static constexpr std::size_t kContactColumns = 8;

  struct Node {
    float firmness;
    std::uint32_t weight;  ///< Its neighbours, of which each that presses counts as kActiveWeight.
    std::uint32_t count;   ///< Of its partners.
    std::uint32_t colors;  ///< The bits of those that its contacts have.
  };

  struct ColoredPair {
    std::uint32_t a, b, group;
  };

  struct Group {
    std::size_t begin, end;
  };

  void color_pairs(std::size_t places);
  void number_bodies(std::size_t places);
  void sort_pairs(const BodyArrays& bodies);
  void load_discs(const Disc* discs, const BodyArrays& bodies, const ContactSettings& settings,
                  Jobs* jobs);
  void add_walls(const BodyArrays& bodies, const ContactSettings& settings);
  void store_discs(Disc* discs, const ContactSettings& settings, Jobs* jobs) const;
  void run(StackKernels::Pass kernel, const StackPass& pass, std::size_t first_group,
           std::size_t end_group, Jobs* jobs) const;
  [[nodiscard]] StackPass arrays() const;

  StackKernels kernels_;
  Buffer<std::uint32_t> places_;  ///< By row.

  // By place.
  Buffer<std::uint32_t> rows_;
  Buffer<Vec2> starts_;
  Buffer<Node> nodes_;
  Buffer<std::array<std::uint32_t, kMaxPartners>> partners_;
  Buffer<std::uint32_t>
      bodies_;  ///< Its index in the solver. Until that is known, 1 if it has one.

  Buffer<ColoredPair> pairs_;
  std::size_t pair_count_ = 0;

  // Body 0 pads the groups. The discs follow, and then one body for each contact with a wall.
  std::size_t disc_end_ = 0;
  Buffer<std::uint32_t> body_places_;
  Buffer<StackMotion> motions_;
  Buffer<StackShape> shapes_;
  Buffer<Vec2> moves_;

  std::array<Group, kGroups> groups_{};
  std::array<Buffer<std::uint32_t>, 2> contact_bodies_;
  Columns<kContactColumns> contact_columns_;
};

}  // namespace mote::interact
