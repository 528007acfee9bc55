// Opens a compiled effect in place of a scene, with settings too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "effect/motefx/format.hpp"
#include "files/files.hpp"
#include "mote/diagnostic.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

using motefx::is_compiled;

/// Like read_scene(). The only files that it reads are those which the settings newly name.
LoadResult read_compiled(std::string_view bytes, std::string_view name, const files::Folder& folder,
                         const std::vector<std::string>& settings, const Loaders& loaders);

/// Whether this is the first frame of the built-in texture of that name, and not a user's image.
bool is_built_in_texture(const std::string& name, const SharedImage& first_frame);

}  // namespace mote::scene
