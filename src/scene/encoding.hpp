#pragma once

#include <string>

namespace mote::scene {

struct DecodedText {
  std::string text;      ///< UTF-8, with no byte order mark.
  bool guessed = false;  ///< The bytes were not Unicode, and were taken for Windows-1252.
};

/// Text in any encoding that spreadsheets and editors save. Throws std::runtime_error.
DecodedText decode_text(std::string bytes);

}  // namespace mote::scene
