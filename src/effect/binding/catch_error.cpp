#include "effect/binding/catch_error.hpp"

#include <stdexcept>

#include "base/error.hpp"

namespace mote::binding {

std::optional<std::string> catch_error(void (*call)(const void* work), const void* work) {
#if MOTE_EXCEPTIONS
  try {
    call(work);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
#else
  call(work);
  return std::nullopt;
#endif
}

}  // namespace mote::binding
