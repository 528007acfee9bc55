#include "effect/binding/shorthand.hpp"

#include <utility>

namespace mote::binding {

void expand_shorthand(Node& table, const SchemaNode& schema) {
  for (const SchemaNode& inner : schema.tables) {
    Node* node = table.find(inner.name);
    if (node == nullptr) continue;
    const SourceLocation location = node->location;
    if (inner.has_shorthand() && node->as<std::string>() != nullptr) {
      Members members;
      members.push_back({std::string(inner.keys.front().name), location, std::move(*node)});
      *node = {std::move(members), location};
    } else if (inner.is_list && node->as<Members>() != nullptr) {
      List list;
      list.push_back(std::move(*node));
      *node = {std::move(list), location};
    }

    if (auto* list = node->as<List>()) {
      for (Node& entry : *list) expand_shorthand(entry, inner);
    } else {
      expand_shorthand(*node, inner);
    }
  }
}

}  // namespace mote::binding
