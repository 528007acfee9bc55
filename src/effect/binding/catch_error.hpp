// Catches what the file loaders throw. It has a file of its own because the web's module, which has
// no C++ exceptions, replaces it.
#pragma once

#include <optional>
#include <string>

namespace mote::binding {

std::optional<std::string> catch_error(void (*call)(const void* work), const void* work);

/// Calls `work`, and returns the message of any std::runtime_error that it throws.
template <class Work>
std::optional<std::string> catch_error(const Work& work) {
  return catch_error([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

}  // namespace mote::binding
