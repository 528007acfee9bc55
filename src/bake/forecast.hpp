// What a bake will make, from a sample of its frames. plan_bake() tells the rest, at no cost.
#pragma once

#include <cstdint>
#include <optional>

#include "bake/plan.hpp"

namespace mote::bake {

struct Forecast {
  Plan plan;
  /// A sheet's. Content that only the other frames have may make the real cells a little larger.
  std::optional<encode::SheetLayout> layout;
  /// An estimate for all the files, before Request::max_size gives anything up.
  std::uint64_t bytes = 0;
};

/// Simulates the whole bake, but draws and encodes at most 24 frames, into the folder for temporary
/// files. Run it on a thread of its own, and cancel it through the listener. It throws as
/// run_bake() does, but does not look at the output.
Forecast forecast_bake(const Effect& effect, const Request& request, ProgressListener& listener);

}  // namespace mote::bake
