#pragma once

#include <string_view>

#include "mote/scene.hpp"

namespace mote::scene {

/// Returns null if no built-in scene has that name.
inline const BuiltInScene* find_built_in(std::string_view name) {
  for (const BuiltInScene& built_in : built_in_scenes()) {
    if (built_in.name == name) return &built_in;
  }
  return nullptr;
}

}  // namespace mote::scene
