#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace mote {

inline constexpr std::size_t kCacheLine = 64;

/// A cache-aligned array that is left uninitialised, so that the pages which are never used never
/// become resident.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : size_(size) {
    if (size > static_cast<std::size_t>(-1) / 2 / sizeof(T)) throw std::bad_alloc();
    data_.reset(static_cast<T*>(::operator new(size * sizeof(T), kAlignment)));
  }

  /// Grows to at least `size` elements, with some to spare. Growing discards the contents.
  void reserve_discard(std::size_t size) {
    if (size <= size_) return;
    *this = Buffer();
    *this = Buffer(size + size / 4);
  }

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data_.get()[index]; }

 private:
  static constexpr std::align_val_t kAlignment{kCacheLine};
  struct Release {
    void operator()(T* data) const { ::operator delete(data, kAlignment); }
  };
  std::unique_ptr<T, Release> data_;
  std::size_t size_ = 0;
};

}  // namespace mote
