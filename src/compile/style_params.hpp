// The looks that a plain quad for each particle cannot give: shading, shapes, beams, ribbons and
// orders other than that of birth. An emitter that has none of them pays nothing for them.
#pragma once

#include <cstdint>
#include <optional>

#include "compile/features.hpp"
#include "compile/values.hpp"
#include "mote/shading.hpp"

namespace mote::compile {

/// How a texture lies along a trail, a beam or a ribbon.
struct StripTexture {
  float tile = 0;    ///< The length of a repeat, or 0 to stretch it once over the strip.
  float scroll = 0;  ///< Added to u in each step.
};

struct BeamParams {
  static constexpr float kMaxBranchLength = 0.4F;  ///< As a share of the beam's.

  Vec2 to{};
  float jitter = 0;
  std::uint32_t branches = 0;
  float refresh = 0;              ///< New shapes per step.
  std::uint32_t loop_shapes = 0;  ///< The shapes repeat after so many, unless it is 0.
  float taper = 0;
  std::optional<std::uint32_t> seed{};
};

/// As StoredLooks.
struct StoredStyle {
  StoredIndex intensity = 0, additive = 0, distortion = 0;
  StoredIndex back_color = 0, edge_color = 0;
};

struct StyleParams {
  DrawMode draw = DrawMode::circle;
  Sort sort = Sort::oldest;
  bool draws_head = true;

  /// Unset for plain quads. Their frames count from the effect's first image.
  std::optional<Shading> shading{}, trail_shading{};
  ImageIndex shape_image{};

  float intensity = 1;
  float additive = 0;
  float distortion = 0;
  RandomRange thickness{};
  float thickness_share = 0;  ///< Of the quad's width. It is added to the above.
  RampCurve<1> thickness_curve{};
  std::optional<RampCurve<1>> erosion{};
  bool shifts_erosion = false;  ///< Whether each particle has its own part of the erosion map.
  std::uint32_t edge_color = 0;
  /// Stands in for the colour map in Quad::color.
  std::uint32_t plain_tint = 0xffffffff;

  RandomRange tumble{};  ///< In turns per step.
  std::optional<std::uint32_t> back_color{};
  float flip_chance = 0;
  Vec2 scroll{};  ///< Added to a sprite's coordinates in each step.
  StripTexture strip{}, trail{};
  BeamParams beam{};
  StoredStyle stored{};

  [[nodiscard]] bool draws_strips() const { return draw >= DrawMode::beam; }
};

/// kStyled and kErase, if the emitter needs them.
FeatureMask style_features(const EffectData& effect, const Emitter& emitter);

/// For an emitter with kStyled.
StyleParams compile_style(const EffectData& effect, const Emitter& emitter, double step_rate);

}  // namespace mote::compile
