#include "show.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"

namespace mote::web {
namespace {

/// The capacity that is worked out holds the scene's own births and no more. Where it is less than
/// the default it is never reached, so raising it changes no hash.
Effect with_room_for_bursts(const Effect& effect) {
  EffectData data = data_of(effect);
  for (Emitter& emitter : data.emitters) {
    emitter.capacity = emitter.capacity.value_or(
        std::max(emitter.resolved_capacity, static_cast<double>(limits::kDefaultCapacity)));
  }
  return make_effect(std::move(data));
}

Effect without_own_births(const Effect& effect) {
  EffectData data = data_of(effect);
  for (Emitter& emitter : data.emitters) {
    emitter.rate = emitter.prewarm = 0;
    emitter.burst = {};
    emitter.particles.clear();
  }
  return make_effect(std::move(data));
}

bool has_burst(const Emitter& emitter) { return emitter.burst.high > 0; }

bool has_births(const Emitter& emitter) {
  return has_burst(emitter) || emitter.rate > 0 || emitter.rate_per_pixel > 0;
}

/// Where the scene stands when `emitter` is at `place`.
Vec2 origin_for(const Emitter& emitter, Vec2 place) {
  return {place.x - static_cast<float>(emitter.position.x),
          place.y - static_cast<float>(emitter.position.y)};
}

/// How long trails and the afterimage outlast the last particle, in seconds.
double lingering_of(const EffectData& data) {
  constexpr double kFadesToNothing = 9;  // e^-9 is less than a renderer shows
  double trails = 0;
  for (const Emitter& emitter : data.emitters) {
    if (emitter.trail) trails = std::max(trails, emitter.trail->length);
  }
  const double fade = data.canvas.fade;
  return trails + 2 / data.step_rate + (fade > 0 ? kFadesToNothing / fade / 60 : 0);
}

/// It turns aside particles as fast as the scene's own, without flinging the slow scenes away.
WorldField field_for(const EffectData& data, Pull kind, Vec2 place) {
  double speed = 100;
  for (const Emitter& emitter : data.emitters) {
    for (const Range range : {emitter.speed, emitter.velocity.x, emitter.velocity.y}) {
      speed = std::max(speed, std::min(std::abs(range.low + range.high) / 2, 1000.0));
    }
  }
  const double size = std::min(data.canvas.size.x, data.canvas.size.y) / 8;
  const bool swirl = kind == Pull::swirl;
  const double strength = speed * speed * (swirl ? 0.3 / size : size);
  return {.type = swirl ? WorldField::Type::vortex : WorldField::Type::point,
          .position = place,
          .strength = static_cast<float>(kind == Pull::repel ? -strength : strength),
          .size = static_cast<float>(size)};
}

}  // namespace

Show::Show(const Effect& written, const ShowOptions& options)
    : options_(options),
      effect_(with_room_for_bursts(written)),
      world_({.step_rate = written.step_rate(),
              .max_particles =
                  std::min(written.capacity() + limits::kDefaultCapacity, limits::kParticles),
              .max_instances = 1}) {
  if (options.idle) {
    wait();
  } else {
    instance_ = world_.play(effect_, {.seed = options.seed.value_or(written.seed())});
  }
}

void Show::wait() {
  idle_effect_ = without_own_births(effect_);
  instance_ =
      world_.play(*idle_effect_, {.position = position_, .keep = true, .seed = options_.seed});
  waiting_ = true;
}

std::uint64_t Show::particles() const {
  const Effect& effect = waiting_ ? *idle_effect_ : effect_;
  std::uint64_t alive = 0;
  for (std::size_t i = 0; i < effect.emitter_count(); ++i) alive += world_.counts(effect, i).alive;
  return alive;
}

bool Show::keep_going(double time) {
  if (options_.loop && !world_.playing(instance_)) {
    instance_ = world_.play(effect_, {.position = position_});
  }
  const bool busy = waiting_ ? particles() > 0 : world_.playing(instance_);
  if (busy) empty_since_.reset();
  if (!busy && !empty_since_) empty_since_ = time;
  return busy || time - *empty_since_ < lingering_of(data_of(effect_));
}

bool Show::burst(Vec2 place, std::string_view emitter, std::uint32_t count) {
  const std::vector<Emitter>& emitters = data_of(effect_).emitters;
  const std::optional<std::size_t> named = effect_.find_emitter(emitter);
  if (!emitter.empty() && !named) return false;
  const bool any_burst = std::any_of(emitters.begin(), emitters.end(), has_burst);
  const bool any_births = std::any_of(emitters.begin(), emitters.end(), has_births);
  const auto is_chosen = [&](std::size_t i) {
    if (!emitter.empty()) return i == *named;
    return any_burst ? has_burst(emitters[i]) : any_births ? has_births(emitters[i]) : i == 0;
  };

  if (!world_.playing(instance_)) wait();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!is_chosen(i)) continue;
    const Emitter& one = emitters[i];
    world_.teleport(instance_, {origin_for(one, place)});
    const double own = has_burst(one) ? (one.burst.low + one.burst.high) / 2 : one.rate / 4;
    world_.burst(instance_, i, count > 0 ? count : static_cast<std::uint32_t>(std::max(own, 1.0)));
  }
  world_.teleport(instance_, {position_});
  empty_since_.reset();
  return true;
}

void Show::carry(std::optional<Vec2> place, bool jump) {
  const std::vector<Emitter>& emitters = data_of(effect_).emitters;
  const auto first = std::find_if(emitters.begin(), emitters.end(), has_births);
  position_ =
      place && first != emitters.end() ? origin_for(*first, *place) : place.value_or(Vec2{});
  (world_.*(jump ? &World::teleport : &World::move))(instance_, {position_});
  empty_since_.reset();
}

void Show::pull(Pull kind, Vec2 place) {
  if (kind == Pull::none) return world_.remove(std::exchange(field_, {}));
  const WorldField field = field_for(data_of(effect_), kind, place);
  if (field_) return world_.set(field_, field);
  field_ = world_.add(field);
}

void Show::hold_field(std::size_t field, std::optional<Vec2> place) {
  const Pair home = data_of(effect_).fields.at(field).position;
  world_.move_field(instance_, field,
                    place.value_or(Vec2{static_cast<float>(home.x), static_cast<float>(home.y)}));
}

}  // namespace mote::web
