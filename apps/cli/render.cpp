// mote render and mote atlas
#include <optional>

#include "bake/bake.hpp"
#include "bake/resumable_bake.hpp"
#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console_listener.hpp"
#include "cli/job_list.hpp"
#include "cli/scene_source.hpp"
#include "platform/signals.hpp"

namespace mote::cli {
namespace {

void print_shards(const Render& command, bake::ResumableBake& resumable) {
  const std::vector<FrameRange> shards = bake::split_frames(resumable.frames(), command.shards);
  // The list is made first, so that a usage error leaves no work folder.
  const std::string jobs = job_list(command, resumable.shard_request(), shards);
  resumable.prepare(command.checkpoints ? shards : std::vector<FrameRange>{});
  print(jobs);
}

void render(const Render& command, const Effect& effect) {
  ConsoleListener listener;
  if (command.work.empty()) {
    bake::run_bake(effect, command.request, listener);
  } else {
    bake::ResumableBake resumable(effect, command.request, command.work, listener);
    command.shards > 0 ? print_shards(command, resumable) : resumable.run();
  }
}

}  // namespace

int run(const Render& command) {
  require_variant_in(command.request.output, "-o", command.settings);
  if (!command.work.empty()) require_variant_in(command.work, "--work", command.settings);
  if (command.scheduler == Scheduler::slurm && command.settings.variant == kAllVariants) {
    throw Error(Error::Kind::usage, "a job array is for one variant, not for --variant all");
  }
  Render own = command;
  const auto variants = load_variants(command.request.scene, command.settings, &own.request.inputs);
  for (const LoadedVariant& variant : variants) {
    own.settings = variant.settings;
    own.request.output = variant.expand(command.request.output);
    own.work = variant.expand(command.work);
    render(own, variant.effect);
  }
  return variants.empty() ? kExitFailure : kExitSuccess;
}

int run(const Atlas& command) {
  ProgressBar bar("packing", 1);
  platform::defer_signals_for(command.output);
  write_atlas({command.images.begin(), command.images.end()}, command.output,
              [&](double fraction) { bar.update(fraction); });
  return kExitSuccess;
}

}  // namespace mote::cli
