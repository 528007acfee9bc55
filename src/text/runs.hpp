// Splits a line of text into the runs that can be shaped, by Unicode's rules for bidirectional text
// (UAX #9) and scripts (UAX #24).
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote::text {

/// Text of one direction and one script.
struct Run {
  int start = 0;  ///< In UTF-16 units.
  int length = 0;
  bool right_to_left = false;
  const char* script = "";  ///< Its code in ISO 15924.
};

struct Line {
  std::u16string text;    ///< With spaces for control characters.
  std::vector<Run> runs;  ///< From left to right.

  /// The character that starts at this offset.
  [[nodiscard]] char32_t at(std::size_t offset) const;
};

Line split_into_runs(std::string_view utf8);

}  // namespace mote::text
