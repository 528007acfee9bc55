// mote export
#include "cli/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "bake/bake.hpp"
#include "bake/destination.hpp"
#include "bake/exports.hpp"
#include "bake/frame_renderer.hpp"
#include "base/error.hpp"
#include "cli/console_listener.hpp"
#include "encode/sheet_files.hpp"
#include "platform/files.hpp"
#include "platform/output_folders.hpp"

namespace mote::cli {
namespace {

namespace fs = std::filesystem;

std::string place_of(const std::string& scene, const Export& entry, std::size_t index) {
  const std::string at = entry.line > 0 ? fmt::format(":{}:{}", entry.line, entry.column) : "";
  return fmt::format("{}{}: export.{}", scene, at, index);
}

/// Reports a failure of `work` at its export, and returns whether there was none.
template <class Work>
bool succeeds(const std::string& place, Work work) {
  const auto fail = [&](const std::exception& error) {
    platform::throw_if_interrupted();
    report(place + ": " + error.what());
    return false;
  };
  try {
    work();
    return true;
  } catch (const std::runtime_error& error) {
    return fail(error);
  } catch (const std::invalid_argument& error) {
    return fail(error);
  }
}

/// Checks exports one by one, each also against the earlier ones.
class Validator {
 public:
  Validator(platform::Inputs inputs, std::size_t exports)
      : inputs_(inputs),
        max_frames_(std::clamp<std::size_t>(kMaxFrames / std::max<std::size_t>(exports, 1), 1,
                                            kMaxFramesEach)) {}

  void validate(const PlannedExport& planned) {
    const bake::Request& request = planned.request;
    const bake::Plan plan = bake::plan_bake(request, planned.effect.canvas());
    if (!readable_backdrops_.contains(request.backdrop)) bake::load_backdrop(request);
    readable_backdrops_.insert(request.backdrop);
    if (request.sheet) claim(encode::json_beside(request.output), planned);
    if (plan.format->layout != encode::Layout::sequence) return claim(request.output, planned);
    for (std::size_t n = 0; n < std::min(plan.frames.count(), max_frames_); ++n) {
      claim(frame_file(request.output, plan.frames.first + n).value(), planned);
    }
  }

 private:
  // The numbered frames that are claimed, over all exports and in one. Later frames are checked
  // against the inputs when their output is opened.
  static constexpr std::size_t kMaxFrames = 100'000;
  static constexpr std::size_t kMaxFramesEach = 10'000;

  struct Claim {
    fs::path file;
    std::string place;  ///< Of the export that writes it.
  };

  /// Throws if the file is an input, or an earlier export writes it.
  void claim(const fs::path& file, const PlannedExport& planned) {
    platform::check_not_input(file, inputs_);
    const auto [earlier, is_new] =
        claims_.emplace(bake::output_key(file), Claim{file, planned.place});
    if (is_new) return;
    const auto& [other, place] = earlier->second;
    const bool same_name = weakly_canonical(absolute(other)) == weakly_canonical(absolute(file));
    throw Error(
        file.string() + ": is also written by " + place +
        (same_name ? "" : ", on systems that take " + other.string() + " for the same file"));
  }

  platform::Inputs inputs_;
  std::size_t max_frames_;
  std::set<std::string> readable_backdrops_;
  std::map<std::string, Claim> claims_;  ///< By output_key().
};

}  // namespace

std::optional<std::vector<PlannedExport>> plan_exports(SceneSource& source, const Effect& effect,
                                                       const Settings& settings) {
  const fs::path folder = fs::path(source.name()).parent_path();
  std::vector<PlannedExport> all;
  std::map<std::vector<std::string>, Effect> by_settings{{settings.list(), effect}};
  bool valid = true;
  for (std::size_t index = 0; const Export& entry : bake::exports_of(effect)) {
    const std::string place = place_of(source.name(), entry, index++);
    for (const std::string& variant : bake::variants_of(entry, effect)) {
      Settings own{settings.sets, settings.params, variant};
      for (const std::string& set : entry.settings.value_or(Names{})) own.sets.push_back(set);
      for (const std::string& param : entry.params.value_or(Names{})) own.params.push_back(param);
      // A pipe cannot be read again.
      const auto known = by_settings.find(source.is_pipe() ? settings.list() : own.list());
      if (const std::optional<Effect> loaded =
              known != by_settings.end() ? known->second : source.load(own, place)) {
        by_settings.emplace(own.list(), *loaded);
        all.push_back({place, *loaded, bake::to_request(entry, folder, variant)});
      } else {
        valid = false;
      }
    }
  }

  for (const PlannedExport& planned : all) {
    if (!planned.request.backdrop.empty()) source.add_input(planned.request.backdrop);
  }
  Validator validator(source.inputs(), all.size());
  std::string failed;  // the other variants of an export would repeat its error
  for (PlannedExport& planned : all) {
    planned.request.scene = source.name();
    if (planned.place == failed || succeeds(planned.place, [&] { validator.validate(planned); }))
      continue;
    failed = planned.place;
  }
  return valid && failed.empty() ? std::optional(std::move(all)) : std::nullopt;
}

int run(const ExportAll& command) {
  SceneSource source(command.scene);
  if (source.is_pipe()) {
    throw Error(Error::Kind::usage, "exports are written beside the scene, so it cannot be a pipe");
  }
  const std::optional<Effect> effect = source.load({});
  const auto exports = effect ? plan_exports(source, *effect, {}) : std::nullopt;
  if (!exports) return kExitFailure;
  if (exports->empty())
    throw Error(command.scene + ": has no [[export]] (see `mote export --help`)");

  const auto request_of = [&](const PlannedExport& planned) {
    bake::Request request = planned.request;
    request.inputs = source.inputs();
    request.simulation.threads = command.simulation.threads;
    request.simulation.simd = command.simulation.simd;
    return request;
  };

  // Every output is opened once before any is written, which finds those that cannot be.
  platform::OutputFolders folders;
  ConsoleListener listener;
  for (const PlannedExport& planned : *exports) {
    const bake::Request request = request_of(planned);
    const auto open = [&] {
      folders.create_for(request.output);
      bake::open_destination(request, bake::plan_bake(request, planned.effect.canvas()), listener);
    };
    if (!succeeds(planned.place, open)) return kExitFailure;
  }
  int status = kExitSuccess;
  for (const PlannedExport& planned : *exports) {
    const auto write = [&] {
      ConsoleListener own;
      bake::run_bake(planned.effect, request_of(planned), own);
    };
    if (succeeds(planned.place, write)) {
      print("wrote " + planned.request.output + "\n");
    } else {
      status = kExitFailure;
    }
  }
  return status;
}

}  // namespace mote::cli
