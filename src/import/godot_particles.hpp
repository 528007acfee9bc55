// One of Godot's 2D particle nodes as an emitter, before its place in the scene is heeded.
#pragma once

#include "import/godot_resources.hpp"

namespace mote::import {

struct GodotParticles {
  GodotObject node;
  GodotObject process;  ///< The node itself on the CPU; its process material on the GPU.
  bool is_godot3 = false;
  Shade tint{1, 1, 1, 1};  ///< What it and its parents modulate by.

  [[nodiscard]] bool on_gpu() const { return process.keys.node() != node.keys.node(); }
  [[nodiscard]] double pace() const;
};

void import_particles(const GodotParticles& source, GodotResources& resources, Draft& draft,
                      Emitter& emitter);

}  // namespace mote::import
