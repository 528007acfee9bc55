// How `mote edit` passes its options to the mote-edit program. Only `mote` knows the command line's
// grammar, so these arguments are already validated and in fixed positions. It is header-only, so
// that `mote` does not link this module.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mote/execution.hpp"

namespace mote::edit {

struct LaunchOptions {
  int threads = 0;  ///< 0 for one per core.
  Simd simd = Simd::best;
  std::string scene;                  ///< Empty for the gallery.
  std::vector<std::string> settings;  ///< Each is "PATH=VALUE".
};

inline constexpr std::string_view kLaunchMarker = "--launched-by-mote";

inline std::vector<std::string> to_arguments(const LaunchOptions& options) {
  std::vector<std::string> arguments{std::string(kLaunchMarker), std::to_string(options.threads),
                                     std::to_string(static_cast<int>(options.simd)), options.scene};
  arguments.insert(arguments.end(), options.settings.begin(), options.settings.end());
  return arguments;
}

/// Returns nothing if the arguments did not come from to_arguments().
inline std::optional<LaunchOptions> from_arguments(const std::vector<std::string>& arguments) {
  if (arguments.size() < 4 || arguments[0] != kLaunchMarker) return std::nullopt;
  return LaunchOptions{std::stoi(arguments[1]),
                       static_cast<Simd>(std::stoi(arguments[2])),
                       arguments[3],
                       {arguments.begin() + 4, arguments.end()}};
}

}  // namespace mote::edit
