#include "compile/look_params.hpp"

#include <algorithm>
#include <cmath>

#include "compile/layout.hpp"
#include "effect/capacity.hpp"

namespace mote::compile {

void compile_sprite(const EffectData& effect, const Emitter& emitter, double step_rate,
                    LookParams& looks) {
  const Sprite& source = *emitter.sprite;
  SpriteParams& sprite = looks.sprite;
  sprite.first_image = source.first_image;
  sprite.frames = source.image_count;
  sprite.playback = source.play;
  const double last = sprite.frames - 1.0;
  const Range start =
      source.start_frame.value_or(Range{0, source.play == Playback::random ? last : 0});
  sprite.start_frame = count_range({std::min(start.low, last), std::min(start.high, last)});
  sprite.frame_rate =
      narrow(kRateBias * (source.play == Playback::life ? sprite.frames : source.fps / step_rate));
  if (emitter.aspect) return;
  for (std::uint32_t i = 0; i < sprite.frames; ++i) {
    const Image& image = *effect.images[source.first_image + i];
    sprite.aspects.push_back(narrow(1.0 * image.height / image.width));
  }
  looks.aspect = sprite.aspects[0];
  if (std::equal(sprite.aspects.begin() + 1, sprite.aspects.end(), sprite.aspects.begin())) {
    sprite.aspects.clear();
  }
}

/// The steepest slope of the channels from `first` to `end`.
template <std::size_t kChannels>
float max_slope(const RampCurve<kChannels>& curve, std::size_t first, std::size_t end) {
  float slope = 0;
  for (const auto& ramp : curve.ramps) {
    for (std::size_t c = first; c < end; ++c) {
      slope = std::max(slope, std::abs(ramp.rise[c]) * ramp.inverse_length);
    }
  }
  return slope;
}

/// Keeps a ribbon's colour within about 1/64 of its curve. It is premultiplied, and so is quadratic
/// where both the tint and the opacity change.
void limit_chords(TrailParams& trail) {
  constexpr float kTolerance = 1.F / 64;
  const float tint = max_slope(trail.color_curve, 0, 3);
  const float alpha = max_slope(trail.color_curve, 3, 4);
  trail.max_chord = std::sqrt(4 * kTolerance / std::max(tint * alpha, kTolerance));
  trail.along_tolerance =
      kTolerance / std::max({1.F, tint + alpha, max_slope(trail.width_curve, 0, 1)});
  const auto add_stops = [&](const auto& curve) {
    for (const auto& ramp : curve.ramps) {
      for (const float stop : {ramp.start, ramp.start + 1 / ramp.inverse_length}) {
        const auto is_same = [&](float other) { return std::abs(other - stop) < 1e-4F; };
        if (is_same(0) || is_same(1) ||
            std::any_of(trail.stops.begin(), trail.stops.end(), is_same))
          continue;
        trail.stops.push_back(stop);
      }
    }
  };
  add_stops(trail.width_curve);
  add_stops(trail.color_curve);
}

TrailParams compile_endless_trail(const Emitter& emitter, double step_rate) {
  constexpr double kNodesPerSecond = 120;
  const Trail& trail = *emitter.trail;
  const auto first_of = [](auto curve) {
    if (curve.size() > 1) curve.resize(1);
    return compile_curve(curve);
  };
  const double stride = std::ceil(step_rate / kNodesPerSecond);
  TrailParams params{
      .length = narrow(stride * (kMaxTrailNodes - 2)),
      .stride = static_cast<std::uint32_t>(stride),
      .nodes = kMaxTrailNodes,
      .max_pieces = static_cast<std::uint32_t>(std::max(trail_pieces_of(emitter), 1.)),
      .width = narrow(trail.width),
      .width_curve = first_of(trail.width_over_length),
      .color_curve = first_of(trail.color_over_length)};
  limit_chords(params);
  return params;
}

// The nodes reach one step past the tail, so that drawing can interpolate within the last step.
TrailParams compile_trail(const Emitter& emitter, double step_rate) {
  const Trail& trail = *emitter.trail;
  if (trail.length == kEndless) return compile_endless_trail(emitter, step_rate);
  const double length = trail.length * step_rate;
  const double segments = std::clamp<double>(std::floor(trail.length * 24), 15, kMaxTrailNodes - 1);
  const double stride = std::ceil((length + 1) / segments);
  TrailParams params{.length = narrow(length),
                     .stride = static_cast<std::uint32_t>(stride),
                     .nodes = static_cast<std::size_t>(std::ceil((length + 1) / stride)) + 1,
                     .width = narrow(trail.width),
                     .max_taper = narrow(max_of(trail.width_over_length)),
                     .width_curve = flatten_curve(trail.width_over_length),
                     .color_curve = flatten_curve(trail.color_over_length)};
  limit_chords(params);
  return params;
}

float compile_reach(const Emitter& emitter, const LookParams& looks) {
  double aspect = looks.aspect;
  for (const float of_frame : looks.sprite.aspects) aspect = std::max<double>(aspect, of_frame);
  const Vec2 pivot =
      emitter.drivers.find("pivot") != nullptr ? Vec2{0.5F, 0.5F} : looks.pivot_offset;
  const double x = 0.5 + std::abs(pivot.x);
  const double y = (0.5 + std::abs(pivot.y)) * aspect * max_of(emitter.aspect_over_life);
  const double trail =
      emitter.trail ? emitter.trail->width * max_of(emitter.trail->width_over_length) / 2 : 0;
  return narrow(std::max(std::sqrt(x * x + y * y), trail));
}

std::optional<RampCurve<4>> compile_uniform_color(const Emitter& emitter, const LookParams& looks) {
  using ColorRamp = RampCurve<4>::Ramp;
  RampCurve<4> curve = looks.color_curve;
  const auto changes_alpha = [](const ColorRamp& ramp) { return ramp.rise[3] != 0; };
  const auto exceeds_one = [](const Stop<double>& stop) { return stop.value > 1; };
  if (looks.palette.size() != 1 || looks.alpha.width != 0 || looks.alpha.stored != 0 ||
      std::any_of(emitter.alpha_over_life.begin(), emitter.alpha_over_life.end(), exceeds_one) ||
      (!looks.alpha_curve.ramps.empty() &&
       std::any_of(curve.ramps.begin(), curve.ramps.end(), changes_alpha))) {
    return std::nullopt;
  }
  for (ColorRamp& ramp : curve.ramps) ramp.rise[3] *= looks.alpha_curve.first[0];
  for (const RampCurve<1>::Ramp& fade : looks.alpha_curve.ramps) {
    auto same = std::find_if(curve.ramps.begin(), curve.ramps.end(), [&](const ColorRamp& ramp) {
      return ramp.start == fade.start && ramp.inverse_length == fade.inverse_length;
    });
    if (same == curve.ramps.end())
      same = curve.ramps.insert(same, {fade.start, fade.inverse_length});
    same->rise[3] += fade.rise[0] * curve.first[3];
  }
  curve.first[3] *= looks.alpha_curve.first[0];

  for (std::size_t c = 0; c < 4; ++c) {
    const double channel = (looks.palette[0] >> 8 * c & 0xff) / 255.0;
    const double factor = channel * (c < 3 ? 255 : emitter.alpha.low);
    curve.first[c] = narrow(curve.first[c] * factor);
    for (ColorRamp& ramp : curve.ramps) ramp.rise[c] = narrow(ramp.rise[c] * factor);
  }
  return curve;
}

}  // namespace mote::compile
