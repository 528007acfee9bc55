#include "cli/scene_source.hpp"

#include <filesystem>

#include <set>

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

constexpr std::string_view kPlaceholder = "{variant}";

std::optional<Effect> load_effect(const std::string& scene, const Settings& settings,
                                  std::vector<std::filesystem::path>* inputs,
                                  std::set<std::string>& reported) {
  LoadResult result = read(scene, {.settings = settings.list(), .files_read = inputs});
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.file == "--set variant=" + settings.variant)
      diagnostic.file = "--variant " + settings.variant;
    for (const std::string& param : settings.params) {
      if (diagnostic.file == "--set params." + param) diagnostic.file = "--param " + param;
    }
    if (reported.count(to_string(diagnostic)) == 0) report(to_string(diagnostic));
  }
  for (const Diagnostic& diagnostic : result.diagnostics) reported.insert(to_string(diagnostic));
  return result.effect;
}

}  // namespace

std::string LoadedVariant::expand(std::string name) const {
  if (settings.variant.empty()) return name;
  for (std::size_t at = 0; (at = name.find(kPlaceholder, at)) != std::string::npos;) {
    name.replace(at, kPlaceholder.size(), settings.variant);
  }
  return name;
}

void require_variant_in(const std::string& name, const char* option, const Settings& settings) {
  if (settings.variant != kAllVariants || name.find(kPlaceholder) != std::string::npos) return;
  throw Error(Error::Kind::usage,
              std::string("--variant all needs {variant} in the name of ") + option);
}

std::vector<LoadedVariant> load_variants(const std::string& scene, const Settings& settings,
                                         std::vector<std::filesystem::path>* inputs) {
  const bool all = settings.variant == kAllVariants;
  if (std::error_code error; all && std::filesystem::is_fifo(scene, error)) {
    throw Error(Error::Kind::usage,
                "--variant all reads the scene again for each, so it needs a file");
  }
  Settings own = settings;
  if (all) own.variant.clear();
  std::set<std::string> reported;
  const std::optional<Effect> first = load_effect(scene, own, inputs, reported);
  if (!first) return {};
  if (!all) return {{*first, own}};

  if (first->variants().empty()) report(scene + ": --variant all: the scene has no [variant.NAME]");
  std::vector<LoadedVariant> variants;
  for (const std::string_view name : first->variants()) {
    own.variant = name;
    const std::optional<Effect> effect = load_effect(scene, own, nullptr, reported);
    if (!effect) return {};
    variants.push_back({*effect, own});
  }
  return variants;
}

}  // namespace mote::cli
