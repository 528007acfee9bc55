// Where each table, key and value stands in the text of a scene, in TOML or JSON.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/tree.hpp"

namespace mote::editor {

inline constexpr std::size_t kNowhere = std::string_view::npos;

/// Bytes of the text, from `begin` up to but without `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Item {
  enum class Form {
    scalar,
    array,
    braces,    ///< An inline table, or a JSON object.
    section,   ///< The lines under a header, or those at the top of the file.
    sections,  ///< The entries that [[headers]] of one name begin.
    dotted,    ///< A table that only dotted keys make.
    implied,   ///< A table that only the headers of deeper ones make.
  };

  Form form = Form::scalar;
  std::string key{};
  /// A section has whole lines: the comments just above its header, and all down to its last key
  /// and the comments just below that. The last three forms have no span.
  Span value{};
  std::size_t start = 0;         ///< Of `a.b = value`, of a value in an array, or of a header.
  std::size_t key_start = 0;     ///< Of the `b` in `a.b = value`.
  std::size_t comma = kNowhere;  ///< The one before it, within brackets or braces.
  bool enclosed = false;         ///< It stands within brackets or braces.
  std::vector<Item> items{};

  [[nodiscard]] bool is_value() const { return form <= Form::braces; }
  [[nodiscard]] bool is_list() const { return form == Form::array || form == Form::sections; }
  [[nodiscard]] const Item* find(std::string_view name) const;
};

bool is_json(std::string_view text);

/// The text must be one that the scene reader accepts.
Item scan(std::string_view text);

/// What the spelling of a value means.
binding::Node decode(std::string_view spelling, bool json);

/// The first offset from `at` on that is no blank, line end or comment.
std::size_t skip_filler(std::string_view text, std::size_t at);

std::size_t line_start(std::string_view text, std::size_t at);

/// The start of the line after the one that holds `at`, or the end of the text.
std::size_t next_line(std::string_view text, std::size_t at);

}  // namespace mote::editor
