#include "effect/binding/path_writer.hpp"

#include <utility>

#include "effect/binding/shorthand.hpp"
#include "effect/track.hpp"

namespace mote::binding {
namespace {

constexpr const char* kHasNoKeys = "has no keys of its own; set it as a whole";

void set_location(SourceLocation location, Node& node) {
  node.location = location;
  if (auto* list = node.as<List>()) {
    for (Node& item : *list) set_location(location, item);
  } else if (auto* members = node.as<Members>()) {
    for (Member& member : *members) {
      member.location = location;
      set_location(location, member.node);
    }
  }
}

}  // namespace

std::string_view first_component(std::string_view path) { return path.substr(0, path.find('.')); }

std::nullopt_t PathWriter::fail(std::string cause) {
  error_.emplace(location_, label(), std::move(cause));
  return std::nullopt;
}

void PathWriter::write_in(Node& table, const SchemaNode& schema, std::string_view path) {
  if (table.as<Members>() == nullptr) return;  // an error in the file, which the binder reports
  const std::string_view name = first_component(path);
  const Key* key = find_key(schema.keys, name);
  path_.emplace_back(std::string(name));
  if (key == nullptr || name == path) {
    Node node = value(key != nullptr && std::holds_alternative<std::string*>(key->slot));
    set_location(location_, node);
    member(table, name, {}) = std::move(node);
    expand_shorthand(table, schema);
    return;
  }

  if (&schema == &schema_root() && (name == kParamsKey || name == kVariantKey)) {
    return write_named(member(table, name, {Members{}, location_}), path.substr(name.size() + 1),
                       name == kVariantKey ? 2 : 1);
  }
  if (is_curve(*key))
    return write_in_curve(member(table, name, {List{}, location_}), path.substr(name.size() + 1));
  const SchemaNode* inner = schema.table(name);
  if (inner == nullptr) return static_cast<void>(fail(kHasNoKeys));
  path.remove_prefix(name.size() + 1);
  if (!inner->is_list) {
    write_in(member(table, name, {Members{}, location_}), *inner, path);
  } else if (auto* list = member(table, name, {List{}, location_}).as<List>()) {
    const std::optional<std::size_t> index = take_entry(*list, *inner, path);
    if (!index) return;
    path_.emplace_back(*index);
    write_in((*list)[*index], *inner, path);
  }
}

void PathWriter::write_in_curve(Node& curve, std::string_view key) {
  if (key != "ease" && key != "points") {
    return static_cast<void>(fail("has no keys of its own but points and ease"));
  }
  if (curve.as<Members>() == nullptr) {
    Node points = std::exchange(curve, {Members{}, curve.location});
    member(curve, "points", std::move(points));
  }
  write_named(curve, key, 1);
}

void PathWriter::write_named(Node& table, std::string_view path, int depth) {
  if (table.as<Members>() == nullptr) return;
  const std::string_view name = first_component(path);
  path_.emplace_back(std::string(name));
  if (name != path) {
    if (depth == 1) return static_cast<void>(fail(kHasNoKeys));
    return write_named(member(table, name, {Members{}, location_}), path.substr(name.size() + 1),
                       depth - 1);
  }
  Node node = value(false);
  set_location(location_, node);
  member(table, name, {}) = std::move(node);
}

Node& PathWriter::member(Node& table, std::string_view key, Node if_missing) const {
  if (Node* node = table.find(key)) return *node;
  Members& members = *table.as<Members>();
  members.push_back({std::string(key), location_, std::move(if_missing)});
  return members.back().node;
}

}  // namespace mote::binding
