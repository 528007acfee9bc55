// The forces on an emitter's particles, and what they can collide with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compile/collider_params.hpp"
#include "compile/features.hpp"
#include "compile/values.hpp"

namespace mote::compile {

/// Where the position (0, 0) lies on the lattice of a noise field. The default keeps the lattice's
/// axes off it, since emitters tend to be there.
struct NoiseOrigin {
  std::uint32_t cell_x = 0, cell_y = 0;  ///< The lattice repeats after 2^32 cells.
  Vec2 within_cell{0.37F, 0.61F};
};

struct FieldParams {
  FieldType type = FieldType::point;
  std::uint32_t index = 0;  ///< Among the effect's fields.
  Vec2 position{};
  Vec2 velocity{};
  float strength = 0;        ///< With every constant factor of the force law multiplied in.
  float radius_squared = 0;  ///< Of `softening` or `radius`, whichever the type uses.
  float inverse_scale = 0;   ///< Noise cells per pixel.
  float kill_radius_squared = 0;
  float inverse_range_squared = 0;  ///< 0 if it reaches everywhere.
  std::uint32_t mask = 0xffffffff;
  float min_age = 0;  ///< In steps, at the end of the first step in which it acts; 0 for no delay.

  // The noise pattern is replaced at the rate `speed`, blending from one to the next.
  std::uint32_t noise_phase_per_step = 0;  ///< In 1/2^24 of a pattern.
  std::uint32_t noise_patterns = 256;      ///< Before the sequence repeats.
  std::uint32_t noise_salt = 0;
  NoiseOrigin noise_origin{};
  bool driven = false;  ///< If so, each instance has its own FieldParams for it.
};

struct BoundsParams {
  Vec2 half_size{};
  Edge edge = Edge::kill;
  float restitution = 1;
};

/// An emitter's own forces. Kernels gather them if they are driven, so they are all made of words.
struct ForceParams {
  Vec2 gravity{};
  float drag_factor = 1;  ///< The share of the velocity that is left after one step.
  float log2_drag_factor = 0;
  RandomRange radial{}, tangential{}, linear{}, damping{};
  RandomRange revolve{};  ///< In turns per second.
  float max_speed = 0;
};

struct MotionParams : ForceParams {
  RandomRange mass{};
  RampCurve<1> speed_curve{};

  float collision_size = -1;  ///< Negative if particles collide at their present size.
  StoredIndex stored_collision_size = 0;
  float max_collision_size = 0;  ///< At an instance's scale of 1. Infinite if it is not known.
  std::uint32_t mask = 0;

  std::vector<FieldParams> fields{};
  BoundsParams bounds{};
  ColliderList colliders{};
};

/// `index` picks the pattern of a noise field.
FieldParams compile_field(const Field& field, double gravitational_constant, std::uint32_t index,
                          double step_rate);

/// The same for one of the effect's own, or for a copy of it with other values.
FieldParams compile_effect_field(const EffectData& effect, const Field& field, std::uint32_t index,
                                 double step_rate);

ForceParams compile_forces(const Emitter& emitter, double step_rate);

MotionParams compile_motion(const EffectData& effect, std::size_t emitter,
                            const Geometries& geometries, double step_rate);

FeatureMask motion_features(const EffectData& effect, std::size_t emitter,
                            const MotionParams& motion);

/// Turns bouncing bounds into four colliders, if particles must meet them in order with other
/// colliders, raise collision events, or know them as walls. Otherwise they keep their own, faster
/// pass.
void merge_bounds_into_colliders(MotionParams& motion, FeatureMask& features);

}  // namespace mote::compile
