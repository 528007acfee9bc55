#include "effect/schema_tree.hpp"

#include <utility>

namespace mote {
namespace {

template <Table T>
std::vector<Key> default_keys() {
  static T defaults;
  return keys_of(defaults);
}

SchemaNode with_children(SchemaNode node);

void add_keys(SchemaNode& parent, std::string_view name, std::vector<Key> keys, bool is_list) {
  std::string path = (parent.path.empty() ? "" : parent.path + '.') + std::string(name);
  parent.tables.push_back(with_children({name, std::move(path), is_list, std::move(keys)}));
}

template <Table T>
void add_table(SchemaNode& parent, std::string_view name, T* /*slot*/, bool is_list = false) {
  add_keys(parent, name, default_keys<T>(), is_list);
}

template <Table T>
void add_table(SchemaNode& parent, std::string_view name, std::optional<T>* /*slot*/) {
  add_table(parent, name, static_cast<T*>(nullptr));
}

template <Table T>
void add_table(SchemaNode& parent, std::string_view name, std::vector<T>* /*slot*/) {
  add_table(parent, name, static_cast<T*>(nullptr), true);
}

template <class Plain>
void add_table(SchemaNode& /*parent*/, std::string_view /*name*/, Plain /*slot*/) {}

SchemaNode with_children(SchemaNode node) {
  for (const Key& key : node.keys) {
    std::visit([&](auto slot) { add_table(node, key.name, slot); }, key.slot);
  }
  return node;
}

}  // namespace

const SchemaNode* SchemaNode::table(std::string_view key) const {
  for (const SchemaNode& inner : tables) {
    if (inner.name == key) return &inner;
  }
  return nullptr;
}

bool SchemaNode::has_shorthand() const {
  const Key& first = keys.front();
  return !is_list && (std::holds_alternative<Choice>(first.slot) || first.name == "file");
}

std::string SchemaNode::header() const { return is_list ? "[[" + path + "]]" : '[' + path + ']'; }

const SchemaNode& schema_root() {
  static const SchemaNode node = with_children({.keys = default_keys<EffectData>()});
  return node;
}

}  // namespace mote
