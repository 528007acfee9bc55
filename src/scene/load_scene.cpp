// The public ways into the reader and the importers.
#include "effect/limits.hpp"
#include "import/importer.hpp"
#include "scene/read_scene.hpp"
#include "scene/source_text.hpp"

namespace mote {
namespace {

std::string read_source(const std::filesystem::path& file, const scene::ReadFile& stand_in) {
  if (!stand_in) return scene::read_file(file);
  try {
    return scene::read_named_file(file, limits::kFileBytes, stand_in);
  } catch (const std::runtime_error& error) {
    scene::refuse({}, "", error.what());
  }
}

}  // namespace

LoadResult parse_scene(std::string_view text, std::string_view name, const LoadOptions& options) {
  if (is_foreign(text)) return foreign::load_bytes(text, name, options);
  const scene::Folder folder{std::filesystem::path(name).parent_path(), options.read_file};
  return scene::read_scene(text, name, folder, options.settings);
}

LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  try {
    return parse_scene(read_source(file, options.read_file), file.string(), options);
  } catch (const scene::Refusal& refusal) {
    return {std::nullopt, scene::to_diagnostics({refusal.fault}, file.string(), {})};
  }
}

ImportResult import_scene(const std::filesystem::path& file) {
  try {
    return foreign::import_bytes(scene::read_file(file), file.string(), {});
  } catch (const scene::Refusal& refusal) {
    return {std::nullopt, scene::to_diagnostics({refusal.fault}, file.string(), {})};
  }
}

}  // namespace mote
