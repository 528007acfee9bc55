#include "interact/contacts/contacts.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#include "interact/contacts/disc_pair.hpp"

namespace mote::interact {
namespace {

class PairResponse {
 public:
  PairResponse(Disc* discs, const BodyArrays& bodies, const ContactSettings& settings,
               StackSolver* stacks)
      : discs_(discs), bodies_(bodies), settings_(settings), stacks_(stacks) {}

  void respond_across_edge(std::uint32_t a, std::uint32_t b) const {
    DiscPair pair(discs_, bodies_, settings_, a, b);
    pair.reach_across_edges();
    if (stacks_ != nullptr) {
      respond_in_stack(pair, stacks_->place_of(a), stacks_->place_of(b));
    } else if (pair.met()) {
      respond(pair);
    }
  }

  /// Whether a pair met is unpredictable, and slow to work out. So it is first found for a run of
  /// pairs without a branch, and again only where an impact may since have changed a disc.
  void respond_to_impacts(const PairBatch& batch, const std::uint32_t* rows) const {
    constexpr std::size_t kMarks = 256;
    for (std::size_t i = 0; i < kRun; ++i) prefetch(batch, rows, i);
    for (std::size_t first = 0; first < batch.count; first += kRun) {
      const std::size_t end = std::min(first + kRun, batch.count);
      std::array<std::uint8_t, kRun> met;
      for (std::size_t i = first; i < end; ++i)
        met[i - first] = pair_at(batch, rows, i).met() ? 1 : 0;
      std::array<std::uint8_t, kMarks> changed{};
      for (std::size_t i = first; i < end; ++i) {
        prefetch(batch, rows, i + kRun);
        std::uint8_t& a = changed[batch.a[i] % kMarks];
        std::uint8_t& b = changed[batch.b[i] % kMarks];
        if ((met[i - first] | a | b) == 0) continue;
        DiscPair pair = pair_at(batch, rows, i);
        if ((a | b) != 0 && !pair.met()) continue;
        respond(pair);
        a = b = 1;
      }
    }
  }

  /// On the grid's first level, the indices of a batch are the stack solver's places.
  void respond_in_stacks(const PairBatch& batch, const std::uint32_t* rows,
                         bool first_level) const {
    for (std::size_t i = 0; i < kRun; ++i) prefetch(batch, rows, i);
    for (std::size_t i = 0; i < batch.count; ++i) {
      prefetch(batch, rows, i + kRun);
      DiscPair pair = pair_at(batch, rows, i);
      respond_in_stack(pair, first_level ? batch.a[i] : stacks_->place_of(rows[batch.a[i]]),
                       first_level ? batch.b[i] : stacks_->place_of(rows[batch.b[i]]));
    }
  }

 private:
  /// The rows are scattered, so the discs are fetched this many pairs ahead.
  static constexpr std::size_t kRun = 32;

  // g++ drops a call to a function that only prefetches, unless it must inline it.
  HWY_INLINE void prefetch(const PairBatch& batch, const std::uint32_t* rows, std::size_t i) const {
    if (i >= batch.count) return;
    hwy::Prefetch(discs_ + rows[batch.a[i]]);
    hwy::Prefetch(discs_ + rows[batch.b[i]]);
  }

  [[nodiscard]] HWY_INLINE DiscPair pair_at(const PairBatch& batch, const std::uint32_t* rows,
                                            std::size_t i) const {
    return {discs_, bodies_, settings_, rows[batch.a[i]], rows[batch.b[i]]};
  }

  HWY_INLINE void respond(DiscPair& pair) const {
    if (settings_.merge) {
      pair.merge();
    } else {
      pair.bounce(false);
    }
  }

  /// `a` and `b` are places.
  HWY_INLINE void respond_in_stack(DiscPair& pair, std::uint32_t a, std::uint32_t b) const {
    if (pair.are_settled()) {
      if (pair.are_close()) stacks_->add_pair(a, b, pair.overlap());
      return;
    }
    const bool met = pair.met();
    if (!met && !pair.are_close()) return;
    stacks_->add_pair(a, b, met && pair.bounce(true));
    if (!pair.was_pushed()) return;
    stacks_->shift_start(bodies_, a, pair.pushed(false));
    stacks_->shift_start(bodies_, b, pair.pushed(true));
  }

  Disc* discs_;
  BodyArrays bodies_;
  ContactSettings settings_;
  StackSolver* stacks_;
};

}  // namespace

void Contacts::reserve(std::size_t discs, Needs needs, Grid& grid) {
  edge_pairs_.reserve(discs, needs.wrapping, grid);
  if (needs.stacks) stacks_.reserve(discs);
}

std::size_t Contacts::collide(Disc* discs, const BodyArrays& bodies,
                              const ContactSettings& settings, Grid& grid, Jobs* jobs) {
  if (!grid.sort(bodies, jobs)) return 0;
  const bool stacks = bodies.start_vx != nullptr;
  if (stacks) {
    grid.for_each_chunk([&](std::size_t begin, std::size_t end) {
      stacks_.begin_step(discs, bodies, settings.dt, grid.discs().rows, begin, end);
    });
  }

  const PairResponse response(discs, bodies, settings, stacks ? &stacks_ : nullptr);
  std::size_t capped = 0;
  for (bool first = true; first || grid.next_level(); first = false) {
    capped += grid.scan([&](const PairBatch& batch) {
      if (stacks) return response.respond_in_stacks(batch, grid.discs().rows, first);
      response.respond_to_impacts(batch, grid.discs().rows);
    });
  }
  if (settings.wrap.wraps()) {
    capped += edge_pairs_.scan(bodies, settings.wrap, grid, [&](std::uint32_t a, std::uint32_t b) {
      response.respond_across_edge(a, b);
    });
  }
  if (stacks) stacks_.solve(discs, bodies, settings, jobs);
  return capped;
}

}  // namespace mote::interact
