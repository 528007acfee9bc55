// The commands, as the command line asks for them. Each run() returns the exit status, or throws.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "mote/execution.hpp"
#include "mote/output.hpp"

namespace mote::cli {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kMisused = 2;

/// Ends the program with kMisused. Any other exception ends it with kFailed.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What every command that takes a scene accepts.
struct SceneOptions {
  std::vector<std::string> settings;
  std::optional<std::uint64_t> seed;
  int threads = 0;  ///< 0 for every core.
  Simd simd = Simd::best;
};

/// From `first` up to but without `end`.
struct FrameRange {
  std::size_t first = 0;
  std::size_t end = std::numeric_limits<std::size_t>::max();
};

enum class Scheduler { parallel, slurm };

struct Render {
  std::string scene;
  SceneOptions options;
  std::string output;
  std::optional<double> time;
  std::optional<double> duration;
  std::optional<double> fps;
  int width = 0;  ///< 0 for the canvas's own size.
  int height = 0;
  std::optional<FrameRange> frames;
  Alpha alpha = Alpha::none;
  bool sheet = false;
  bool loop = false;

  std::string work;        ///< The folder of a bake that can be split; empty for none.
  std::size_t shards = 0;  ///< Unless it is 0, they are printed and nothing is drawn.
  Scheduler scheduler = Scheduler::parallel;
  bool checkpoints = false;
  std::string program = "mote";  ///< As the shards are to call it.
};

struct Atlas {
  std::vector<std::string> images;
  std::string output;
};

struct Simulate {
  std::string scene;
  SceneOptions options;
  std::string output = "-";
  std::optional<double> time;
  std::optional<double> every;
  bool stats = false;
};

struct Check {
  std::vector<std::string> scenes;
  SceneOptions options;
};

struct List {};

struct New {
  std::string name;
  std::optional<std::string> output;
  bool force = false;
};

struct Import {
  std::string file;
  std::optional<std::string> output;
  bool force = false;
};

struct Edit {
  std::string scene;  ///< Empty for the gallery.
  SceneOptions options;
};

/// The help or the version.
struct Show {
  std::string text;
};

using Command = std::variant<Render, Atlas, Simulate, Check, List, New, Import, Edit, Show>;

/// Also reads MOTE_SIMD. Throws UsageError.
Command parse_arguments(int argc, const char* const* argv);

int run(const Render& command);
int run(const Atlas& command);
int run(const Simulate& command);
int run(const Check& command);
int run(const List& command);
int run(const New& command);
int run(const Import& command);
int run(const Edit& command);
int run(const Show& command);

}  // namespace mote::cli
