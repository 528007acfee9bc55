// The compiled tables of [collisions], [fluid] and [flock].
#pragma once

#include <vector>

#include "compile/emitter_params.hpp"

namespace mote::compile {

struct ContactParams {
  bool merge = false;
  float restitution = 1;
  float friction = 0;
  int substeps = 1;
  /// Nothing of the effect's own takes energy from the discs, so they can never come to rest.
  bool lossless = false;
};

// Lengths and speeds stay in doubles until each instance's scale is applied.

struct FluidParams {
  double spacing = 0;
  float viscosity = 0;
  float cohesion = 0;
  int substeps = 1;
};

struct FlockParams {
  double radius = 0;
  double speed = 0;
  float separation = 0, alignment = 0, cohesion = 0;
};

/// kFluid, kFlock, kStacks and kStartVelocity.
FeatureMask matter_features(const EffectData& effect, std::size_t emitter);

/// A liquid collides at its spacing, and is drawn no smaller.
void fit_to_fluid(const EffectData& effect, const Emitter& emitter, EmitterParams& params);

ContactParams compile_contacts(const EffectData& effect);
FluidParams compile_fluid(const Fluid& fluid);
FlockParams compile_flock(const Flock& flock);

}  // namespace mote::compile
