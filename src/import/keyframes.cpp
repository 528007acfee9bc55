#include "import/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "effect/limits.hpp"
#include "effect/track.hpp"
#include "import/scene_writer.hpp"

namespace mote::import {
namespace {

std::string text_of(const Emitter& emitter) {
  ImportLog ignored;
  return write_scene({.emitters = {emitter}}, ignored);
}

/// Whether the middle keyframe lies on the line between the others.
bool is_redundant(const Keyframe& before, const Keyframe& middle, const Keyframe& after) {
  if (after.at == before.at) return true;
  const double share = (middle.at - before.at) / (after.at - before.at);
  for (std::size_t i = 0; i < middle.value.size(); ++i) {
    const double line = mix({before.value[i].number, after.value[i].number}, share);
    if (std::abs(line - middle.value[i].number) > 1e-6 * (1 + std::abs(line))) return false;
  }
  return true;
}

double magnitude(const Keyframe& keyframe) {
  double sum = 0;
  for (const Operand& operand : keyframe.value) sum += std::abs(operand.number);
  return sum;
}

/// `keys` has the components of one key in each pose. Returns no keyframes if they cannot be
/// interpolated.
Keyframes keyframes_of(const std::vector<Pose>& poses,
                       const std::vector<std::vector<Component>>& keys, bool is_direction) {
  Keyframes keyframes;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (keys[i].empty() || keys[i].size() != keys[0].size()) return {};
    Keyframe next{poses[i].time};
    for (const Component& component : keys[i]) {
      if (!std::isfinite(component.get())) return {};
      next.value.push_back({component.get()});
    }
    if (is_direction && i > 0) {  // the short way round
      double& angle = next.value[0].number;
      angle -= 360 * std::floor((angle - keyframes.back().value[0].number) / 360 + 0.5);
    }
    if (keyframes.size() > 1 && is_redundant(keyframes.end()[-2], keyframes.back(), next))
      keyframes.pop_back();
    keyframes.push_back(std::move(next));
  }
  return keyframes;
}

bool is_level(const Keyframes& keyframes) {
  return std::all_of(keyframes.begin(), keyframes.end(), [&](const Keyframe& keyframe) {
    return std::equal(keyframe.value.begin(), keyframe.value.end(), keyframes[0].value.begin(),
                      [](const Operand& a, const Operand& b) {
                        return std::abs(a.number - b.number) <= 1e-9 * std::abs(a.number);
                      });
  });
}

}  // namespace

Emitter animated(std::vector<Pose> poses, double repeat, bool& complete) {
  if (poses.size() == 1) return std::move(poses[0].emitter);
  std::vector<std::vector<Key>> tables;
  tables.reserve(poses.size());
  for (Pose& pose : poses) tables.push_back(keys_of(pose.emitter));
  std::vector<Animation> animations;
  for (const std::string& path : drivable_paths(tables[0])) {
    std::vector<std::vector<Component>> keys;
    for (const std::vector<Key>& table : tables) {
      const std::optional<Key> key = find_key_at(table, path);
      const bool fixed = !key || is_curve(*key) || std::holds_alternative<Points*>(key->slot);
      keys.push_back(fixed ? std::vector<Component>{} : components_of(*key));
    }
    Keyframes keyframes = keyframes_of(poses, keys, path == "angle");
    if (is_level(keyframes) || animations.size() == limits::kAnimations) continue;
    const Keyframe& largest = *std::max_element(
        keyframes.begin(), keyframes.end(),
        [](const Keyframe& a, const Keyframe& b) { return magnitude(a) < magnitude(b); });
    for (const std::vector<Component>& components : keys) {
      for (std::size_t i = 0; i < components.size(); ++i)
        components[i].set(largest.value[i].number);
    }
    animations.push_back({.of = path, .keys = std::move(keyframes), .repeat = repeat});
  }

  // A value of 0 can leave others out, so the pose that says the most is the one to keep.
  std::size_t fullest = 0;
  std::string fullest_text = text_of(poses[0].emitter);
  for (std::size_t i = 1; i < poses.size(); ++i) {
    std::string text = text_of(poses[i].emitter);
    complete = complete && text == fullest_text;
    if (text.size() <= fullest_text.size()) continue;
    fullest = i;
    fullest_text = std::move(text);
  }
  poses[fullest].emitter.drivers.animations = std::move(animations);
  return std::move(poses[fullest].emitter);
}

double cycle_draw(int cycle, int stream) {
  constexpr double kPrimes[] = {2, 3, 5, 7, 11, 13, 19, 23, 29, 31, 41, 43};
  const double value = 0.5 + cycle * std::sqrt(kPrimes[stream % std::ssize(kPrimes)]);
  return value - std::floor(value);
}

bool has_room_for_timer(const Draft& draft, std::size_t spawns) {
  for (const Emitter& emitter : draft.effect.emitters) spawns += emitter.spawns.size();
  return spawns <= limits::kDelayedSpawns &&
         draft.effect.emitters.size() + draft.listed.size() < limits::kEmitters;
}

Emitter& add_timer(Draft& draft, std::size_t emitter, std::vector<Spawn> spawns) {
  Emitter& seen = draft.effect.emitters[emitter];
  for (Spawn& spawn : spawns) {
    spawn.on = Trigger::birth;
    spawn.emitter = seen.name;
  }
  const Emitter timer{.position = seen.position,
                      .rate = std::exchange(seen.rate, 0),
                      .delay = seen.delay,
                      .duration = std::exchange(seen.duration, kEndless),
                      .repeat = std::exchange(seen.repeat, kEndless),
                      .prewarm = std::exchange(seen.prewarm, 0),
                      .lifetime = {},
                      .size = {},
                      .spawns = std::move(spawns)};
  return draft.add_emitter(timer, seen.name + "-timer");
}

}  // namespace mote::import
