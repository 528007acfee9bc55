// Converts one of Godot's 2D particle nodes to an emitter, without the node's transform.
#pragma once

#include "import/godot_resources.hpp"

namespace mote::import {

struct GodotParticles {
  GodotObject node;
  GodotObject process;  ///< The node itself on the CPU; its process material on the GPU.
  bool is_godot3 = false;
  Rgba tint{1, 1, 1, 1};  ///< The product of its own and its parents' `modulate`.

  [[nodiscard]] bool on_gpu() const { return process.keys.node() != node.keys.node(); }
  [[nodiscard]] double speed_scale() const;
};

void import_particles(const GodotParticles& source, GodotResources& resources, Draft& draft,
                      Emitter& emitter);

}  // namespace mote::import
