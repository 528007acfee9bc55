// UTF-8 validation and byte order marks, through utfcpp.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mote::files {

/// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view bytes);

/// The text after any byte order marks.
std::string_view skip_bom(std::string_view text);

/// The contents of a text file, converted to UTF-8.
struct DecodedText {
  std::string text;
  bool was_windows_1252 = false;  ///< The file was neither Unicode nor plain ASCII.
};

}  // namespace mote::files
