// Lines up the particles that act on each other. In their blocks they lie among the dead and among
// other instances; the solvers want one dense crowd for each instance, by emitter and then by
// birth.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "interact/body_arrays.hpp"
#include "sim/stage.hpp"

namespace mote {

/// A number for each slot of a block.
struct alignas(kCacheLine) SlotFloats : std::array<float, kMaxSlots> {};

/// Carries columns between one block and its rows of the roster.
class Sheet {
 public:
  Sheet(const EmitterPlan& emitter, Block& own, bool held, bool with_fallen, std::size_t first,
        const std::uint32_t* rows);

  void put(const float* by_slot, float* by_row) const;
  void get(const float* by_row, float* by_slot) const;

  /// Calls visit(slot, row).
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < count_; ++i) {
      visit(count_ == block.used ? i : slots_[i],
            rows_ != nullptr ? rows_[first_ + i] : first_ + i);
    }
  }

  const EmitterPlan& plan;
  Block& block;
  const bool paused;

 private:
  [[nodiscard]] bool is_straight() const { return rows_ == nullptr && count_ == block.used; }

  std::size_t first_;
  std::size_t count_;
  const std::uint32_t* rows_;       ///< Null if they simply follow each other.
  std::uint16_t slots_[kMaxSlots];  ///< Not set if all the slots take part.
};

class Roster {
 public:
  /// Makes room in advance, so that call() need not.
  void reserve(std::size_t particles, std::size_t blocks, std::size_t instances);

  /// Gives a row to each live particle of the emitters that have `role`, and to the others that
  /// are asked for. `sole` is the instance that all are of, or -1.
  struct Others {
    bool fallen;
    bool paused;
  };
  void call(const Stage& stage, bool EmitterPlan::*role, int sole, Others others = {});

  /// The rows of all the instances. The columns are scratch, for the caller to fill.
  [[nodiscard]] Crowd everyone() const { return crowd(0, total_); }

  /// Calls visit(Crowd, instance).
  template <class Visit>
  void for_each_crowd(Visit visit) const {
    for (std::size_t i = 0, begin = 0; i < ends_.size(); begin = ends_[i++]) {
      visit(crowd(begin, ends_[i] - begin), instances_[i]);
    }
  }

  /// Calls visit(Sheet) for each block, on any threads.
  template <class Visit>
  void for_each_sheet(Jobs* jobs, Visit visit) const {
    constexpr std::size_t kFewestShared = 8192;
    parallel_for(total_ >= kFewestShared ? jobs : nullptr, entries_.size(), [&](std::size_t i) {
      const Entry& entry = entries_[i];
      visit(Sheet(*entry.plan, *entry.block, entry.paused, with_fallen_, entry.first,
                  mixed_ ? rows_.data() : nullptr));
    });
  }

 private:
  struct Entry {
    const EmitterPlan* plan;
    Block* block;
    bool paused;
    std::size_t first;
  };

  [[nodiscard]] Crowd crowd(std::size_t first, std::size_t count) const;
  void sort_by_instance();

  std::vector<Entry> entries_;
  std::size_t total_ = 0;
  bool mixed_ = false;
  bool with_fallen_ = false;
  std::vector<std::size_t> ends_;  ///< Of each instance's rows.
  std::array<Buffer<float>, 10> columns_;

  Buffer<std::uint32_t> rows_;
  std::vector<std::uint16_t> instances_;
  std::vector<std::uint32_t> next_row_;  ///< By instance; 0 between calls.
};

}  // namespace mote
