// Copies and pastes emitters, fields and colliders as scene text.
#pragma once

#include <string>

#include "edit/document.hpp"

namespace mote::edit {

/// TOML that holds the entry, the emitters that it spawns, and the parameters that they use. The
/// paths of its files are absolute.
std::string copy_entry(const Document& document, const Path& entry);

struct Pasted {
  Path entry;           ///< The one to select.
  std::string summary;  ///< What was added, renamed and left out.
};

/// Appends the emitters, fields and colliders of a TOML or JSON text, in one undo step. An entry
/// whose name is taken is renamed, and so is a parameter that has another value here. Throws an
/// edit Error if the text is unfit.
Pasted paste_entries(Document& document, const std::string& clipboard);

}  // namespace mote::edit
