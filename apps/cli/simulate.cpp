// mote simulate
#include <algorithm>
#include <cmath>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/records.hpp"
#include "cli/scene_source.hpp"

namespace mote::cli {
namespace {

void run_to(double step, World& world, Progress& progress) {
  while (static_cast<double>(world.steps()) < step) {
    world.step();
    progress.reach(static_cast<double>(world.steps()));
  }
}

}  // namespace

int run(const Simulate& command) {
  const std::optional<Effect> effect = load(command.scene, command.options);
  if (!effect) return kFailed;
  Stage stage(*effect, command.options);
  TextOutput output(command.output);

  const double rate = effect->step_rate();
  const double last = std::round(command.time.value_or(effect->canvas().duration) * rate);
  const auto write = command.stats ? write_stats : write_particles;
  if (!command.stats) output.write(kCsvHeader);

  if (command.every) {
    // On standard output, even through a pipe, the rows would get mixed up with a bar.
    Progress progress("simulating", last, command.output != "-");
    const double every = std::max(*command.every, 1 / rate);  // no step is printed twice
    for (std::uint64_t k = 0;; ++k) {
      const double step = std::round(static_cast<double>(k) * every * rate);
      if (step > last) break;
      run_to(step, stage.world, progress);
      write(stage, output);
    }
  } else {
    {
      Progress progress("simulating", last);
      run_to(last, stage.world, progress);
    }
    write(stage, output);
  }

  output.finish();
  for (const std::string& line : stage.warnings()) report_warning(line);
  return kDone;
}

}  // namespace mote::cli
