#include "import/near_miss.hpp"

#include <string>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/format_detection.hpp"
#include "scene/source_text.hpp"

namespace mote::import {
namespace {

using scene::Format;

constexpr std::size_t kNone = std::string_view::npos;
constexpr int kMaxBraces = 8;  // that are tried as the start of JSON

std::optional<Error> explain_binary(std::string_view bytes) {
  if (!bytes.starts_with("RSRC") && !bytes.starts_with("RSCC")) return std::nullopt;
  return Error({}, "", "is a binary scene or resource of Godot; save the scene as .tscn");
}

Error text_before(std::string_view text, std::size_t start, const std::string& format) {
  scene::LocationFinder finder(text);
  const SourceLocation first = finder.at(text.find_first_not_of(kWhitespace));
  const SourceLocation real = finder.at(start);
  return {first, "",
          "this text comes before " + format + ", which begins at line " +
              std::to_string(real.line) + ", column " + std::to_string(real.column) +
              " and allows nothing around it; remove it"};
}

/// The offset of a key such as `particles: {`, which JavaScript allows and JSON does not.
std::size_t find_unquoted_key(std::string_view text) {
  const auto is_one_of = [&](std::size_t at, std::string_view letters) {
    return at != kNone && letters.find(text[at]) != kNone;
  };
  for (const std::string_view key : {"particles", "emitters", "behaviors", "lifetime"}) {
    for (std::size_t at = text.find(key, 1); at != kNone; at = text.find(key, at + 1)) {
      const std::size_t colon = text.find_first_not_of(" \t'", at + key.size());
      if (is_one_of(text.find_last_not_of(" \t\r\n'", at - 1), "{,") && is_one_of(colon, ":") &&
          is_one_of(text.find_first_not_of(kWhitespace, colon + 1), "{["))
        return at;
    }
  }
  return kNone;
}

}  // namespace

std::optional<Error> explain_near_miss(std::string_view text) {
  if (auto error = explain_binary(text)) return error;
  if (text.size() > limits::kFileBytes || text.find("[[emitter") != kNone) return std::nullopt;
  if (text.starts_with("version https://git-lfs"))
    return Error({}, "", "is a pointer of Git LFS; `git lfs pull` fetches the file itself");
  if (const std::size_t at = text.find("[gd_scene"); at != kNone)
    return text_before(text, at, "a Godot scene");
  for (const char* root : {"<?xml", "<plist", "<particleEmitterConfig"}) {
    if (const std::size_t at = text.find(root); at != kNone) return text_before(text, at, "XML");
  }
  if (const std::size_t at = text.find("- Delay -"); at != kNone) {
    const std::size_t name_end = text.find_last_not_of(kWhitespace, at - 1);
    return text_before(text, text.find_last_of('\n', name_end) + 1, "a libGDX effect");
  }
  if (const std::size_t at = text.find("- Emission -"); at != kNone) {
    return Error(scene::LocationFinder(text).at(at), "",
                 "looks like a libGDX effect, but has no \"- Delay -\" after the emitter's name");
  }
  std::size_t brace = text.find('{');
  for (int i = 0; i < kMaxBraces && brace != kNone && !trim(text).starts_with('{'); ++i) {
    const Format format = scene::detect_format(text.substr(brace));
    if (format != Format::mote) {
      return text_before(text, brace,
                         format == Format::pixi ? "the JSON of a Pixi emitter"
                                                : "the JSON of particles.js or tsParticles");
    }
    brace = text.find('{', brace + 1);
  }
  if (const std::size_t at = find_unquoted_key(text); at != kNone) {
    return Error(scene::LocationFinder(text).at(at), "",
                 "is JavaScript, and only JSON is read; save what JSON.stringify() makes of it");
  }
  return std::nullopt;
}

void check_not_binary_godot(std::string_view bytes) {
  if (const auto error = explain_binary(bytes)) throw Error(*error);
}

}  // namespace mote::import
