// From a file to text that is fit to parse. What is not fit throws Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "effect/binding/diagnostics.hpp"

namespace mote::scene {

/// Throws if a scene file of this many bytes is over the limit.
void check_source_size(std::uintmax_t bytes);

/// The bytes without a byte order mark, once they are known to be UTF-8 and more than blanks.
std::string_view check_source_text(std::string_view bytes);

/// The cause given when lists, tables or dotted keys go deeper than the limit.
std::string nesting_error();

/// Turns byte offsets into lines and columns, in one pass if they are asked for in order.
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
