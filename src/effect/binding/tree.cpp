#include "effect/binding/tree.hpp"

#include <utility>

#include "base/strings.hpp"
#include "effect/schema.hpp"

namespace mote::binding {
namespace {

const Node* follow(const Node& node, const Path::value_type& step) {
  if (const auto* key = std::get_if<std::string>(&step)) return node.find(*key);
  const auto* list = node.as<List>();
  const auto index = std::get<std::size_t>(step);
  return list != nullptr && index < list->size() ? &(*list)[index] : nullptr;
}

}  // namespace

Node::Node() = default;
Node::Node(Unsupported other, SourceLocation at) : value(other), location(at) {}
Node::Node(bool flag, SourceLocation at) : value(flag), location(at) {}
Node::Node(double number, SourceLocation at) : value(number), location(at) {}
Node::Node(std::string text, SourceLocation at) : value(std::move(text)), location(at) {}
Node::Node(List list, SourceLocation at) : value(std::move(list)), location(at) {}
Node::Node(Members members, SourceLocation at) : value(std::move(members)), location(at) {}
Node::Node(const Node& other) = default;
Node::Node(Node&& other) noexcept = default;
Node& Node::operator=(const Node& other) = default;
Node& Node::operator=(Node&& other) noexcept = default;
Node::~Node() = default;

const Node* Node::find(std::string_view key) const {
  if (const auto* members = as<Members>()) {
    for (const Member& member : *members) {
      if (member.key == key) return &member.node;
    }
  }
  return nullptr;
}

Node* Node::find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).find(key)); }

std::string_view Node::name() const {
  const Node* node = find(kNameKey);
  const auto* text = node != nullptr ? node->as<std::string>() : nullptr;
  return text != nullptr ? *text : std::string_view();
}

std::string describe(const Node& node) {
  if (const auto* flag = node.as<bool>()) return *flag ? "true" : "false";
  if (const auto* number = node.as<double>()) return "the number " + format_number(*number);
  if (const auto* text = node.as<std::string>()) return "the text " + quote(*text);
  if (const auto* list = node.as<List>()) {
    return list->empty() ? "an empty list" : "a list of " + std::to_string(list->size());
  }
  if (const auto* foreign = node.as<Unsupported>()) return foreign->what;
  return "a table";
}

std::string format_path(const Node& root, const Path& path) {
  std::string label;
  const Node* node = &root;
  for (const auto& step : path) {
    if (node != nullptr) node = follow(*node, step);
    if (!label.empty()) label += '.';
    if (const auto* key = std::get_if<std::string>(&step)) {
      label += key->empty() ? quote("") : shorten(*key);
    } else if (node != nullptr && !node->name().empty()) {
      label += shorten(node->name());
    } else {
      label += std::to_string(std::get<std::size_t>(step));
    }
  }
  return label;
}

SourceLocation find_location(const Node& root, const Path& path) {
  const Node* node = &root;
  for (const auto& step : path) {
    const Node* inner = follow(*node, step);
    if (inner == nullptr) break;
    node = inner;
  }
  return node->location;
}

}  // namespace mote::binding
