#include "outline.hpp"

#include <utility>

namespace mote {
namespace {

template <Table T>
Outline filled(Outline outline);

template <Table T>
void add_table(Outline& parent, std::string_view name, T* /*slot*/, bool is_list = false) {
  std::string path = (parent.path.empty() ? "" : parent.path + '.') + std::string(name);
  parent.tables.push_back(filled<T>({.name = name, .path = std::move(path), .is_list = is_list}));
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

template <Table T>
Outline filled(Outline outline) {
  static T defaults;
  outline.keys = keys_of(defaults);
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
  static const Outline outline = filled<EffectData>({});
  return outline;
}

}  // namespace mote
