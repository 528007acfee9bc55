#include "scene/toml_precheck.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "effect/limits.hpp"
#include "scene/source_text.hpp"

namespace mote::scene {
namespace {

/// The offset just past the string that opens at `start`, or where it is left unterminated.
std::size_t skip_string(std::string_view text, std::size_t start) {
  const char mark = text[start];
  const std::string_view triple = mark == '"' ? R"(""")" : "'''";
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && mark == '"') {
      ++i;
    } else if (!multiline && (text[i] == mark || text[i] == '\n')) {
      return i + 1;
    } else if (text.substr(i).starts_with(triple)) {
      return std::min(text.find_first_not_of(mark, i), i + 5);  // up to two more quotes may end it
    }
  }
  return text.size();
}

const char* describe_non_ascii(std::string_view rest) {
  for (const std::string_view mark : {"“", "”", "„", "‘", "’"}) {
    if (rest.starts_with(mark)) return "this is a curly quote; text needs straight quotes";
  }
  if (rest.starts_with("\u00a0")) return "this is a no-break space; use a plain one";
  if (rest.starts_with("−") || rest.starts_with("–")) return "this is not a plain minus; use \"-\"";
  return "characters beyond ASCII may stand only in quotes and comments";
}

}  // namespace

std::optional<Error> precheck_toml(std::string_view text) {
  std::size_t depth = 0;
  std::size_t parts = 1;
  std::size_t tables = 0;
  bool in_value = false;
  std::string_view last_header;
  for (std::size_t i = 0; i < text.size();) {
    const char c = text[i];
    if (c == '[' && depth == 0 && !in_value) {
      const std::string_view header = text.substr(i, text.find_first_of("]\n", i) - i);
      if (std::exchange(last_header, header) != header) ++tables;
    }
    if (c == '=') tables += parts - 1;
    if (depth == 0 && (c == '=' || c == '\n')) in_value = c == '=';
    if (c == '[' || c == '{') ++depth;
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if (c == '.') ++parts;
    if (c == '=' || c == ',' || c == '\n') parts = 1;

    if (depth > limits::kNesting || parts > limits::kNesting) {
      return Error{LocationFinder(text).at(i), "", nesting_error()};
    }
    if (tables > limits::kTomlTables) {
      return Error{LocationFinder(text).at(i), "",
                   "has too many headers and dotted keys; the limit is " +
                       std::to_string(limits::kTomlTables)};
    }
    if (static_cast<unsigned char>(c) >= 0x80) {
      return Error{LocationFinder(text).at(i), "", describe_non_ascii(text.substr(i))};
    }
    i = c == '#' ? text.find('\n', i) : c == '"' || c == '\'' ? skip_string(text, i) : i + 1;
  }
  return std::nullopt;
}

}  // namespace mote::scene
