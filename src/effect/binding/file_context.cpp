#include "effect/binding/file_context.hpp"

#include <algorithm>

namespace mote::scene {

bool FileContext::is_sound(const Path& path) const {
  return std::none_of(bad.begin(), bad.end(), [&](const Path& other) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(path.size(), other.size()));
    return std::equal(path.begin(), path.begin() + shared, other.begin());
  });
}

bool FileContext::note(const Path& path, std::optional<std::string> error) {
  if (error) problems.push_back({path, std::move(*error)});
  return !error;
}

Path operator/(Path path, const char* key) {
  path.emplace_back(std::string(key));
  return path;
}

}  // namespace mote::scene
