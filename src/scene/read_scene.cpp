#include "scene/read_scene.hpp"

#include <algorithm>
#include <utility>

#include "effect/binding/binder.hpp"
#include "effect/binding/shorthand.hpp"
#include "scene/json_reader.hpp"
#include "scene/load_files.hpp"
#include "scene/settings.hpp"
#include "scene/source_text.hpp"
#include "scene/toml_reader.hpp"

namespace mote::scene {
namespace {

using Settings = std::vector<std::string>;

Node read_tree(std::string_view text) {
  const bool is_json = text[text.find_first_not_of(kWhitespace)] == '{';
  Node root = is_json ? read_json(text) : read_toml(text);
  check_format(root);
  expand_shorthand(root, schema_root());
  return root;
}

Place place_of_setting(std::size_t index) { return {.setting = static_cast<int>(index + 1)}; }

std::optional<Fault> try_setting(Node& root, const Settings& settings, std::size_t index) {
  try {
    apply_setting(root, settings[index], place_of_setting(index));
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal.fault;
  }
}

/// A setting can break a part of the file that it does not touch, as when it renames an emitter.
/// Going through the settings again, this moves each such fault to the one that brought it about.
void blame_settings(std::string_view text, const LoadFiles& files, const Settings& settings,
                    Faults& faults) {
  const auto in_file = [](const Fault& fault) { return fault.place.setting == 0; };
  if (settings.empty() || std::none_of(faults.begin(), faults.end(), in_file)) return;

  const Faults found = faults;
  Node root = read_tree(text);
  for (std::size_t setting = 0; setting < settings.size(); ++setting) {
    const Faults before = bind_effect(root, files).faults;
    const std::size_t errors = count_errors(before);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Fault& fault = found[i];
      const auto is_same = [&](const Fault& other) {
        return other.place == fault.place && other.warning == fault.warning;
      };
      const bool was_hidden = errors > (fault.warning ? 0 : limits::kErrors);
      if (in_file(fault) && !was_hidden && std::none_of(before.begin(), before.end(), is_same)) {
        faults[i].place = place_of_setting(setting);
      }
    }
    try_setting(root, settings, setting);
  }
}

Binding bind_scene(std::string_view text, const LoadFiles& files, const Settings& settings) {
  Node root = read_tree(text);
  Faults refused;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (auto fault = try_setting(root, settings, i)) refused.push_back(std::move(*fault));
  }
  Binding binding = bind_effect(root, files);
  blame_settings(text, files, settings, binding.faults);
  binding.faults.insert(binding.faults.end(), refused.begin(), refused.end());
  return binding;
}

}  // namespace

LoadResult read_scene(std::string_view bytes, std::string_view name, const Folder& folder,
                      const Settings& settings) {
  const auto files = [&](EffectData& effect, FileContext& context) {
    load_files(effect, folder, context);
  };
  try {
    return result_of(bind_scene(text_of(bytes), files, settings), name, settings);
  } catch (const Refusal& refusal) {
    return {std::nullopt, to_diagnostics({refusal.fault}, name, {})};
  }
}

}  // namespace mote::scene
