#include "edit/sources.hpp"

#include "base/strings.hpp"
#include "edit/animated_keys.hpp"
#include "edit/compiled_files.hpp"
#include "edit/values.hpp"
#include "effect/binding/shorthand.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "files/files.hpp"
#include "mote/import.hpp"
#include "mote/scene.hpp"
#include "scene/built_in_scenes.hpp"
#include "scene/compiled_scene.hpp"
#include "scene/decompile.hpp"
#include "scene/settings.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBlank = R"(format = 1

[canvas]
size = [640, 480]
background = "#0b0d14"
duration = 4

[[emitter]]
name = "sparks"
position = [0, 100]
rate = 120
lifetime = [1, 1.6]
speed = [140, 220]
angle = -90
spread = 20
size = [10, 18]
alpha_over_life = [1, 0]
color_over_life = ["#fff4c0", "#ffa030", "#e02800"]
draw = "glow"
blend = "add"
)";

Source imported_source(const fs::path& file) {
  std::vector<fs::path> files_read;
  ImportResult result = import_scene(file, {.files_read = &files_read});
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Diagnostic::Severity::error)
      throw std::runtime_error(to_string(diagnostic));
  }
  Source source{.title = file.stem().string() + ".toml",
                .folder = file.parent_path(),
                .text = std::move(result.scene->text),
                .import_warnings = std::move(result.diagnostics),
                .imported_from = std::move(files_read)};
  for (auto& [name, bytes] : result.scene->files) source.pending_files[name] = std::move(bytes);
  return source;
}

/// Writes a value, or the members of a table that the schema does not describe.
void write_node(const binding::Node& node, const Path& path, SceneText& text) {
  const auto* members = node.as<binding::Members>();
  if (members == nullptr) return text.set(path, node_to_value(node, false));
  for (const binding::Member& member : *members) write_node(member.node, path / member.key, text);
}

/// Writes the members of a table that came from settings into the text.
void write_settings(const binding::Node& table, const SchemaNode& schema, const Path& path,
                    SceneText& text) {
  for (const binding::Member& member : *table.as<binding::Members>()) {
    const Path here = path / member.key;
    const SchemaNode* inner = schema.table(member.key);
    const bool given = member.node.location.setting != 0;
    if (inner == nullptr) {
      if (given && !text.value_at(here)) text.erase(here);
      // A variant's values become the defaults without being marked as settings.
      if (given || member.key == kParamsKey || member.key == kVariantKey) {
        write_node(member.node, here, text);
      }
      continue;
    }
    if (given) text.erase(here);
    if (!inner->is_list) {
      text.add(here);
      write_settings(member.node, *inner, here, text);
      continue;
    }
    const binding::List& entries = *member.node.as<binding::List>();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i == text.count(here)) text.add(here);
      write_settings(entries[i], *inner, here / i, text);
    }
  }
}

Source compiled_source(const fs::path& file) {
  const LoadResult result = load_scene(file);
  if (!result.effect) throw std::runtime_error(to_string(result.diagnostics.front()));
  EffectData effect = data_of(*result.effect);
  Source source{.title = file.stem().string() + ".toml",
                .folder = file.parent_path(),
                .imported_from = {file}};
  if (!effect.labels.font.empty()) {
    source.import_warnings.push_back(
        {Diagnostic::Severity::warning, file.string(), 0, 0, "labels.font",
         "is not in a compiled effect; it was " + quote(effect.labels.font)});
  }
  source.pending_files = extract_files(effect, file.stem().string());
  SceneText text("format = 1\n");
  write_settings(scene::decompile(std::move(effect), {.setting = 1}), schema_root(), {}, text);
  source.text = text.text();
  return source;
}

}  // namespace

Source blank_source() { return {.title = "untitled", .text = kBlank, .saved = kBlank}; }

Source built_in_source(const std::string& name) {
  const BuiltInScene* built_in = scene::find_built_in(name);
  if (built_in == nullptr) {
    throw std::runtime_error(
        name + ": no such file, and no built-in scene has that name (see `mote list`)");
  }
  return {.title = name, .text = std::string(built_in->text), .saved = std::string(built_in->text)};
}

Source file_source(const fs::path& file) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  if (lower_case(file.extension().string()) == ".motefx") return compiled_source(whole);
  const std::string bytes =
      files::with_file_name(file, [&] { return files::read_file(file, limits::kFileBytes, {}); });
  if (scene::is_compiled(bytes)) return compiled_source(whole);
  if (is_foreign(bytes)) return imported_source(whole);
  return {.file = whole, .folder = whole.parent_path(), .text = bytes, .saved = bytes};
}

Source named_source(const std::string& scene) {
  std::error_code error;
  const bool built_in = !fs::exists(scene, error) ||
                        (fs::is_directory(scene, error) && scene::find_built_in(scene) != nullptr);
  return built_in ? built_in_source(scene) : file_source(scene);
}

void apply_settings(Document& document, const std::vector<std::string>& settings) {
  if (settings.empty()) return;
  if (!document.effect()) throw std::runtime_error(to_string(document.load_errors().front()));
  document.with_settings(settings);  // throws if a setting is invalid

  binding::Node root = parse_document(document.text());
  binding::expand_shorthand(root, schema_root());
  std::vector<Path> keys;
  keys.reserve(settings.size());
  for (const std::string& setting : settings)
    keys.push_back(scene::apply_setting(root, setting, {.setting = 1}));
  document.edit_as_one_step("settings", [&](SceneText& text, Muted& /*muted*/) {
    for (const Path& key : keys) erase_animations(text, key);
    write_settings(root, schema_root(), {}, text);
  });
}

}  // namespace mote::edit
