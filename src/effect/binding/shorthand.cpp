#include "effect/binding/shorthand.hpp"

#include <utility>

#include "base/strings.hpp"
#include "effect/export_schema.hpp"

namespace mote::binding {

#ifndef __EMSCRIPTEN__
namespace {

/// An export may also write its pairs as its flags do, "8x8", and `max_size` as a number of bytes.
void expand_flag_forms(Node& table, const SchemaNode& schema) {
  for (const Key& key : schema.keys) {
    Node* const node = table.find(key.name);
    if (node == nullptr) continue;
    const SourceLocation at = node->location;
    const auto* const text = node->as<std::string>();
    if (text != nullptr && std::holds_alternative<std::optional<Pair>*>(key.slot)) {
      if (const std::optional<Dimensions> pair = parse_dimensions(*text)) {
        *node = {List{{1.0 * pair->width, at}, {1.0 * pair->height, at}}, at};
      }
    } else if (key.name == "max_size" && node->as<double>() != nullptr) {
      *node = {format_number(*node->as<double>()), at};
    }
  }
}

}  // namespace
#endif

void expand_shorthand(Node& table, const SchemaNode& schema) {
#ifndef __EMSCRIPTEN__
  if (schema.path == kExportKey) expand_flag_forms(table, schema);
#endif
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
