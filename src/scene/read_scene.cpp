#include "scene/read_scene.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/binder.hpp"
#include "effect/binding/shorthand.hpp"
#include "scene/json_reader.hpp"
#include "scene/load_files.hpp"
#include "scene/settings.hpp"
#include "scene/source_text.hpp"
#include "scene/toml_reader.hpp"
#include "scene/try_call.hpp"

namespace mote::scene {
namespace {

using Settings = std::vector<std::string>;

Node parse_tree(std::string_view text) {
  const bool is_json = text[text.find_first_not_of(kWhitespace)] == '{';
  Node root = is_json ? read_json(text) : read_toml(text);
  binding::check_format(root);
  binding::expand_shorthand(root, schema_root());
  return root;
}

SourceLocation setting_location(std::size_t index) {
  return {.setting = static_cast<int>(index + 1)};
}

std::optional<Error> try_setting(Node& root, const Settings& settings, std::size_t index) {
  return try_call([&] { apply_setting(root, settings[index], setting_location(index)); });
}

/// A setting can break a part of the file that it does not touch, as when it renames an emitter.
/// This replays the settings, and moves each such error to the setting that caused it.
void attribute_to_settings(const MakeTree& make_tree, const binding::LoadFiles& load,
                           const Settings& settings, binding::Errors& errors) {
  const auto in_file = [](const Error& error) { return error.location.setting == 0; };
  if (settings.empty() || std::none_of(errors.begin(), errors.end(), in_file)) return;

  const binding::Errors found = errors;
  Node root = make_tree();
  for (std::size_t setting = 0; setting < settings.size(); ++setting) {
    const binding::Errors before = binding::bind_effect(root, load).errors;
    const std::size_t error_count = binding::count_errors(before);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Error& error = found[i];
      const auto is_same = [&](const Error& other) {
        return other.location == error.location && other.is_warning() == error.is_warning();
      };
      const bool was_hidden = error_count > (error.is_warning() ? 0 : limits::kErrors);
      if (in_file(error) && !was_hidden && std::none_of(before.begin(), before.end(), is_same)) {
        errors[i].location = setting_location(setting);
      }
    }
    try_setting(root, settings, setting);
  }
}

binding::Binding bind_scene(const MakeTree& make_tree, const binding::LoadFiles& load,
                            const Settings& settings) {
  Node root = make_tree();
  binding::Errors rejected;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (auto error = try_setting(root, settings, i)) rejected.push_back(std::move(*error));
  }
  binding::Binding binding = binding::bind_effect(root, load);
  attribute_to_settings(make_tree, load, settings, binding.errors);
  binding.errors.insert(binding.errors.end(), rejected.begin(), rejected.end());
  return binding;
}

}  // namespace

LoadResult read_scene(std::string_view bytes, std::string_view name, const files::Folder& folder,
                      const Settings& settings, const Loaders& loaders) {
  const auto load = [&](EffectData& effect, binding::LoadContext& context) {
    load_files(effect, folder, loaders, context);
  };
  return read_tree([&] { return parse_tree(check_source_text(bytes)); }, load, name, settings);
}

LoadResult read_tree(const MakeTree& make_tree, const binding::LoadFiles& load,
                     std::string_view name, const Settings& settings) {
  LoadResult result;
  const std::optional<Error> error = try_call([&] {
    result = binding::make_load_result(bind_scene(make_tree, load, settings), name, settings);
  });
  return error ? binding::make_failed_result(*error, name) : std::move(result);
}

}  // namespace mote::scene
