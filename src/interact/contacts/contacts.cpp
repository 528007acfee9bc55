#include "interact/contacts/contacts.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#include "interact/contacts/disc_pair.hpp"

namespace mote::interact {
namespace {

constexpr std::size_t kSweepChunk = 8192;

// The stack solver also needs the pairs that its own pushes may bring together.
constexpr float kStackGrowth = 1.1F;

class PairResponse {
 public:
  PairResponse(const BodyArrays& bodies, const ContactSettings& settings, float* straight_for,
               StackSolver* stacks)
      : bodies_(bodies), settings_(settings), straight_for_(straight_for), stacks_(stacks) {}

  HWY_INLINE void respond(std::uint32_t a, std::uint32_t b, bool across_edge) const {
    DiscPair pair(bodies_, settings_, straight_for_, a, b);
    if (across_edge) pair.reach_across_edges();
    if (stacks_ != nullptr && pair.are_settled()) {
      if (pair.are_close()) stacks_->add_pair(a, b, pair.overlap());
      return;
    }
    const bool met = pair.met();
    if (settings_.merge) {
      if (met) pair.merge();
    } else if (stacks_ == nullptr) {
      if (met) pair.bounce(false);
    } else if (met || pair.are_close()) {
      stacks_->add_pair(a, b, met && pair.bounce(true));
      if (!pair.was_pushed()) return;
      stacks_->shift_start(bodies_, a, pair.pushed(false));
      stacks_->shift_start(bodies_, b, pair.pushed(true));
    }
  }

  void respond(const PairBatch& batch, const std::uint32_t* rows) const {
    for (std::size_t i = 0; i < batch.count; ++i) {
      // The rows are scattered, and the branches below keep the processor from running ahead.
      constexpr std::size_t kAhead = 4;
      const std::size_t ahead = std::min(i + kAhead, batch.count - 1);
      for (const float* column :
           {bodies_.x, bodies_.y, bodies_.radius, bodies_.vx, bodies_.vy, straight_for_}) {
        hwy::Prefetch(column + rows[batch.a[ahead]]);
        hwy::Prefetch(column + rows[batch.b[ahead]]);
      }
      respond(rows[batch.a[i]], rows[batch.b[i]], false);
    }
  }

 private:
  BodyArrays bodies_;
  ContactSettings settings_;
  float* straight_for_;
  StackSolver* stacks_;
};

}  // namespace

void Contacts::reserve(std::size_t discs, Needs needs, Grid& grid) {
  for (Buffer<float>* column : {&swept_x_, &swept_y_, &swept_radius_, &straight_for_}) {
    column->reserve_discard(discs + kArrayPadding);
  }
  edge_pairs_.reserve(discs, needs.wrapping, grid);
  if (needs.stacks) stacks_.reserve(discs);
}

std::size_t Contacts::collide(const BodyArrays& bodies, const ContactSettings& settings, Grid& grid,
                              Jobs* jobs) {
  const bool stacks = bodies.start_vx != nullptr;
  const Sweeps sweeps{swept_x_.data(), swept_y_.data(), swept_radius_.data(), straight_for_.data()};
  parallel_chunks(jobs, bodies.count, kSweepChunk, [&](std::size_t begin, std::size_t end) {
    kernels_.sweep(bodies, settings.dt, stacks ? kStackGrowth : 1, begin, end, sweeps);
    if (stacks) stacks_.begin_step(bodies, settings.dt, begin, end);
  });
  const BodyArrays swept{
      .count = bodies.count, .x = sweeps.x, .y = sweeps.y, .radius = sweeps.radius};
  if (!grid.sort(swept, jobs)) return 0;
  if (stacks) stacks_.set_order(grid.discs().rows, bodies.count);

  const PairResponse response(bodies, settings, sweeps.straight_for, stacks ? &stacks_ : nullptr);
  std::size_t capped = 0;
  for (bool more = true; more; more = grid.next_level()) {
    capped +=
        grid.scan([&](const PairBatch& batch) { response.respond(batch, grid.discs().rows); });
  }
  if (settings.wrap.wraps()) {
    capped += edge_pairs_.scan(swept, settings.wrap, grid, [&](std::uint32_t a, std::uint32_t b) {
      response.respond(a, b, true);
    });
  }
  if (stacks) stacks_.solve(bodies, settings, jobs);
  return capped;
}

}  // namespace mote::interact
