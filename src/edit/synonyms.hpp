// What other tools call the settings of a scene.
#pragma once

#include <span>
#include <string_view>

namespace mote::edit {

struct Synonyms {
  /// A key or a table, such as "emitter.drag", or one choice, such as "field.type=turbulence".
  std::string_view setting;
  std::string_view words;  ///< Separated by commas.
};

/// The words of Unity, Godot, Phaser, Particle Designer and everyday speech.
std::span<const Synonyms> synonyms();

}  // namespace mote::edit
