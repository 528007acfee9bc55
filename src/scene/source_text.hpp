// From a file to text that is fit to parse. What is not fit throws Refusal.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "effect/binding/diagnostics.hpp"

namespace mote::scene {

inline constexpr std::string_view kWhitespace = " \t\r\n";
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// By its byte order mark, or by the zero that comes with each of its first characters.
bool is_utf16(std::string_view bytes);

/// The offset of the first byte that is not well-formed UTF-8, or npos.
std::size_t find_malformed(std::string_view bytes);

/// Stops at the limit on file size, even if the file has no end.
std::string read_file(const std::filesystem::path& file);

/// The bytes without a byte order mark, once they are known to be UTF-8 and more than blanks.
std::string_view text_of(std::string_view bytes);

/// The cause given when lists, tables or dotted keys go deeper than the limit.
std::string too_deep();

/// Turns byte offsets into lines and columns, in one pass if they are asked for in order.
class PlaceFinder {
 public:
  explicit PlaceFinder(std::string_view text) : text_(text) {}

  Place at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Place place_{.line = 1, .column = 1};
};

}  // namespace mote::scene
