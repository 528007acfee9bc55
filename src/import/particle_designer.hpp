// Particle Designer's model of an emitter, which .plist and .pex share.
#pragma once

#include "import/formats.hpp"

namespace mote::import {

/// Where the runtimes differ.
struct DesignerRules {
  bool y_up = false;
  bool flipped = false;  ///< Cocos2d's yCoordFlipped is -1.
  bool whole_radii = false;
  bool keeps_on_minus_one = false;  ///< An end size or radius of -1 is that of the start.
  double least_size = 0;
  double pool = 0;
  double lifespan = 0;
  double rate = 0;  ///< Endless if the pool is refilled at every frame.
  double duration = kEndless;
};

/// `file` has the names of a .plist.
Emitter& import_designer(const Keys& file, const DesignerRules& rules, Draft& draft);

/// Refuses a file that has none of an emitter's keys.
void check_designer(const Keys& file, const char* kind);

}  // namespace mote::import
