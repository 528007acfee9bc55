#include "edit/colors.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "edit/animated_keys.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "effect/binding/colors.hpp"

namespace mote::edit {

std::vector<Color> scene_colors(const Document& document) {
  std::vector<Color> colors;
  const auto add = [&](std::optional<Value> value) {
    if (!value) return;
    for_each_scalar(*value, [&](const Value& scalar) {
      const auto* text = std::get_if<std::string>(&scalar.held);
      const std::optional<Color> color =
          text != nullptr ? binding::parse_color(*text) : std::nullopt;
      if (color && std::count(colors.begin(), colors.end(), *color) == 0) colors.push_back(*color);
    });
  };
  for (const Parameter& parameter : document.parameters()) add(to_value(parameter));
  const SceneText& text = document.scene();
  for_each_key(text, *document.effect(), [&](const Path& path, const Key& key) {
    if (const auto* table = std::get_if<ColorTable*>(&key.slot)) add(to_value((*table)->colors));
    if (!is_color_key(key)) return;
    add(text.value_at(text.has(path / "points") ? path / "points" : path));
    if (const auto animation = find_animation(text, path)) add(text.value_at(*animation / "keys"));
  });
  return colors;
}

std::optional<Color> parse_typed_color(std::string_view text, std::uint8_t alpha) {
  std::string word(trim(text));
  if (!binding::parse_color(word)) word.insert(0, "#");
  std::optional<Color> color = binding::parse_color(word);
  if (!color) return std::nullopt;
  const bool has_alpha = word[0] == '#' ? word.size() == 5 || word.size() == 9 : color->a < 255;
  if (!has_alpha) color->a = alpha;
  return color;
}

void remember_color(std::vector<Color>& recent, Color color, std::size_t limit) {
  std::erase(recent, color);
  recent.insert(recent.begin(), color);
  recent.resize(std::min(recent.size(), limit));
}

}  // namespace mote::edit
