// The C++ constants that shaders can use. They are printed as GLSL declarations at compile time,
// and Program puts them in front of every shader.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "mote/draw_list.hpp"
#include "mote/post.hpp"
#include "render/common/constants.hpp"

namespace mote::render::gl {

/// The width of the frame table's texture.
inline constexpr int kFramesPerRow = 1024;

/// GLSL declarations of constants, which must not be negative.
class GlslConstants {
 public:
  constexpr void add(std::string_view name, int value) {
    declare("int", name, value);
    append(";");
  }

  /// Prints the fewest digits that give the same float, as in 27e-1.
  constexpr void add(std::string_view name, float value) {
    double unit = 1e16;
    int exponent = 16;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): std::lround is not constexpr
    const auto digits = [&] { return static_cast<std::int64_t>(value / unit + 0.5); };
    for (; static_cast<float>(static_cast<double>(digits()) * unit) != value; --exponent)
      unit /= 10;
    declare("float", name, digits());
    append(exponent < 0 ? "e-" : "e");
    append(exponent < 0 ? -exponent : exponent);
    append(";");
  }

  [[nodiscard]] constexpr const char* c_str() const { return text_.data(); }

 private:
  constexpr void declare(std::string_view type, std::string_view name, std::int64_t digits) {
    for (const std::string_view part : {{"const "}, type, {" "}, name, {"="}}) append(part);
    append(digits);
  }

  constexpr void append(std::string_view text) {
    for (const char letter : text) text_[size_++] = letter;
    text_[size_] = '\0';  // does not compile if text_ is too short
  }

  constexpr void append(std::int64_t number) {
    if (number >= 10) append(number / 10);
    append(std::string_view("0123456789").substr(static_cast<std::size_t>(number % 10), 1));
  }

  std::array<char, 2560> text_{};
  std::size_t size_ = 0;
};

inline constexpr GlslConstants kShaderConstants = [] {
  GlslConstants glsl;
#define MOTE_SHARE(name) glsl.add(#name, name)
  MOTE_SHARE(kMinQuadSize);
  MOTE_SHARE(kMaxQuadSize);
  MOTE_SHARE(kCellSize);
  MOTE_SHARE(kMinDivisor);
  MOTE_SHARE(kMinGradient);
  MOTE_SHARE(kMinFigureThickness);
  MOTE_SHARE(kMinGlowSize);
  MOTE_SHARE(kRoundEdgeWidth);
  MOTE_SHARE(kSoftEdgeVariance);
  MOTE_SHARE(kMinJointCos);
  MOTE_SHARE(kSharpJointCosSquared);
  MOTE_SHARE(kSharpJointSlack);
  MOTE_SHARE(kMinSegmentLength);
  MOTE_SHARE(kRibbonMargin);
  MOTE_SHARE(kMaxBilinearWidth);
  MOTE_SHARE(kMaxFilterWidth);
  MOTE_SHARE(kNextMipmapWidth);
  MOTE_SHARE(kMinFilterOverlap);
  MOTE_SHARE(kFullyMinifiedScale);
  MOTE_SHARE(kWideFilterStartSize);
  MOTE_SHARE(kWideFilterFullSize);
  MOTE_SHARE(kEdgeWidthWeight);
  MOTE_SHARE(kNotchWidthWeight);
  MOTE_SHARE(kFlatSpriteSize);
  MOTE_SHARE(kDropReach);
  MOTE_SHARE(kMinDropReach);
  MOTE_SHARE(kDropDensity);
  MOTE_SHARE(kSurfaceDensity);
  MOTE_SHARE(kBodyDensity);
  MOTE_SHARE(kRimLight);
  MOTE_SHARE(kHighlight);
  MOTE_SHARE(kLightX);
  MOTE_SHARE(kLightY);
  MOTE_SHARE(kMaxTexelsPerPixel);
  MOTE_SHARE(kMaxTexelsAcrossRibbon);
  MOTE_SHARE(kMinErosionRange);
  MOTE_SHARE(kMaxColorMapSpread);
  MOTE_SHARE(kThinLineBrightness);
  MOTE_SHARE(kProfiledLineWidth);
  MOTE_SHARE(kThinLineWidth);
  MOTE_SHARE(kFullDistortionRadius);
  MOTE_SHARE(kMaxLight);
  MOTE_SHARE(kEnlargementBias);
  MOTE_SHARE(kTonemapKnee);
  MOTE_SHARE(kTonemapPaling);
  MOTE_SHARE(kFadeCutoff);
  MOTE_SHARE(kFramesPerRow);
#undef MOTE_SHARE
  // Most enumerations reach the shaders as floats.
  glsl.add("kFigureCircle", static_cast<float>(Figure::circle));
  glsl.add("kFigureGlow", static_cast<float>(Figure::glow));
  glsl.add("kFigureStreak", static_cast<float>(Figure::streak));
  glsl.add("kFigureRibbon", static_cast<float>(Figure::ribbon));
  glsl.add("kFigureRibbonEnd", static_cast<float>(Figure::ribbon_end));
  glsl.add("kFigureSprite", static_cast<float>(Figure::sprite));
  glsl.add("kOutputDistort", static_cast<float>(Shading::Output::distort));
  glsl.add("kShapePolygon", static_cast<float>(Shading::Shape::polygon));
  glsl.add("kTonemapNeutral", static_cast<float>(Tonemap::neutral));
  glsl.add("kTonemapReinhard", static_cast<float>(Tonemap::reinhard));
  glsl.add("kTonemapAces", static_cast<float>(Tonemap::aces));
  glsl.add("kBlendOver", static_cast<int>(Blend::over));
  glsl.add("kBlendMultiply", static_cast<int>(Blend::multiply));
  glsl.add("kBlendScreen", static_cast<int>(Blend::screen));
  return glsl;
}();

}  // namespace mote::render::gl
