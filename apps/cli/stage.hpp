// One effect, played once in a world of its own.
#pragma once

#include "cli/commands.hpp"
#include "mote/world.hpp"

namespace mote::cli {

struct Stage {
  /// Starts the effect at time 0, or else goes on from a snapshot, with `instance` null.
  Stage(const Effect& played, const SceneOptions& options,
        std::span<const std::byte> snapshot = {});

  /// Of the last step.
  [[nodiscard]] double time() const;

  /// Over all emitters.
  [[nodiscard]] Counts totals() const;

  /// A line if a capacity has refused any births, and one if pairs were left out.
  [[nodiscard]] std::vector<std::string> warnings() const;

  Effect effect;
  ThreadPool pool;
  Execution execution;
  World world;
  Instance instance;
};

}  // namespace mote::cli
