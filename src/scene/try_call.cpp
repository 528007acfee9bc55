#include "scene/try_call.hpp"

namespace mote::scene {

std::optional<Error> try_call(void (*call)(const void* work), const void* work) {
  try {
    call(work);
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace mote::scene
