// A stage and the film of it.
#pragma once

#include <string>
#include <string_view>

#include "cli/bake.hpp"
#include "cli/stage.hpp"
#include "mote/film.hpp"
#include "mote/loop.hpp"

namespace mote::cli {

class Take {
 public:
  /// Starts at time 0, or from what checkpoint() gave for the same effect and command.
  Take(const Effect& effect, const Render& command, std::string_view saved = {});

  /// Goes there in slices, so that the bar moves and Ctrl-C is heard.
  Picture shoot(double time, Onlooker& onlooker);

  /// Goes to just before `time`, and gives all that the pictures from then on depend on. It gives
  /// nothing for a time within the first step.
  std::string checkpoint(double time, Onlooker& onlooker);

  Stage stage;

 private:
  Film film_;
  double now_;
};

/// The effect as an animation of so many seconds plays it, which is a loop if the command asks.
Loop as_played(const Effect& effect, const Render& command, double seconds);

}  // namespace mote::cli
