#include "cli/scene_source.hpp"

#include <algorithm>
#include <filesystem>

#include "bake/exports.hpp"
#include "base/error.hpp"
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

bool SceneSource::is_pipe() const {
  std::error_code error;
  return std::filesystem::is_fifo(name_, error);
}

void SceneSource::add_input(const std::filesystem::path& file) {
  if (std::find(inputs_.begin(), inputs_.end(), file) == inputs_.end()) inputs_.push_back(file);
}

std::optional<Effect> SceneSource::load(const Settings& settings, const std::string& origin) {
  LoadResult result = read(name_, {.settings = settings.list(), .files_read = &inputs_});
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.file == "--set variant=" + settings.variant)
      diagnostic.file = "--variant " + settings.variant;
    for (const std::string& param : settings.params) {
      if (diagnostic.file == "--set params." + param) diagnostic.file = "--param " + param;
    }
    if (!origin.empty() && diagnostic.file.starts_with("--"))
      diagnostic.file.insert(0, origin + ": ");
    if (reported_.count(to_string(diagnostic)) == 0) report(to_string(diagnostic));
  }
  for (const Diagnostic& diagnostic : result.diagnostics) reported_.insert(to_string(diagnostic));
  return result.effect;
}

std::string LoadedVariant::expand(std::string name) const {
  return bake::expand_variant(std::move(name), settings.variant);
}

void require_variant_in(const std::string& name, const char* option, const Settings& settings) {
  if (settings.variant != kAllVariants || name.find(kVariantPlaceholder) != std::string::npos)
    return;
  throw Error(Error::Kind::usage,
              std::string("--variant all needs {variant} in the name of ") + option);
}

std::vector<LoadedVariant> SceneSource::load_variants(const Settings& settings) {
  const bool all = settings.variant == kAllVariants;
  if (all && is_pipe()) {
    throw Error(Error::Kind::usage,
                "--variant all reads the scene again for each, so it needs a file");
  }
  Settings own = settings;
  if (all) own.variant.clear();
  const std::optional<Effect> first = load(own);
  if (!first) return {};
  if (!all) return {{*first, own}};

  if (first->variants().empty()) report(name_ + ": --variant all: the scene has no [variant.NAME]");
  std::vector<LoadedVariant> variants;
  for (const std::string_view name : first->variants()) {
    own.variant = name;
    const std::optional<Effect> effect = load(own);
    if (!effect) return {};
    variants.push_back({*effect, own});
  }
  return variants;
}

std::vector<LoadedVariant> load_variants(const std::string& scene, const Settings& settings,
                                         std::vector<std::filesystem::path>* inputs) {
  SceneSource source(scene);
  std::vector<LoadedVariant> variants = source.load_variants(settings);
  if (inputs != nullptr) *inputs = source.inputs();
  return variants;
}

}  // namespace mote::cli
