#include "scene/settings.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/path_writer.hpp"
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

 private:
  std::size_t take_entry(List& list, const SchemaNode& schema,
                         std::string_view& path) const override {
    const std::string kind(schema.name);
    if (list.empty()) fail("there is no " + kind + " to change");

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
      return *named;
    }

    const std::string_view part = binding::first_component(path);
    const bool is_key = find_key(schema.keys, part) != nullptr;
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
           quote(label() + '.' + names[0] + '.' + std::string(path)));
    }
    if (part.find_first_not_of("0123456789") == std::string_view::npos) {
      fail("there is no " + kind + ' ' + shorten(part) + "; the last is " +
           std::to_string(list.size() - 1));
    }
    fail("there is no " + kind + " named " + quote(part) + suggestion(part, names));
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
        if (!bare) fail(error.cause);
      }
    }
    return node;
  }

  std::string_view value_;
};

}  // namespace

void apply_setting(Node& root, std::string_view setting, SourceLocation location) {
  const std::size_t equals = setting.find('=');
  const std::string_view path = trim(setting.substr(0, equals), kBlanks);
  if (equals == std::string_view::npos || path.empty() || path.front() == '.' ||
      path.back() == '.') {
    binding::fail_at(location, "", "a setting is PATH=VALUE, as in emitter.sparks.rate=200");
  }
  SettingWriter(root, trim(setting.substr(equals + 1), kBlanks), location).write(path);
}

}  // namespace mote::scene
