// The one place that catches what the loaders of files throw. In WebAssembly, only a file that
// catches needs the code for exceptions.
#pragma once

#include <optional>
#include <string>

namespace mote::binding {

std::optional<std::string> catch_error(void (*call)(const void* work), const void* work);

/// Calls `work`, and gives the message of the std::runtime_error that it throws, if it does.
template <class Work>
std::optional<std::string> catch_error(const Work& work) {
  return catch_error([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

}  // namespace mote::binding
