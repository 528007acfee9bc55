#include "cli/job_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"

namespace mote::cli {
namespace {

/// Quotes text as one literal word for a POSIX shell.
std::string shell_quote(const std::string& text) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  if (text.find_first_of("\n\r") != std::string::npos) {
    throw Error(Error::Kind::usage,
                "--shards prints a job on each line, so no name or setting may span lines");
  }
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char letter : text) letter == '\'' ? quoted += R"('\'')" : quoted += letter;
  return quoted + "'";
}

/// Quotes a path so that it also cannot be mistaken for an option.
std::string quote_path(const std::string& name) {
  return shell_quote(name.starts_with('-') ? "./" + name : name);
}

int shard_threads(const bake::Request& request) { return std::max(request.simulation.threads, 1); }

/// The command line of a shard, without the frame range at its end.
std::string shard_command(const Render& command, const bake::Request& request) {
  std::string line = fmt::format("cd {} && {} render {} -o {} --work {}",
                                 shell_quote(std::filesystem::current_path().string()),
                                 quote_path(command.program), quote_path(request.scene),
                                 quote_path(request.output), quote_path(command.work));
  for (const std::string& setting : command.settings.list())
    line += " --set " + shell_quote(setting);
  if (request.simulation.seed) line += fmt::format(" --seed {}", *request.simulation.seed);
  if (request.duration) line += fmt::format(" --duration {}", *request.duration);
  if (request.fps) line += fmt::format(" --fps {}", *request.fps);
  if (request.width != 0) line += fmt::format(" --size {}x{}", request.width, request.height);
  if (request.alpha == Alpha::straight) line += " --transparent";
  if (request.alpha == Alpha::premultiplied) line += " --premultiplied";
  if (request.loop) line += " --loop";
  if (request.speed != 1) line += fmt::format(" --speed {}", request.speed);
  if (request.reverse) line += " --reverse";
  if (request.motion_blur != 1) line += fmt::format(" --motion-blur {}", request.motion_blur);
  if (!request.backdrop.empty()) line += " --backdrop " + quote_path(request.backdrop);
  return line + fmt::format(" --threads {} --frames", shard_threads(request));
}

std::string slurm_script(const Render& command, const bake::Request& request,
                         const std::vector<FrameRange>& shards) {
  std::string script = fmt::format(R"(#!/bin/sh
#SBATCH --job-name=mote
#SBATCH --array=0-{}
#SBATCH --cpus-per-task={}
case $SLURM_ARRAY_TASK_ID in
)",
                                   shards.size() - 1, shard_threads(request));
  for (std::size_t i = 0; i < shards.size(); ++i) {
    script += fmt::format("  {}) frames={}:{} ;;\n", i, shards[i].first, shards[i].end);
  }
  return script + fmt::format(R"(  *) echo 'This is a job array, for sbatch.' >&2; exit 2 ;;
esac
{} "$frames"
)",
                              shard_command(command, request));
}

}  // namespace

std::string job_list(const Render& command, const bake::Request& request,
                     const std::vector<FrameRange>& shards) {
  if (std::error_code error; std::filesystem::is_fifo(request.scene, error)) {
    throw Error(Error::Kind::usage,
                "--shards needs a scene that each shard can read, and not a pipe");
  }
  if (command.scheduler == Scheduler::slurm) return slurm_script(command, request, shards);
  const std::string start = shard_command(command, request);
  std::string lines;
  for (const FrameRange shard : shards) {
    lines += fmt::format("{} {}:{}\n", start, shard.first, shard.end);
  }
  return lines;
}

}  // namespace mote::cli
