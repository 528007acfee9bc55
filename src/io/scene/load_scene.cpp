// The public ways into the reader.
#include "effect_limits.hpp"
#include "mote/scene.hpp"
#include "read_scene.hpp"
#include "source_text.hpp"

namespace mote {
namespace scene {
namespace {

std::string read_source(const std::filesystem::path& file, const ReadFile& stand_in) {
  if (!stand_in) return read_file(file);
  try {
    return read_named_file(file, limits::kFileBytes, stand_in);
  } catch (const std::runtime_error& error) {
    refuse({}, "", error.what());
  }
}

}  // namespace
}  // namespace scene

LoadResult parse_scene(std::string_view text, std::string_view name, const LoadOptions& options) {
  const scene::Folder folder{std::filesystem::path(name).parent_path(), options.read_file};
  return scene::read_scene(text, name, folder, options.settings);
}

LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  try {
    return parse_scene(scene::read_source(file, options.read_file), file.string(), options);
  } catch (const scene::Refusal& refusal) {
    return {std::nullopt, scene::to_diagnostics({refusal.fault}, file.string(), {})};
  }
}

}  // namespace mote
