#include "scene/toml_reader.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <utility>
#include <variant>

#include "base/heap_sort.hpp"
#include "base/strings.hpp"
#include "scene/toml_precheck.hpp"

namespace mote::scene {
namespace {

SourceLocation to_location(const toml::source_region& region) {
  return {.line = static_cast<int>(region.begin.line),
          .column = static_cast<int>(region.begin.column)};
}

Node convert(const toml::node& source) {
  Node node{binding::Unsupported{"a date or time"}, to_location(source.source())};
  if (const auto* table = source.as_table()) {
    auto& members = node.value.emplace<Members>();
    members.reserve(table->size());
    for (const auto& [key, value] : *table) {
      members.push_back({std::string(key.str()), to_location(key.source()), convert(value)});
    }
    heap_sort(members, [](const Member& a, const Member& b) { return a.location < b.location; });
  } else if (const auto* array = source.as_array()) {
    auto& list = node.value.emplace<List>();
    list.reserve(array->size());
    for (const toml::node& item : *array) list.push_back(convert(item));
  } else if (const auto* text = source.as_string()) {
    node.value = text->get();
  } else if (const auto* whole = source.as_integer()) {
    node.value = static_cast<double>(whole->get());
  } else if (const auto* number = source.as_floating_point()) {
    node.value = number->get();
  } else if (const auto* flag = source.as_boolean()) {
    node.value = flag->get();
  }
  return node;
}

/// toml++ says "Error while parsing WHAT: CAUSE".
std::string format_toml_error(std::string_view description) {
  if (const std::size_t colon = description.find(": "); colon != std::string_view::npos) {
    description.remove_prefix(colon + 2);
  }
  return "invalid TOML: " + std::string(description);
}

/// Returns the tree, or the error in the syntax.
std::variant<Node, Error> parse_toml(std::string_view text) {
  const auto to_error = [](const toml::parse_error& error) {
    return Error(to_location(error.source()), "", format_toml_error(error.description()));
  };
#if TOML_EXCEPTIONS
  try {
    return convert(toml::parse(text));
  } catch (const toml::parse_error& error) {
    return to_error(error);
  }
#else
  const toml::parse_result result = toml::parse(text);
  if (!result) return to_error(result.error());
  return convert(result.table());
#endif
}

/// Extends `path` to the table that has a key on this line.
bool find_table_on(int line, const Node& node, Path& path) {
  const auto descend = [&](Path::value_type step, const Node& inner) {
    path.push_back(std::move(step));
    if (find_table_on(line, inner, path)) return true;
    path.pop_back();
    return false;
  };
  if (const auto* list = node.as<List>()) {
    return !list->empty() && descend(list->size() - 1, list->back());
  }
  if (const auto* members = node.as<Members>()) {
    for (const Member& member : *members) {
      if (member.location.line == line || descend(member.key, member.node)) return true;
    }
  }
  return false;
}

/// The full path of a key that follows the text `before`. To find the table that is open there, it
/// parses that text again with a placeholder instead of the invalid line.
std::string path_after(std::string_view before, int line, std::string_view key) {
  const std::string probe = std::string(before) + R"("\u0000" = 0)";
  const std::variant<Node, Error> parsed = parse_toml(probe);
  const Node* const root = std::get_if<Node>(&parsed);
  if (root == nullptr) return shorten(key);  // the line lies inside a list or a string
  Path path;
  find_table_on(line, *root, path);
  path.emplace_back(std::string(key));
  return binding::format_path(*root, path);
}

/// A hint for common mistakes in a value.
std::string_view hint_for(std::string_view value) {
  const auto digit_at = [&](std::size_t i) {
    return i < value.size() && value[i] >= '0' && value[i] <= '9';
  };
  const std::size_t end = value.find_first_not_of("+-0123456789");
  if (end == std::string_view::npos) return "";
  if (value[end] == ',' && end > 0 && digit_at(end + 1)) {
    return "; write decimals with a point, and lists in [brackets]";
  }
  if (value[end] == '.' && !(end > 0 && digit_at(end - 1) && digit_at(end + 1))) {
    return "; write a digit on both sides of the point";
  }
  const std::string word = lower_case(value.substr(0, value.find_first_of(" \t\r")));
  if (word == "true" || word == "false") {
    return value.starts_with(word) ? "" : "; write true and false in lower case";
  }
  const bool bare = !word.empty() && word != "inf" && word != "nan" &&
                    ((word[0] >= 'a' && word[0] <= 'z') || (word[0] == '#' && word.size() > 1));
  return bare ? "; text needs quotes" : "";
}

/// A hint for a line that is not TOML at all.
std::string_view hint_for_line(std::string_view line) {
  if (line.starts_with("//") || line.starts_with("/*")) {
    return "; comments start with # in TOML, and JSON has none";
  }
  if (line.starts_with("```")) return "; remove the Markdown fence";
  return line.find('\r') < line.size() - 1 ? "; save the file with LF or CRLF line ends" : "";
}

/// Adds a hint, and the key if the error's line has the form `key = value`.
Error explain(Error error, std::string_view text, bool with_hint) {
  constexpr std::string_view kKeyCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
  std::size_t start = 0;
  for (int line = 1; line < error.location.line; ++line) start = text.find('\n', start) + 1;
  std::string_view rest = text.substr(start, text.find('\n', start) - start);
  const auto take = [&](std::string_view characters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
    rest.remove_prefix(taken.size());
    return taken;
  };
  take(" \t");
  if (with_hint) error.cause += hint_for_line(rest);
  const std::string_view key = take(kKeyCharacters);
  take(" \t");
  if (key.empty() || take("=:").empty()) return error;
  take(" \t");
  error.key = path_after(text.substr(0, start), error.location.line, key);
  if (with_hint) error.cause += hint_for(rest);
  return error;
}

}  // namespace

Node read_toml(std::string_view text) {
  if (const std::optional<Error> error = precheck_toml(text)) {
    throw explain(*error, text, false);
  }
  std::variant<Node, Error> parsed = parse_toml(text);
  if (const Error* const error = std::get_if<Error>(&parsed)) throw explain(*error, text, true);
  Node root = std::get<Node>(std::move(parsed));
  root.location = {};
  return root;
}

}  // namespace mote::scene
