#pragma once

#include "files/utf8.hpp"

namespace mote::scene {

/// Prepares a CSV, atlas or imported file for parsing: removes the byte order mark and the
/// end-of-file mark of DOS. Throws Error if the file is binary or blank.
files::DecodedText clean_text_file(files::DecodedText file);

}  // namespace mote::scene
