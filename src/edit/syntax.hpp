// The concrete syntax tree of a TOML or JSON scene: the position of every table, key and value.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/tree.hpp"

namespace mote::edit {

inline constexpr std::size_t kNone = std::string_view::npos;

/// The half-open byte range [begin, end).
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct SyntaxNode {
  enum class Kind {
    scalar,
    array,
    braces,    ///< An inline table, or a JSON object.
    section,   ///< The lines under a header, or those at the top of the file.
    sections,  ///< The list formed by [[headers]] of one name.
    dotted,    ///< A table that exists only through dotted keys.
    implied,   ///< A table that exists only through the headers of nested tables.
  };

  Kind kind = Kind::scalar;
  std::string key{};
  /// A section covers whole lines, from the comments directly above its header to the comments
  /// directly below its last key. The last three kinds have no range.
  TextRange value{};
  std::size_t start = 0;      ///< Where `a.b = value`, an array element or a header starts.
  std::size_t key_start = 0;  ///< Where the `b` in `a.b = value` starts.
  std::size_t comma = kNone;  ///< The preceding comma, inside brackets or braces.
  bool enclosed = false;      ///< Whether it is inside brackets or braces.
  std::vector<SyntaxNode> items{};

  [[nodiscard]] bool is_value() const { return kind <= Kind::braces; }
  [[nodiscard]] bool is_list() const { return kind == Kind::array || kind == Kind::sections; }
  [[nodiscard]] const SyntaxNode* find(std::string_view name) const;
};

bool is_json(std::string_view text);

/// The text must be one that the scene reader accepts.
SyntaxNode scan(std::string_view text);

/// Parses a whole text, and leaves its shorthand as it is. Throws Error at a syntax error.
binding::Node parse_document(std::string_view text);

/// Parses the source text of one value.
binding::Node parse_value(std::string_view token, bool json);

/// The first offset from `at` on that is not whitespace or a comment.
std::size_t skip_trivia(std::string_view text, std::size_t at);

std::size_t line_start(std::string_view text, std::size_t at);

/// The start of the line after the one that holds `at`, or the end of the text.
std::size_t next_line(std::string_view text, std::size_t at);

}  // namespace mote::edit
