#include "import/godot_animation.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "base/strings.hpp"

namespace mote::import {
namespace {

constexpr int kPieces = 8;  // of a passage that is not linear
constexpr std::size_t kMaxTracks = 4096;
constexpr std::size_t kMaxKeyframes = 500'000;  // of all players
constexpr std::size_t kMaxValueSize = 16;       // in nodes; a colour has 5

/// What a node passes on to the particles below it.
constexpr std::string_view kInherited[] = {"position", "rotation", "rotation_degrees", "scale",
                                           "skew",     "modulate", "visible"};

/// The number of nodes in a value, where a long text counts as several.
std::size_t value_size(const Node& value) {
  constexpr std::size_t kBytesPerNode = 64;
  std::size_t size = 1;
  if (const auto* text = value.as<std::string>()) size += text->size() / kBytesPerNode;
  if (const auto* list = value.as<List>()) {
    for (const Node& item : *list) size += value_size(item);
  }
  if (const auto* members = value.as<Members>()) {
    for (const Member& member : *members)
      size += member.key.size() / kBytesPerNode + value_size(member.node);
  }
  return size;
}

Node interpolated(const Node& from, const Node& to, double share) {
  Node result = from;
  if (auto* const number = result.as<double>(); number != nullptr && to.as<double>() != nullptr)
    *number = mix({*number, *to.as<double>()}, share);
  if (List* const list = result.as<List>(); list != nullptr && to.as<List>() != nullptr) {
    for (std::size_t i = 0; i < std::min(list->size(), to.as<List>()->size()); ++i)
      (*list)[i] = interpolated((*list)[i], (*to.as<List>())[i], share);
  }
  return result;
}

/// Godot's ease(): in above 1, out below it, and in and out if negative.
double transition(double x, double curve) {
  const auto power = [](double base, double exponent) {
    return base <= 0 ? 0 : portable_exp(std::min(portable_log(base) * exponent, 0.0));
  };
  if (curve == 0) return 0;
  if (curve > 0) return curve < 1 ? 1 - power(1 - x, 1 / curve) : power(x, curve);
  return x < 0.5 ? power(2 * x, -curve) / 2 : 1 - power(2 - 2 * x, -curve) / 2;
}

void read_value_keys(const SourceValue& keys, bool nearest, GodotTrack& track) {
  const std::vector<double> times = keys["times"].numbers();
  const std::vector<double> curves = keys["transitions"].numbers();
  const std::vector<SourceValue> values = keys["values"].items();
  const double update = keys["update"].number();
  for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
    if (!values[i]) continue;
    const Node& value = *values[i].node();
    if (value_size(value) > kMaxValueSize) {
      track.keys.clear();
      return track.path.warn("a track of long lists is not carried over");
    }
    if (!track.keys.empty()) {
      const GodotTrack::Key last = track.keys.back();
      const double curve = i <= curves.size() ? curves[i - 1] : 1;
      const bool jumps = nearest || update == 1 || curve == 0 ||
                         (value.as<double>() == nullptr && value.as<List>() == nullptr);
      // What a rotation carries along moves in arcs.
      const bool bends = curve != 1 || track.property.starts_with("rotation");
      if (jumps) track.keys.push_back({times[i], last.value});
      for (int piece = 1; !jumps && bends && piece < kPieces; ++piece) {
        const double share = 1.0 * piece / kPieces;
        track.keys.push_back({mix({last.time, times[i]}, share),
                              interpolated(last.value, value, transition(share, curve))});
      }
    }
    track.keys.push_back({times[i], value});
  }
  if (track.repeat != kEndless && !nearest && update != 1 && !track.keys.empty() &&
      track.keys.back().time < track.repeat)
    track.keys.push_back({track.repeat, track.keys[0].value});
}

/// Each point is a value, and the handles before and after it.
void read_bezier_keys(const SourceValue& keys, GodotTrack& track) {
  const std::vector<double> times = keys["times"].numbers();
  const std::vector<double> points = keys["points"].numbers();
  for (std::size_t i = 0; i < std::min({times.size(), points.size() / 5, kMaxKeys}); ++i) {
    const double* const own = &points[5 * i];
    const Pair end{times[i], own[0]};
    for (int piece = 1; i > 0 && piece < kPieces; ++piece) {
      const Pair start{times[i - 1], own[-5]};
      const double u = 1.0 * piece / kPieces;
      const double v = 1 - u;
      const Pair at = start * (v * v * v) + (start + Pair{own[-2], own[-1]}) * (3 * v * v * u) +
                      (end + Pair{own[1], own[2]}) * (3 * v * u * u) + end * (u * u * u);
      track.keys.push_back({at.x, {at.y, keys.node()->location}});
    }
    track.keys.push_back({end.x, {end.y, keys.node()->location}});
  }
}

/// Only restart() concerns particles.
void read_calls(const SourceValue& keys, GodotTrack& track) {
  const std::vector<double> times = keys["times"].numbers();
  const std::vector<SourceValue> calls = keys["values"].items();
  track.property = "emitting";
  for (std::size_t i = 0; i < std::min(times.size(), calls.size()); ++i) {
    if (calls[i]["method"].text() != "restart") continue;
    track.keys.push_back({times[i], false});
    track.keys.push_back({times[i], true});
  }
}

/// Reads "material:property:component", where only the property is needed.
void read_property(std::string_view text, GodotTrack& track) {
  constexpr std::string_view kMaterial = "process_material:";
  track.of_material = text.starts_with(kMaterial);
  text.remove_prefix(track.of_material ? kMaterial.size() : 0);
  if (text.size() > 2 && text[text.size() - 2] == ':') {
    const std::size_t index = std::string_view("xyzwrgba").find(text.back());
    if (index != std::string_view::npos) track.component = index % 4;
    if (track.component) text.remove_suffix(2);
  }
  track.property = text;
}

struct PlayerAnimation {
  std::string name;
  std::vector<GodotTrack> tracks{};
  bool switches_on = false;
  bool changes_particles = false;  ///< Other than by switching them.
};

class Player {
 public:
  Player(const GodotTree& tree, std::size_t node, const std::vector<std::size_t>& particles,
         GodotResources& resources, std::size_t& keys_read)
      : tree_(tree),
        keys_(tree.nodes()[node].keys),
        root_(tree.find(node, keys_["root_node"].text(".."))),
        particles_(particles),
        resources_(resources),
        keys_read_(keys_read) {}

  std::vector<GodotTrack> tracks() {
    const auto is_below_root = [&](std::size_t node) { return tree_.is_within(node, *root_); };
    if (!root_ || std::none_of(particles_.begin(), particles_.end(), is_below_root)) return {};
    for (const std::string& key : keys_.keys()) {
      if (key.starts_with("anims/")) add(key.substr(6), keys_[key]);
      if (key.starts_with("libraries/")) add_library(key.substr(10), keys_[key]);
    }
    for (const std::string& name : keys_["libraries"].keys())
      add_library(name, keys_["libraries"][name]);

    const auto rank = [&](const PlayerAnimation& one) {
      return one.name == keys_["autoplay"].text() ? 3
             : one.switches_on                    ? 2
             : one.changes_particles              ? 1
                                                  : 0;
    };
    const auto best =
        std::max_element(animations_.begin(), animations_.end(),
                         [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    if (best == animations_.end() || rank(*best) == 0) return {};
    for (const PlayerAnimation& other : animations_) {
      if (&other == &*best || !other.changes_particles) continue;
      other.tracks[0].path.warn("the animation " + quote(other.name) + " is not carried over; " +
                                quote(best->name) + " plays");
    }
    return best->tracks;
  }

 private:
  void add_library(const std::string& name, const SourceValue& reference) {
    const SourceValue all = resources_.follow(reference, false)["_data"];
    const std::string prefix = name.empty() ? "" : name + '/';
    for (const std::string& key : all.keys()) add(prefix + key, all[key]);
  }

  void add(const std::string& name, const SourceValue& reference) {
    if (name == "RESET" || animations_.size() == kMaxKeys) return;  // RESET is the scene as saved
    const GodotObject source = resources_.follow(reference, false);
    PlayerAnimation animation{name};
    for (int i = 0; source["tracks/" + std::to_string(i) + "/type"]; ++i) {
      if (auto track = read_track(source, "tracks/" + std::to_string(i) + '/')) {
        if ((keys_read_ += track->keys.size()) > kMaxKeyframes)
          track->path.fail("is among more than " + std::to_string(kMaxKeyframes) +
                           " keyframes on particles");
        const bool is_own = tree_.nodes()[track->node].is_particles();
        for (const GodotTrack::Key& key : track->keys) {
          const bool* const on = key.value.as<bool>();
          animation.switches_on |= is_own && track->is_switch() && on != nullptr && *on;
        }
        animation.changes_particles |= is_own && !track->is_switch();
        animation.tracks.push_back(std::move(*track));
      }
    }
    if (!animation.tracks.empty()) animations_.push_back(std::move(animation));
  }

  std::optional<GodotTrack> read_track(const GodotObject& source, const std::string& prefix) const {
    GodotTrack track{source[prefix + "path"]};
    const std::string path = track.path.text();
    const std::size_t colon = std::min(path.find(':'), path.size());
    const std::optional<std::size_t> node = tree_.find(*root_, path.substr(0, colon));
    if (!node || !source[prefix + "enabled"].flag(true)) return std::nullopt;
    track.node = *node;
    read_property(std::string_view(path).substr(std::min(colon + 1, path.size())), track);
    const bool inherited =
        std::count(std::begin(kInherited), std::end(kInherited), track.property) > 0;
    if (std::none_of(particles_.begin(), particles_.end(), [&](std::size_t one) {
          return one == *node || (inherited && tree_.is_within(one, *node));
        }))
      return std::nullopt;

    const SourceValue loop = source.keys.any({"loop_mode", "loop"});
    if (loop.number() == 2) loop.warn("playing back and forth is not carried over; it repeats");
    if (loop.flag()) track.repeat = std::max(source["length"].number(1), 0.001);
    const std::string type = source[prefix + "type"].text();
    const SourceValue keys = source[prefix + "keys"];
    if (type == "value") read_value_keys(keys, source[prefix + "interp"].number(1) == 0, track);
    if (type == "bezier") read_bezier_keys(keys, track);
    if (type == "method") read_calls(keys, track);
    if (track.keys.empty()) return std::nullopt;

    const double speed = std::max(keys_.any({"speed_scale", "playback_speed"}).number(1), 0.001);
    double latest = 0;
    for (GodotTrack::Key& key : track.keys)
      key.time = latest = std::clamp(key.time / speed, latest, 1e5);
    if (track.repeat != kEndless) track.repeat = std::clamp(track.repeat / speed, 0.001, 1e5);
    return track;
  }

  const GodotTree& tree_;
  const SourceValue& keys_;
  const std::optional<std::size_t> root_;
  const std::vector<std::size_t>& particles_;
  GodotResources& resources_;
  std::vector<PlayerAnimation> animations_;
  std::size_t& keys_read_;  ///< By this player and those before it.
};

}  // namespace

Node GodotTrack::value_at(double time, bool before) const {
  if (time > repeat) time -= repeat * std::floor(time / repeat);
  const auto next = std::find_if(keys.begin(), keys.end(), [&](const Key& key) {
    return before ? key.time >= time : key.time > time;
  });
  if (next == keys.begin()) return next->value;
  if (next == keys.end()) return keys.back().value;
  return interpolated(next[-1].value, next->value,
                      (time - next[-1].time) / (next->time - next[-1].time));
}

std::vector<GodotTrack> read_godot_tracks(const GodotTree& tree,
                                          const std::vector<std::size_t>& particles,
                                          GodotResources& resources) {
  std::vector<GodotTrack> tracks;
  std::size_t keys_read = 0;
  for (std::size_t i = 0; i < tree.nodes().size(); ++i) {
    if (tree.nodes()[i].type != "AnimationPlayer") continue;
    for (GodotTrack& track : Player(tree, i, particles, resources, keys_read).tracks()) {
      if (tracks.size() == kMaxTracks)
        track.path.fail("is one of more than " + std::to_string(kMaxTracks) +
                        " tracks on particles");
      tracks.push_back(std::move(track));
    }
  }
  return tracks;
}

SourceValue with_tracks(const SourceValue& keys, std::size_t node, bool of_material,
                        const std::vector<const GodotTrack*>& tracks, double time, bool before,
                        Draft& draft) {
  Node table{Members{}};
  draft.log.count_steps(tracks.size());
  for (const GodotTrack* track : tracks) {
    if (track->node != node || track->of_material != of_material) continue;
    draft.log.count_steps(track->keys.size());
    Node value = track->value_at(time, before);
    Node* own = table.find(track->property);
    if (own == nullptr) {
      const SourceValue saved = keys[track->property];
      const std::size_t size = saved && track->component ? value_size(*saved.node()) : 0;
      if (size > kMaxValueSize) saved.fail("is too long for a track to change a part of it");
      const double usual = track->property == "position" ? 0 : 1;
      table.as<Members>()->push_back(
          {track->property, value.location,
           size > 0 ? *saved.node() : Node(List(4, usual), value.location)});
      own = &table.as<Members>()->back().node;
    }
    List* const parts = own->as<List>();
    if (!track->component) {
      *own = std::move(value);
    } else if (parts != nullptr && *track->component < parts->size()) {
      (*parts)[*track->component] = std::move(value);
    }
  }
  if (table.as<Members>()->empty()) return keys;
  return draft.peek(draft.keep(std::move(table)), keys.label()).over(keys);
}

}  // namespace mote::import
