// The feature mask: one bit for each optional thing that an emitter does. Kernels test it once per
// block and skip the passes that are not in use.
#pragma once

#include <cstdint>

#include "effect/effect_data.hpp"

namespace mote::compile {

using FeatureMask = std::uint64_t;

namespace feature {

constexpr FeatureMask bit(int index) { return FeatureMask{1} << index; }

// Emission.
inline constexpr FeatureMask kLocalSpace = bit(0);
inline constexpr FeatureMask kBurst = bit(1);
inline constexpr FeatureMask kRandomTiming = bit(2);
inline constexpr FeatureMask kAimOutward = bit(3);
inline constexpr FeatureMask kStoredAim = bit(4);  ///< Each particle keeps its launch direction.
inline constexpr FeatureMask kOrbit = bit(5);
inline constexpr FeatureMask kMortal = bit(6);      ///< The lifetime is finite.
inline constexpr FeatureMask kShortLived = bit(7);  ///< Every age, in ticks, fits 31 bits.

// Motion.
inline constexpr FeatureMask kVelocityOverLife = bit(8);  ///< The launch velocity changes with age.
inline constexpr FeatureMask kSpeedModifiers = bit(9);    ///< Damping, thrust or a speed limit.
inline constexpr FeatureMask kRevolution = bit(10);       ///< `revolve`, or a change of radius.
inline constexpr FeatureMask kRadialAcceleration = bit(11);  ///< Radial or tangential.
inline constexpr FeatureMask kFields = bit(12);
inline constexpr FeatureMask kBounds = bit(13);  ///< Not set if they were compiled to colliders.
inline constexpr FeatureMask kColliders = bit(14);
inline constexpr FeatureMask kWorldObjects = bit(15);  ///< The world's fields and colliders apply.
inline constexpr FeatureMask kChanges = bit(16);       ///< It has an [[emitter.change]].

// Interactions between particles.
inline constexpr FeatureMask kGravitation = bit(17);  ///< These particles move by leapfrog.
inline constexpr FeatureMask kContacts = bit(18);
inline constexpr FeatureMask kLinks = bit(19);
inline constexpr FeatureMask kSprings = bit(20);
inline constexpr FeatureMask kFluid = bit(45);
inline constexpr FeatureMask kFlock = bit(46);
inline constexpr FeatureMask kStacks = bit(47);  ///< Its contacts may need the stack solver.
/// Each particle keeps the velocity with which it began the step.
inline constexpr FeatureMask kStartVelocity = bit(61);

// Looks.
inline constexpr FeatureMask kSprite = bit(21);
inline constexpr FeatureMask kTrail = bit(22);
inline constexpr FeatureMask kAlignToVelocity = bit(23);  ///< Also set for streaks.
inline constexpr FeatureMask kAlignToAim = bit(24);
inline constexpr FeatureMask kPivot = bit(25);  ///< The pivot is not the centre.
inline constexpr FeatureMask kAspectCurve = bit(26);
inline constexpr FeatureMask kAlphaCurve = bit(27);
inline constexpr FeatureMask kEndColor = bit(28);
/// The birth colour or opacity is modified before the curves multiply it.
inline constexpr FeatureMask kColorVariation = bit(29);
/// All particles are born with one colour, so LookParams::uniform_color replaces the curves.
inline constexpr FeatureMask kUniformColor = bit(30);
/// Quads take the general drawing path, on which each has its age, velocity and rotation.
inline constexpr FeatureMask kDetailedLooks = bit(31);

inline constexpr FeatureMask kLiquid = bit(62);  ///< Its circles are drawn as one surface.
inline constexpr FeatureMask kArrows = bit(63);

/// It has StyleParams, and the draw list hands it to render::StyledQuads.
inline constexpr FeatureMask kStyled = bit(37);
inline constexpr FeatureMask kErase = bit(38);

/// A world-space quad keeps the rotation that its instance had at its birth.
inline constexpr FeatureMask kShowsBirthRotation = bit(48);

// Parameters, keyframes and paths.
inline constexpr FeatureMask kLiveEmitter = bit(49);    ///< Each instance has a LiveEmitter for it.
inline constexpr FeatureMask kLiveForces = bit(50);     ///< Its ForceParams are those of that.
inline constexpr FeatureMask kLiveColliders = bit(51);  ///< It meets a collider that is driven.
inline constexpr FeatureMask kKeyedRate = bit(52);      ///< Births are the area under its rate.
inline constexpr FeatureMask kMovingEmitter = bit(53);  ///< It has a path or a driven position.
inline constexpr FeatureMask kCarried = bit(54);        ///< Its `local` particles follow that.
inline constexpr FeatureMask kOriented = bit(55);       ///< Its path turns it.
inline constexpr FeatureMask kGoal = bit(56);
/// It is no emitter of the file. Each particle is an event that waits for a spawn's `delay`.
inline constexpr FeatureMask kDelayTimer = bit(57);
/// Its colours take the general path, for eases, parameters in a curve and `color_over_speed`.
inline constexpr FeatureMask kGeneralColor = bit(58);
inline constexpr FeatureMask kSizeOverSpeed = bit(59);
inline constexpr FeatureMask kColorOverSpeed = bit(60);

/// A spawn or the game waits for this event.
constexpr FeatureMask on(Trigger trigger) { return bit(32 + static_cast<int>(trigger)); }

/// The game is told of this event.
constexpr FeatureMask reports(Trigger trigger) { return bit(40 + static_cast<int>(trigger)); }

inline constexpr FeatureMask kEvents = FeatureMask{0x1f} << 32;
inline constexpr FeatureMask kInteractions = kGravitation | kContacts | kLinks | kFluid | kFlock;

/// Motion that follows from age and launch values rather than from forces.
inline constexpr FeatureMask kMotionOverLife = kVelocityOverLife | kSpeedModifiers | kRevolution;

inline constexpr FeatureMask kAnimation = bit(61) - bit(49);  ///< All of those.

/// Motion that sets positions after the forces have acted.
inline constexpr FeatureMask kSteering = kCarried | kGoal;

/// Anything that adds to constant gravity.
inline constexpr FeatureMask kForces = kFields | kRadialAcceleration | kMotionOverLife |
                                       kGravitation | kSprings | kLiveForces | kSteering;

/// Anything that is evaluated in effect space, and so needs the instance's transform.
inline constexpr FeatureMask kEffectSpace =
    kFields | kRadialAcceleration | kMotionOverLife | kOrbit | kBounds | kColliders | kCarried;

/// `features` if the condition holds, and none otherwise.
constexpr FeatureMask when(bool condition, FeatureMask features) {
  return condition ? features : 0;
}

}  // namespace feature
}  // namespace mote::compile
