// The tracks of a Godot scene's AnimationPlayers that concern its particles.
#pragma once

#include "import/godot_tree.hpp"

namespace mote::import {

struct GodotTrack {
  struct Key {
    double time;
    Node value;
  };

  SourceValue path;  ///< For warnings.
  std::size_t node = 0;
  bool of_material = false;  ///< It changes the node's process material.
  std::string property{};
  std::optional<std::size_t> component{};  ///< As in "position:x".
  double repeat = kEndless;
  std::vector<Key> keys{};  ///< Linear between them. Two at one time make a jump.

  /// Whether it turns particles on and off.
  [[nodiscard]] bool is_switch() const { return property == "emitting" || property == "visible"; }

  /// The value at a time, or just before it.
  [[nodiscard]] Node value_at(double time, bool before = false) const;
};

/// Each player plays its `autoplay`, or else the first animation that switches particles on, or
/// else the first that changes a particle node. `particles` are those that are imported.
std::vector<GodotTrack> read_godot_tracks(const GodotTree& tree,
                                          const std::vector<std::size_t>& particles,
                                          GodotResources& resources);

/// Lays the values of the tracks at a time over the keys of a node, or of its process material.
SourceValue with_tracks(const SourceValue& keys, std::size_t node, bool of_material,
                        const std::vector<const GodotTrack*>& tracks, double time, bool before,
                        Draft& draft);

}  // namespace mote::import
