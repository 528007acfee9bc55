#include "settings.hpp"

#include <algorithm>
#include <utility>

#include "outline.hpp"
#include "shorthand.hpp"
#include "toml_reader.hpp"
#include "wording.hpp"

namespace mote::scene {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('.')); }

/// Whether `path` is `part` followed by a dot and more.
bool leads(std::string_view part, std::string_view path) {
  return path.size() > part.size() + 1 && path.starts_with(part) && path[part.size()] == '.';
}

void move_to(Place place, Node& node) {
  node.place = place;
  if (auto* list = node.as<List>()) {
    for (Node& item : *list) move_to(place, item);
  } else if (auto* members = node.as<Members>()) {
    for (Member& member : *members) {
      member.place = place;
      move_to(place, member.node);
    }
  }
}

class Setter {
 public:
  Setter(const Node& root, std::string_view value, Place place)
      : root_(root), value_(value), place_(place) {}

  void set_in_table(Node& table, const Outline& outline, std::string_view path) {
    if (table.as<Members>() == nullptr) return;  // the file's fault, which the binder reports
    const std::string_view name = first_part(path);
    const Key* key = find_key(outline.keys, name);
    path_.emplace_back(std::string(name));
    if (key == nullptr || name == path) {
      Node value = read_value(key != nullptr && std::holds_alternative<std::string*>(key->slot));
      member(table, name, {}) = std::move(value);
      expand_shorthand(table, outline);
      return;
    }

    const Outline* inner = outline.table(name);
    if (inner == nullptr) fail("has no keys of its own; set it as a whole");
    path.remove_prefix(name.size() + 1);
    if (!inner->is_list) {
      set_in_table(member(table, name, {Members{}, place_}), *inner, path);
    } else if (auto* list = member(table, name, {List{}, place_}).as<List>()) {
      const std::size_t index = take_entry(*list, *inner, path);
      path_.emplace_back(index);
      set_in_table((*list)[index], *inner, path);
    }
  }

 private:
  [[noreturn]] void fail(std::string cause) const {
    refuse(place_, label_of(root_, path_), std::move(cause));
  }

  Node& member(Node& table, std::string_view key, Node if_missing) const {
    if (Node* node = table.find(key)) return *node;
    Members& members = *table.as<Members>();
    members.push_back({std::string(key), place_, std::move(if_missing)});
    return members.back().node;
  }

  /// Finds the entry that `path` starts with, and takes that part off it.
  std::size_t take_entry(const List& list, const Outline& outline, std::string_view& path) const {
    const std::string kind(outline.name);
    if (list.empty()) fail("there is no " + kind + " to change");

    std::vector<std::string> names;
    std::optional<std::size_t> named;  // by the longest name that fits, since names may hold dots
    for (std::size_t i = 0; i < list.size(); ++i) {
      const std::string_view own = list[i].name();
      names.push_back(own.empty() ? kind + std::to_string(i) : std::string(own));
      if (leads(names[i], path) && (!named || names[i].size() > names[*named].size())) named = i;
    }
    if (named) {
      path.remove_prefix(names[*named].size() + 1);
      return *named;
    }

    const std::string_view part = first_part(path);
    const bool is_key = find_key(outline.keys, part) != nullptr;
    if (is_key && list.size() == 1) return 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (path == names[i] || path == std::to_string(i)) fail("the path must go on to a key");
      if (part != std::to_string(i)) continue;
      path.remove_prefix(part.size() + 1);
      return i;
    }
    if (part == path && list.size() == 1) return 0;  // an unknown key, for the binder to report

    if (is_key || part == path) {
      fail("there are " + std::to_string(list.size()) + "; say which, as in " +
           quote(label_of(root_, path_) + '.' + names[0] + '.' + std::string(path)));
    }
    if (part.find_first_not_of("0123456789") == std::string_view::npos) {
      fail("there is no " + kind + ' ' + shorten(part) + "; the last is " +
           std::to_string(list.size() - 1));
    }
    fail("there is no " + kind + " named " + quote(part) + suggestion(part, names));
  }

  /// A TOML value, or else the text as it stands.
  [[nodiscard]] Node read_value(bool wants_text) const {
    Node value{std::string(value_)};
    const bool bare = value_.find_first_of("[{\"'") != 0;
    if (!(bare && wants_text)) {
      try {
        Node table = read_toml("value = " + std::string(value_));
        Members& members = *table.as<Members>();
        if (members.size() == 1) value = std::move(members[0].node);
      } catch (const Refusal& refusal) {
        if (!bare) fail(refusal.fault.cause);
      }
    }
    move_to(place_, value);
    return value;
  }

  const Node& root_;
  std::string_view value_;
  Place place_;
  Path path_;
};

}  // namespace

void apply_setting(Node& root, std::string_view setting, Place place) {
  const std::size_t equals = setting.find('=');
  const std::string_view path = trimmed(setting.substr(0, equals));
  if (equals == std::string_view::npos || path.empty() || path.front() == '.' ||
      path.back() == '.') {
    refuse(place, "", "a setting is PATH=VALUE, as in emitter.sparks.rate=200");
  }
  Setter(root, trimmed(setting.substr(equals + 1)), place)
      .set_in_table(root, scene_outline(), path);
}

}  // namespace mote::scene
