#include "sim/solvers/body_gather.hpp"

#include <algorithm>
#include <utility>

namespace mote::sim {
namespace {

std::size_t row_count(const Block& block, bool with_died) {
  return std::size_t{block.live} + (with_died ? block.died_count : 0U);
}

}  // namespace

BlockRows::BlockRows(const EmitterParams& emitter, Block& source, bool is_paused, bool with_died,
                     std::size_t first, const std::uint32_t* rows)
    : params(emitter),
      block(source),
      paused(is_paused),
      first_(first),
      count_(row_count(source, with_died)),
      rows_(rows) {
  if (count_ == block.used) return;
  std::uint16_t* next = slots_;
  block.for_each([&](std::size_t slot) { *next++ = static_cast<std::uint16_t>(slot); }, with_died);
}

void BlockRows::scatter(const float* by_row, float* by_slot) const {
  if (is_contiguous()) {
    std::copy_n(by_row + first_, count_, by_slot);
  } else {
    for_each([=](std::size_t slot, std::size_t row) { by_slot[slot] = by_row[row]; });
  }
}

void BlockRows::gather_vec2(std::size_t column, float* x, float* y) const {
  gather(block.floats(column), x);
  gather(block.floats(column + 1), y);
}

void BlockRows::scatter_vec2(const float* x, const float* y, std::size_t column) const {
  scatter(x, block.floats(column));
  scatter(y, block.floats(column + 1));
}

void BodyGather::reserve(std::size_t particles, std::size_t blocks, std::size_t instances) {
  for (Buffer<float>& column : columns_) {
    column.reserve_discard(particles + interact::kArrayPadding);
  }
  rows_.reserve_discard(particles);
  entries_.reserve(blocks);
  ends_.reserve(instances);
  instances_.reserve(instances);
  next_row_.resize(std::max(next_row_.size(), instances));
}

void BodyGather::assign_rows(const EffectRuntime& effect, FeatureMask feature, int sole_instance,
                             Include include) {
  mixed_ = sole_instance < 0;
  with_died_ = include.died;
  instances_.clear();
  entries_.clear();
  ends_.clear();
  total_ = 0;
  for (const EmitterRuntime& emitter : effect.emitters) {
    if (!emitter.params.has(feature)) continue;
    for (const ListKind& kind : kLists) {
      if (kind.dead_trails || (kind.paused && !include.paused)) continue;
      for (Block* block = (emitter.*kind.list).first; block != nullptr; block = block->next) {
        const std::size_t count = row_count(*block, with_died_);
        // Kernels round the newly dead too, and their children start from there. That must not
        // depend on whether they happen to share a block with the living.
        if (block->live + block->died_count == 0) continue;
        entries_.push_back({&emitter.params, block, kind.paused, total_});
        total_ += count;
      }
    }
  }
  reserve(total_, 0, effect.max_instances);
  // Kernels mask out what they read past the end, but a subnormal there would slow them down.
  for (Buffer<float>& column : columns_) {
    std::fill_n(column.data() + total_, interact::kArrayPadding, 0.F);
  }
  if (mixed_) {
    sort_by_instance();
  } else {
    ends_.push_back(total_);
    instances_.push_back(static_cast<std::uint16_t>(sole_instance));
  }
}

void BodyGather::sort_by_instance() {
  const auto for_each_particle = [&](auto visit) {
    for (const Entry& entry : entries_) {
      entry.block->for_each([&](std::size_t slot) { visit(entry.block->instance(slot)); },
                            with_died_);
    }
  };
  for_each_particle([&](std::uint16_t instance) {
    if (next_row_[instance]++ == 0) instances_.push_back(instance);
  });
  std::uint32_t end = 0;
  for (const std::uint16_t instance : instances_) {
    end += std::exchange(next_row_[instance], end);
    ends_.push_back(end);
  }
  std::uint32_t* row = rows_.data();
  for_each_particle([&](std::uint16_t instance) { *row++ = next_row_[instance]++; });
  for (const std::uint16_t instance : instances_) next_row_[instance] = 0;
}

BodyArrays BodyGather::rows(std::size_t first, std::size_t count) const {
  const auto column = [&](std::size_t i) { return columns_[i].data() + first; };
  return {count,     column(0), column(1), column(2), column(3), column(4),
          column(5), column(6), column(7), column(8), column(9)};
}

}  // namespace mote::sim
