#include "import/unused_keys.hpp"

#include <algorithm>

#include "effect/track.hpp"
#include "import/curves.hpp"

namespace mote::import {
namespace {

bool has_change(const Emitter& e, Quantity quantity) {
  return std::any_of(e.changes.begin(), e.changes.end(),
                     [&](const Change& change) { return change.of == quantity; });
}

void erase_changes(Emitter& e, Quantity quantity) {
  std::erase_if(e.changes, [&](const Change& change) { return change.of == quantity; });
}

void clear_emission(Emitter& e, bool is_child) {
  if (e.duration <= 0) e.rate = 0;
  if (e.rate <= 0) {
    e.duration = kEndless;
    e.timing = Timing::even;
  }
  if (e.burst.high <= 0 && e.duration == kEndless) e.repeat = kEndless;
  if (e.rate > 0 || e.burst.high > 0 || !is_child) return;
  e.position = {};
  e.delay = e.prewarm = e.inherit_velocity = 0;
}

void clear_rotation(Emitter& e) {
  const bool is_round = e.draw == DrawMode::circle && !e.sprite && e.aspect.value_or(1) == 1 &&
                        e.aspect_over_life.empty() && is_zero(e.tumble);
  if (!is_round) return;
  e.rotation = e.spin = {};
  e.align = Align::none;
  erase_changes(e, Quantity::rotation);
}

void clear_direction(Emitter& e) {
  const bool is_point = e.shape.type == ShapeType::point;
  if (is_point) e.aim = Aim::world;
  if (!is_zero(e.speed) || has_change(e, Quantity::speed)) return;
  e.speed_over_life.clear();
  if (e.align == Align::angle) return;
  e.angle = e.spread = 0;
  e.aim = Aim::world;
  if (is_point) e.angle_step = 0;
  erase_changes(e, Quantity::angle);
}

void clear_flipbook(Sprite& sprite) {
  if (sprite.grid.x * sprite.grid.y > 1) return;
  sprite.play = Playback::random;
  sprite.start_frame.reset();
}

/// Drops the animations of keys that have been cleared.
void clear_animations(Emitter& e, const Emitter& before) {
  std::vector<Animation> animations = std::move(e.drivers.animations);
  e.drivers.animations.clear();
  for (Animation& animation : animations) {
    const std::optional<Key> key = find_key_at(keys_of(e), animation.of);
    if (!key || !key->in_use) continue;
    if (animation.of.starts_with("change.") && e.changes.size() != before.changes.size()) continue;
    const std::vector<Component> values = components_of(*key);
    // An animated key holds its largest value, which is 0 only if it has been cleared.
    if (std::any_of(values.begin(), values.end(), [](Component c) { return c.get() != 0; }))
      e.drivers.animations.push_back(std::move(animation));
  }
}

}  // namespace

void clear_unused_keys(EffectData& effect) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& e = effect.emitters[i];
    const Emitter before = e;
    std::erase_if(e.changes, [](const Change& change) { return !change.to && is_zero(change.by); });
    clear_emission(e, is_spawned(effect, i));
    clear_rotation(e);
    clear_direction(e);
    if (e.sprite) clear_flipbook(*e.sprite);
    clear_animations(e, before);
  }
}

}  // namespace mote::import
