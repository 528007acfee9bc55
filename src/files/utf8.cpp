#include "files/utf8.hpp"

#include <utf8.h>

namespace mote::files {

std::size_t find_invalid_utf8(std::string_view bytes) {
  const char* const end = bytes.data() + bytes.size();
  const char* const invalid = utf8::find_invalid(bytes.data(), end);
  return invalid == end ? std::string_view::npos : static_cast<std::size_t>(invalid - bytes.data());
}

std::string_view skip_bom(std::string_view text) {
  while (utf8::starts_with_bom(text.begin(), text.end())) text.remove_prefix(sizeof utf8::bom);
  return text;
}

}  // namespace mote::files
