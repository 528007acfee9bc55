// The arrays whose memory comes from the game's Allocator.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "mote/host.hpp"

namespace mote {

inline constexpr std::size_t kCacheLine = 64;

template <class T>
struct HostAllocator {
  using value_type = T;

  HostAllocator() = default;
  template <class Other>
  HostAllocator(const HostAllocator<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
  T* allocate(std::size_t count) {
    return static_cast<T*>(detail::allocate(count, sizeof(T), alignof(T)));
  }
  void deallocate(T* items, std::size_t count) noexcept {
    detail::deallocate(items, count * sizeof(T), alignof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)

  friend bool operator==(const HostAllocator& /*a*/, const HostAllocator& /*b*/) { return true; }
};

template <class T>
using Vector = std::vector<T, HostAllocator<T>>;

/// A cache-aligned array that is left uninitialised, so that the pages which are never used never
/// become resident.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size)
      : data_(size > 0 ? static_cast<T*>(detail::allocate(size, sizeof(T), kCacheLine)) : nullptr),
        size_(size) {}
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (data_ != nullptr) detail::deallocate(data_, size_ * sizeof(T), kCacheLine);
  }

  /// Grows to at least `size` elements, with some to spare. Growing discards the contents.
  void reserve_discard(std::size_t size) {
    if (size <= size_) return;
    *this = Buffer();
    *this = Buffer(size + size / 4);
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace mote
