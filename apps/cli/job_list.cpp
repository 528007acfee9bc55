#include "cli/job_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace mote::cli {
namespace {

/// As one word of a POSIX shell, which takes nothing in it for syntax.
std::string word(const std::string& text) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  if (text.find_first_of("\n\r") != std::string::npos) {
    throw UsageError("--shards prints a job on each line, so no name or setting may span lines");
  }
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char letter : text) letter == '\'' ? quoted += R"('\'')" : quoted += letter;
  return quoted + "'";
}

/// The same, and nothing takes it for an option.
std::string file_word(const std::string& name) {
  return word(name.starts_with('-') ? "./" + name : name);
}

int threads_of(const Render& command) { return std::max(command.options.threads, 1); }

/// Lacks only the range of frames at its end.
std::string shard_command(const Render& command) {
  std::string line =
      fmt::format("cd {} && {} render {} -o {} --work {}", word(std::filesystem::current_path()),
                  file_word(command.program), file_word(command.scene), file_word(command.output),
                  file_word(command.work));
  for (const std::string& setting : command.options.settings) line += " --set " + word(setting);
  if (command.options.seed) line += fmt::format(" --seed {}", *command.options.seed);
  if (command.duration) line += fmt::format(" --duration {}", *command.duration);
  if (command.fps) line += fmt::format(" --fps {}", *command.fps);
  if (command.width != 0) line += fmt::format(" --size {}x{}", command.width, command.height);
  if (command.alpha == Alpha::straight) line += " --transparent";
  if (command.alpha == Alpha::premultiplied) line += " --premultiplied";
  if (command.loop) line += " --loop";
  return line + fmt::format(" --threads {} --frames", threads_of(command));
}

std::string slurm_script(const Render& command, const std::vector<FrameRange>& shards) {
  std::string script = fmt::format(R"(#!/bin/sh
#SBATCH --job-name=mote
#SBATCH --array=0-{}
#SBATCH --cpus-per-task={}
case $SLURM_ARRAY_TASK_ID in
)",
                                   shards.size() - 1, threads_of(command));
  for (std::size_t i = 0; i < shards.size(); ++i) {
    script += fmt::format("  {}) frames={}:{} ;;\n", i, shards[i].first, shards[i].end);
  }
  return script + fmt::format(R"(  *) echo 'This is a job array, for sbatch.' >&2; exit 2 ;;
esac
{} "$frames"
)",
                              shard_command(command));
}

}  // namespace

std::vector<FrameRange> split(FrameRange frames, std::size_t count) {
  const std::size_t length = frames.end - frames.first;
  count = std::min(count, length);
  std::vector<FrameRange> shards;
  for (std::size_t i = 0; i < count; ++i) {
    shards.push_back({frames.first + length * i / count, frames.first + length * (i + 1) / count});
  }
  return shards;
}

std::string job_list(const Render& command, const std::vector<FrameRange>& shards) {
  if (std::error_code error; std::filesystem::is_fifo(command.scene, error)) {
    throw UsageError("--shards needs a scene that each shard can read, and not a pipe");
  }
  if (command.scheduler == Scheduler::slurm) return slurm_script(command, shards);
  const std::string start = shard_command(command);
  std::string lines;
  for (const FrameRange shard : shards) {
    lines += fmt::format("{} {}:{}\n", start, shard.first, shard.end);
  }
  return lines;
}

}  // namespace mote::cli
