#include "scene/encoding.hpp"

#include <stdexcept>
#include <string_view>
#include <utility>

#include "scene/charset.hpp"
#include "scene/source_text.hpp"

namespace mote::scene {
namespace {

using namespace std::string_view_literals;

/// Null for an encoding that is based on bytes.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (!is_utf16(bytes)) return nullptr;
  return bytes[0] == '\xfe' || bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
}

std::string converted(std::string_view bytes, const char* encoding) {
  if (std::optional<std::string> text = to_utf8(bytes, encoding)) return std::move(*text);
  throw std::runtime_error("is cut off or damaged: it is not valid " + std::string(encoding));
}

}  // namespace

DecodedText decode_text(std::string bytes) {
  const char* wide = wide_encoding(bytes);
  std::string text = wide != nullptr ? converted(bytes, wide) : std::move(bytes);
  if (text.find('\0') != std::string::npos) throw std::runtime_error("is a binary file, not text");

  const bool guessed = find_malformed(text) != std::string_view::npos;
  if (guessed && text.starts_with(kByteOrderMark)) {
    throw std::runtime_error("is cut off or damaged: it is not valid UTF-8");
  }
  if (guessed) text = converted(text, "windows-1252");
  std::string_view rest = text;
  while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  text.erase(0, text.size() - rest.size());
  if (text.ends_with('\x1a')) text.pop_back();  // the end-of-file mark of DOS
  if (text.find_first_not_of(kWhitespace) == std::string::npos) {
    throw std::runtime_error("is empty");
  }
  return {std::move(text), guessed};
}

}  // namespace mote::scene
