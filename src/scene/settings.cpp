#include "scene/settings.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/path_writer.hpp"
#include "effect/track.hpp"
#include "scene/toml_reader.hpp"

namespace mote::scene {
namespace {

constexpr std::string_view kBlanks = " \t";

/// Whether `path` is `part` followed by a dot and more.
bool starts_with_component(std::string_view part, std::string_view path) {
  return path.size() > part.size() + 1 && path.starts_with(part) && path[part.size()] == '.';
}

class SettingWriter final : public binding::PathWriter {
 public:
  SettingWriter(Node& root, std::string_view value, SourceLocation location)
      : PathWriter(root, location), value_(value) {}

  void write_or_throw(std::string_view path) {
    if (const std::optional<Error> error = write(path)) throw Error(*error);
  }

 private:
  std::optional<std::size_t> take_entry(List& list, const SchemaNode& schema,
                                        std::string_view& path) override {
    const std::string kind(schema.name);
    if (list.empty()) return fail("there is no " + kind + " to change");

    std::vector<std::string> names;
    std::optional<std::size_t> named;  // the longest match, since names may contain dots
    for (std::size_t i = 0; i < list.size(); ++i) {
      const std::string_view own = list[i].name();
      names.push_back(own.empty() ? kind + std::to_string(i) : std::string(own));
      if (starts_with_component(names[i], path) &&
          (!named || names[i].size() > names[*named].size()))
        named = i;
    }
    if (named) {
      path.remove_prefix(names[*named].size() + 1);
      return named;
    }

    const std::string_view part = binding::first_component(path);
    const bool is_key = find_key(schema.keys, part) != nullptr;
    if (is_key && list.size() == 1) return 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (path == names[i] || path == std::to_string(i))
        return fail("the path must go on to a key");
      if (part != std::to_string(i)) continue;
      path.remove_prefix(part.size() + 1);
      return i;
    }
    if (part == path && list.size() == 1) return 0;  // an unknown key, for the binder to report

    if (is_key || part == path) {
      return fail("there are " + std::to_string(list.size()) + "; say which, as in " +
                  quote(label() + '.' + names[0] + '.' + std::string(path)));
    }
    if (part.find_first_not_of("0123456789") == std::string_view::npos) {
      return fail("there is no " + kind + ' ' + shorten(part) + "; the last is " +
                  std::to_string(list.size() - 1));
    }
    return fail("there is no " + kind + " named " + quote(part) + suggestion(part, names));
  }

  /// Parses the value as TOML, or else takes it as a bare string.
  [[nodiscard]] Node value(bool wants_text) const override {
    Node node{std::string(value_)};
    const bool bare = value_.find_first_of("[{\"'") != 0;
    if (!(bare && wants_text)) {
      try {
        Node table = read_toml("value = " + std::string(value_));
        Members& members = *table.as<Members>();
        if (members.size() == 1) node = std::move(members[0].node);
      } catch (const Error& error) {
        if (!bare) binding::fail_at(location(), label(), error.cause);
      }
    }
    return node;
  }

  std::string_view value_;
};

std::vector<std::string> keys_in(const Node* table) {
  std::vector<std::string> keys;
  if (const Members* members = table != nullptr ? table->as<Members>() : nullptr) {
    for (const binding::Member& member : *members) keys.push_back(member.key);
  }
  return keys;
}

/// The member of [params] or [variant] that a setting names.
Node& find_named(Node& root, std::string_view table, const char* kind, std::string_view name,
                 SourceLocation location) {
  Node* const all = root.find(table);
  if (Node* const found = all != nullptr ? all->find(name) : nullptr) return *found;
  const std::vector<std::string> names = keys_in(all);
  const std::string meant = suggestion(name, names);
  binding::fail_at(location, "",
                   std::string("there is no ") + kind + " named " + quote(name) +
                       (!meant.empty()  ? meant
                        : names.empty() ? "; the scene has none"
                                        : "; it can be " + shorten(alternatives(names))));
}

/// Makes the values of a variant the defaults. The binder reports unknown names, and too many.
void select_variant(Node& root, std::string_view name, SourceLocation location) {
  const Node& variant = find_named(root, kVariantKey, "variant", name, location);
  const std::vector<std::string> keys = keys_in(&variant);
  if (keys.size() > limits::kParameters) return;
  Node* const parameters = root.find(kParamsKey);
  for (const std::string& key : keys) {
    Node* const parameter = parameters != nullptr ? parameters->find(key) : nullptr;
    if (parameter != nullptr) *parameter = *variant.find(key);
  }
}

/// A setting changes a parameter's default, but neither adds one nor changes its type.
void set_parameter(Node& root, std::string_view path, std::string_view value,
                   SourceLocation location) {
  Node& parameter =
      find_named(root, kParamsKey, "parameter", path.substr(kParamsKey.size() + 1), location);
  const Node before = parameter;
  SettingWriter(root, value, location).write_or_throw(path);
  if (parameter.value.index() == before.value.index()) return;
  const Node given = std::exchange(parameter, before);
  const char* const type = before.as<double>() != nullptr ? "a number"
                           : before.as<List>() != nullptr ? "[x, y]"
                                                          : "a colour";
  binding::fail_at(location, std::string(path),
                   std::string("must be ") + type + ", not " + binding::describe(given));
}

/// Removes the animations that would override a key, or a key within it.
void remove_animations(Node& root, const Path& key) {
  if (key.size() < 3 || !std::holds_alternative<std::size_t>(key[1])) return;
  Node& owner =
      (*root.find(std::get<std::string>(key[0]))->as<List>())[std::get<std::size_t>(key[1])];
  Node* const animations = owner.find(kAnimateKey);
  if (animations == nullptr || animations->as<List>() == nullptr) return;
  const std::string name = binding::format_path({}, Path(key.begin() + 2, key.end()));
  std::erase_if(*animations->as<List>(), [&](const Node& animation) {
    const Node* const of = animation.find("of");
    const std::string* const driven = of != nullptr ? of->as<std::string>() : nullptr;
    return driven != nullptr && (*driven == name || starts_with_component(name, *driven));
  });
}

}  // namespace

Path apply_setting(Node& root, std::string_view setting, SourceLocation location) {
  const std::size_t equals = setting.find('=');
  const std::string_view path = trim(setting.substr(0, equals), kBlanks);
  if (equals == std::string_view::npos || path.empty() || path.front() == '.' ||
      path.back() == '.') {
    binding::fail_at(location, "", "a setting is PATH=VALUE, as in emitter.sparks.rate=200");
  }
  const std::string_view value = trim(setting.substr(equals + 1), kBlanks);
  if (path == kVariantKey && !value.starts_with('{')) {
    select_variant(root, trim(value, "\"'"), location);
    return {};
  }
  if (starts_with_component(kParamsKey, path)) {
    set_parameter(root, path, value, location);
    return {};
  }
  SettingWriter writer(root, value, location);
  writer.write_or_throw(path);
  remove_animations(root, writer.written());
  return writer.written();
}

}  // namespace mote::scene
