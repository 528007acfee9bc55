#include "web_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "effect/driven_tables.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::web {
namespace {

/// A derived capacity covers only the scene's own emission, so this raises it for bursts. A derived
/// capacity below the default is never reached, so raising it changes no hash.
Effect with_burst_capacity(const Effect& effect) {
  EffectData data = data_of(effect);
  for (Emitter& emitter : data.emitters) {
    emitter.capacity = emitter.capacity.value_or(
        std::max(emitter.resolved_capacity, static_cast<double>(limits::kDefaultCapacity)));
  }
  return make_effect(std::move(data));
}

Effect without_emission(const Effect& effect) {
  EffectData data = data_of(effect);
  for (Emitter& emitter : data.emitters) {
    emitter.rate = emitter.prewarm = 0;
    emitter.burst = {};
    emitter.particles.clear();
    for (std::vector<Animation>* drivers :
         {&emitter.drivers.animations, &emitter.drivers.bindings}) {
      std::erase_if(*drivers, [](const Animation& driver) {
        return driver.of == "rate" || driver.of == "burst";
      });
    }
  }
  return make_effect(std::move(data));
}

bool has_burst(const Emitter& emitter) { return emitter.burst.high > 0; }

bool has_emission(const Emitter& emitter) {
  return has_burst(emitter) || emitter.rate > 0 || emitter.rate_per_pixel > 0;
}

/// The scene origin that puts `emitter` at `position`.
Vec2 origin_for(const Emitter& emitter, Vec2 position) {
  return {position.x - static_cast<float>(emitter.position.x),
          position.y - static_cast<float>(emitter.position.y)};
}

/// How long trails and the afterimage outlast the last particle, in seconds.
double linger_seconds(const EffectData& data) {
  constexpr double kFadeExponent = 9;  // e^-9 is less than a renderer shows
  double trails = 0;
  for (const Emitter& emitter : data.emitters) {
    if (emitter.trail) trails = std::max(trails, emitter.trail->length);
  }
  const double fade = data.canvas.fade;
  return trails + 2 / data.step_rate +
         (fade > 0 ? kFadeExponent / fade / render::kStampsPerSecond : 0);
}

/// The field is strong enough to deflect the scene's fastest particles, without flinging a slow
/// scene away.
WorldField pointer_field(const EffectData& data, PointerForce kind, Vec2 position) {
  double speed = 100 / data.canvas.scale;
  for (const Emitter& emitter : data.emitters) {
    for (const Range range : {emitter.speed, emitter.velocity.x, emitter.velocity.y}) {
      speed = std::max(speed, std::min(std::abs(range.low + range.high) / 2, 1000.0));
    }
  }
  const double size = std::min(data.canvas.size.x, data.canvas.size.y) / 8 / data.canvas.scale;
  const bool swirl = kind == PointerForce::swirl;
  const double strength = speed * speed * (swirl ? 0.3 / size : size);
  return {.type = swirl ? WorldField::Type::vortex : WorldField::Type::point,
          .position = position,
          .strength = static_cast<float>(kind == PointerForce::repel ? -strength : strength),
          .size = static_cast<float>(size)};
}

}  // namespace

WebPlayer::WebPlayer(const Effect& effect, const WebPlayerOptions& options)
    : options_(options),
      effect_(with_burst_capacity(effect)),
      widest_(has_drivers(data_of(effect)) ? widest(data_of(effect)) : data_of(effect)),
      playback_(effect_, {.seed = options.seed,
                          .max_particles = std::min(effect.capacity() + limits::kDefaultCapacity,
                                                    limits::kParticles),
                          .autoplay = !options.idle,
                          .params = options.params}) {
  if (options.idle) start_idle();
}

void WebPlayer::start_idle() {
  playback_.play(
      without_emission(effect_),
      {.position = position_, .keep = true, .seed = options_.seed, .params = options_.params});
  idle_ = true;
}

void WebPlayer::update_params() {
  for (const Param& param : options_.params) {
    playback_.world().set_param(playback_.instance(), param.name, param.value);
  }
  empty_since_.reset();
}

bool WebPlayer::keep_going(double time) {
  if (options_.loop && !playback_.playing()) {
    playback_.play(effect_, {.position = position_, .params = options_.params});
  }
  const bool busy = idle_ ? playback_.counts().alive > 0 : playback_.playing();
  if (busy) empty_since_.reset();
  if (!busy && !empty_since_) empty_since_ = time;
  return busy || time - *empty_since_ < linger_seconds(widest_);
}

bool WebPlayer::burst(Vec2 position, std::string_view emitter, std::uint32_t count) {
  const std::vector<Emitter>& emitters = widest_.emitters;
  const std::optional<std::size_t> named = effect_.find_emitter(emitter);
  if (!emitter.empty() && !named) return false;
  const bool any_burst = std::any_of(emitters.begin(), emitters.end(), has_burst);
  const bool any_emission = std::any_of(emitters.begin(), emitters.end(), has_emission);
  const auto is_chosen = [&](std::size_t i) {
    if (!emitter.empty()) return i == *named;
    return any_burst ? has_burst(emitters[i]) : any_emission ? has_emission(emitters[i]) : i == 0;
  };

  if (!playback_.playing()) start_idle();
  World& world = playback_.world();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!is_chosen(i)) continue;
    const Emitter& one = emitters[i];
    world.teleport(playback_.instance(), {origin_for(data_of(effect_).emitters[i], position)});
    const double own = has_burst(one) ? (one.burst.low + one.burst.high) / 2 : one.rate / 4;
    world.burst(playback_.instance(), i,
                count > 0 ? count : static_cast<std::uint32_t>(std::max(own, 1.0)));
  }
  world.teleport(playback_.instance(), {position_});
  empty_since_.reset();
  return true;
}

void WebPlayer::move_to(std::optional<Vec2> position, bool teleport) {
  const std::vector<Emitter>& emitters = widest_.emitters;
  const auto first = std::find_if(emitters.begin(), emitters.end(), has_emission);
  position_ =
      position && first != emitters.end()
          ? origin_for(
                data_of(effect_).emitters[static_cast<std::size_t>(first - emitters.begin())],
                *position)
          : position.value_or(Vec2{});
  (playback_.world().*(teleport ? &World::teleport : &World::move))(playback_.instance(),
                                                                    {position_});
  empty_since_.reset();
}

void WebPlayer::set_pointer_force(PointerForce kind, Vec2 position) {
  if (kind == PointerForce::none) return playback_.world().remove(std::exchange(field_, {}));
  const WorldField field = pointer_field(widest_, kind, position);
  if (field_) return playback_.world().set(field_, field);
  field_ = playback_.world().add(field);
}

void WebPlayer::pin_field(std::size_t field, std::optional<Vec2> position) {
  const Pair original = data_of(effect_).fields.at(field).position;
  playback_.world().move_field(
      playback_.instance(), field,
      position.value_or(Vec2{static_cast<float>(original.x), static_cast<float>(original.y)}));
}

}  // namespace mote::web
