// mote compile
#include <filesystem>
#include <list>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scene_source.hpp"
#include "mote/compiled.hpp"

namespace mote::cli {

int run(const Compile& command) {
  const std::string output =
      command.output.value_or(std::filesystem::path(command.scene).stem().string() + ".motefx");
  // A slip such as -o my.toml would replace a scene.
  if (output != "-" && !lower_case(output).ends_with(".motefx")) {
    throw Error(Error::Kind::usage, "--output: the name must end in .motefx, or be -");
  }
  require_variant_in(output, "--output", command.settings);
  Settings settings = command.settings;
  if (const auto& seed = command.simulation.seed) {
    settings.sets.push_back("seed=" + std::to_string(*seed));
  }
  std::vector<std::filesystem::path> inputs;
  const std::vector<LoadedVariant> variants = load_variants(command.scene, settings, &inputs);
  if (variants.empty()) return kExitFailure;

  // No file appears until all are written.
  std::list<TextOutput> files;
  for (const LoadedVariant& variant : variants) {
    const std::vector<std::byte> bytes = save_compiled(variant.effect);
    files.emplace_back(variant.expand(output), inputs)
        .write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  for (TextOutput& file : files) file.finish();
  if (!command.output) print("wrote " + output + "\n");
  return kExitSuccess;
}

}  // namespace mote::cli
