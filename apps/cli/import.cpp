// mote import
#include "mote/import.hpp"

#include <algorithm>
#include <filesystem>
#include <list>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "platform/files.hpp"

namespace mote::cli {
namespace {

namespace fs = std::filesystem;

bool has_contents(const fs::path& file, const std::string& bytes) {
  std::error_code error;
  if (fs::file_size(file, error) != bytes.size()) return false;
  return platform::try_read_file(file) == bytes;
}

[[noreturn]] void fail(const fs::path& file, const char* cause) {
  throw std::runtime_error(file.string() + ": " + cause);
}

int list(const std::vector<ImportedEmitter>& emitters) {
  for (auto [name, source] : emitters) {
    std::replace_if(
        source.begin(), source.end(), [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    if (!source.empty()) name += '\t' + source;
    print(name + '\n');
  }
  return kExitSuccess;
}

}  // namespace

int run(const Import& command) {
  const fs::path scene = command.output.value_or(fs::path(command.file).stem().string() + ".toml");
  if (scene == "-")
    throw Error(Error::Kind::usage, "--output: a scene needs a folder for its textures");
  std::vector<fs::path> inputs;
  std::vector<ImportedEmitter> emitters;
  const ImportResult result =
      import_scene(command.file, {command.emitters, command.textures, &inputs, &emitters});
  if (command.list && !emitters.empty()) return list(emitters);
  for (const Diagnostic& diagnostic : result.diagnostics) report(to_string(diagnostic));
  if (!result.scene) return kExitFailure;

  // No file appears until all are written, and the scene is committed last.
  OutputFile text(scene, inputs);
  std::error_code error;
  if (!command.force && fs::is_regular_file(scene, error))
    fail(scene, "already exists; --force overwrites it");
  text.write(result.scene->text);
  std::list<OutputFile> textures;
  std::string written = "wrote " + scene.string();
  for (const auto& [name, bytes] : result.scene->files) {
    const fs::path file = scene.parent_path() / name;
    if (file == scene) fail(scene, "is the name of one of its textures");
    if (has_contents(file, bytes)) continue;
    platform::check_not_input(file, inputs);  // before --force is suggested
    if (const fs::file_status status = fs::symlink_status(file, error); fs::exists(status)) {
      // Writing through a link could leave the folder.
      if (!fs::is_regular_file(status))
        fail(file, "is in the way of a texture, and is not a plain file");
      if (!command.force) fail(file, "already exists and is another image; --force overwrites it");
    }
    textures.emplace_back(file, inputs).write(bytes);
    written += ", " + file.string();
  }
  for (OutputFile& texture : textures) texture.finish();
  text.finish();
  print(written + '\n');
  return kExitSuccess;
}

}  // namespace mote::cli
