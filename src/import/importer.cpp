// The import pipeline: detect the format, fill in a draft, write it as a scene, and fit a canvas.
#include "import/importer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/fit_canvas.hpp"
#include "import/formats.hpp"
#include "import/property_lists.hpp"
#include "import/scene_writer.hpp"
#include "scene/format_detection.hpp"
#include "scene/json_reader.hpp"
#include "scene/source_text.hpp"
#include "scene/text_file.hpp"
#include "text/encoding.hpp"
#include "text/load_text.hpp"

namespace mote::import {
namespace {

/// Per emitter. Some files ask for a far larger pool than they use.
constexpr double kMaxParticles = 250'000;

/// Decodes the file to UTF-8, unless it is a binary property list.
std::string decode_source(std::string_view bytes) {
  if (bytes.starts_with("bplist")) return std::string(bytes);
  try {
    return scene::clean_text_file(text::decode_text(std::string(bytes))).text;
  } catch (const std::runtime_error& error) {
    binding::fail_at({}, "", error.what());
  }
}

/// Returns the name of the format.
const char* read_draft(std::string_view bytes, Draft& draft) {
  scene::check_source_size(bytes.size());
  const std::string text = decode_source(bytes);
  using scene::Format;
  const Format format = scene::detect_format(text);
  if (format == Format::binary_plist) {
    import_plist(read_binary_plist(text), draft);
    return "Cocos2d";
  }
  scene::check_source_text(text);
  if (format == Format::xml) {
    const XmlEffect xml = read_xml(text);
    (xml.is_pex ? import_pex : import_plist)(xml.root, draft);
    return xml.is_pex ? "Starling" : "Cocos2d";
  }
  if (format == Format::pixi || format == Format::particles_js) {
    (format == Format::pixi ? import_pixi : import_particles_js)(scene::read_json(text), draft);
    return format == Format::pixi ? "Pixi" : "particles.js";
  }
  if (format == Format::mote) {
    binding::fail_at({}, "",
                     "is not an effect of Cocos2d, Starling, libGDX, Pixi, particles.js or Godot");
  }
  (format == Format::godot ? import_godot : import_libgdx)(text, draft);
  return format == Format::godot ? "Godot" : "libGDX";
}

void limit_particles(Draft& draft) {
  for (Emitter& e : draft.effect.emitters) {
    const double life = e.lifetime.high;
    const double needed = e.burst.high * (1 + (e.repeat == kEndless ? 0 : life / e.repeat)) +
                          (e.rate > 0 ? e.rate * (life + 1) * 1.25 + 64 : 0);
    if (e.capacity && *e.capacity <= kMaxParticles) continue;
    const bool was_set = e.capacity.has_value();
    e.capacity.reset();
    if (needed <= kMaxParticles && (!was_set || needed > 0)) continue;
    e.capacity = kMaxParticles;
    draft.log.warn(
        {}, e.name,
        "asks for more particles than the " + format_number(kMaxParticles) + " that it is given");
  }
}

/// Loads the generated scene. Its diagnostics have no position in the original file.
LoadResult load_imported(const ImportedScene& imported, std::string_view name,
                         std::vector<std::string> settings, const files::FileReader& others) {
  const auto read_file = [&](const std::string& path) -> std::optional<std::string> {
    for (const ImportedScene::File& file : imported.files) {
      if (files::normalize_path(std::filesystem::path(name).parent_path() / file.name) == path)
        return file.bytes;
    }
    if (!files::file_exists(path, others)) return std::nullopt;  // a setting may name any file
    return files::read_file(path, limits::kTableBytes, others);
  };
  LoadResult result = parse_scene(imported.text, name, {std::move(settings), read_file});
  for (Diagnostic& diagnostic : result.diagnostics) diagnostic.line = diagnostic.column = 0;
  return result;
}

}  // namespace

const scene::Loaders kAllLoaders{text::decode_text, text::load_text};

Emitter& Draft::add_emitter(std::string_view name) {
  if (effect.emitters.size() == limits::kEmitters) {
    binding::fail_at({}, "", "has more than " + std::to_string(limits::kEmitters) + " emitters");
  }
  const std::string stem = lower_case(sanitize_name(name, "particles"));
  std::string free = stem;
  for (int nth = 2; find_emitter(effect, free); ++nth) free = stem + '-' + std::to_string(nth);
  return effect.emitters.emplace_back(Emitter{.name = free});
}

ImportResult import_bytes(std::string_view bytes, std::string_view name,
                          const files::FileReader& read_file) {
  Draft draft(name, read_file);
  try {
    const std::string heading = std::string("# Imported from ") + read_draft(bytes, draft) + ".\n";
    limit_particles(draft);
    ImportedScene imported{heading + write_scene(draft.effect, draft.log), draft.textures.files()};
    const LoadResult loaded = load_imported(imported, name, {}, read_file);
    if (!loaded.effect) return {std::nullopt, loaded.diagnostics};
    if (!draft.has_canvas) draft.effect.canvas = fit_canvas(*loaded.effect);
    imported.text = heading + write_scene(draft.effect, draft.log);
    ImportResult result{std::move(imported),
                        binding::to_diagnostics(draft.log.warnings(), name, {})};
    result.diagnostics.insert(result.diagnostics.end(), loaded.diagnostics.begin(),
                              loaded.diagnostics.end());
    return result;
  } catch (const Error& error) {
    return {std::nullopt, binding::to_diagnostics({error}, name, {})};
  } catch (const std::runtime_error& error) {  // from a caller's read_file
    return {std::nullopt, binding::to_diagnostics({Error(error.what())}, name, {})};
  }
}

LoadResult load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options) {
  const files::FileReader reader{options.read_file, options.files_read};
  ImportResult imported = import_bytes(bytes, name, reader);
  if (!imported.scene) return {std::nullopt, std::move(imported.diagnostics)};
  LoadResult result = load_imported(*imported.scene, name, options.settings, reader);
  for (Diagnostic& diagnostic : result.diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return to_string(other) == to_string(diagnostic);
    };
    if (std::none_of(imported.diagnostics.begin(), imported.diagnostics.end(), is_same))
      imported.diagnostics.push_back(diagnostic);
  }
  return {std::move(result.effect), std::move(imported.diagnostics)};
}

}  // namespace mote::import
