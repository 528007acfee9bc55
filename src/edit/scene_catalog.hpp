// The built-in scenes, as the gallery lists them.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "mote/scene.hpp"

namespace mote::edit {

struct SceneCategory {
  std::string_view name;
  std::vector<std::size_t> scenes;  ///< Those that match, by their indices. There may be none.
};

/// All the categories, by name. A scene matches if each word of the query is in its name, summary
/// or category.
std::vector<SceneCategory> find_scenes(std::span<const BuiltInScene> scenes,
                                       std::string_view query);

/// How well a scene matches, from 0 for not at all. Its exact name is best, and then words of its
/// name.
int scene_relevance(const BuiltInScene& scene, std::string_view query);

}  // namespace mote::edit
