// mote simulate
#include <algorithm>
#include <cmath>

#include "bake/bake.hpp"
#include "cli/commands.hpp"
#include "cli/records.hpp"
#include "cli/scene_source.hpp"

namespace mote::cli {
namespace {

void run_to(double step, bake::Playback& playback, ProgressBar& progress) {
  while (static_cast<double>(playback.world().steps()) < step) {
    playback.step();
    progress.update(static_cast<double>(playback.world().steps()));
  }
}

void simulate(const Simulate& command, const LoadedVariant& variant,
              const std::vector<std::filesystem::path>& inputs) {
  const Effect& effect = variant.effect;
  const double rate = effect.step_rate();
  const double last = std::round(command.time.value_or(effect.canvas().duration) * rate);
  ThreadPool pool(command.simulation.threads);
  bake::Playback playback(effect, command.simulation.playback(effect, last / rate, pool));
  TextOutput output(variant.expand(command.output), inputs);

  const auto write = command.stats ? write_stats : write_particles;
  if (!command.stats) output.write(kCsvHeader);

  if (command.every) {
    // Rows on standard output, even through a pipe, would be interleaved with the bar.
    ProgressBar progress("simulating", last, command.output != "-");
    const double every = std::max(*command.every, 1 / rate);  // no step is printed twice
    for (std::uint64_t k = 0;; ++k) {
      const double step = std::round(static_cast<double>(k) * every * rate);
      if (step > last) break;
      run_to(step, playback, progress);
      write(playback, output);
    }
  } else {
    {
      ProgressBar progress("simulating", last);
      run_to(last, playback, progress);
    }
    write(playback, output);
  }

  output.finish();
  for (const std::string& line : bake::limit_warnings(playback)) report_warning(line);
}

}  // namespace

int run(const Simulate& command) {
  require_variant_in(command.output, "-o", command.settings);
  std::vector<std::filesystem::path> inputs;
  const auto variants = load_variants(command.scene, command.settings, &inputs);
  for (const LoadedVariant& variant : variants) simulate(command, variant, inputs);
  return variants.empty() ? kExitFailure : kExitSuccess;
}

}  // namespace mote::cli
