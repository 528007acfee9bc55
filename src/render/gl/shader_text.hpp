#pragma once

#include <array>
#include <cstddef>

namespace mote::gl {

/// GLSL without its comments and indentation, which a web page would have to download. The lines
/// keep their numbers.
template <std::size_t kSize>
constexpr std::array<char, kSize> stripped(const char (&glsl)[kSize]) {
  std::array<char, kSize> text{};
  std::size_t length = 0;
  bool in_comment = false;
  for (std::size_t i = 0; i + 1 < kSize; ++i) {
    const char letter = glsl[i];
    in_comment = letter != '\n' && (in_comment || (letter == '/' && glsl[i + 1] == '/'));
    const bool indents = letter == ' ' && (length == 0 || text[length - 1] == '\n');
    if (!in_comment && !indents) text[length++] = letter;
  }
  return text;
}

}  // namespace mote::gl
