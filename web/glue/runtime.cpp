// Turns failures of the engine and of the C++ runtime into JavaScript errors.

#include <cstdlib>
#include <cstring>
#include <new>

#include "host.hpp"
#include "mote/mote.h"

namespace {

void* checked(void* block) {
  if (block == nullptr) mote::host::fail("out of memory");
  return block;
}

[[gnu::constructor]] void set_handler() {
  mote_set_fatal_error_handler([](const char* message) { mote::host::fail(message); });
}

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads): the library's operator delete calls free()
void* operator new(std::size_t size) { return checked(std::malloc(size > 0 ? size : 1)); }

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return checked(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
// NOLINTEND(misc-new-delete-overloads)

/// The C++ runtime calls this before it aborts.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for what it puts in its place
extern "C" void __wrap_abort_message(const char* format, ...) { mote::host::fail(format); }

#ifdef __wasm__
// A page has no environment. The C library's version would ask for one at startup.
char* getenv(const char* /*name*/) { return nullptr; }

// No system call can fail here, and its version would bring the text of every error.
char* strerror(int /*number*/) { return const_cast<char*>("error"); }
#endif
