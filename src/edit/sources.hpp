// The ways to create a document. These functions throw std::runtime_error.
#pragma once

#include <string>
#include <vector>

#include "edit/document.hpp"

namespace mote::edit {

/// A new scene with one visible emitter.
Source blank_source();

Source built_in_source(const std::string& name);

/// Another tool's file, or a compiled effect, becomes an unsaved scene whose textures are pending
/// files.
Source file_source(const std::filesystem::path& file);

/// The SCENE of a command line: a file if there is one, or else a built-in scene.
Source named_source(const std::string& scene);

/// Applies each "PATH=VALUE" of `--set` as an unsaved edit.
void apply_settings(Document& document, const std::vector<std::string>& settings);

}  // namespace mote::edit
