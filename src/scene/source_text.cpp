#include "scene/source_text.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "files/utf8.hpp"

namespace mote::scene {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

void check_source_size(std::uintmax_t bytes) {
  if (bytes <= limits::kFileBytes) return;
  binding::fail_at({}, "",
                   "is larger than " + std::to_string(limits::kFileBytes >> 20) +
                       " MiB, the limit for a scene file");
}

std::string_view check_source_text(std::string_view bytes) {
  check_source_size(bytes.size());
  if (bytes.find('\0') != std::string_view::npos) {
    binding::fail_at({}, "", "is a binary file or UTF-16 text; a scene is TOML or JSON in UTF-8");
  }
  bytes = files::skip_bom(bytes);
  if (bytes.find_first_not_of(kWhitespace) == std::string_view::npos)
    binding::fail_at({}, "", "is empty");
  if (const std::size_t offset = files::find_invalid_utf8(bytes);
      offset != std::string_view::npos) {
    binding::fail_at(LocationFinder(bytes).at(offset), "",
                     "this is not UTF-8; save the file as UTF-8");
  }
  return bytes;
}

std::string nesting_error() {
  return "is nested too deeply; the limit is " + std::to_string(limits::kNesting) + " levels";
}

SourceLocation LocationFinder::at(std::size_t offset) {
  if (offset < offset_) *this = LocationFinder(text_);
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    if (text_[offset_] == '\n') {
      ++location_.line;
      location_.column = 1;
    } else if (!is_continuation(text_[offset_])) {
      ++location_.column;
    }
  }
  return location_;
}

}  // namespace mote::scene
