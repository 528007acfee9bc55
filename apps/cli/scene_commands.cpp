// mote check, mote list, mote new and mote edit
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/exports.hpp"
#include "cli/scene_source.hpp"
#include "edit/launch_options.hpp"
#include "platform/process.hpp"
#include "scene/built_in_scenes.hpp"

namespace mote::cli {

int run(const Check& command) {
  int status = kExitSuccess;
  for (const std::string& scene : command.scenes) {
    SceneSource source(scene);
    const std::vector<LoadedVariant> variants = source.load_variants(command.settings);
    if (!variants.empty() && plan_exports(source, variants[0].effect, variants[0].settings)) {
      print(scene + ": ok\n");
    } else {
      status = kExitFailure;
    }
  }
  return status;
}

int run(const List& command) {
  std::size_t width = 0;
  std::map<std::string_view, std::vector<BuiltInScene>> groups;
  for (const BuiltInScene& scene : built_in_scenes()) {
    width = std::max(width, scene.name.size());
    groups[command.by_category ? category_of(scene) : ""].push_back(scene);
  }
  for (const auto& [category, scenes] : groups) {
    if (command.by_category) print(fmt::format("{}\n", category));
    for (const BuiltInScene& scene : scenes) {
      print(fmt::format("{}{:{}}  {}\n", command.by_category ? "  " : "", scene.name, width,
                        scene.summary));
    }
  }
  return kExitSuccess;
}

int run(const New& command) {
  const BuiltInScene* scene = scene::find_built_in(command.name);
  if (scene == nullptr) {
    throw std::runtime_error(command.name + ": no built-in scene has that name (see `mote list`)");
  }
  const std::string name = command.output.value_or(command.name + ".toml");
  if (std::error_code error;
      name != "-" && !command.force && std::filesystem::is_regular_file(name, error)) {
    throw std::runtime_error(name + ": already exists; --force overwrites it");
  }

  TextOutput output(name, {});
  output.write(scene->text);
  output.finish();
  if (!command.output) print("wrote " + name + "\n");
  return kExitSuccess;
}

// The editor is a separate program, so that this one needs neither SDL nor OpenGL.
int run(const Edit& command) {
  const bake::SimulationOptions& simulation = command.simulation;
  edit::LaunchOptions options{simulation.threads, simulation.simd, command.scene,
                              command.settings.list()};
  if (simulation.seed) options.settings.push_back("seed=" + std::to_string(*simulation.seed));
  if (options.scene.empty() && !options.settings.empty()) {
    throw Error(Error::Kind::usage, "--set, --param, --variant and --seed need a SCENE");
  }
  const std::filesystem::path editor = platform::sibling_program("mote-edit");
  try {
    platform::replace_process(editor, edit::to_arguments(options));
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw Error("the editor was not built: there is no " + editor.string() +
                ". Building it takes SDL 2 and Dear ImGui 1.86 (on Debian 12, libsdl2-dev and "
                "libimgui-dev)");
  }
}

}  // namespace mote::cli
