// Opens a compiled effect in place of a scene, with settings too.
#pragma once

#include <span>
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

/// Lays frames out in rows, each centred in a cell of the size of the largest.
Image join_frames(std::span<const SharedImage> frames, int columns);

}  // namespace mote::scene
