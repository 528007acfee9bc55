#include "import/godot_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/strings.hpp"
#include "effect/limits.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxNodes = 100'000;
constexpr std::size_t kMaxDepth = 256;
constexpr double kMaxScale = 1e4;

/// The usual nodes that are not drawn, and so do not pass on their parent's transform.
constexpr std::string_view kPlainTypes[] = {"Node",
                                            "CanvasLayer",
                                            "ParallaxBackground",
                                            "Timer",
                                            "AnimationPlayer",
                                            "AnimationTree",
                                            "Tween",
                                            "AudioStreamPlayer",
                                            "Viewport",
                                            "SubViewport",
                                            "Window",
                                            "WorldEnvironment",
                                            "Spatial",
                                            "HTTPRequest",
                                            "ResourcePreloader"};

bool is_plain(const std::string& type) {
  return type.ends_with("3D") ||
         std::count(std::begin(kPlainTypes), std::end(kPlainTypes), type) > 0;
}

double degrees(const SourceValue& radians) { return radians.number() * 180 / std::numbers::pi; }

/// The corner of a Control along one axis. Godot 3 calls its offsets margins.
double control_edge(const SourceValue& keys, const std::string& side, double parent_size) {
  return keys["anchor_" + side].number() * parent_size +
         keys.any({"offset_" + side, "margin_" + side}).number();
}

GodotPlacement below(GodotPlacement parent, const SourceValue& keys, const std::string& type,
                     Pair window) {
  const bool is_layer = type == "CanvasLayer" || type == "ParallaxBackground";
  if (is_plain(type) || keys["top_level"].flag()) parent = {.size = window};
  if (is_plain(type) && !is_layer) return parent;

  GodotPlacement at = parent;
  const Pair corner{control_edge(keys, "left", parent.size.x),
                    control_edge(keys, "top", parent.size.y)};
  if (!is_layer) {
    at.size = {std::max(control_edge(keys, "right", parent.size.x) - corner.x, 0.0),
               std::max(control_edge(keys, "bottom", parent.size.y) - corner.y, 0.0)};
  }
  const Pair scale = read_vector(keys.any({"scale", "rect_scale"}), {1, 1});
  const double turn =
      degrees(keys["rotation"]) + keys.any({"rotation_degrees", "rect_rotation"}).number();
  at.rotation = parent.rotation + turn;
  const auto bounded = [](Pair axis) {
    return axis * std::min(kMaxScale / std::max(length(axis), 1.0), 1.0);
  };
  at.x = bounded(parent.vector(rotated({scale.x, 0}, turn)));
  at.y = bounded(parent.vector(rotated({0, scale.y}, turn + degrees(keys["skew"]))));
  const Pair pivot = read_vector(keys.any({"pivot_offset", "rect_pivot_offset"}));
  const Pair position =
      read_vector(is_layer ? keys["offset"] : keys.any({"position", "rect_position"}), corner);
  at.origin = parent.origin + parent.vector(position + pivot) + at.vector(pivot * -1);

  at.tint = parent.tint * read_godot_color(keys["modulate"]);
  at.layer = keys["z_index"].number() + (keys["z_as_relative"].flag(true) ? parent.layer : 0);
  if (is_layer) at.layer = keys["layer"].number(1) * 10'000;  // beyond any z_index
  if (const double filter = keys["texture_filter"].number(); filter != 0) at.filter = filter;
  at.visible = parent.visible && keys["visible"].flag(true);
  return at;
}

}  // namespace

GodotTree::GodotTree(GodotResources& resources, Draft& draft)
    : resources_(resources), draft_(draft) {
  const GodotFile::Section& head = resources.main_file().sections.at(0);
  if (head.kind != "gd_scene")
    binding::fail_at(head.heading.location, "", "is a Godot resource; open the scene that uses it");
  const double format = draft.peek(head.heading)["format"].number(2);
  if (format < 2)
    binding::fail_at(head.heading.location, "format", "is from Godot 2; save it with Godot 3 or 4");
  is_godot3_ = format == 2;
  add_scene(resources.main_file(), std::nullopt);
}

std::size_t GodotTree::add_node(std::string name, std::optional<std::size_t> parent,
                                const SourceValue& at) {
  std::string path = !parent ? "." : *parent == 0 ? name : nodes_[*parent].path + '/' + name;
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  if (nodes_.size() == kMaxNodes) at.fail("has more than " + std::to_string(kMaxNodes) + " nodes");
  std::size_t depth = 0;
  for (auto above = parent; above; above = nodes_[*above].parent) ++depth;
  if (depth > kMaxDepth || path.size() > 4 * limits::kTextBytes)
    at.fail("nests its nodes too deeply");
  if (parent) nodes_[*parent].children.push_back(nodes_.size());
  by_path_[path] = nodes_.size();
  nodes_.push_back({std::move(name), std::move(path), "", parent, at[""]});
  return nodes_.size() - 1;
}

/// A section with no type changes a node of a scene that was instanced before it.
void GodotTree::add_scene(const GodotFile& file, std::optional<std::size_t> root) {
  draft_.log.count_steps(file.sections.size());
  open_scenes_.push_back(&file);
  for (const GodotFile::Section& section : file.sections) {
    if (section.kind != "node") continue;
    const SourceValue heading = draft_.peek(section.heading);
    const std::string name = heading["name"].text();
    if (++sections_ > 4 * kMaxNodes)
      heading.fail("has more than " + std::to_string(kMaxNodes) + " nodes");
    const bool is_root = !root || !heading["parent"];
    if (!root) root = add_node(name, std::nullopt, heading);
    // The parent is missing if its scene is.
    const std::size_t index =
        is_root ? *root
                : add_node(name, find(*root, heading["parent"].text()).value_or(*root), heading);
    if (const SourceValue instance = draft_.peek(section.heading, shorten(name))["instance"]) {
      const GodotFile* const inner = resources_.open(instance);
      if (std::count(open_scenes_.begin(), open_scenes_.end(), inner) > 0 ||
          open_scenes_.size() > limits::kNesting) {
        instance.warn("the scene contains itself, or is nested too deeply");
      } else if (inner != nullptr) {
        add_scene(*inner, index);
      }
    }
    GodotNode& node = nodes_[index];
    if (node.layers.size() > 2 * limits::kNesting) heading.fail("repeats a node too often");
    node.type = heading["type"].text(node.type);
    node.layers.push_back(&section.properties);
    node.keys = draft_.peek(section.properties, shorten(node.name)).over(node.keys);
  }
  open_scenes_.pop_back();
}

std::optional<std::size_t> GodotTree::find(std::size_t from, const std::string& path) const {
  if (path.starts_with('%')) {  // a name that is unique in its scene
    draft_.log.count_steps(nodes_.size());
    const std::string name = path.substr(1);
    for (std::size_t i = from; i < from + nodes_.size(); ++i) {
      if (nodes_[i % nodes_.size()].name == name) return i % nodes_.size();
    }
  }
  draft_.log.count_steps(10 * (nodes_[from].path.size() + path.size()));
  std::string whole =
      (std::filesystem::path(nodes_[from].path) / path).lexically_normal().generic_string();
  if (whole.ends_with('/')) whole.pop_back();
  const auto found = by_path_.find(whole);
  return found != by_path_.end() ? std::optional(found->second) : std::nullopt;
}

bool GodotTree::is_within(std::size_t node, std::size_t above) const {
  std::optional<std::size_t> at = node;
  for (; at && *at != above; at = nodes_[*at].parent) draft_.log.count_steps(1);
  return at.has_value();
}

void GodotTree::collect_particles(std::size_t node, std::vector<std::size_t>& found) const {
  for (const bool behind : {true, false}) {
    if (!behind && nodes_[node].is_particles()) found.push_back(node);
    for (const std::size_t child : nodes_[node].children) {
      if (nodes_[child].keys["show_behind_parent"].flag() == behind)
        collect_particles(child, found);
    }
  }
}

std::vector<std::size_t> GodotTree::particle_nodes() const {
  std::vector<std::size_t> found;
  if (!nodes_.empty()) collect_particles(0, found);
  return found;
}

GodotPlacement GodotTree::place(std::size_t node, const Properties& properties) const {
  const Pair window = is_godot3_ ? Pair{1024, 600} : Pair{1152, 648};
  const GodotNode& own = nodes_[node];
  GodotPlacement at =
      below(own.parent ? place(*own.parent, properties) : GodotPlacement{.size = window},
            properties ? properties(node) : own.keys, own.type, window);
  if (own.parent) return at;
  // The game decides where the root is, and when it shows.
  at.origin = at.origin + below({.size = window}, own.keys, own.type, window).origin * -1;
  at.visible = true;
  return at;
}

}  // namespace mote::import
