// What a page's player needs of an effect beyond the C API. src/page/playback.ts calls it.

#include <algorithm>
#include <cmath>
#include <utility>

#include "capi/internal.hpp"
#include "effect/driven_tables.hpp"
#include "effect/limits.hpp"
#include "effect/motefx/trusted.hpp"
#include "effect/shared_effect.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::web {

struct PageInfo {
  double linger;  ///< How long trails and the afterimage outlast the last particle, in seconds.
  double speed;   ///< That of its fast particles.
  std::size_t max_particles;  ///< With room for bursts.
};

struct EmitterInfo {
  mote_vec2 position;
  std::uint32_t count;  ///< Its burst, or a quarter of a second of its rate.
  bool bursts;
  bool emits;
};

namespace {

mote_vec2 to_vec2(Pair pair) { return {static_cast<float>(pair.x), static_cast<float>(pair.y)}; }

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

double fast_speed(const EffectData& data) {
  double speed = 100 / data.canvas.scale;
  for (const Emitter& emitter : data.emitters) {
    for (const Range range : {emitter.speed, emitter.velocity.x, emitter.velocity.y}) {
      speed = std::max(speed, std::min(std::abs(range.low + range.high) / 2, 1000.0));
    }
  }
  return speed;
}

void remove_emission(Emitter& emitter) {
  emitter.rate = emitter.prewarm = 0;
  emitter.burst = {};
  emitter.particles.clear();
  for (std::vector<Animation>* drivers : {&emitter.drivers.animations, &emitter.drivers.bindings}) {
    std::erase_if(*drivers, [](const Animation& driver) {
      return driver.of == "rate" || driver.of == "burst";
    });
  }
}

}  // namespace

/// A copy with room for bursts, which if it is `idle` emits nothing by itself. A derived capacity
/// below the default is never reached, so raising it changes no hash. It is read from the effect's
/// bytes again, which takes less code than copying.
extern "C" mote_effect* web_page_effect(const mote_effect* effect, const char* bytes,
                                        std::size_t size, bool idle) {
  EffectData data = motefx::read_trusted({bytes, size});
  const Emitter* original = data_of(effect->effect).emitters.data();
  for (Emitter& emitter : data.emitters) {
    emitter.capacity = emitter.capacity.value_or(
        std::max(original++->resolved_capacity, static_cast<double>(limits::kDefaultCapacity)));
    if (idle) remove_emission(emitter);
  }
  return capi::make_effect_handle({make_effect(std::move(data)), {}}, nullptr, nullptr, nullptr);
}

/// `emitters` has room for one record for each.
extern "C" void web_page_info(const mote_effect* effect, PageInfo* info, EmitterInfo* emitters) {
  const EffectData& source = data_of(effect->effect);
  const std::optional<EffectData> wide = widest_if_driven(source);
  const EffectData& data = wide ? *wide : source;
  *info = {linger_seconds(data), fast_speed(data),
           std::min(effect->effect.capacity() + limits::kDefaultCapacity, limits::kParticles)};
  for (std::size_t i = 0; i < data.emitters.size(); ++i) {
    const Emitter& emitter = data.emitters[i];
    const bool bursts = emitter.burst.high > 0;
    const double count = bursts ? (emitter.burst.low + emitter.burst.high) / 2 : emitter.rate / 4;
    emitters[i] = {to_vec2(source.emitters[i].position),
                   static_cast<std::uint32_t>(std::max(count, 1.0)), bursts,
                   bursts || emitter.rate > 0 || emitter.rate_per_pixel > 0};
  }
}

extern "C" void web_field_position(const mote_effect* effect, std::size_t field, mote_vec2* to) {
  *to = to_vec2(data_of(effect->effect).fields[field].position);
}

}  // namespace mote::web
