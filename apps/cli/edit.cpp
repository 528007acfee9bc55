// mote edit. The editor is a program of its own, so that this one needs neither SDL nor OpenGL.
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/commands.hpp"

namespace mote::cli {

int run(const Edit& command) {
  std::error_code error;
  const auto self = std::filesystem::read_symlink("/proc/self/exe", error);
  std::vector<std::string> words{self.parent_path() / "mote-edit"};  // without /proc, it is on PATH

  const SceneOptions& options = command.options;
  for (const std::string& setting : options.settings) words.push_back("--set=" + setting);
  if (options.seed) words.push_back("--seed=" + std::to_string(*options.seed));
  if (options.threads != 0) words.push_back("--threads=" + std::to_string(options.threads));
  if (!command.scene.empty()) words.insert(words.end(), {"--", command.scene});

  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  execvp(argv[0], argv.data());
  if (errno != ENOENT) throw std::system_error(errno, std::generic_category(), words[0]);
  throw std::runtime_error(
      "the editor was not built: there is no " + words[0] +
      ". Building it takes SDL 2 and Dear ImGui 1.86 (on Debian 12, libsdl2-dev and "
      "libimgui-dev)");
}

}  // namespace mote::cli
