#include "outline.hpp"

#include <utility>

namespace mote {
namespace {

template <Table T>
std::vector<Key> default_keys() {
  static T defaults;
  return keys_of(defaults);
}

Outline filled(Outline outline);

void add_keys(Outline& parent, std::string_view name, std::vector<Key> keys, bool is_list) {
  std::string path = (parent.path.empty() ? "" : parent.path + '.') + std::string(name);
  parent.tables.push_back(filled({name, std::move(path), is_list, std::move(keys)}));
}

template <Table T>
void add_table(Outline& parent, std::string_view name, T* /*slot*/, bool is_list = false) {
  add_keys(parent, name, default_keys<T>(), is_list);
}

template <Table T>
void add_table(Outline& parent, std::string_view name, std::optional<T>* /*slot*/) {
  add_table(parent, name, static_cast<T*>(nullptr));
}

template <Table T>
void add_table(Outline& parent, std::string_view name, std::vector<T>* /*slot*/) {
  add_table(parent, name, static_cast<T*>(nullptr), true);
}

template <class Plain>
void add_table(Outline& /*parent*/, std::string_view /*name*/, Plain /*slot*/) {}

Outline filled(Outline outline) {
  for (const Key& key : outline.keys) {
    std::visit([&](auto slot) { add_table(outline, key.name, slot); }, key.slot);
  }
  return outline;
}

}  // namespace

const Outline* Outline::table(std::string_view key) const {
  for (const Outline& inner : tables) {
    if (inner.name == key) return &inner;
  }
  return nullptr;
}

bool Outline::has_shorthand() const {
  const Key& first = keys.front();
  return !is_list && (std::holds_alternative<Choice>(first.slot) || first.name == "file");
}

std::string Outline::header() const { return is_list ? "[[" + path + "]]" : '[' + path + ']'; }

const Outline& scene_outline() {
  static const Outline outline = filled({.keys = default_keys<EffectData>()});
  return outline;
}

}  // namespace mote
