// The reader's pipeline: check the text, parse, apply settings, bind, load files and validate.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/binder.hpp"
#include "files/files.hpp"
#include "mote/diagnostic.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Reads mote's own format, in TOML or JSON. `name` is the file name in diagnostics.
LoadResult read_scene(std::string_view bytes, std::string_view name, const files::Folder& folder,
                      const std::vector<std::string>& settings, const Loaders& loaders);

/// It may be called twice, and may throw Error. The tree has no shorthand.
using MakeTree = std::function<binding::Node()>;

/// The same from the settings on.
LoadResult read_tree(const MakeTree& make_tree, const binding::LoadFiles& load,
                     std::string_view name, const std::vector<std::string>& settings);

}  // namespace mote::scene
