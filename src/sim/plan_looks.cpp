// The part of an emitter's plan that says how its particles are drawn.

#include <algorithm>
#include <cmath>

#include "sim/plan.hpp"

namespace mote {
namespace {

std::array<double, 1> channels(double value) { return {value}; }
std::array<double, 4> channels(Color color) {
  return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

template <std::size_t kChannels, class Value>
Ramps<kChannels> ramps_through(const std::vector<Stop<Value>>& stops) {
  Ramps<kChannels> curve;
  for (std::size_t c = 0; c < kChannels; ++c) {
    curve.first[c] = stops.empty() ? 1 : narrow(channels(stops[0].value)[c]);
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].value == stops[i - 1].value) continue;
    const double length = std::max(stops[i].t - stops[i - 1].t, 1e-9);  // two stops may make a jump
    typename Ramps<kChannels>::Ramp ramp{narrow(stops[i - 1].t), narrow(1 / length)};
    for (std::size_t c = 0; c < kChannels; ++c) {
      ramp.rise[c] = narrow(channels(stops[i].value)[c] - channels(stops[i - 1].value)[c]);
    }
    curve.ramps.push_back(ramp);
  }
  return curve;
}

/// Nothing if both curves change the opacity or it would need a clamp, as it is then no sum of
/// ramps.
std::optional<Ramps<4>> uniform_look_of(const EmitterPlan& plan) {
  const Emitter& emitter = *plan.source;
  Ramps<4> look = plan.color_curve;
  const auto changes_alpha = [](const Ramps<4>::Ramp& ramp) { return ramp.rise[3] != 0; };
  const auto brightens = [](const Stop<double>& stop) { return stop.value > 1; };
  if (std::any_of(emitter.alpha_over_life.begin(), emitter.alpha_over_life.end(), brightens) ||
      (!plan.alpha_curve.ramps.empty() &&
       std::any_of(look.ramps.begin(), look.ramps.end(), changes_alpha))) {
    return std::nullopt;
  }
  for (auto& ramp : look.ramps) ramp.rise[3] *= plan.alpha_curve.first[0];
  for (const Ramps<1>::Ramp& fade : plan.alpha_curve.ramps) {
    auto same = std::find_if(look.ramps.begin(), look.ramps.end(), [&](const Ramps<4>::Ramp& ramp) {
      return ramp.start == fade.start && ramp.per_t == fade.per_t;
    });
    if (same == look.ramps.end()) same = look.ramps.insert(same, {fade.start, fade.per_t});
    same->rise[3] += fade.rise[0] * look.first[3];
  }
  look.first[3] *= plan.alpha_curve.first[0];

  for (std::size_t c = 0; c < 4; ++c) {
    const double factor = channels(emitter.color[0])[c] * (c < 3 ? 255 : emitter.alpha.low);
    look.first[c] = narrow(look.first[c] * factor);
    for (auto& ramp : look.ramps) ramp.rise[c] = narrow(ramp.rise[c] * factor);
  }
  return look;
}

void plan_sprite(EmitterPlan& plan, const EffectData& effect, double step_rate,
                 std::uint32_t first_frame) {
  const Sprite& source = *plan.source->sprite;
  SpritePlan& sprite = plan.sprite.emplace();
  sprite.first = first_frame + source.first_image;
  sprite.count = source.image_count;
  sprite.play = source.play;
  sprite.pace =
      narrow(kOnTime * (source.play == Playback::life ? sprite.count : source.fps / step_rate));
  if (plan.source->aspect) return;
  for (std::uint32_t i = 0; i < sprite.count; ++i) {
    const Image& image = effect.images[source.first_image + i];
    sprite.aspects.push_back(narrow(1.0 * image.height / image.width));
  }
  plan.aspect = sprite.aspects[0];
  if (std::equal(sprite.aspects.begin() + 1, sprite.aspects.end(), sprite.aspects.begin())) {
    sprite.aspects.clear();
  }
}

// The places must reach one step past the tail, for drawing within the last step.
TrailPlan trail_of(const Trail& trail, double step_rate) {
  const double length = trail.length * step_rate;
  const double pieces = std::clamp<double>(std::floor(trail.length * 24), 15, kMostTrailNodes - 1);
  const double stride = std::ceil((length + 1) / pieces);
  return {narrow(length),
          static_cast<std::uint32_t>(stride),
          static_cast<std::size_t>(std::ceil((length + 1) / stride)) + 1,
          narrow(trail.width),
          ramps_of(trail.width_over_length),
          ramps_through<4>(trail.color_over_length)};
}

}  // namespace

Ramps<1> ramps_of(const Curve& curve) { return ramps_through<1>(curve); }

void plan_looks(EmitterPlan& plan, const EffectData& effect, double step_rate,
                std::uint32_t first_frame) {
  const Emitter& emitter = *plan.source;
  plan.size = spread_of(emitter.size);
  plan.rotation = spread_of(emitter.rotation, kTurnsPerDegree);
  plan.spin = spread_of(emitter.spin, kTurnsPerDegree / step_rate);
  plan.alpha = spread_of(emitter.alpha);
  for (const Color color : emitter.color) plan.palette.push_back(pack(color));

  plan.aspect = narrow(emitter.aspect.value_or(1));
  plan.stretch = narrow(emitter.stretch);
  plan.to_centre = narrow(Pair{0.5 - emitter.pivot.x, 0.5 - emitter.pivot.y});
  plan.size_curve = ramps_of(emitter.size_over_life);
  plan.aspect_curve = ramps_of(emitter.aspect_over_life);
  plan.alpha_curve = ramps_of(emitter.alpha_over_life);
  plan.color_curve = ramps_through<4>(emitter.color_over_life);
  if (emitter.sprite) plan_sprite(plan, effect, step_rate, first_frame);
  if (emitter.trail) plan.trail = trail_of(*emitter.trail, step_rate);
  if (plan.palette.size() == 1 && plan.alpha.width == 0 && !plan.recolors()) {
    plan.uniform_look = uniform_look_of(plan);
  }
}

}  // namespace mote
