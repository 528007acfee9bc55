#include "scene/json_reader.hpp"

#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/source_text.hpp"

namespace mote::scene {
namespace {

/// The parser has no events for commas and colons.
constexpr std::string_view kBetweenTokens = " \t\r\n,:";

/// Counts the bytes that the parser has read, which its SAX events do not report.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  pointer at;
  std::size_t* bytes_read;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    ++at;
    ++*bytes_read;
    return *this;
  }
  bool operator==(const CountingIterator&) const = default;
};

/// The parser says "[json.exception...] parse error at ... - CAUSE; last read: 'TOKEN'...", where
/// the token may be as long as the file.
std::string format_json_error(std::string_view message) {
  message = message.substr(0, message.find("; last read"));
  if (message.find("number overflow") != std::string_view::npos) return "the number is too large";
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  }
  return "invalid JSON: " + std::string(message);
}

/// A hint for common mistakes, from the text after the last valid token.
const char* json_hint_for(std::string_view rest) {
  const std::size_t start = rest.find_first_not_of(kBetweenTokens);
  if (start == std::string_view::npos) return "";
  const std::string_view token = rest.substr(start);
  const bool after_comma = rest.substr(0, start).find(',') != std::string_view::npos;
  if (after_comma && (token[0] == ']' || token[0] == '}')) return "; remove the last comma";
  if (token[0] == '/' || token[0] == '#') return "; JSON has no comments";
  if (lower_case(token.substr(0, 3)) == "inf") return R"(; an endless value is written "inf")";
  return "";
}

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text), locations_(text) {}

  Node build() {
    nlohmann::json::sax_parse(CountingIterator{text_.data(), &bytes_read_},
                              CountingIterator{text_.data() + text_.size(), &bytes_read_}, this);
    root_.location = {};
    return std::move(root_);
  }

  bool null() override { return add(binding::Unsupported{}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t number) override { return add(static_cast<double>(number)); }
  bool number_unsigned(std::uint64_t number) override { return add(static_cast<double>(number)); }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }  // not in JSON text
  bool start_object(std::size_t /*size*/) override { return open(Members{}); }
  bool start_array(std::size_t /*size*/) override { return open(List{}); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    open_.back()->as<Members>()->push_back({std::move(name), take_token(), {}});
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    binding::fail_at(locations_.at(position - 1), label(),
                     format_json_error(error.what()) + json_hint_for(text_.substr(token_end_)));
  }

 private:
  /// Returns the location of the token just read.
  SourceLocation take_token() {
    const std::size_t start = text_.find_first_not_of(kBetweenTokens, token_end_);
    // To find the end of a number, the parser has read one byte more.
    const bool is_number = text_[start] == '-' || (text_[start] >= '0' && text_[start] <= '9');
    token_end_ = bytes_read_ - (is_number ? 1 : 0);
    return locations_.at(start);
  }

  Node& next_node() {
    if (open_.empty()) return root_;
    if (auto* list = open_.back()->as<List>()) return list->emplace_back();
    return open_.back()->as<Members>()->back().node;
  }

  template <class Value>
  bool add(Value value) {
    next_node() = {std::move(value), take_token()};
    return true;
  }

  template <class Container>
  bool open(Container empty) {
    const SourceLocation location = take_token();
    if (open_.size() == limits::kNesting) binding::fail_at(location, label(), nesting_error());
    open_.push_back(&(next_node() = {std::move(empty), location}));
    return true;
  }

  bool close() {
    token_end_ = bytes_read_;
    open_.pop_back();
    return true;
  }

  /// The path of the last key read in the innermost open table.
  [[nodiscard]] std::string label() const {
    Path path;
    std::size_t length = 0;
    for (const Node* node : open_) {
      if (const auto* list = node->as<List>()) {
        path.emplace_back(list->size() - 1);
      } else {
        const Members& members = *node->as<Members>();
        if (!members.empty()) path.emplace_back(members.back().key);
        length = path.size();
      }
    }
    path.resize(length);
    return binding::format_path(root_, path);
  }

  std::string_view text_;
  LocationFinder locations_;
  std::size_t bytes_read_ = 0;
  std::size_t token_end_ = 0;
  Node root_;
  std::vector<Node*> open_;  ///< Only the innermost grows, so these stay valid.
};

}  // namespace

Node read_json(std::string_view text) { return TreeBuilder(text).build(); }

}  // namespace mote::scene
