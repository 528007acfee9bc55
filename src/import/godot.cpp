// Imports Godot's .tscn: picks the particle nodes, and makes the emitters of each.

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/godot_animation.hpp"
#include "import/godot_particles.hpp"
#include "import/godot_timing.hpp"
#include "import/keyframes.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxTimes = 100;                         // at which one emitter is sampled
constexpr std::size_t kMaxCandidates = 4 * limits::kEmitters;  // most may turn out to be hidden
constexpr std::size_t kMaxPoses = 4000;                        // over all emitters
constexpr std::size_t kMaxNodesWithHues = 8;  // in a larger scene, each node keeps to one emitter

using Tracks = std::vector<const GodotTrack*>;

/// Marks the keys that only affect the editor, scripts, lights, or Godot's own stepping and
/// culling.
void skip_other_keys(const GodotParticles& source) {
  source.node.skip({"emitting",
                    "visibility_rect",
                    "fixed_fps",
                    "fract_delta",
                    "interpolate",
                    "editor_description",
                    "unique_name_in_owner",
                    "seed",
                    "use_fixed_seed",
                    "light_mask",
                    "visibility_layer",
                    "normal_map",
                    "y_sort_enabled",
                    "pause_mode",
                    "process_mode",
                    "process_priority",
                    "physics_interpolation_mode",
                    "texture_repeat",
                    "collision_base_size",
                    "use_parent_material",
                    "material",
                    "sub_emitter",
                    "show_behind_parent",
                    "__meta__"});
  source.node.skip_prefixed({"metadata/", "_sections_unfolded"});
  source.process.skip(
      {"flag_rotate_y", "particle_flag_rotate_y", "flatness", "attractor_interaction_enabled"});
  source.process.skip_prefixed({"sub_emitter_", "collision_"});
  if (const SourceValue mode = source.process["collision_mode"]; mode.number() != 0)
    mode.warn("collisions with the level's occluders are not carried over; add colliders");
  if (const SourceValue script = source.node["script"]) {
    script.skip();
    script.warn("a script is not carried over");
    // Godot saves a script's variables after it.
    const std::vector<std::string> keys = source.node.keys();
    for (auto key = std::find(keys.begin(), keys.end(), "script"); key != keys.end(); ++key)
      source.node.skip({*key});
  }
}

class GodotScene {
 public:
  GodotScene(std::string_view text, Draft& draft)
      : draft_(draft), resources_(text, draft), tree_(resources_, draft) {}

  void run() {
    draft_.log.zero_is_a_setting = true;
    list_nodes();
    pick_nodes();
    for (const Found& found : found_) {
      if (found.wanted) add_emitters(found);
    }
    for (const Found& found : found_) {
      if (found.wanted) link_sub_emitter(found);
    }
    if (!draft_.effect.emitters.empty()) return;
    const binding::Errors& warnings = draft_.log.warnings();
    const std::string cause = "is a Godot scene with no 2D particle node that can be played";
    if (warnings.empty()) binding::fail_at({}, "", cause);
    const Error& last = warnings.back();
    binding::fail_at(last.location, last.key, last.cause + ", so this " + cause);
  }

 private:
  struct Found {
    std::size_t node;
    std::string name;
    bool wanted = false;
    std::optional<std::size_t> parent{};  ///< The one whose sub-emitter it is.
    std::optional<std::size_t> child{};
  };

  [[nodiscard]] const GodotNode& node_of(const Found& found) const {
    return tree_.nodes()[found.node];
  }

  void list_nodes() {
    for (const GodotNode& node : tree_.nodes()) {
      if (node.type.ends_with("Particles3D") || node.type == "Particles" ||
          node.type == "CPUParticles")
        node.keys.warn("3D particles are not carried over");
    }
    for (const std::size_t index : tree_.particle_nodes()) {
      const GodotNode& node = tree_.nodes()[index];
      found_.push_back({index, draft_.list_emitter(node.name, index == 0 ? node.name : node.path)});
    }
    draft_.check_picks();
  }

  /// Hidden nodes are left out, unless an animation shows them, they are asked for, or there are
  /// no others.
  void pick_nodes() {
    const bool picks = !draft_.options.emitters.empty();
    std::vector<std::size_t> candidates;
    std::vector<std::size_t> nodes;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (picks && !draft_.is_picked(i)) continue;
      candidates.push_back(i);
      nodes.push_back(found_[i].node);
    }
    if (candidates.size() > kMaxCandidates) fail_too_many_emitters();
    tracks_ = read_godot_tracks(tree_, nodes, resources_);
    bool any = false;
    for (const std::size_t i : candidates) {
      const Tracks tracks = tracks_of(found_[i].node);
      const std::vector<double> times = times_of(tracks, true);
      found_[i].wanted = std::any_of(times.begin(), times.end(),
                                     [&](double time) {
                                       return place(found_[i].node, tracks, time, false).visible;
                                     }) ||
                         std::count(draft_.options.emitters.begin(), draft_.options.emitters.end(),
                                    found_[i].name) > 0;
      any = any || found_[i].wanted;
    }
    for (const std::size_t i : candidates) {
      found_[i].wanted = found_[i].wanted || !any;
      if (picks && found_[i].wanted && !origin_) origin_ = tree_.place(found_[i].node).origin;
    }
    for (const std::size_t i : candidates) {
      if (found_[i].wanted) want_sub_emitters(i);
    }
  }

  [[nodiscard]] SourceValue process_of(const Found& found, const SourceValue& keys) {
    if (node_of(found).type == "CPUParticles2D") return keys;
    const GodotObject material = resources_.follow(keys["process_material"]);
    if (material.type != "ShaderMaterial") return material.keys;
    material.keys.skip();
    return keys[""];
  }

  std::optional<std::size_t> find_sub_emitter(const Found& found) {
    const SourceValue named = node_of(found).keys["sub_emitter"];
    const double mode = process_of(found, node_of(found).keys)["sub_emitter_mode"].number();
    if (named.text().empty() || mode < 1 || mode > 4) return std::nullopt;
    const std::optional<std::size_t> node = tree_.find(found.node, named.text());
    const auto child =
        std::find_if(found_.begin(), found_.end(), [&](const Found& f) { return f.node == node; });
    if (child != found_.end() && node != found.node)
      return static_cast<std::size_t>(child - found_.begin());
    named.warn("names no other particle node of the scene");
    return std::nullopt;
  }

  /// Follows the chain of sub-emitters from a node, until it ends or meets one that is linked.
  void want_sub_emitters(std::size_t index) {
    for (std::size_t length = 1; !found_[index].child; ++length) {
      const std::optional<std::size_t> child = find_sub_emitter(found_[index]);
      if (!child) return;
      if (length > limits::kEmitters) fail_too_many_emitters();
      found_[index].child = child;
      found_[*child].wanted = true;
      found_[*child].parent = index;
      index = *child;
    }
  }

  [[nodiscard]] Tracks tracks_of(std::size_t node) const {
    Tracks own;
    for (const GodotTrack& track : tracks_) {
      const bool only_its_own = track.of_material || track.property == "emitting";
      if (track.node == node || (!only_its_own && tree_.is_within(node, track.node)))
        own.push_back(&track);
    }
    return own;
  }

  static double repeat_of(const Tracks& tracks) {
    if (tracks.empty()) return kEndless;
    double repeat = 0;
    for (const GodotTrack* track : tracks) repeat = std::max(repeat, track->repeat);
    return repeat;
  }

  /// The times of the keys of either the switches or the other tracks, from 0.
  [[nodiscard]] std::vector<double> times_of(const Tracks& tracks, bool of_switches) const {
    std::set<double> all{0};
    for (const GodotTrack* track : tracks) {
      if (track->is_switch() != of_switches) continue;
      draft_.log.count_steps(20 * track->keys.size());
      for (const GodotTrack::Key& key : track->keys) all.insert(std::min(key.time, track->repeat));
    }
    const std::vector<double> sorted(all.begin(), all.end());
    const std::size_t count = std::min(sorted.size(), kMaxTimes);
    std::vector<double> times{0};
    for (std::size_t i = 1; i < count; ++i)
      times.push_back(sorted[i * (sorted.size() - 1) / (count - 1)]);
    return times;
  }

  SourceValue keys_at(std::size_t node, const Tracks& tracks, double time, bool before) {
    return with_tracks(tree_.nodes()[node].keys, node, false, tracks, time, before, draft_);
  }

  GodotPlacement place(std::size_t node, const Tracks& tracks, double time, bool before) {
    return tree_.place(node, [&](std::size_t one) { return keys_at(one, tracks, time, before); });
  }

  GodotParticles source_at(const Found& found, const Tracks& tracks, double time, bool before) {
    const SourceValue keys = keys_at(found.node, tracks, time, before);
    const bool on_gpu = node_of(found).type != "CPUParticles2D";
    SourceValue process = process_of(found, keys);
    if (on_gpu && process)
      process = with_tracks(process, found.node, true, tracks, time, before, draft_);
    const GodotNode* owner = &node_of(found);
    while (owner->parent && owner->keys["use_parent_material"].flag())
      owner = &tree_.nodes()[*owner->parent];
    return {.resources = resources_,
            .draft = draft_,
            .node = keys,
            .process = process,
            .material = (owner == &node_of(found) ? keys : owner->keys)["material"],
            .placement =
                tree_.place(found.node,
                            [&](std::size_t one) {
                              return one == found.node ? keys : keys_at(one, tracks, time, before);
                            }),
            .on_gpu = on_gpu,
            .is_godot3 = tree_.is_godot3(),
            .is_child = found.parent.has_value()};
  }

  /// Converts the node at each time at which a track has a key. `part` says which of its particles.
  Emitter convert(const Found& found, const Tracks& tracks, const GodotParticles& part,
                  std::optional<Field>& field) {
    std::vector<Pose> poses;
    const std::vector<double> times = times_of(tracks, false);
    for (const double time : times) {
      for (const bool before : {true, false}) {
        if (before && time == 0) continue;
        if (++poses_ > kMaxPoses)
          node_of(found).keys.fail("has too many keyframes; --emitter picks fewer");
        GodotParticles source = source_at(found, tracks, time, before);
        source.placement.origin = source.placement.origin + origin_.value_or(Pair{}) * -1;
        source.is_restart = part.is_restart;
        source.turn = part.turn;
        source.turns = part.turns;
        for (const SourceValue& keys : {source.node, source.process}) {
          if (keys) draft_.log.track(*keys.node(), keys.label());  // the values of the tracks
        }
        Pose& pose = poses.emplace_back(Pose{time});
        if (auto turbulence = convert_godot_motion(source, pose.emitter); !field)
          field = std::move(turbulence);
        convert_godot_looks(source, pose.emitter);
        skip_other_keys(source);
      }
    }
    Tracks changing = tracks;
    std::erase_if(changing, [](const GodotTrack* track) { return track->is_switch(); });
    // A scene's keyframes count the prewarm.
    const double repeat = repeat_of(changing);
    for (Pose& pose : poses) pose.time += repeat == kEndless ? poses[0].emitter.prewarm : 0;
    bool complete = true;
    Emitter emitter = animated(std::move(poses), repeat, complete);
    for (const GodotTrack* track : changing) {
      if (!complete)
        track->path.warn("what it changes in " + found.name + " cannot all follow keyframes");
      if (track->repeat != repeat)
        track->path.warn("its loop is not carried over beside a longer one");
      const bool transforms = track->property.starts_with("rotation") || track->property == "scale";
      if (transforms && !track->of_material && emitter.space == Space::local)
        track->path.warn(
            "particles in flight do not turn or scale with the node, as they do in Godot");
      const bool is_live = track->property.ends_with("modulate") || track->property == "color";
      if (is_live &&
          (emitter.drivers.find("alpha") != nullptr || emitter.drivers.find("color") != nullptr))
        track->path.warn(
            "each particle keeps the colour of its birth, where Godot changes them all");
    }
    return emitter;
  }

  /// Whether the node emits from each of the times on. An emitter that is never on plays anyway.
  std::vector<std::pair<double, bool>> switches_of(const Found& found, const Tracks& tracks) {
    std::vector<std::pair<double, bool>> switches;
    const auto is_track = [](const GodotTrack* track) { return track->property == "emitting"; };
    const auto emitting = std::find_if(tracks.begin(), tracks.end(), is_track);
    const auto is_on = [&](double time, bool before) {
      if (!place(found.node, tracks, time, before).visible) return false;
      if (emitting == tracks.end()) return true;
      // Before its first key, a switch is as the scene has it.
      if (time < (*emitting)->keys[0].time) return node_of(found).keys["emitting"].flag(true);
      const Node value = (*emitting)->value_at(time, before);
      return draft_.peek(value).flag();
    };
    for (const double time : times_of(tracks, true)) {
      const bool on = is_on(time, false);
      if (switches.empty() ? on : on != switches.back().second) switches.emplace_back(time, on);
    }
    return switches;
  }

  void apply_switches(const Found& found, const Tracks& tracks, Emitter& e) {
    const auto first =
        std::find_if(tracks.begin(), tracks.end(), [](const auto* t) { return t->is_switch(); });
    if (first == tracks.end() || found.parent) return;
    const std::vector<std::pair<double, bool>> switches = switches_of(found, tracks);
    if (switches.empty()) return;
    const double start = switches[0].first;
    const double loop = (*first)->repeat;
    e.delay += start;
    if (start > 0) e.prewarm = 0;
    if (node_of(found).keys["one_shot"].flag()) {
      e.repeat = loop;
      if (switches.size() > 2)
        (*first)->path.warn("only the first start of a one-shot is carried over");
      return;
    }
    if (switches.size() == 1 && (start == 0 || loop == kEndless)) return;
    if (switches.size() == 2 && loop == kEndless) {
      const double length = switches[1].first - start + e.prewarm;
      if (e.repeat != kEndless) e.cycles = std::max(std::ceil(length / e.repeat - 1e-6), 1.0);
      if (e.repeat == kEndless || e.cycles == 1) e.duration = std::min(e.duration, length);
      return;
    }
    for (const std::string key : {"rate", "burst"}) {
      const double full = key == "rate" ? e.rate : e.repeat != kEndless ? e.burst.high : 0;
      if (full == 0) continue;
      if (e.drivers.find(key) != nullptr)
        return (*first)->path.warn("is not carried over beside an animated amount");
      const auto value = [&](bool on) {
        return std::vector<Operand>(key == "rate" ? 1 : 2, {on ? full : 0});
      };
      Animation gate{.of = key, .keys = {{0, value(false)}}, .ease = Ease::step, .repeat = loop};
      for (const auto& [time, on] : switches) gate.keys.push_back({time, value(on)});
      e.drivers.animations.push_back(std::move(gate));
    }
  }

  void add_emitters(const Found& found) {
    const GodotNode& node = node_of(found);
    const Tracks tracks = tracks_of(found.node);
    if (!process_of(found, node.keys)) {
      const bool has_shader =
          resources_.follow(node.keys["process_material"]).type == "ShaderMaterial";
      if (has_shader) node.keys.warn("a node that is driven by a shader is not carried over");
      if (!node.keys["process_material"])
        node.keys.warn("has no process material, and emits nothing");
      return;
    }
    for (const Node* layer : node.layers) draft_.log.track(*layer, shorten(node.name));
    GodotParticles part = source_at(found, {}, 0, false);
    const auto wanted =
        std::count_if(found_.begin(), found_.end(), [](auto& f) { return f.wanted; });
    if (!found.parent && !found.child && std::cmp_less_equal(wanted, kMaxNodesWithHues))
      part.turns = count_godot_hues(part);
    std::optional<Field> field;
    Names names;
    for (; part.turn < part.turns; ++part.turn) {
      const std::size_t index = draft_.effect.emitters.size();
      const std::string name =
          found.name + (part.turn > 0 ? "-hue" + std::to_string(part.turn + 1) : "");
      for (const bool is_restart : {false, true}) {
        if (is_restart && part.restarts() == 0) break;
        part.is_restart = is_restart;
        Emitter& e = draft_.add_emitter(convert(found, tracks, part, field),
                                        name + (is_restart ? "-restarts" : ""));
        apply_switches(found, tracks, e);
        if (is_restart) ramp_up_restarts(part, e);
        names.push_back(e.name);
      }
      emitter_of_.try_emplace(found.node, index);
      add_godot_timer(part, index, !found.parent && draft_.effect.emitters[index].drivers.empty());
    }
    if (field) {
      field->emitters = names;
      draft_.effect.fields.push_back(std::move(*field));
    }
  }

  void link_sub_emitter(const Found& found) {
    if (!found.child || !emitter_of_.contains(found.node) ||
        !emitter_of_.contains(found_[*found.child].node))
      return;
    const GodotParticles source = source_at(found, {}, 0, false);
    Emitter& children = draft_.effect.emitters[emitter_of_[found_[*found.child].node]];
    const auto mode = static_cast<std::size_t>(source.process["sub_emitter_mode"].number()) - 1;
    constexpr Trigger kTriggers[] = {Trigger::alive, Trigger::death, Trigger::collision,
                                     Trigger::birth};
    constexpr const char* kCounts[] = {"", "sub_emitter_amount_at_end",
                                       "sub_emitter_amount_at_collision",
                                       "sub_emitter_amount_at_start"};
    const double count = source.process[kCounts[mode]].number(1);
    // The parent's velocity replaces the child's own.
    const bool keeps = source.process["sub_emitter_keep_velocity"].flag();
    if (keeps) children.speed = {};
    draft_.effect.emitters[emitter_of_[found.node]].spawns.push_back(
        {.on = kTriggers[mode],
         .emitter = children.name,
         .count = {count, count},
         .rate = source.process["sub_emitter_frequency"].number(4) * source.speed_scale(),
         .inherit_velocity = keeps ? 1.0 : 0.0});
  }

  Draft& draft_;
  GodotResources resources_;
  const GodotTree tree_;
  std::vector<Found> found_;  ///< In the order of the draft's `listed`.
  std::vector<GodotTrack> tracks_;
  std::map<std::size_t, std::size_t> emitter_of_;  ///< By node.
  std::optional<Pair> origin_;                     ///< Where the first picked node is.
  std::size_t poses_ = 0;
};

}  // namespace

void import_godot(std::string_view text, Draft& draft) { GodotScene(text, draft).run(); }

}  // namespace mote::import
