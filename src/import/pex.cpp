// Starling's .pex, as its PDParticleSystem.as plays it.

#include <algorithm>
#include <cmath>

#include "import/particle_designer.hpp"

namespace mote::import {

void import_pex(const Node& root, Draft& draft) {
  const Keys file = draft.keys(root);
  check_designer(file, "a .pex file");
  DesignerRules rules{.least_size = 0.1,
                      .pool = std::min(std::trunc(file["maxParticles"].number()), 16'383.0),
                      .lifespan = std::max(file["particleLifespan"].number(), 0.01)};
  rules.rate = std::max(rules.pool - 1, 1.0) / rules.lifespan;
  // Starling keeps the duration for the game to start it with.
  if (const double duration = file["duration"].number(); duration > 0) rules.duration = duration;
  import_designer(file, rules, draft);
  file.warn_of_the_rest();
}

}  // namespace mote::import
