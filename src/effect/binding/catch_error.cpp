#include "effect/binding/catch_error.hpp"

#include <stdexcept>

namespace mote::binding {

std::optional<std::string> catch_error(void (*call)(const void* work), const void* work) {
  try {
    call(work);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace mote::binding
