// The one place that catches what the loaders of files throw. In WebAssembly, only a file that
// catches needs the code for exceptions.
#pragma once

#include <optional>
#include <string>

namespace mote::scene {

std::optional<std::string> failure_of(void (*call)(const void* work), const void* work);

/// Calls `work`, and gives the message of the std::runtime_error that it throws, if it does.
template <class Work>
std::optional<std::string> failure_of(const Work& work) {
  return failure_of([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

}  // namespace mote::scene
