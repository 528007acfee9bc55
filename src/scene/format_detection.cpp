#include "scene/format_detection.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "base/strings.hpp"

namespace mote::scene {
namespace {

bool is_any(std::string_view key, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return equals_ignore_case(key, word); });
}

/// Decides by the first distinctive key at the top level.
Format detect_json_format(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{' || text[at] == '[') ++depth;
    if (text[at] == '}' || text[at] == ']') --depth;
    if (text[at] != '"') continue;
    const std::size_t start = ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    const std::size_t colon = text.find_first_not_of(kWhitespace, at + 1);
    if (depth != 1 || colon == std::string_view::npos || text[colon] != ':') continue;
    const std::string_view key = text.substr(start, at - start);
    const std::size_t value = text.find_first_not_of(kWhitespace, colon + 1);
    const bool is_table = value != std::string_view::npos && text[value] == '{';
    if (is_any(key, {"emitter", "canvas", "field"})) return Format::mote;
    if ((is_table && is_any(key, {"particles", "interactivity"})) ||
        is_any(key, {"fpsLimit", "fullScreen", "detectRetina", "preset"}) ||
        (key == "emitters" && text.find("\"quantity\"", at) != std::string_view::npos)) {
      return Format::particles_js;
    }
    if ((is_table && is_any(key, {"lifetime", "alpha", "scale", "speed"})) ||
        is_any(key, {"behaviors", "frequency", "spawnType", "emitterLifetime", "startRotation"})) {
      return Format::pixi;
    }
  }
  return Format::mote;
}

bool is_godot(std::string_view text) {
  const std::string start = lower_case(text.substr(skip_godot_blanks(text, 0), 12));
  return start.starts_with("[gd_scene") || start == "[gd_resource";
}

bool is_libgdx(std::string_view text) {
  text = text.substr(0, 4096);
  for (int line = 0; line < 4; ++line, take_line(text)) {
    if (starts_libgdx_emitter(text)) return true;
  }
  return false;
}

}  // namespace

std::size_t skip_godot_blanks(std::string_view text, std::size_t at) {
  while ((at = text.find_first_not_of(kWhitespace, at)) < text.size() && text[at] == ';')
    at = text.find('\n', at);
  return std::min(at, text.size());
}

std::string_view take_line(std::string_view& rest) {
  const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
  const std::string_view line = trim(rest.substr(0, end));
  rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
  return line;
}

std::string_view libgdx_heading(std::string_view line) {
  const bool is_heading = line.size() > 2 && line.front() == '-' && line.back() == '-';
  return is_heading ? trim(line.substr(1, line.size() - 2)) : std::string_view{};
}

bool starts_libgdx_emitter(std::string_view rest) {
  return equals_ignore_case(libgdx_heading(take_line(rest)), kLibgdxFirstHeading);
}

Format detect_format(std::string_view text) {
  if (text.starts_with("bplist0")) return Format::binary_plist;
  const std::string_view start = trim(text);
  if (start.starts_with('<')) return Format::xml;
  if (start.starts_with('{')) return detect_json_format(start);
  if (is_godot(start)) return Format::godot;
  return is_libgdx(start) ? Format::libgdx : Format::mote;
}

}  // namespace mote::scene
