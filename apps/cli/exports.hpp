// The [[export]] tables of a scene, as `mote check` and `mote export` validate them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/scene_source.hpp"

namespace mote::cli {

/// One variant of one export.
struct PlannedExport {
  std::string place;  ///< For messages: "my.toml:12:1: export.0".
  Effect effect;
  bake::Request request;  ///< Without its inputs, which are those of the SceneSource.
};

/// Validates the exports of `effect`, which `source` has loaded, and writes nothing. Prints every
/// error, and returns nothing if there was one.
std::optional<std::vector<PlannedExport>> plan_exports(SceneSource& source, const Effect& effect,
                                                       const Settings& settings);

}  // namespace mote::cli
