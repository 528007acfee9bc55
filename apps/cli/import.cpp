// mote import
#include "mote/import.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <list>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace mote::cli {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& file, const std::string& bytes) {
  std::error_code error;
  if (fs::file_size(file, error) != bytes.size()) return false;
  std::ifstream stream(file, std::ios::binary);
  return std::equal(bytes.begin(), bytes.end(), std::istreambuf_iterator<char>(stream),
                    std::istreambuf_iterator<char>());
}

[[noreturn]] void refuse(const fs::path& file, const char* cause) {
  throw std::runtime_error(file.string() + ": " + cause);
}

}  // namespace

int run(const Import& command) {
  const fs::path scene = command.output.value_or(fs::path(command.file).stem().string() + ".toml");
  if (scene == "-") throw UsageError("--output: a scene needs a folder for its textures");
  const ImportResult result = import_scene(command.file);
  for (const Diagnostic& diagnostic : result.diagnostics) report(to_string(diagnostic));
  if (!result.scene) return kFailed;

  std::error_code error;
  if (fs::equivalent(scene, command.file, error))
    refuse(scene, "is the file that is being imported");
  if (!command.force && fs::is_regular_file(scene, error))
    refuse(scene, "already exists; --force overwrites it");

  // Nothing appears until all is written, and the scene comes last.
  OutputFile text(scene);
  text.write(result.scene->text);
  std::list<OutputFile> textures;
  std::string written = "wrote " + scene.string();
  for (const auto& [name, bytes] : result.scene->files) {
    const fs::path file = scene.parent_path() / name;
    if (file == scene) refuse(scene, "is the name of one of its textures");
    if (holds(file, bytes)) continue;
    if (const fs::file_status status = fs::symlink_status(file, error); fs::exists(status)) {
      // Writing through a link could leave the folder.
      if (!fs::is_regular_file(status))
        refuse(file, "is in the way of a texture, and is not a plain file");
      if (!command.force)
        refuse(file, "already exists and is another image; --force overwrites it");
    }
    textures.emplace_back(file).write(bytes);
    written += ", " + file.string();
  }
  for (OutputFile& texture : textures) texture.finish();
  text.finish();
  print(written + '\n');
  return kDone;
}

}  // namespace mote::cli
