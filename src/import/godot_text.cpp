#include "import/godot_text.hpp"

#include <charconv>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/codecs.hpp"
#include "import/source_value.hpp"
#include "scene/format_detection.hpp"
#include "scene/parse_number.hpp"
#include "scene/source_text.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxValues = 4'000'000;

bool is_word_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.' || c == '+' || c == '-';
}

class Parser {
 public:
  Parser(std::string_view text, int file) : text_(text), locations_(text), file_(file) {}

  std::vector<GodotSection> sections() {
    std::vector<GodotSection> found;
    while (peek() != '\0') {
      const SourceLocation location = here();
      if (!take('[')) {
        if (found.empty()) fail("a heading");
        found.back().properties.as<Members>()->push_back(assignment());
        continue;
      }
      count();
      GodotSection& section = found.emplace_back(
          GodotSection{lower_case(word()), {Members{}, location}, {Members{}, location}});
      while (!take(']')) section.heading.as<Members>()->push_back(assignment());
    }
    return found;
  }

 private:
  char peek() {
    at_ = scene::skip_godot_blanks(text_, at_);
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  SourceLocation here() {
    SourceLocation location = locations_.at(at_);
    location.setting = file_;
    return location;
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail(const std::string& wanted) {
    const std::string_view rest = text_.substr(at_);
    binding::fail_at(
        here(), "",
        "expected " + wanted +
            (rest.empty() ? ", but the file ends; is it cut off?"
                          : ", not " + quote(rest.substr(0, rest.find_first_of("\r\n")))));
  }

  void count() {
    if (++values_ > kMaxValues)
      binding::fail_at(here(), "", "has more than " + std::to_string(kMaxValues) + " values");
  }

  std::string_view word() {
    peek();
    const std::size_t start = at_;
    while (at_ < text_.size() && is_word_letter(text_[at_])) ++at_;
    if (at_ == start) fail("a value");
    return text_.substr(start, at_ - start);
  }

  std::string quoted() {
    std::string text;
    for (++at_; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      if (text_[at_] == '\\' && at_ + 1 < text_.size()) ++at_;
      text.push_back(text_[at_]);
    }
    if (at_ == text_.size()) fail("a closing quote");
    ++at_;
    return text;
  }

  Member assignment() {
    const bool is_quoted = peek() == '"';
    const SourceLocation location = here();
    std::string key;
    if (is_quoted) {
      key = quoted();
    } else {
      const std::size_t end = std::min(text_.find_first_of("=\n", at_), text_.size());
      key = trim(text_.substr(at_, end - at_));
      if (end == text_.size()) at_ = end;
      if (end == text_.size() || text_[end] != '=') fail("\"key = value\"");
      at_ = end;
    }
    if (!take('=')) fail("\"=\"");
    return {std::move(key), location, value(1)};
  }

  /// Reads through `closer`. Object(...) has keys among its arguments, which are read as values.
  List values_until(char closer, std::size_t depth) {
    List list;
    while (!take(closer)) {
      list.push_back(value(depth + 1));
      if (!take(',') && !take(':') && peek() != closer)
        fail(std::string(R"("," or ")") + closer + '"');
    }
    return list;
  }

  Members dictionary(std::size_t depth) {
    List items = values_until('}', depth);
    Members members;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const auto* key = items[i].as<std::string>();
      members.push_back({key != nullptr ? *key : "", items[i].location, std::move(items[i + 1])});
    }
    return members;
  }

  std::string bytes() {
    std::string held;
    if (peek() == '"') {
      const SourceLocation location = here();
      std::string encoded = quoted();
      try {
        held = from_base64(std::move(encoded));
      } catch (const std::runtime_error& error) {
        binding::fail_at(location, "", std::string("a packed array ") + error.what());
      }
    }
    while (!take(')')) {
      const std::string_view digits = word();
      std::uint8_t byte = 0;
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte).ec != std::errc{})
        fail("bytes");
      held.push_back(static_cast<char>(byte));
      take(',');
    }
    return held;
  }

  Node call(std::string_view name, SourceLocation location, std::size_t depth) {
    if (name.ends_with("ByteArray")) return {bytes(), location};
    List arguments = values_until(')', depth);
    if (arguments.size() == 1 && name.ends_with("Resource")) {
      Members reference;
      const std::string kind = name == "SubResource" ? "sub_resource " : "ext_resource ";
      reference.push_back(
          {"resource", location, {kind + read_godot_id(arguments.data()), location}});
      return {std::move(reference), location};
    }
    if (arguments.size() == 1 && (name == "NodePath" || name == "Array"))
      return std::move(arguments[0]);
    return {std::move(arguments), location};
  }

  Node value(std::size_t depth) {
    count();
    if (peek() == '&' || peek() == '^' || peek() == '@') ++at_;  // string prefixes
    const char first = peek();
    const SourceLocation location = here();
    if (depth > limits::kNesting) binding::fail_at(location, "", scene::nesting_error());
    if (first == '"') return {quoted(), location};
    if (take('[')) return {values_until(']', depth), location};
    if (take('{')) return {dictionary(depth), location};
    const std::string_view name = word();
    if (at_ < text_.size() && text_[at_] == '[') {  // the types of a typed collection
      ++at_;
      values_until(']', depth);
    }
    if (take('(')) return call(name, location, depth);
    if (equals_ignore_case(name, "true") || equals_ignore_case(name, "false"))
      return {equals_ignore_case(name, "true"), location};
    if (const std::optional<double> number = scene::parse_number(name)) return {*number, location};
    if (name == "null") return {binding::Unsupported{}, location};
    return {std::string(name), location};
  }

  std::string_view text_;
  scene::LocationFinder locations_;
  int file_;
  std::size_t at_ = 0;
  std::size_t values_ = 0;
};

}  // namespace

std::vector<GodotSection> read_godot(std::string_view text, int file) {
  return Parser(text, file).sections();
}

std::string read_godot_id(const Node* id) {
  if (id == nullptr) return "";
  if (const auto* number = id->as<double>()) return format_number(*number);
  return id->as<std::string>() != nullptr ? *id->as<std::string>() : "";
}

}  // namespace mote::import
