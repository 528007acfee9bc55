// What a game may give mote for the whole process: an allocator, and a handler of fatal errors. Set
// both before any other call, and while no other thread uses mote.
#pragma once

#include <cstddef>

#include "mote/api.h"

namespace mote {

/// Serves the arrays of worlds, checkpoints, draw lists and renderers: all memory that grows with
/// the particles, instances, events or size of a picture. Effects, their images and the atlas use
/// operator new. Both functions may be called from any thread that calls mote or runs its jobs.
struct Allocator {
  /// `alignment` is a power of two, from a pointer's size to 64. Null means out of memory.
  void* (*allocate)(void* user, std::size_t size, std::size_t alignment) = nullptr;
  /// Gets the size and the alignment with which the block was allocated.
  void (*deallocate)(void* user, void* block, std::size_t size, std::size_t alignment) = nullptr;
  void* user = nullptr;
};

/// `{}` selects operator new again. Returns false, and does nothing, if only one of the functions
/// is set, or while a block of the present allocator is still in use.
MOTE_API bool set_allocator(const Allocator& allocator);

/// Where mote is built without exceptions, a call that is documented to throw passes its message to
/// this handler, and aborts if that returns. The default, null, prints the message. Invalid files,
/// snapshots and keys of a builder are never fatal, since their results report them.
MOTE_API void set_fatal_error_handler(void (*handler)(const char* message));

namespace detail {

// These are exported so that all of mote's shared libraries use the core's allocator and handler.
MOTE_API void* allocate(std::size_t count, std::size_t item_size, std::size_t alignment);
MOTE_API void deallocate(void* block, std::size_t size, std::size_t alignment) noexcept;
[[noreturn]] MOTE_API void fatal_error(const char* message);

}  // namespace detail
}  // namespace mote
