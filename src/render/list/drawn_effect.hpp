// The instances of one runtime, as a draw list sees them.
#pragma once

#include <cstdint>

#include "render/list/quad_kernel.hpp"
#include "sim/state/world_state.hpp"

namespace mote::render {

/// The layers that a draw list collects, both included.
struct LayerRange {
  float min;
  float max;

  [[nodiscard]] bool includes(double layer) const {
    return static_cast<float>(layer) >= min && static_cast<float>(layer) <= max;
  }
};

struct DrawnEffect {
  const WorldState& world;
  const EffectRuntime& effect;
  KernelContext context;
  float steps_back;  ///< From the end of its own last step to the time that is drawn.
  LayerRange range;

  /// Whether something that has this `layer` is drawn for an instance.
  [[nodiscard]] bool shows(std::uint16_t instance, double layer = 0) const {
    const float offset = context.instances[instance].layer;
    return offset != kHiddenLayer && range.includes(layer + offset);
  }
};

}  // namespace mote::render
