// Converts one of Godot's 2D particle nodes to an emitter. The rules are those of its
// cpu_particles_2d.cpp and of the shader in its particle_process_material.cpp.
#pragma once

#include "import/godot_tree.hpp"

namespace mote::import {

/// A random value per particle, multiplied by a curve over its lifetime.
struct GodotParameter {
  Range drawn;
  Curve curve{};  ///< Empty for 1 throughout.
};

struct GodotParticles {
  GodotResources& resources;
  Draft& draft;
  SourceValue node;
  SourceValue process;   ///< The node itself on the CPU; its process material on the GPU.
  SourceValue material;  ///< The reference to its canvas material, which may be a parent's.
  GodotPlacement placement;
  bool on_gpu = false;
  bool is_godot3 = false;
  bool is_child = false;    ///< Another's sub-emitter, which decides where its particles start.
  bool is_restart = false;  ///< Describes the particles that replace those that die early.

  /// Describes every `turns`-th particle from the `turn`-th, all of which have one hue.
  int turn = 0;
  int turns = 1;

  [[nodiscard]] double speed_scale() const;

  /// The seconds in which each particle restarts once.
  [[nodiscard]] double cycle() const;

  /// On the CPU a particle that dies before its cycle ends restarts at once, unless the node is
  /// explosive. This is the mean number of such restarts by a fraction of the cycle.
  [[nodiscard]] double restarts(double fraction = 1) const;

  /// These cut a curve short for a restart, which the end of the cycle interrupts.
  [[nodiscard]] Curve curve(const std::string& key, std::string_view axis = "curve_x") const;
  [[nodiscard]] RgbaStops gradient(const std::string& key) const;

  /// `either_way` marks those whose randomness in Godot 3 can change their sign.
  GodotParameter parameter(const std::string& name, double unit, bool either_way = false) const;
  [[nodiscard]] Range min_max(const std::string& name, double absent) const;

  [[nodiscard]] Range lifetime() const;

  /// The longest that `randomness` delays a birth.
  [[nodiscard]] double jitter() const;
};

/// Sets the births, the shape and the motion, where the placement puts them. Returns the field for
/// its turbulence, if it has any.
std::optional<Field> convert_godot_motion(const GodotParticles& source, Emitter& emitter);

/// The number of emitters that must take turns, since each has only one gradient of colours.
int count_godot_hues(const GodotParticles& source);

/// Sets the rest. The motion must have been converted.
void convert_godot_looks(const GodotParticles& source, Emitter& emitter);

}  // namespace mote::import
