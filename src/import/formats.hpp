// The importers. Each turns one format into plain effect data, or throws Error.
#pragma once

#include <string_view>

#include "import/curves.hpp"
#include "import/textures.hpp"
#include "import/value.hpp"

namespace mote::import {

/// The frame rate that is taken where a format's behaviour depends on one.
inline constexpr double kFrameRate = 60;

/// An effect on its way in. Values need not be within our limits yet.
struct Draft {
  Draft(const std::filesystem::path& file, const files::FileReader& reader)
      : read_file(reader), textures(file, reader) {}

  /// Under this name, or one like it that is still free. Refuses one too many.
  Emitter& add_emitter(std::string_view name);

  Keys keys(const Node& root, std::string label = "") { return {&root, std::move(label), notes}; }

  const files::FileReader& read_file;
  EffectData effect{};
  bool framed = false;  ///< The format has a canvas of its own, so none is fitted.
  Notes notes{};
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
