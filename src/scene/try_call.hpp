// Catches the reader's errors. The web's module has no C++ exceptions, and replaces try_call.cpp.
#pragma once

#include <optional>

#include "base/error.hpp"

namespace mote::scene {

std::optional<Error> try_call(void (*call)(const void* work), const void* work);

/// Calls `work`, and returns the Error that it throws, if any.
template <class Work>
std::optional<Error> try_call(const Work& work) {
  return try_call([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

}  // namespace mote::scene
