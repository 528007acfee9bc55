#include "effect/binding/failure.hpp"

#include <stdexcept>

namespace mote::scene {

std::optional<std::string> failure_of(void (*call)(const void* work), const void* work) {
  try {
    call(work);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace mote::scene
