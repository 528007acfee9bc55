#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "mote/execution.hpp"

namespace mote::interact {

/// A stable counting sort. There is only one stable order, so threads cannot change it.
class CountingSort {
 public:
  void reserve(std::size_t items, std::size_t buckets);

  /// Every key is below `buckets`.
  void sort(const std::uint32_t* keys, std::size_t count, std::size_t buckets, Jobs* jobs);

  /// The items, by key.
  [[nodiscard]] const std::uint32_t* order() const { return order_.data(); }

  /// Where each key begins in that order, and then the count.
  [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }

 private:
  struct Item {
    std::uint32_t key;
    std::uint32_t index;
  };

  template <class ItemAt>
  void sort_part(std::size_t begin, std::size_t end, std::size_t first_key, std::size_t end_key,
                 ItemAt item_at);

  Buffer<std::uint32_t> order_, starts_;
  Buffer<Item> binned_;
};

}  // namespace mote::interact
