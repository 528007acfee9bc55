// Detects the encoding of a text file, and converts it to UTF-8.
#pragma once

#include <string>

#include "files/utf8.hpp"

namespace mote::text {

/// Reads UTF-8, UTF-16, UTF-32 and Windows-1252. A byte order mark is kept. Throws Error if the
/// bytes are not valid in the encoding that was detected.
files::DecodedText decode_text(std::string bytes);

}  // namespace mote::text
