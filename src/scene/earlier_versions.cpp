#include "scene/earlier_versions.hpp"

#include <cstdint>

#include "base/access.hpp"
#include "effect/shared_effect.hpp"
#include "scene/read_scene.hpp"

namespace mote::scene {
namespace {

using namespace std::string_view_literals;

/// FNV-1a. Comparing hashes keeps the current texts out of a program that does not use them.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
  return hash;
}

struct EarlierVersion {
  consteval EarlierVersion(std::string_view current, std::string_view earlier)
      : current_size(current.size()), current_hash(hash_text(current)), text(earlier) {}

  std::size_t current_size;
  std::uint64_t current_hash;
  std::string_view text;
};

/// Empty if there is none.
std::string_view earlier_version_of(std::string_view text) {
  static const EarlierVersion kVersions[] = {
#include "earlier_versions.inc"  // made from effects/0.1/ by cmake/EmbedScenes.cmake
  };
  for (const EarlierVersion& version : kVersions) {
    if (text.size() == version.current_size && hash_text(text) == version.current_hash) {
      return version.text;
    }
  }
  return {};
}

}  // namespace

LoadResult with_earlier_version(LoadResult result, std::string_view text,
                                const std::vector<std::string>& settings, const Loaders& loaders) {
  const std::string_view earlier = earlier_version_of(text);
  if (!result.effect || earlier.empty()) return result;
  detail::Access::shared(*result.effect).load_earlier_version = [earlier, settings, &loaders] {
    const files::FileReader from_the_disk;
    return read_scene(earlier, "", {{}, from_the_disk}, settings, loaders).effect;
  };
  return result;
}

}  // namespace mote::scene
