// mote list and mote new
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scene_source.hpp"

namespace mote::cli {

int run(const List& /*command*/) {
  std::size_t width = 0;
  for (const BuiltInScene& scene : built_in_scenes()) width = std::max(width, scene.name.size());
  for (const BuiltInScene& scene : built_in_scenes()) {
    print(fmt::format("{:{}}  {}\n", scene.name, width, scene.summary));
  }
  return kDone;
}

int run(const New& command) {
  const BuiltInScene* scene = find_built_in(command.name);
  if (scene == nullptr) {
    throw std::runtime_error(command.name + ": no built-in scene has that name (see `mote list`)");
  }
  const std::string name = command.output.value_or(command.name + ".toml");
  if (std::error_code error;
      name != "-" && !command.force && std::filesystem::is_regular_file(name, error)) {
    throw std::runtime_error(name + ": already exists; --force overwrites it");
  }

  TextOutput output(name);
  output.write(scene->text);
  output.finish();
  if (!command.output) print("wrote " + name + "\n");
  return kDone;
}

}  // namespace mote::cli
