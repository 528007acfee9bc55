// The importers. Each converts one format to EffectData, or throws Error.
#pragma once

#include <string_view>

#include "import/curves.hpp"
#include "import/source_value.hpp"
#include "import/textures.hpp"

namespace mote::import {

/// The frame rate that is assumed where a format's behaviour depends on one.
inline constexpr double kFrameRate = 60;

/// The effect being imported. Its values need not be within mote's limits yet.
struct Draft {
  Draft(const std::filesystem::path& file, const files::FileReader& reader)
      : read_file(reader), textures(file, reader) {}

  /// Adds an emitter with a unique form of this name. Throws if there are too many.
  Emitter& add_emitter(std::string_view name);

  SourceValue keys(const Node& root, std::string label = "") {
    return {&root, std::move(label), log};
  }

  const files::FileReader& read_file;
  EffectData effect{};
  bool has_canvas = false;  ///< The format has a canvas of its own, so none is fitted.
  ImportLog log{};
  Textures textures;
};

/// These take the file as a tree.
void import_plist(const Node& root, Draft& draft);
void import_pex(const Node& root, Draft& draft);
void import_pixi(const Node& root, Draft& draft);
void import_particles_js(const Node& root, Draft& draft);

void import_libgdx(std::string_view text, Draft& draft);
void import_godot(std::string_view text, Draft& draft);

}  // namespace mote::import
