// The import pipeline: detect the format, fill in a draft, write it as a scene, and fit a canvas.
#include "import/importer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/fit_canvas.hpp"
#include "import/formats.hpp"
#include "import/near_miss.hpp"
#include "import/property_lists.hpp"
#include "import/scene_writer.hpp"
#include "import/unused_keys.hpp"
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
  check_not_binary_godot(bytes);
  const std::string text = decode_source(bytes);
  using scene::Format;
  const Format format = scene::detect_format(text);
  if (format == Format::binary_plist) {
    import_plist(draft.keep(read_binary_plist(text)), draft);
    return "Cocos2d";
  }
  scene::check_source_text(text);
  if (format == Format::xml) {
    XmlEffect xml = read_xml(text);
    (xml.is_pex ? import_pex : import_plist)(draft.keep(std::move(xml.root)), draft);
    return xml.is_pex ? "Starling" : "Cocos2d";
  }
  if (format == Format::pixi) {
    import_pixi(draft.keep(scene::read_json(text)), draft);
    return "Pixi";
  }
  if (format == Format::particles_js) {
    const Node& root = draft.keep(scene::read_json(text));
    const bool is_newer = is_ts_particles(root);
    (is_newer ? import_ts_particles : import_particles_js)(root, draft);
    return is_newer ? "tsParticles" : "particles.js";
  }
  if (format == Format::mote) {
    throw explain_near_miss(text).value_or(Error(
        {}, "",
        "is not an effect of Cocos2d, Starling, libGDX, Pixi, particles.js, tsParticles or Godot"));
  }
  (format == Format::godot ? import_godot : import_libgdx)(text, draft);
  return format == Format::godot ? "Godot" : "libGDX";
}

void limit_particles(Draft& draft) {
  for (Emitter& e : draft.effect.emitters) {
    // The scene's own default bounds particles that live until something removes them.
    const double life = e.lifetime.high == kEndless ? 0 : e.lifetime.high;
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

/// Formats whose emitters only work together list none themselves.
void list_emitters(Draft& draft) {
  if (!draft.listed.empty()) return;
  for (const Emitter& emitter : draft.effect.emitters) draft.listed.push_back({emitter.name, ""});
  if (!draft.options.emitters.empty())
    binding::fail_at({}, "", "emitters can be picked only from a Godot scene or a libGDX file");
}

/// Gives each diagnostic the name of the file that its location is in.
std::vector<Diagnostic> diagnostics_of(const binding::Errors& errors, std::string_view name,
                                       const Draft& draft) {
  std::vector<Diagnostic> all;
  for (std::size_t file = 0; file <= draft.other_files.size(); ++file) {
    binding::Errors own;
    for (const Error& error : errors) {
      if (error.location.setting == static_cast<int>(file)) own.push_back(error);
    }
    const std::vector<Diagnostic> more =
        binding::to_diagnostics(own, file == 0 ? name : draft.other_files[file - 1], {});
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

ImportResult convert(std::string_view bytes, std::string_view name, Draft& draft) {
  std::string heading = std::string("# Imported from ") + read_draft(bytes, draft) + ".\n";
  for (const std::string& comment : draft.comments) heading += "# " + comment + '\n';
  list_emitters(draft);
  draft.log.warn_unread();
  draft.textures.warn_unused();
  clear_unused_keys(draft.effect);
  limit_particles(draft);
  ImportedScene imported{heading + write_scene(draft.effect, draft.log), draft.textures.files()};
  const LoadResult loaded = load_imported(imported, name, {}, draft.read_file);
  if (!loaded.effect) return {std::nullopt, loaded.diagnostics};
  if (!draft.has_canvas) fit_canvas(*loaded.effect, draft);
  imported.text = heading + write_scene(draft.effect, draft.log);
  ImportResult result{std::move(imported), diagnostics_of(draft.log.warnings(), name, draft)};
  result.diagnostics.insert(result.diagnostics.end(), loaded.diagnostics.begin(),
                            loaded.diagnostics.end());
  return result;
}

bool is_pick_of(const ImportedEmitter& emitter, const std::string& pick) {
  return equals_ignore_case(emitter.name, pick) || emitter.source == pick ||
         emitter.source.starts_with(pick + '/');
}

}  // namespace

const scene::Loaders kAllLoaders{text::decode_text, text::load_text};

std::string Draft::list_emitter(std::string_view name, std::string source) {
  const std::string stem = lower_case(sanitize_name(name, "particles"));
  std::string free = stem;
  while (name_counts.contains(free)) free = stem + '-' + std::to_string(++name_counts[stem]);
  name_counts[free] = 1;
  listed.push_back({free, std::move(source)});
  return free;
}

bool Draft::is_picked(std::size_t index) const {
  return std::any_of(options.emitters.begin(), options.emitters.end(),
                     [&](const std::string& pick) { return is_pick_of(listed[index], pick); });
}

void Draft::check_picks() const {
  for (const std::string& pick : options.emitters) {
    std::vector<std::string> names;
    bool found = false;
    for (const ImportedEmitter& emitter : listed) {
      found = found || is_pick_of(emitter, pick);
      names.push_back(emitter.name);
    }
    if (found) continue;
    const std::string hint = suggestion(pick, names);
    binding::fail_at({}, "",
                     "has no emitter " + quote(pick) +
                         (hint.empty() ? "; `mote import --list` names them" : hint));
  }
}

void fail_too_many_emitters() {
  binding::fail_at({}, "",
                   "has more than " + std::to_string(limits::kEmitters) +
                       " emitters; `mote import --list` names them, and --emitter picks some");
}

Emitter& Draft::add_emitter(Emitter emitter, std::string_view name) {
  if (effect.emitters.size() == limits::kEmitters) fail_too_many_emitters();
  const std::string stem = lower_case(sanitize_name(name, "particles"));
  emitter.name = stem;
  for (int nth = 2; find_emitter(effect, emitter.name); ++nth)
    emitter.name = stem + '-' + std::to_string(nth);
  return effect.emitters.emplace_back(std::move(emitter));
}

ImportResult import_bytes(std::string_view bytes, std::string_view name,
                          const files::FileReader& read_file, const ImportOptions& options) {
  Draft draft(name, read_file, options);
  ImportResult result;
  try {
    draft.textures.load_given();
    result = convert(bytes, name, draft);
  } catch (const Error& error) {
    result.diagnostics = diagnostics_of({error}, name, draft);
  } catch (const std::runtime_error& error) {  // from a caller's read_file
    result.diagnostics = diagnostics_of({Error(error.what())}, name, draft);
  }
  if (options.all_emitters != nullptr) *options.all_emitters = std::move(draft.listed);
  return result;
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
