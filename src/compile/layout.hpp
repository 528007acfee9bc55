// The particle layout: which four-byte columns an emitter's particles have. Anything that is not
// stored is recomputed from a particle's seed and age.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mote::compile {

/// The columns that every particle has.
enum Column : std::size_t {
  kX,
  kY,
  kVx,
  kVy,
  kSeed,
  // The step of birth is split over two words, so that the age of a particle that lives less than
  // 2^15 steps takes one column and one subtraction.
  kBirth,  ///< High half: the step's low 16 bits. Low half: the tick within the step, from 0.
  kTag,    ///< High half: the instance's index. Low half: the step's next 16 bits.
  kBaseColumns,
};

/// A particle's first collision in the last step, as offsets from ParticleLayout::contact.
enum ContactColumn : std::size_t {
  kNormalX,  ///< The normal is zero if there was no collision.
  kNormalY,
  kContactX,  ///< The particle's centre at the time of impact.
  kContactY,
  kContactStepsAgo,
  kContactColumns,
};

/// What that collision was with, as offsets from ParticleLayout::contact_source. Both are floats.
enum ContactSource : std::size_t {
  /// n + 1 for the effect's collider n, -n - 1 for the world's n-th, and 0 for anything else.
  kSourceCollider,
  kSourcePart,  ///< Its tile or its edge.
  kSourceColumns,
};

/// Slots come in groups of 16: one cache line of each column, and the widest vector.
inline constexpr std::size_t kGroupSize = 16;

constexpr std::size_t group_floor(std::size_t slot) { return slot / kGroupSize * kGroupSize; }
constexpr std::size_t group_ceil(std::size_t slot) { return group_floor(slot + kGroupSize - 1); }

inline constexpr std::size_t kMaxSlots = 576;
inline constexpr std::size_t kBlockWords = kMaxSlots * kBaseColumns;  // 16 kB, to stay in L1
inline constexpr std::size_t kMaxTrailNodes = 48;
inline constexpr std::uint32_t kTrailStepMask = 0x7fffff;  ///< Of the age that times trail nodes.
inline constexpr std::size_t kMaxStoredValues = 91;        // if every key of an emitter is driven
inline constexpr std::size_t kMaxDrawnStoredValues = 41;
inline constexpr std::size_t kMaxColumns =
    kBaseColumns + kMaxStoredValues + 41 + 2 * kMaxTrailNodes;
static_assert(kBlockWords / kMaxColumns >= kGroupSize);

/// A value that keyframes or parameters drive is stored at birth, in a column of its own. This is
/// its number among those columns, from 1. It is 0 for a value that is not stored.
using StoredIndex = std::uint32_t;

/// They come right after the base columns.
constexpr std::size_t stored_column(StoredIndex index) { return kBaseColumns - 1 + index; }

/// The stored values of an event that waits for its children: see feature::kDelayTimer.
enum TimerValue : StoredIndex {
  kTimerDelay = 1,
  kTimerVx,  ///< The velocity that the children inherit.
  kTimerVy,
  kTimerHeadingX,
  kTimerHeadingY,
  kTimerHasColor,
  kTimerColor,  ///< This and the next are not floats.
  kTimerCount,
};

/// The index of each optional column, or 0 if the emitter does not have it.
struct ParticleLayout {
  std::size_t columns = kBaseColumns;
  std::size_t slots = kMaxSlots;  ///< Particles per block.

  // These do not change in a step.
  std::size_t stored = 0;  ///< See StoredIndex.
  std::size_t stored_count = 0;
  std::size_t id = 0;
  std::size_t color = 0;
  std::size_t size = 0;
  std::size_t mass = 0;
  std::size_t heading = 0;  ///< Two columns: the unit vector that the launch angle is relative to.
  std::size_t birth_rotation = 0;  ///< The instance's rotation at the particle's birth.
  std::size_t birth_scale = 0;     ///< Likewise. It implies `birth_rotation`.
  std::size_t label = 0;           ///< The number of the placed particle, from 1.
  std::size_t death = 0;  ///< Two columns, set for a dead trail: the step and the age of death.

  /// The turn that its emitter's path had at its birth. If it is carried, it is dynamic instead.
  std::size_t emitter_turn = 0;

  std::size_t first_dynamic = kBaseColumns;  ///< The columns from here on may change in each step.
  std::size_t anchor = 0;        ///< Two columns: the centre of radial acceleration or of an orbit.
  std::size_t acceleration = 0;  ///< Two columns: left by the pair solvers for the next step.
  std::size_t mean_velocity = 0;        ///< Two columns: over the last step, for interpolation.
  std::size_t aim = 0;                  ///< The launch direction, in the effect space of its birth.
  std::size_t radial_angle = 0;         ///< The direction along which a change of radius moves it.
  std::size_t revolution_velocity = 0;  ///< Two columns: the part of the velocity that revolves.
  std::size_t rest_direction = 0;  ///< Two columns: the direction of travel before it last stopped.
  std::size_t emitter_position = 0;  ///< Two columns: where its emitter last carried it to.
  std::size_t goal = 0;              ///< Two columns.
  std::size_t start_velocity = 0;    ///< Two columns: before the last step.
  std::size_t mean_density = 0;      ///< See interact::FluidHistory.
  std::size_t shear = 0;             ///< Two columns, likewise.
  std::size_t contact = 0;           ///< See ContactColumn.
  std::size_t contact_source = 0;    ///< See ContactSource. It implies `contact`.
  std::size_t trail = 0;             ///< Two columns for each past position, the latest first.
  std::size_t trail_nodes = 0;       ///< The number of past positions.
};

}  // namespace mote::compile
