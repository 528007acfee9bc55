// Checks on a scene's source text, and positions within it. Failed checks throw a scene Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "effect/binding/diagnostics.hpp"

namespace mote::scene {

/// Throws if a scene file of this many bytes is over the limit.
void check_source_size(std::uintmax_t bytes);

/// Checks that the bytes are UTF-8 and not blank, and returns them without a byte order mark.
std::string_view check_source_text(std::string_view bytes);

/// The message for lists, tables or dotted keys that are nested beyond the limit.
std::string nesting_error();

/// Converts byte offsets to lines and columns, in one pass if the offsets are ascending.
class LocationFinder {
 public:
  explicit LocationFinder(std::string_view text) : text_(text) {}

  SourceLocation at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  SourceLocation location_{.line = 1, .column = 1};
};

}  // namespace mote::scene
