// Cocos2d's .plist, as cocos2d-x's CCParticleSystem.cpp plays it.

#include <algorithm>
#include <cmath>

#include "import/particle_designer.hpp"

namespace mote::import {

void import_plist(const Node& root, Draft& draft) {
  const Keys file = draft.keys(root);
  check_designer(file, "a property list");
  DesignerRules rules{.y_up = true,
                      .flipped = file["yCoordFlipped"].number(1) == -1,
                      .whole_radii = !file["configName"].text().empty(),
                      .keeps_on_minus_one = true,
                      .pool = std::trunc(file["maxParticles"].number()),
                      .lifespan = file["particleLifespan"].number()};
  rules.rate = rules.lifespan > 0 ? rules.pool / rules.lifespan : kEndless;
  if (const double duration = file["duration"].number(); duration != -1)
    rules.duration = std::max(duration, 0.0);
  Emitter& emitter = import_designer(file, rules, draft);

  if (file["rotationIsDir"].flag() && file["emitterType"].number() == 0) {
    // The direction replaces the rotation at the start, but not the way from there to the end.
    const auto is_rotation = [](const Change& change) { return change.of == Quantity::rotation; };
    const auto turning = std::find_if(emitter.changes.begin(), emitter.changes.end(), is_rotation);
    if (turning != emitter.changes.end())
      *turning = {.of = Quantity::rotation, .by = *turning->to + emitter.rotation * -1};
    emitter.rotation = rules.flipped ? Range{180, 180} : Range{};
    emitter.align = Align::angle;
  }
  // 0 is "free"; the others follow their node.
  if (file["positionType"].number() != 0) emitter.space = Space::local;
  file.warn_of_the_rest();
}

}  // namespace mote::import
