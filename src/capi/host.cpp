// The allocator and the handler of fatal errors.

#include "mote/host.hpp"
#include "capi/internal.hpp"

MOTE_API bool mote_set_allocator(mote_allocate allocate, mote_deallocate deallocate, void* user) {
  return mote::set_allocator({allocate, deallocate, user});
}

MOTE_API void mote_set_fatal_error_handler(void (*handler)(const char* message)) {
  mote::set_fatal_error_handler(handler);
}
