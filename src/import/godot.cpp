// Imports Godot's .tscn: finds the particle nodes, and applies their transforms in the node tree.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/godot_particles.hpp"

namespace mote::import {
namespace {

/// A node's global transform, tint and layer.
struct NodeTransform {
  Pair position{};
  double degrees = 0;
  Pair scale{1, 1};
  Rgba tint{1, 1, 1, 1};
  double layer = 0;

  [[nodiscard]] Pair vector(Pair own) const {
    return rotated({own.x * scale.x, own.y * scale.y}, degrees);
  }
  [[nodiscard]] Pair point(Pair own) const {
    const Pair delta = vector(own);
    return {position.x + delta.x, position.y + delta.y};
  }
  [[nodiscard]] double side() const { return scale.x * scale.y < 0 ? -1 : 1; }
};

NodeTransform global_transform(const SourceValue& node, const NodeTransform& parent, bool is_root) {
  const Pair scale = read_vector(node["scale"], {1, 1});
  const Pair position = read_vector(node["position"]);
  const auto bounded = [](double value) { return std::clamp(value, -1e4, 1e4); };
  // The root's own position only matters in the editor.
  return {is_root ? Pair{} : parent.point(position),
          parent.degrees + parent.side() * node["rotation"].number() * 180 / std::numbers::pi,
          {bounded(parent.scale.x * scale.x), bounded(parent.scale.y * scale.y)},
          parent.tint * read_color(node["modulate"]),
          node["z_index"].number() + (node["z_as_relative"].flag(true) ? parent.layer : 0)};
}

/// In local space the transform applies to everything; otherwise only to spawn position and
/// velocity.
void apply_transform(Emitter& e, const NodeTransform& at, const SourceValue& node) {
  const double scale = std::sqrt(std::abs(at.scale.x * at.scale.y));
  const double turn = angle_degrees(at.vector({1, 0}));
  if (std::abs(std::abs(at.scale.x) - std::abs(at.scale.y)) > 0.01 * scale) {
    node.warn("a scale that differs between the axes is not carried over; their mean stands in");
  }
  e.position = at.point(e.position);
  e.layer = at.layer;
  if (e.aim == Aim::world && !is_zero(e.speed)) {
    const double direction = angle_degrees(at.vector(rotated({1, 0}, e.angle)));
    set_directions(e, {direction - e.spread, direction + e.spread});
  }
  e.speed = e.speed * scale;
  e.shape.radius = e.shape.radius * scale;
  e.shape.scale *= scale;
  e.shape.size = {e.shape.size.x * at.scale.x, e.shape.size.y * at.scale.y};
  const double quarters = std::floor(turn / 90 + 0.5);
  if (std::fmod(quarters, 2) != 0) e.shape.size = {e.shape.size.y, e.shape.size.x};
  if ((e.shape.type == ShapeType::rect && std::abs(turn - 90 * quarters) > 2) ||
      ((e.shape.type == ShapeType::image || e.shape.aspect != 1) &&
       (std::abs(turn) > 2 || at.side() < 0))) {
    node.warn("the turning of its emission shape is not carried over");
  }
  if (e.space == Space::world) return;

  e.gravity = at.vector(e.gravity);
  for (Range* length : {&e.size, &e.linear_acceleration, &e.radial_acceleration,
                        &e.tangential_acceleration, &e.damping}) {
    *length = *length * scale;
  }
  for (Range* turning : {&e.tangential_acceleration, &e.revolve, &e.spin})
    *turning = *turning * at.side();
  if (e.align == Align::none) e.rotation = e.rotation + Range{at.degrees, at.degrees};
}

/// Resolves the node path `to`, which is relative to the node at `from`.
std::string resolved(const std::string& from, const std::string& to) {
  return (std::filesystem::path(from) / to).lexically_normal().generic_string();
}

class GodotScene {
 public:
  GodotScene(std::string_view text, Draft& draft) : file_(text), draft_(draft), resources_(draft) {}

  void run() {
    const GodotSection& head = file_.sections.at(0);
    if (head.kind != "gd_scene")
      binding::fail_at(head.heading.location, "",
                       "is a Godot resource; open the scene that uses it");
    const double format = draft_.keys(head.heading)["format"].number(2);
    if (format < 2)
      binding::fail_at(head.heading.location, "format",
                       "is from Godot 2; save it with Godot 3 or 4");
    is_godot3_ = format == 2;
    for (const GodotSection& section : file_.sections) {
      if (section.kind == "node") add_node(section);
    }
    if (found_.empty())
      binding::fail_at({}, "", "is a Godot scene with no 2D particle node that can be played");
    for (std::size_t i = 0; i < found_.size(); ++i) link_sub_emitter(i);
    for (const Found& found : found_) {
      // These only affect the editor, scripts, or Godot's own stepping and drawing.
      found.source.node.keys.skip({"emitting", "visible", "visibility_rect", "fixed_fps",
                                   "fract_delta", "interpolate", "draw_order", "show_behind_parent",
                                   "texture_filter", "__meta__", "editor_description",
                                   "collision_base_size", "trail_sections",
                                   "trail_section_subdivisions", "unique_name_in_owner"});
      found.source.process.keys.skip({"resource_name", "resource_local_to_scene", "flag_rotate_y",
                                      "particle_flag_rotate_y", "sub_emitter_mode",
                                      "sub_emitter_amount_at_end"});
      found.source.node.keys.warn_unread();
      found.source.process.keys.warn_unread();
    }
  }

 private:
  struct Found {
    std::string path;
    GodotParticles source;
  };

  void add_node(const GodotSection& section) {
    const SourceValue heading = draft_.keys(section.heading);
    const std::string name = heading["name"].text();
    const std::string type = heading["type"].text();
    const std::string parent = heading["parent"].text();
    const std::string path = parent.empty() ? "." : parent == "." ? name : parent + '/' + name;
    const GodotObject node{draft_.keys(section.properties, shorten(name)), &file_, type};
    if (heading["instance"]) node.keys.warn("a scene within the scene is not carried over");
    if (type == "AnimationPlayer")
      node.keys.warn(
          "animations are not carried over; every emitter plays from the start, where it stands");
    if (type.ends_with("Particles3D") || type == "Particles" || type == "CPUParticles")
      node.keys.warn("3D particles are not carried over");
    const bool is_particles = type.ends_with("Particles2D");
    const bool is_flat =
        type.ends_with("2D") || type.ends_with("Sprite") || type == "ParallaxLayer";
    if (!is_flat && !heading["instance"]) {
      transforms_[path] = {};  // a plain node does not pass on its parent's transform
      return;
    }
    const NodeTransform at = transforms_[path] =
        global_transform(node.keys, transforms_[parent], parent.empty());
    if (!is_particles) return;

    const bool on_cpu = type == "CPUParticles2D";
    const GodotParticles source{node, on_cpu ? node : resources_.follow(node, "process_material"),
                                is_godot3_, at.tint * read_color(node["self_modulate"])};
    if (!source.process || source.process.type == "ShaderMaterial") {
      return node.keys.warn(source.process ? "a node that is driven by a shader is not carried over"
                                           : "has no process material, so it emits nothing");
    }
    Emitter& emitter = draft_.add_emitter(name);
    if (node["local_coords"].flag(is_godot3_)) emitter.space = Space::local;
    import_particles(source, resources_, draft_, emitter);
    apply_transform(emitter, at, node.keys);
    found_.push_back({path, source});
  }

  void link_sub_emitter(std::size_t index) {
    const auto& [path, source] = found_[index];
    const SourceValue named = source.node["sub_emitter"];
    const std::string wanted = resolved(path, named.text());
    const auto child = std::find_if(found_.begin(), found_.end(), [&](const Found& other) {
      return resolved(other.path, ".") == resolved(wanted, ".");
    });
    const double mode = source.process["sub_emitter_mode"].number();
    if (named.text().empty() || mode < 1 || mode > 4) return;
    if (child == found_.end()) return named.warn("names no particle node of the scene");

    Emitter& children = draft_.effect.emitters[static_cast<std::size_t>(child - found_.begin())];
    children.rate = children.delay = children.prewarm = 0;
    children.burst = {};
    children.duration = children.repeat = kEndless;
    children.capacity = std::floor(child->source.node["amount"].number(8));
    const Trigger on = mode == 1   ? Trigger::alive
                       : mode == 2 ? Trigger::death
                       : mode == 3 ? Trigger::collision
                                   : Trigger::birth;
    const double count = source
                             .process[mode == 2   ? "sub_emitter_amount_at_end"
                                      : mode == 3 ? "sub_emitter_amount_at_collision"
                                                  : "sub_emitter_amount_at_start"]
                             .number(1);
    draft_.effect.emitters[index].spawns.push_back(
        {.on = on,
         .emitter = children.name,
         .count = {count, count},
         .rate = source.process["sub_emitter_frequency"].number(4) * source.speed_scale(),
         .inherit_velocity = source.process["sub_emitter_keep_velocity"].flag() ? 1.0 : 0.0});
  }

  const GodotFile file_;
  Draft& draft_;
  GodotResources resources_;
  bool is_godot3_ = false;
  std::map<std::string, NodeTransform> transforms_;
  std::vector<Found> found_;  ///< One for each emitter.
};

}  // namespace

void import_godot(std::string_view text, Draft& draft) { GodotScene(text, draft).run(); }

}  // namespace mote::import
