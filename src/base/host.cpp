#include "mote/host.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "base/error.hpp"

namespace mote {
namespace {

Allocator host_allocator;
std::atomic<std::size_t> blocks_in_use{0};
void (*fatal_error_handler)(const char* message) = nullptr;

/// posix_memalign() refuses less than a pointer's.
std::size_t host_alignment(std::size_t alignment) { return std::max(alignment, sizeof(void*)); }

bool is_over_aligned(std::size_t alignment) { return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

}  // namespace

bool set_allocator(const Allocator& allocator) {
  const bool half_set = (allocator.allocate == nullptr) != (allocator.deallocate == nullptr);
  if (half_set || blocks_in_use > 0) return false;
  host_allocator = allocator;
  return true;
}

void set_fatal_error_handler(void (*handler)(const char* message)) {
  fatal_error_handler = handler;
}

void* detail::allocate(std::size_t count, std::size_t item_size, std::size_t alignment) {
  if (count > SIZE_MAX / 2 / item_size) throw_or_abort(std::bad_alloc());
  const std::size_t size = count * item_size;
  void* const block =
      host_allocator.allocate != nullptr
          ? host_allocator.allocate(host_allocator.user, size, host_alignment(alignment))
      : is_over_aligned(alignment) ? ::operator new (size, std::align_val_t{alignment})
                                   : ::operator new(size);
  if (block == nullptr) throw_or_abort(std::bad_alloc());
  blocks_in_use.fetch_add(1, std::memory_order_relaxed);
  return block;
}

void detail::deallocate(void* block, std::size_t size, std::size_t alignment) noexcept {
  if (host_allocator.deallocate != nullptr) {
    host_allocator.deallocate(host_allocator.user, block, size, host_alignment(alignment));
  } else if (is_over_aligned(alignment)) {
    ::operator delete (block, std::align_val_t{alignment});
  } else {
    ::operator delete(block);
  }
  blocks_in_use.fetch_sub(1, std::memory_order_relaxed);
}

void detail::fatal_error(const char* message) {
  if (fatal_error_handler != nullptr) {
    fatal_error_handler(message);
  } else {
#ifndef __EMSCRIPTEN__  // where stdio would be a large part of the module
    std::fputs(message, stderr);
    std::fputc('\n', stderr);
#endif
  }
  std::abort();
}

}  // namespace mote
