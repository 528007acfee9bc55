#include "edit/syntax.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "files/utf8.hpp"
#include "scene/json_reader.hpp"
#include "scene/source_text.hpp"
#include "scene/toml_reader.hpp"

namespace mote::edit {
namespace {

using Kind = SyntaxNode::Kind;

std::size_t bom_size(std::string_view text) { return text.size() - files::skip_bom(text).size(); }

SyntaxNode& child(SyntaxNode& table, std::string key, Kind if_new) {
  if (const SyntaxNode* known = table.find(key)) return const_cast<SyntaxNode&>(*known);
  table.items.push_back({.kind = if_new, .key = std::move(key)});
  return table.items.back();
}

class Scanner {
 public:
  explicit Scanner(std::string_view text)
      : text_(text), json_(is_json(text)), at_(bom_size(text)) {}

  SyntaxNode run() {
    if (!json_) return lines();
    at_ = skip_trivia(text_, at_);
    SyntaxNode root;
    read_value(root);
    return root;
  }

 private:
  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skip_blanks() { at_ = std::min(text_.find_first_not_of(" \t", at_), text_.size()); }
  void skip_to(const char* stops) { at_ = std::min(text_.find_first_of(stops, at_), text_.size()); }

  void skip_string() {
    const char quote = peek();
    const std::string triple(3, quote);
    const std::size_t fence = !json_ && text_.substr(at_).starts_with(triple) ? 3 : 1;
    at_ += fence;
    while (at_ < text_.size() && text_.compare(at_, fence, triple, 0, fence) != 0) {
      at_ += peek() == '\\' && quote == '"' ? 2U : 1U;
    }
    at_ += fence;
    while (fence == 3 && peek() == quote) ++at_;  // the text itself may end in quotes
  }

  /// Reads one part of a key, and the blanks around it.
  std::string read_key() {
    skip_blanks();
    key_start_ = at_;
    const bool quoted = peek() == '"' || peek() == '\'';
    quoted ? skip_string() : skip_to(" \t.=]");
    const std::string_view token = text_.substr(key_start_, at_ - key_start_);
    skip_blanks();
    if (!quoted) return std::string(token);
    if (token.find('\\') != kNone) return *parse_value(token, json_).as<std::string>();
    return std::string(token.substr(1, token.size() - 2));
  }

  SyntaxNode& read_pair(SyntaxNode& table) {
    const std::size_t start = at_;
    SyntaxNode* owner = &table;
    std::string key = read_key();
    while (peek() == '.') {
      ++at_;
      owner = &child(*owner, std::move(key), Kind::dotted);
      key = read_key();
    }
    owner->items.push_back({.key = std::move(key), .start = start, .key_start = key_start_});
    at_ = skip_trivia(text_, skip_trivia(text_, at_) + 1);  // past = or :
    read_value(owner->items.back());
    return owner->items.back();
  }

  void read_value(SyntaxNode& item) {
    item.value.begin = at_;
    if (peek() == '[' || peek() == '{') {
      read_members(item);
    } else if (peek() == '"' || peek() == '\'') {
      skip_string();
    } else {
      skip_to(" \t\r\n,]}#");
    }
    item.value.end = at_;
  }

  void read_members(SyntaxNode& item) {
    item.kind = peek() == '[' ? Kind::array : Kind::braces;
    std::size_t comma = kNone;
    at_ = skip_trivia(text_, at_ + 1);
    while (at_ < text_.size() && peek() != ']' && peek() != '}') {
      if (item.kind == Kind::array) {
        item.items.push_back({.start = at_});
        read_value(item.items.back());
      }
      SyntaxNode& member = item.kind == Kind::array ? item.items.back() : read_pair(item);
      member.enclosed = true;
      member.comma = comma;
      comma = at_ = skip_trivia(text_, at_);
      if (peek() == ',') at_ = skip_trivia(text_, at_ + 1);
    }
    ++at_;
  }

  SyntaxNode& read_header(SyntaxNode& root) {
    const bool listed = text_.substr(at_).starts_with("[[");
    at_ += listed ? 2 : 1;
    SyntaxNode* table = &child(root, read_key(), Kind::implied);
    while (peek() == '.') {
      ++at_;
      if (table->kind == Kind::sections) table = &table->items.back();
      table = &child(*table, read_key(), Kind::implied);
    }
    if (listed) {
      table->kind = Kind::sections;
      table = &table->items.emplace_back();
    }
    table->kind = Kind::section;
    return *table;
  }

  SyntaxNode lines() {
    const std::size_t top = at_;
    SyntaxNode root{.kind = Kind::section, .value = {top, top}, .start = kNone};
    SyntaxNode* open = &root;
    std::size_t comments = kNone;  // where the run of comment lines just above begins
    while (at_ < text_.size()) {
      const std::size_t line = at_;
      skip_blanks();
      const std::size_t start = at_;
      const char first = peek();
      const bool blank = first == '\r' || first == '\n' || first == '\0';
      if (first == '[') {
        // Comments at the top of the file describe the file, not the first section.
        const std::size_t begin = comments == kNone || comments == top ? line : comments;
        open->value.end = std::min(open->value.end, begin);
        open = &read_header(root);
        open->value.begin = begin;
        open->start = start;
      } else if (first != '#' && !blank) {
        read_pair(*open);
      }
      at_ = next_line(text_, at_);
      if (!blank && (first != '#' || open->value.end == line)) open->value.end = at_;
      comments = first == '#' ? std::min(comments, line) : kNone;
    }
    return root;
  }

  std::string_view text_;
  bool json_;
  std::size_t at_;
  std::size_t key_start_ = 0;
};

}  // namespace

const SyntaxNode* SyntaxNode::find(std::string_view name) const {
  for (const SyntaxNode& item : items) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

bool is_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhitespace, bom_size(text));
  return first != kNone && text[first] == '{';
}

SyntaxNode scan(std::string_view text) { return Scanner(text).run(); }

binding::Node parse_document(std::string_view text) {
  const std::string_view source = scene::check_source_text(text);
  return is_json(source) ? scene::read_json(source) : scene::read_toml(source);
}

binding::Node parse_value(std::string_view token, bool json) {
  const std::string value(token);
  return *(json ? scene::read_json(R"({"v":)" + value + '}') : scene::read_toml("v=" + value))
              .find("v");
}

std::size_t skip_trivia(std::string_view text, std::size_t at) {
  while (true) {
    at = std::min(text.find_first_not_of(kWhitespace, at), text.size());
    if (at == text.size() || text[at] != '#') return at;
    at = next_line(text, at);
  }
}

std::size_t line_start(std::string_view text, std::size_t at) {
  return std::max(text.substr(0, at).rfind('\n') + 1, bom_size(text));
}

std::size_t next_line(std::string_view text, std::size_t at) {
  const std::size_t end = text.find('\n', at);
  return end == kNone ? text.size() : end + 1;
}

}  // namespace mote::edit
