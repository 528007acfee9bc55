// Reads plain items out of bytes that may lie at any alignment.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

namespace mote {

template <class T>
T item_at(std::span<const std::byte> bytes, std::size_t index) {
  T item;
  std::memcpy(static_cast<void*>(&item), &bytes[index * sizeof(T)], sizeof(T));
  return item;
}

template <class T, class Allocator>
void copy_items(std::span<const std::byte> bytes, std::vector<T, Allocator>& items) {
  items.resize(bytes.size() / sizeof(T));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::byte*>(items.data()));
}

template <class T>
std::vector<T> items_of(std::span<const std::byte> bytes) {
  std::vector<T> items;
  copy_items(bytes, items);
  return items;
}

inline bool are_same(std::span<const std::byte> a, std::span<const std::byte> b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

}  // namespace mote
