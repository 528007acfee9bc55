// Emitters that change over time, or whose births have a random timing.
#pragma once

#include <string>
#include <vector>

#include "import/formats.hpp"

namespace mote::import {

/// An emitter as it is at one time. Two poses at the same time make a jump.
struct Pose {
  double time = 0;
  Emitter emitter{};
};

/// Returns the emitter with an animation for each key that differs among the poses, of which there
/// must be from 1 to limits::kStops. Such a key holds its largest value. `complete` is cleared if
/// they also differ in a key that cannot be animated.
Emitter animated(std::vector<Pose> poses, double repeat, bool& complete);

/// A stand-in for a number from 0 to 1 that the original draws once a cycle. It is 0.5 in cycle 0,
/// and evenly spread over the next. Each `stream` has its own sequence.
double cycle_draw(int cycle, int stream);

/// Whether add_timer() may be given this many spawns.
bool has_room_for_timer(const Draft& draft, std::size_t spawns);

/// Adds an unseen emitter whose every birth spawns one particle of an emitter, after the delay and
/// with the chance of each of `spawns`. It takes over the emitter's position, rate and timing.
Emitter& add_timer(Draft& draft, std::size_t emitter, std::vector<Spawn> spawns);

}  // namespace mote::import
