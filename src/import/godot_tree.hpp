// The nodes of a Godot scene, with those of the scenes within it, and what they pass to children.
#pragma once

#include <functional>

#include "import/godot_resources.hpp"

namespace mote::import {

struct GodotNode {
  std::string name;
  std::string path;  ///< From the root, whose own is ".".
  std::string type;
  std::optional<std::size_t> parent;
  SourceValue keys;  ///< The layers, each over the one before.
  /// Its properties in the scene that defines it, and then in each scene that overrides them.
  std::vector<const Node*> layers{};
  std::vector<std::size_t> children{};

  [[nodiscard]] bool is_particles() const { return type.ends_with("Particles2D"); }
};

/// A node's global transform, and what else it inherits.
struct GodotPlacement {
  Pair origin{};
  Pair x{1, 0};
  Pair y{0, 1};
  double rotation = 0;  ///< The sum of those above it, in degrees, which may exceed a turn.
  Pair size{};          ///< To which the anchors of a Control below it refer.
  Rgba tint{1, 1, 1, 1};
  double layer = 0;
  double filter = 0;  ///< Godot's number; 0 is the project's default.
  bool visible = true;

  [[nodiscard]] Pair vector(Pair own) const { return x * own.x + y * own.y; }
  [[nodiscard]] double area() const { return x.x * y.y - x.y * y.x; }  ///< Negative if mirrored.
};

class GodotTree {
 public:
  /// Gives a node's properties, which an animation may have changed.
  using Properties = std::function<SourceValue(std::size_t node)>;

  GodotTree(GodotResources& resources, Draft& draft);

  [[nodiscard]] const std::vector<GodotNode>& nodes() const { return nodes_; }
  [[nodiscard]] bool is_godot3() const { return is_godot3_; }

  /// Resolves a node path, which is relative to the node `from`.
  [[nodiscard]] std::optional<std::size_t> find(std::size_t from, const std::string& path) const;

  /// Whether `node` is `above`, or lies below it.
  [[nodiscard]] bool is_within(std::size_t node, std::size_t above) const;

  /// The particle nodes, in the order in which they are drawn.
  [[nodiscard]] std::vector<std::size_t> particle_nodes() const;

  [[nodiscard]] GodotPlacement place(std::size_t node, const Properties& properties = {}) const;

 private:
  void add_scene(const GodotFile& file, std::optional<std::size_t> root);
  std::size_t add_node(std::string name, std::optional<std::size_t> parent, const SourceValue& at);
  void collect_particles(std::size_t node, std::vector<std::size_t>& found) const;

  GodotResources& resources_;
  Draft& draft_;
  bool is_godot3_ = false;
  std::vector<GodotNode> nodes_;
  std::map<std::string, std::size_t> by_path_;
  std::vector<const GodotFile*> open_scenes_;
  std::size_t sections_ = 0;  ///< Of nodes, in every instance of every scene.
};

}  // namespace mote::import
