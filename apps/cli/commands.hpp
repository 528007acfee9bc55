// The parsed commands. Each run() returns the exit status, or throws.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bake/request.hpp"

namespace mote::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

/// How the command line changes a scene.
struct Settings {
  std::vector<std::string> sets;    ///< Each is "PATH=VALUE".
  std::vector<std::string> params;  ///< Each is "NAME=VALUE".
  std::string variant;              ///< Empty for none, or kAllVariants.

  /// All of them as LoadOptions::settings, in the order in which they apply.
  [[nodiscard]] std::vector<std::string> list() const {
    std::vector<std::string> all;
    if (!variant.empty()) all.push_back("variant=" + variant);
    all.insert(all.end(), sets.begin(), sets.end());
    for (const std::string& param : params) all.push_back("params." + param);
    return all;
  }
};

enum class Scheduler { parallel, slurm };

struct Render {
  bake::Request request;
  Settings settings;

  std::string work;        ///< The work folder of a resumable bake, or empty.
  std::size_t shards = 0;  ///< If not 0, print this many jobs instead of rendering.
  Scheduler scheduler = Scheduler::parallel;
  bool checkpoints = false;
  std::string program = "mote";  ///< How the jobs invoke this program.
};

struct ExportAll {
  std::string scene;
  bake::SimulationOptions simulation;
};

struct Atlas {
  std::vector<std::string> images;
  std::string output;
};

struct Simulate {
  std::string scene;
  Settings settings;
  bake::SimulationOptions simulation;
  std::string output = "-";
  std::optional<double> time;
  std::optional<double> every;
  bool stats = false;
};

struct Check {
  std::vector<std::string> scenes;
  Settings settings;
  bake::SimulationOptions simulation;
};

struct Compile {
  std::string scene;
  std::optional<std::string> output;
  Settings settings;
  bake::SimulationOptions simulation;
};

struct List {
  bool by_category = false;
};

struct New {
  std::string name;
  std::optional<std::string> output;
  bool force = false;
};

struct Import {
  std::string file;
  std::optional<std::string> output;
  std::vector<std::string> emitters;
  std::vector<std::string> textures;
  bool list = false;
  bool force = false;
};

struct Edit {
  std::string scene;  ///< Empty for the gallery.
  Settings settings;
  bake::SimulationOptions simulation;
};

/// The help or the version.
struct PrintText {
  std::string text;
};

using Command = std::variant<Render, ExportAll, Atlas, Simulate, Check, Compile, List, New, Import,
                             Edit, PrintText>;

/// Also reads MOTE_SIMD. Throws a usage Error.
Command parse_arguments(int argc, const char* const* argv);

int run(const Render& command);
int run(const ExportAll& command);
int run(const Atlas& command);
int run(const Simulate& command);
int run(const Check& command);
int run(const Compile& command);
int run(const List& command);
int run(const New& command);
int run(const Import& command);
int run(const Edit& command);
int run(const PrintText& command);

}  // namespace mote::cli
