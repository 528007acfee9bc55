// Gathers interacting particles into dense arrays, and scatters results back. In their blocks they
// lie among dead particles and other instances. The solvers need one dense range of rows for each
// instance, ordered by emitter and then by birth.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "interact/body_arrays.hpp"
#include "sim/state/effect_runtime.hpp"

namespace mote::sim {

using interact::BodyArrays;

/// Maps the slots of one block to their rows in the gathered arrays.
class BlockRows {
 public:
  BlockRows(const EmitterParams& emitter, Block& source, bool is_paused, bool with_died,
            std::size_t first, const std::uint32_t* rows);

  template <class T>
  void gather(const T* by_slot, T* by_row) const {
    if (is_contiguous()) {
      std::copy_n(by_slot, count_, by_row + first_);
    } else {
      for_each([=](std::size_t slot, std::size_t row) { by_row[row] = by_slot[slot]; });
    }
  }
  void scatter(const float* by_row, float* by_slot) const;

  /// Whether every slot in use has a row, and those follow first_row() in the same order.
  [[nodiscard]] bool is_contiguous() const { return rows_ == nullptr && count_ == block.used; }
  [[nodiscard]] std::size_t first_row() const { return first_; }

  /// The same for two neighbouring columns of the block.
  void gather_vec2(std::size_t column, float* x, float* y) const;
  void scatter_vec2(const float* x, const float* y, std::size_t column) const;

  /// Calls visit(slot, row).
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < count_; ++i) {
      visit(count_ == block.used ? i : slots_[i],
            rows_ != nullptr ? rows_[first_ + i] : first_ + i);
    }
  }

  const EmitterParams& params;
  Block& block;
  const bool paused;

 private:
  std::size_t first_;
  std::size_t count_;
  const std::uint32_t* rows_;       ///< Null if the rows are consecutive.
  std::uint16_t slots_[kMaxSlots];  ///< Not set if every slot has a row.
};

class BodyGather {
 public:
  /// Allocates in advance, so that assign_rows() does not.
  void reserve(std::size_t particles, std::size_t blocks, std::size_t instances);

  /// The rows that have been reserved.
  [[nodiscard]] std::size_t capacity() const { return rows_.size(); }

  struct Include {
    bool died;  ///< The particles that died in the last step.
    bool paused;
  };

  /// Assigns a row to each live particle of the emitters that have `feature`. `sole_instance` is
  /// that of the KernelContext.
  void assign_rows(const EffectRuntime& effect, FeatureMask feature, int sole_instance,
                   Include include = {});

  /// The rows of all instances. The arrays are scratch, for the caller to fill.
  [[nodiscard]] BodyArrays all() const { return rows(0, total_); }

  /// Calls visit(BodyArrays, instance).
  template <class Visit>
  void for_each_instance(Visit visit) const {
    for (std::size_t i = 0, begin = 0; i < ends_.size(); begin = ends_[i++]) {
      visit(rows(begin, ends_[i] - begin), instances_[i]);
    }
  }

  /// Calls visit(BlockRows) for each block, on any threads.
  template <class Visit>
  void for_each_block(Jobs* jobs, Visit visit) const {
    constexpr std::size_t kMinParallelRows = 8192;
    parallel_for(total_ >= kMinParallelRows ? jobs : nullptr, entries_.size(), [&](std::size_t i) {
      const Entry& entry = entries_[i];
      visit(BlockRows(*entry.params, *entry.block, entry.paused, with_died_, entry.first,
                      mixed_ ? rows_.data() : nullptr));
    });
  }

 private:
  struct Entry {
    const EmitterParams* params;
    Block* block;
    bool paused;
    std::size_t first;
  };

  [[nodiscard]] BodyArrays rows(std::size_t first, std::size_t count) const;
  void sort_by_instance();

  Vector<Entry> entries_;
  std::size_t total_ = 0;
  bool mixed_ = false;  ///< Whether the rows may belong to several instances.
  bool with_died_ = false;
  Vector<std::size_t> ends_;  ///< The end of each instance's rows.
  std::array<Buffer<float>, 10> columns_;

  Buffer<std::uint32_t> rows_;
  Vector<std::uint16_t> instances_;
  Vector<std::uint32_t> next_row_;  ///< By instance; all zero between calls.
};

}  // namespace mote::sim
