// How an emitter's particles are drawn. A per-particle look is a member of LookParams, a line of
// compile_looks() and a term of look_features(), which is why all three are in this file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compile/features.hpp"
#include "compile/values.hpp"

namespace mote::compile {

struct SpriteParams {
  std::uint32_t first_image = 0;  ///< Among the effect's images.
  std::uint32_t frames = 1;
  Playback playback = Playback::random;
  float frame_rate = 0;  ///< Frames per lifetime for Playback::life, and otherwise per step.
  CountRange start_frame{};
  std::vector<float> aspects{};  ///< By frame. Empty if LookParams::aspect serves for all.
};

struct TrailParams {
  float length = 0;          ///< In steps.
  std::uint32_t stride = 1;  ///< Steps between the positions that are recorded.
  std::size_t nodes = 0;
  /// An endless trail is cut into pieces of `length` steps, which are kept as dead trails. This is
  /// how many an instance keeps, and 0 for any other trail.
  std::uint32_t max_pieces = 0;
  float width = 1;
  float max_taper = 1;  ///< A bound on `width_curve`.
  RampCurve<1> width_curve{};
  RampCurve<4> color_curve{};

  // What the curves ask of a ribbon's sections, in shares of its length.
  std::vector<float> stops{};  ///< Where either curve has a corner.
  float max_chord = 1;
  float along_tolerance = 0;  ///< How far a width or a colour may be drawn from its place.
};

/// Where each particle has its own value of a look that is otherwise the same for all.
struct StoredLooks {
  StoredIndex aspect = 0;  ///< It multiplies LookParams::aspect, which is then 1.
  StoredIndex stretch = 0, pivot_x = 0, pivot_y = 0;
  StoredIndex color_spread = 0, end_color = 0, end_color_spread = 0;
  StoredIndex frame_rate = 0, trail_width = 0, min_speed = 0, max_speed = 0;
  StoredIndex count = 0;  ///< The stored values that quads need come first. This is the last.
};

struct LookParams {
  double layer = 0;
  DrawMode draw = DrawMode::circle;
  BlendMode blend = BlendMode::alpha;
  RandomRange size{}, rotation{}, alpha{};
  RandomRange spin{};  ///< In turns per step.
  float aspect = 1;
  float stretch = 0;
  Vec2 pivot_offset{};  ///< From the pivot to the centre, in widths and heights.
  std::vector<std::uint32_t> palette{};
  std::uint32_t color_spread = 0, end_color = 0, end_color_spread = 0;
  RampCurve<1> size_curve{}, aspect_curve{}, alpha_curve{};
  RampCurve<4> color_curve{};
  RampCurve<1> speed_size_curve{};
  RampCurve<4> speed_color_curve{};
  float min_speed = 0, max_speed = 0;  ///< At the ends of those two.
  /// With kUniformColor: the birth colour and opacity times both curves, with RGB in 0..255.
  RampCurve<4> uniform_color{};
  SpriteParams sprite{};
  TrailParams trail{};
  StoredLooks stored{};
  float reach = 0;  ///< A bound on how far a quad or a trail extends from its particle, in sizes.
};

/// Sets `sprite`, and `aspect` too if the emitter leaves that to its images.
void compile_sprite(const EffectData& effect, const Emitter& emitter, double step_rate,
                    LookParams& looks);

TrailParams compile_trail(const Emitter& emitter, double step_rate);

float compile_reach(const Emitter& emitter, const LookParams& looks);

/// The birth colour and both curves as one curve. There is none if the birth colour or opacity is
/// random, if both curves change the opacity, or if the opacity would need clamping.
std::optional<RampCurve<4>> compile_uniform_color(const Emitter& emitter, const LookParams& looks);

inline LookParams compile_looks(const EffectData& effect, const Emitter& emitter,
                                double step_rate) {
  const auto pack_optional = [](std::optional<Color> color) {
    return color ? pack_rgba(*color) : 0;
  };
  LookParams looks{.layer = emitter.layer,
                   .draw = emitter.draw >= DrawMode::liquid ? DrawMode::circle : emitter.draw,
                   .blend = emitter.blend,
                   .size = random_range(emitter.size),
                   .rotation = random_range(emitter.rotation, kTurnsPerDegree),
                   .alpha = random_range(emitter.alpha),
                   .spin = random_range(emitter.spin, kTurnsPerDegree / step_rate),
                   .aspect = narrow(emitter.aspect.value_or(1)),
                   .stretch = narrow(emitter.stretch),
                   .pivot_offset = narrow(Pair{0.5 - emitter.pivot.x, 0.5 - emitter.pivot.y}),
                   .color_spread = pack_optional(emitter.color_spread),
                   .end_color = pack_optional(emitter.end_color),
                   .end_color_spread = pack_optional(emitter.end_color_spread),
                   .size_curve = compile_curve(emitter.size_over_life),
                   .aspect_curve = compile_curve(emitter.aspect_over_life),
                   .alpha_curve = compile_curve(emitter.alpha_over_life),
                   .color_curve = compile_curve(emitter.color_over_life),
                   .speed_size_curve = compile_curve(emitter.size_over_speed),
                   .speed_color_curve = compile_curve(emitter.color_over_speed),
                   .min_speed = narrow(emitter.speed_range.low),
                   .max_speed = narrow(emitter.speed_range.high)};
  for (const Color color : emitter.color) looks.palette.push_back(pack_rgba(color));
  if (emitter.sprite) compile_sprite(effect, emitter, step_rate, looks);
  if (emitter.trail) looks.trail = compile_trail(emitter, step_rate);
  looks.reach = compile_reach(emitter, looks);
  return looks;
}

inline FeatureMask look_features(const Emitter& emitter, const LookParams& looks) {
  using namespace feature;
  return when(emitter.draw == DrawMode::liquid, kLiquid) |
         when(emitter.arrows != Arrows::none, kArrows) | when(emitter.sprite.has_value(), kSprite) |
         when(emitter.trail.has_value(), kTrail) |
         when(!emitter.alpha_over_life.empty(), kAlphaCurve) |
         when(!looks.rotation.is_zero() || !looks.spin.is_zero(), kDetailedLooks) |
         when(looks.sprite.frames > 1, kDetailedLooks) |
         when(emitter.align == Align::velocity || emitter.draw == DrawMode::streak,
              kAlignToVelocity | kDetailedLooks) |
         when(emitter.align == Align::angle, kAlignToAim | kStoredAim | kDetailedLooks) |
         when(looks.pivot_offset.x != 0 || looks.pivot_offset.y != 0 || looks.stored.pivot_x != 0,
              kPivot | kDetailedLooks) |
         when(!emitter.aspect_over_life.empty() || looks.stored.aspect != 0,
              kAspectCurve | kDetailedLooks) |
         when(!looks.color_curve.general.empty() || !looks.alpha_curve.general.empty(),
              kGeneralColor) |
         when(!emitter.color_over_speed.empty(), kColorOverSpeed | kGeneralColor | kDetailedLooks) |
         when(!emitter.size_over_speed.empty(), kSizeOverSpeed | kDetailedLooks) |
         when(emitter.color_spread.has_value(), kColorVariation | kDetailedLooks) |
         when(emitter.end_color.has_value(), kEndColor | kColorVariation | kDetailedLooks);
}

}  // namespace mote::compile
