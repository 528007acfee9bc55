#include "import/sniffing.hpp"

#include <algorithm>
#include <initializer_list>

#include "import/godot_text.hpp"
#include "import/keys.hpp"
#include "import/libgdx_text.hpp"
#include "scene/source_text.hpp"

namespace mote::foreign {
namespace {

bool is_any(std::string_view key, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return same_word(key, word); });
}

/// By the first telling key at the top level.
Format format_of_json(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{' || text[at] == '[') ++depth;
    if (text[at] == '}' || text[at] == ']') --depth;
    if (text[at] != '"') continue;
    const std::size_t start = ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    const std::size_t colon = text.find_first_not_of(scene::kWhitespace, at + 1);
    if (depth != 1 || colon == std::string_view::npos || text[colon] != ':') continue;
    const std::string_view key = text.substr(start, at - start);
    const std::size_t value = text.find_first_not_of(scene::kWhitespace, colon + 1);
    const bool is_table = value != std::string_view::npos && text[value] == '{';
    if (is_any(key, {"emitter", "canvas", "field"})) return Format::ours;
    if (is_table && is_any(key, {"particles", "interactivity"})) return Format::particles_js;
    if ((is_table && is_any(key, {"lifetime", "alpha", "scale", "speed"})) ||
        is_any(key, {"behaviors", "frequency", "spawnType", "emitterLifetime", "startRotation"})) {
      return Format::pixi;
    }
  }
  return Format::ours;
}

}  // namespace

Format format_of(std::string_view text) {
  if (text.starts_with("bplist0")) return Format::binary_plist;
  const std::string_view start = trimmed(text);
  if (start.starts_with('<')) return Format::xml;
  if (start.starts_with('{')) return format_of_json(start);
  if (is_godot(start)) return Format::godot;
  return is_libgdx(start) ? Format::libgdx : Format::ours;
}

}  // namespace mote::foreign
