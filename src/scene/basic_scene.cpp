// The public functions of mote::scene, whose loaders only report what that library lacks.
#include <utility>

#include "base/error.hpp"
#include "effect/binding/diagnostics.hpp"
#include "mote/scene.hpp"
#include "scene/compiled_scene.hpp"
#include "scene/earlier_versions.hpp"
#include "scene/format_detection.hpp"
#include "scene/read_scene.hpp"
#include "scene/scene_file.hpp"

namespace mote {
namespace {

files::DecodedText require_utf8(std::string bytes) {
  if (files::find_invalid_utf8(bytes) != std::string::npos ||
      bytes.find('\0') != std::string::npos) {
    throw Error("is not UTF-8 text; save it as UTF-8, or load the scene with mote::io");
  }
  return {std::move(bytes)};
}

void reject_text(EffectData& effect, const files::Folder& /*folder*/,
                 binding::LoadContext& context) {
  binding::reject_text(effect, "needs a font; load the scene with mote::io", context);
}

constexpr scene::Loaders kBasicLoaders{require_utf8, reject_text};

}  // namespace

LoadResult parse_basic_scene(std::string_view text, std::string_view name,
                             const LoadOptions& options) {
  const files::Folder folder{std::filesystem::path(name).parent_path(),
                             {options.read_file, options.files_read}};
  if (scene::is_compiled(text)) {
    return scene::read_compiled(text, name, folder, options.settings, kBasicLoaders);
  }
  if (scene::detect_format(files::skip_bom(text)) != scene::Format::mote) {
    return binding::make_failed_result(
        Error("is another tool's effect; convert it with `mote import`, or load it with mote::io"),
        name);
  }
  return scene::with_earlier_version(
      scene::read_scene(text, name, folder, options.settings, kBasicLoaders), text,
      options.settings, kBasicLoaders);
}

LoadResult load_basic_scene(const std::filesystem::path& file, const LoadOptions& options) {
  return scene::load_scene_file(file, options, parse_basic_scene);
}

}  // namespace mote
