// The public functions of mote::io: the scene reader with every loader, and the importers.
#include "base/error.hpp"
#include "effect/binding/diagnostics.hpp"
#include "effect/limits.hpp"
#include "import/importer.hpp"
#include "import/near_miss.hpp"
#include "scene/compiled_scene.hpp"
#include "scene/earlier_versions.hpp"
#include "scene/format_detection.hpp"
#include "scene/read_scene.hpp"
#include "scene/scene_file.hpp"
#include "text/encoding.hpp"

namespace mote {
namespace {

bool has_foreign_format(std::string_view text) {
  return scene::detect_format(files::skip_bom(text)) != scene::Format::mote;
}

}  // namespace

bool is_foreign(std::string_view bytes) {
  if (bytes.size() > limits::kFileBytes || scene::is_compiled(bytes)) return false;
  if (has_foreign_format(bytes)) return true;
  if (bytes.find('\0') == std::string_view::npos)
    return false;  // decoding would not change the format
  try {
    return has_foreign_format(text::decode_text(std::string(bytes)).text);
  } catch (const Error&) {
    return false;
  }
}

LoadResult parse_scene(std::string_view text, std::string_view name, const LoadOptions& options) {
  if (is_foreign(text)) return import::load_bytes(text, name, options);
  const files::Folder folder{std::filesystem::path(name).parent_path(),
                             {options.read_file, options.files_read}};
  if (scene::is_compiled(text)) {
    return scene::read_compiled(text, name, folder, options.settings, import::kAllLoaders);
  }
  LoadResult result = scene::read_scene(text, name, folder, options.settings, import::kAllLoaders);
  if (result.effect) {
    return scene::with_earlier_version(std::move(result), text, options.settings,
                                       import::kAllLoaders);
  }
  const std::optional<Error> error = import::explain_near_miss(files::skip_bom(text));
  return error ? binding::make_failed_result(*error, name) : result;
}

LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  return scene::load_scene_file(file, options, parse_scene);
}

ImportResult import_scene(const std::filesystem::path& file) {
  return import_scene(file, ImportOptions{});
}

ImportResult import_scene(const std::filesystem::path& file, const ImportOptions& options) {
  try {
    const std::string bytes = scene::read_scene_file(file);
    if (scene::is_compiled(bytes)) {
      binding::fail_at({}, "",
                       "is a compiled effect; `mote edit` opens it, and saves it as a scene");
    }
    const files::FileReader reader{.files_read = options.files_read};
    reader.record(file);
    return import::import_bytes(bytes, file.string(), reader, options);
  } catch (const Error& error) {
    return {std::nullopt, binding::to_diagnostics({error}, file.string(), {})};
  }
}

}  // namespace mote
