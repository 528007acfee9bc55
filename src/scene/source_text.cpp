#include "scene/source_text.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "effect/limits.hpp"

namespace mote::scene {
namespace {

[[noreturn]] void refuse_file(const std::string& cause) { refuse({}, "", cause); }

void check_size(std::uintmax_t bytes) {
  if (bytes <= limits::kFileBytes) return;
  refuse_file("is larger than " + std::to_string(limits::kFileBytes >> 20) +
              " MiB, the limit for a scene file");
}

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// The bytes in the character that `text` starts with, or 0 if it is not well-formed UTF-8.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  const std::string_view tail = text.substr(1, length - 1);
  if (!std::all_of(tail.begin(), tail.end(), is_continuation)) return 0;
  const auto second = static_cast<unsigned char>(tail[0]);
  const bool overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
  const bool no_character = (lead == 0xed && second >= 0xa0) || (lead == 0xf4 && second >= 0x90);
  return overlong || no_character ? 0 : length;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true;
  if (bytes.size() < 4) return false;
  const auto zero = [&](std::size_t i) { return bytes[i] == '\0'; };
  return zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3);
}

std::size_t find_malformed(std::string_view bytes) {
  for (std::size_t offset = 0; offset < bytes.size();) {
    const std::size_t length = character_length(bytes.substr(offset));
    if (length == 0) return offset;
    offset += length;
  }
  return std::string_view::npos;
}

std::string read_file(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) refuse_file("is a directory, not a scene file");
  if (const auto size = std::filesystem::file_size(file, error); !error) check_size(size);

  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  char block[16384];
  while (stream) {
    stream.read(block, sizeof block);
    const auto count = static_cast<std::size_t>(stream.gcount());
    check_size(bytes.size() + count);
    bytes.append(block, count);
  }
  if (stream.eof()) return bytes;
  refuse_file(errno == ENOENT ? "there is no such file"
                              : "cannot be read: " + std::generic_category().message(errno));
}

std::string_view text_of(std::string_view bytes) {
  check_size(bytes.size());
  if (is_utf16(bytes)) refuse_file("is UTF-16 text; save it as UTF-8");
  if (bytes.find('\0') != std::string_view::npos) {
    refuse_file("is a binary file, not a scene in TOML or JSON");
  }
  while (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (bytes.find_first_not_of(kWhitespace) == std::string_view::npos) refuse_file("is empty");
  if (const std::size_t offset = find_malformed(bytes); offset != std::string_view::npos) {
    refuse(PlaceFinder(bytes).at(offset), "", "this is not UTF-8; save the file as UTF-8");
  }
  return bytes;
}

std::string too_deep() {
  return "is nested too deeply; the limit is " + std::to_string(limits::kNesting) + " levels";
}

Place PlaceFinder::at(std::size_t offset) {
  if (offset < offset_) *this = PlaceFinder(text_);
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    if (text_[offset_] == '\n') {
      ++place_.line;
      place_.column = 1;
    } else if (!is_continuation(text_[offset_])) {
      ++place_.column;
    }
  }
  return place_;
}

}  // namespace mote::scene
