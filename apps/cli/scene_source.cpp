#include "cli/scene_source.hpp"

#include <filesystem>

#include "cli/console.hpp"
#include "scene/built_in_scenes.hpp"

namespace mote::cli {
namespace {

LoadResult read(const std::string& scene, const LoadOptions& options) {
  std::error_code error;
  const auto file = std::filesystem::status(scene, error);
  if (is_regular_file(file) || is_fifo(file)) return load_scene(scene, options);
  if (const BuiltInScene* built_in = scene::find_built_in(scene)) {
    return parse_scene(built_in->text, built_in->name, options);
  }

  Diagnostic diagnostic;
  diagnostic.file = scene;
  if (exists(file)) {
    diagnostic.cause = is_directory(file) ? "a folder, not a file" : "not a regular file";
  } else {
    diagnostic.cause = status_known(file) ? "no such file" : error.message();
  }
  diagnostic.cause += ", and no built-in scene has that name (see `mote list`)";
  return {std::nullopt, {diagnostic}};
}

}  // namespace

std::optional<Effect> load_effect(const std::string& scene, const Settings& settings,
                                  std::vector<std::filesystem::path>* inputs) {
  const LoadResult result = read(scene, {.settings = settings, .files_read = inputs});
  for (const Diagnostic& diagnostic : result.diagnostics) report(to_string(diagnostic));
  return result.effect;
}

}  // namespace mote::cli
