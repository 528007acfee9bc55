// mote check
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scene_source.hpp"

namespace mote::cli {

int run(const Check& command) {
  int status = kDone;
  for (const std::string& scene : command.scenes) {
    if (load(scene, command.options)) {
      print(scene + ": ok\n");
    } else {
      status = kFailed;
    }
  }
  return status;
}

}  // namespace mote::cli
