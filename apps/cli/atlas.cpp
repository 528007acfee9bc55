// mote atlas
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "mote/output.hpp"

namespace mote::cli {

int run(const Atlas& command) try {
  Progress progress("packing", 1);
  defer_signals_for(command.output);
  write_atlas({command.images.begin(), command.images.end()}, command.output,
              [&](double share) { progress.reach(share); });
  return kDone;
} catch (const std::invalid_argument& error) {
  throw UsageError(error.what());
}

}  // namespace mote::cli
