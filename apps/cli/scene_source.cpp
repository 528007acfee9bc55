#include "cli/scene_source.hpp"

#include <filesystem>

#include "cli/console.hpp"

namespace mote::cli {
namespace {

LoadResult read(const std::string& scene, const LoadOptions& options) {
  std::error_code error;
  const auto file = std::filesystem::status(scene, error);
  if (is_regular_file(file) || is_fifo(file)) return load_scene(scene, options);
  if (const BuiltInScene* built_in = find_built_in(scene)) {
    return parse_scene(built_in->text, built_in->name, options);
  }

  Diagnostic fault;
  fault.file = scene;
  if (exists(file)) {
    fault.cause = is_directory(file) ? "a folder, not a file" : "not a regular file";
  } else {
    fault.cause = status_known(file) ? "no such file" : error.message();
  }
  fault.cause += ", and no built-in scene has that name (see `mote list`)";
  return {std::nullopt, {fault}};
}

}  // namespace

const BuiltInScene* find_built_in(std::string_view name) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    if (scene.name == name) return &scene;
  }
  return nullptr;
}

std::optional<Effect> load(const std::string& scene, const SceneOptions& options) {
  const LoadResult result = read(scene, {.settings = options.settings});
  for (const Diagnostic& diagnostic : result.diagnostics) report(to_string(diagnostic));
  return result.effect;
}

}  // namespace mote::cli
