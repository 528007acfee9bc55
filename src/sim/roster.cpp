#include "sim/roster.hpp"

#include <utility>

namespace mote {
namespace {

std::size_t rows_in(const Block& block, bool with_fallen) {
  return std::size_t{block.live} + (with_fallen ? block.fallen : 0U);
}

}  // namespace

Sheet::Sheet(const EmitterPlan& emitter, Block& own, bool held, bool with_fallen, std::size_t first,
             const std::uint32_t* rows)
    : plan(emitter),
      block(own),
      paused(held),
      first_(first),
      count_(rows_in(own, with_fallen)),
      rows_(rows) {
  if (count_ == block.used) return;
  std::uint16_t* next = slots_;
  block.for_each([&](std::size_t slot) { *next++ = static_cast<std::uint16_t>(slot); },
                 with_fallen);
}

void Sheet::put(const float* by_slot, float* by_row) const {
  if (is_straight()) {
    std::copy_n(by_slot, count_, by_row + first_);
  } else {
    for_each([=](std::size_t slot, std::size_t row) { by_row[row] = by_slot[slot]; });
  }
}

void Sheet::get(const float* by_row, float* by_slot) const {
  if (is_straight()) {
    std::copy_n(by_row + first_, count_, by_slot);
  } else {
    for_each([=](std::size_t slot, std::size_t row) { by_slot[slot] = by_row[row]; });
  }
}

void Roster::reserve(std::size_t particles, std::size_t blocks, std::size_t instances) {
  for (Buffer<float>& column : columns_) column.reserve_discard(particles + kOvershoot);
  rows_.reserve_discard(particles);
  entries_.reserve(blocks);
  ends_.reserve(instances);
  instances_.reserve(instances);
  next_row_.resize(std::max(next_row_.size(), instances));
}

void Roster::call(const Stage& stage, bool EmitterPlan::*role, int sole, Others others) {
  mixed_ = sole < 0;
  with_fallen_ = others.fallen;
  instances_.clear();
  entries_.clear();
  ends_.clear();
  total_ = 0;
  for (const Stream& stream : stage.streams) {
    if (!(stream.plan.*role)) continue;
    for (const ListKind& kind : kLists) {
      if (kind.remains || (kind.paused && !others.paused)) continue;
      for (Block* block = (stream.*kind.list).first; block != nullptr; block = block->next) {
        const std::size_t rows = rows_in(*block, with_fallen_);
        if (rows > 0) entries_.push_back({&stream.plan, block, kind.paused, total_});
        total_ += rows;
      }
    }
  }
  reserve(total_, 0, stage.states.size() / std::max<std::size_t>(stage.streams.size(), 1));
  // What kernels read past the end is masked out, but a subnormal there would be slow.
  for (Buffer<float>& column : columns_) std::fill_n(column.data() + total_, kOvershoot, 0.F);
  if (mixed_) {
    sort_by_instance();
  } else {
    ends_.push_back(total_);
    instances_.push_back(static_cast<std::uint16_t>(sole));
  }
}

void Roster::sort_by_instance() {
  const auto for_each_particle = [&](auto visit) {
    for (const Entry& entry : entries_) {
      entry.block->for_each([&](std::size_t slot) { visit(entry.block->instance(slot)); },
                            with_fallen_);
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

Crowd Roster::crowd(std::size_t first, std::size_t count) const {
  const auto column = [&](std::size_t i) { return columns_[i].data() + first; };
  return {count,     column(0), column(1), column(2), column(3), column(4),
          column(5), column(6), column(7), column(8), column(9)};
}

}  // namespace mote
