// Where documents come from. These throw std::runtime_error.
#pragma once

#include <string>
#include <vector>

#include "editor/model/document.hpp"

namespace mote::editor {

/// One emitter that already shows something.
Source blank_source();

Source built_in_source(const std::string& name);

/// Another tool's file is converted, and gives an unsaved scene that carries its textures.
Source file_source(const std::filesystem::path& file);

/// The SCENE of a command line: a file if there is one, or else a built-in scene.
Source named_source(const std::string& scene);

/// Makes each "PATH=VALUE" of `--set` an unsaved edit.
void apply_settings(Document& document, const std::vector<std::string>& settings);

}  // namespace mote::editor
