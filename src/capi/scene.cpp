// Scene files and imports: the part that needs mote::io.

#include "mote/scene.hpp"
#include "capi/internal.hpp"
#include "mote/import.hpp"

struct mote_import {
  std::optional<mote::ImportedScene> scene;
  std::vector<mote::ImportedEmitter> emitters;
};

using namespace mote;
using namespace mote::capi;

namespace {

std::vector<std::string> to_strings(const char* const* texts, std::size_t count, const char* name) {
  std::vector<std::string> strings;
  strings.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    strings.emplace_back(required(required(texts, name)[i], "an item of a list"));
  }
  return strings;
}

LoadOptions to_load_options(const mote_load_options& from) {
  LoadOptions options{to_strings(from.settings, from.setting_count, "settings")};
  if (from.read_file != nullptr) {
    options.read_file = [from](const std::string& path) -> std::optional<std::string> {
      std::size_t size = 0;
      const void* bytes = from.read_file(from.user, path.c_str(), &size);
      if (bytes == nullptr) return std::nullopt;
      return std::string(static_cast<const char*>(bytes), size);
    };
  }
  return options;
}

std::filesystem::path to_path(const char* file) {
  const std::string_view name = required(file, "file");
  return std::u8string(name.begin(), name.end());
}

template <class Load>
mote_effect* load_effect(const mote_load_options* given, mote_error* error,
                         const Load& load) noexcept {
  return guarded_result(error, [&] {
    const mote_load_options options = read_options(given, mote_load_defaults);
    std::vector<std::filesystem::path> files;
    LoadOptions own = to_load_options(options);
    if (options.file_read != nullptr) own.files_read = &files;
    const LoadResult result = load(own);
    for (const std::filesystem::path& file : files) {
      options.file_read(options.user, reinterpret_cast<const char*>(file.u8string().c_str()));
    }
    return make_effect_handle(result, options.diagnose, options.user, error);
  });
}

}  // namespace

MOTE_API void mote_load_defaults(mote_load_options* options, size_t size) {
  write_sized(options, size, mote_load_options{});
}

MOTE_API mote_effect* mote_load_scene(const char* file, const mote_load_options* options,
                                      mote_error* error) {
  return load_effect(options, error,
                     [&](const LoadOptions& o) { return load_scene(to_path(file), o); });
}

MOTE_API mote_effect* mote_parse_scene(const char* text, size_t size, const char* name,
                                       const mote_load_options* options, mote_error* error) {
  return load_effect(options, error, [&](const LoadOptions& o) {
    return parse_scene({required(text, "text"), size}, required(name, "name"), o);
  });
}

MOTE_API mote_effect* mote_load_built_in(const char* name, const mote_load_options* options,
                                         mote_error* error) {
  return load_effect(options, error, [&](const LoadOptions& o) {
    const std::string wanted = required(name, "name");
    for (const BuiltInScene& scene : built_in_scenes()) {
      if (scene.name == wanted) return parse_scene(scene.text, scene.name, o);
    }
    throw_or_abort(Error(Error::Kind::scene, "no built-in scene is called \"" + wanted + '"'));
  });
}

// The names and texts are views of whole string literals, so they are null-terminated.
MOTE_API const char* mote_built_in_name(size_t index) {
  const auto scenes = guarded_result(nullptr, built_in_scenes);
  return index < scenes.size() ? scenes[index].name.data() : nullptr;
}

MOTE_API const char* mote_built_in_text(size_t index) {
  const auto scenes = guarded_result(nullptr, built_in_scenes);
  return index < scenes.size() ? scenes[index].text.data() : nullptr;
}

MOTE_API void mote_import_defaults(mote_import_options* options, size_t size) {
  write_sized(options, size, mote_import_options{});
}

MOTE_API mote_import* mote_import_scene(const char* file, const mote_import_options* options,
                                        mote_error* error) {
  return guarded_result(error, [&]() -> mote_import* {
    const mote_import_options o = read_options(options, mote_import_defaults);
    std::vector<ImportedEmitter> emitters;
    ImportResult result = import_scene(
        to_path(file), {.emitters = to_strings(o.emitters, o.emitter_count, "emitters"),
                        .textures = to_strings(o.textures, o.texture_count, "textures"),
                        .all_emitters = &emitters});
    report_diagnostics(result.diagnostics, o.diagnose, o.user, error);
    if (!result.scene && emitters.empty()) return nullptr;
    return new mote_import{std::move(result.scene), std::move(emitters)};
  });
}

MOTE_API void mote_import_destroy(mote_import* imported) { delete imported; }

MOTE_API const char* mote_import_text(const mote_import* imported) {
  return imported != nullptr && imported->scene ? imported->scene->text.c_str() : nullptr;
}

MOTE_API const char* mote_import_file(const mote_import* imported, size_t index, const void** bytes,
                                      size_t* size) {
  if (imported == nullptr || !imported->scene || index >= imported->scene->files.size()) {
    return nullptr;
  }
  const ImportedScene::File& file = imported->scene->files[index];
  if (bytes != nullptr) *bytes = file.bytes.data();
  if (size != nullptr) *size = file.bytes.size();
  return file.name.c_str();
}

MOTE_API const char* mote_import_emitter(const mote_import* imported, size_t index) {
  if (imported == nullptr || index >= imported->emitters.size()) return nullptr;
  return imported->emitters[index].name.c_str();
}
