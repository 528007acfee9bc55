// The parts of reading a scene that need large libraries. The reader is given them as a table, so
// that it does not depend on those libraries itself.
#pragma once

#include <string>

#include "effect/binding/load_context.hpp"
#include "effect/effect_data.hpp"
#include "files/files.hpp"
#include "files/utf8.hpp"

namespace mote::scene {

struct Loaders {
  /// Converts a CSV or atlas file to UTF-8, or throws Error.
  files::DecodedText (*decode_text)(std::string bytes);

  /// Lays out the labels and draws the `text` shapes, or reports errors at their keys.
  void (*load_text)(EffectData& effect, const files::Folder& folder, binding::LoadContext& context);
};

}  // namespace mote::scene
