#include "edit/parameter_edits.hpp"

#include "edit/animated_keys.hpp"
#include "edit/stops.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

/// Replaces each "$name", in plain values, curves and keyframes.
void replace_uses(SceneText& text, const Document& document, const std::string& name,
                  const Value& with) {
  for_each_key(document.scene(), *document.effect(), [&](const Path& path, const Key& key) {
    if (key.limits.drive == Drive::none) return;
    // Parameters are rounded where a key takes whole numbers.
    const Value replacement = key.limits.whole ? clamped(with, key.limits) : with;
    change_values(text, text.has(path / "points") ? path / "points" : path, [&](Value& value) {
      for_each_scalar(value, [&](Value& scalar) {
        if (parameter_name(scalar) == name) scalar = replacement;
      });
    });
  });
}

/// Renames it in each export's `param`. An empty name removes it.
void rename_in_exports(SceneText& text, const Document& document, const std::string& name,
                       const std::string& new_name) {
  for (std::size_t i = 0; const Export& entry : data_of(*document.effect()).exports) {
    const Path path{std::string(kExportKey), i++, "param"};
    Names params;
    for (const std::string& param : entry.params.value_or(Names{})) {
      if (!param.starts_with(name + '=')) {
        params.push_back(param);
      } else if (!new_name.empty()) {
        params.push_back(new_name + param.substr(name.size()));
      }
    }
    if (params == entry.params.value_or(Names{})) continue;
    params.empty() ? text.erase(path) : text.set(path, to_value(params));
  }
}

/// The animations that are over this parameter, from the last to the first.
std::vector<Path> animations_over(const Document& document, const std::string& name) {
  std::vector<Path> found;
  for_each_key(document.scene(), [&](const Path& path, const Key& key) {
    if (key.name == "over" && document.scene().string_at(path) == name) {
      found.insert(found.begin(), parent_path(path));
    }
  });
  return found;
}

}  // namespace

Path default_path(const std::string& parameter) { return {std::string(kParamsKey), parameter}; }
Path variant_path(const std::string& variant) { return {std::string(kVariantKey), variant}; }

std::string unused_parameter_name(const Document& document, const std::string& stem) {
  std::string name = stem;
  for (int number = 2; document.scene().has(default_path(name)); ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

Path parameter_path(const Document& document, const std::string& name) {
  return document.variant().empty() ? default_path(name) : variant_path(document.variant()) / name;
}

void rename_parameter(Document& document, const std::string& name, const std::string& new_name) {
  if (document.scene().has(default_path(new_name))) {
    throw Error(Error::Kind::edit, "There is already a parameter named " + new_name);
  }
  document.edit_as_one_step("renaming", [&](SceneText& text, Muted& /*muted*/) {
    replace_uses(text, document, name, '$' + new_name);
    for (const Path& animation : animations_over(document, name)) {
      text.set(animation / "over", new_name);
    }
    for (const Variant& variant : data_of(*document.effect()).variants) {
      const Path path = variant_path(variant.name) / name;
      if (text.has(path)) text.rename(path, new_name);
    }
    rename_in_exports(text, document, name, new_name);
    text.rename(default_path(name), new_name);
  });
}

void remove_parameter(Document& document, const std::string& name) {
  const Effect effect = *document.effect();
  const EffectData& data = data_of(effect);
  const Parameter* parameter = find_parameter(data.parameters, name);
  if (parameter == nullptr) throw Error(Error::Kind::edit, "there is no such parameter");
  document.edit_as_one_step("deletion", [&](SceneText& text, Muted& /*muted*/) {
    replace_uses(text, document, name, to_value(*parameter));
    rename_in_exports(text, document, name, "");
    for (const Path& animation : animations_over(document, name)) {
      const double input = keyframe_input(text, animation, parameter->value[0]);
      const Value value = read_keyframes(text, animation).value_at(input, data.parameters);
      const Limits limits = key_at(effect, animated_key(text, animation)).limits;
      replace_animation(text, animation, clamped(value, limits));
    }
    for (const Variant& variant : data.variants) text.erase(variant_path(variant.name) / name);
    text.erase(data.parameters.size() > 1 ? default_path(name) : Path{std::string(kParamsKey)});
  });
}

void add_variant(Document& document, const std::string& name) {
  document.edit_as_one_step(
      "new variant", [&](SceneText& text, Muted& /*muted*/) { text.add(variant_path(name)); });
  document.select_variant(name);
}

void remove_variant(Document& document, const std::string& name) {
  const bool last = data_of(*document.effect()).variants.size() == 1;
  document.edit_as_one_step("deletion", [&](SceneText& text, Muted& /*muted*/) {
    text.erase(last ? Path{std::string(kVariantKey)} : variant_path(name));
  });
}

}  // namespace mote::edit
