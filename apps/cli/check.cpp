// mote check
#include "commands.hpp"
#include "console.hpp"
#include "scene_source.hpp"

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
