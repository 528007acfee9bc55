// The numbers that decide how a quad is drawn. The CPU rasteriser, the GL shaders and the mesh
// builder all take them from here. To use one in GLSL, list it in render/gl/shader_constants.hpp.
//
// Lengths are in pixels unless stated otherwise.
#pragma once

namespace mote::render {

// All quads

/// A quad is drawn only if both its sides lie between these. Above the maximum, the square of a
/// length could overflow.
inline constexpr float kMinQuadSize = 1e-6F;
inline constexpr float kMaxQuadSize = 1e15F;

/// The rasteriser works on square cells of this size, and rounds bounding boxes out to them.
inline constexpr int kCellSize = 4;

/// Lower limits of the divisors in the coverage of ellipses and ribbons.
inline constexpr float kMinDivisor = 1e-6F;
inline constexpr float kMinGradient = 1e-15F;

// Figures

/// A thinner figure is drawn as a box of the same area, whose total coverage is exact at any
/// position.
inline constexpr float kMinFigureThickness = 2.7F;

/// A smaller glow is widened to this size and dimmed to match.
inline constexpr float kMinGlowSize = 3.5F;

/// The width of the antialiased edge of a round figure. At its middle it is as steep as a linear
/// ramp one pixel wide.
inline constexpr float kRoundEdgeWidth = 1.5F;

/// A disc of radius r whose edge fades over one pixel has the area pi * (r^2 + this).
inline constexpr float kSoftEdgeVariance = 1.F / 12;

// Ribbons

/// A joint is cut square where the cosine between a segment and its cross-section's direction is
/// below this, as at a hairpin. Otherwise the segment would narrow to a sliver.
inline constexpr float kMinJointCos = 0.25F;

/// A bounding box assumes that a joint is cut square if (direction . chord)^2 is at most
/// kSharpJointCosSquared * |chord|^2 + kSharpJointSlack. Both leave a margin for rounding.
inline constexpr float kSharpJointCosSquared = 1.5F * kMinJointCos * kMinJointCos;
inline constexpr float kSharpJointSlack = 1e-4F;

/// The direction of a shorter segment would be decided by rounding errors.
inline constexpr float kMinSegmentLength = 1e-3F;

/// How far the antialiased sides and ends of a ribbon may reach past its corners.
inline constexpr float kRibbonMargin = 1.25F;

// Sprites

/// Widths of the box filter, in texels. Up to the first it is plain bilinear filtering. From the
/// second to the third, one mipmap cross-fades into the next.
inline constexpr float kMaxBilinearWidth = 1 + 1.F / 256;
inline constexpr float kMaxFilterWidth = 2;
inline constexpr float kNextMipmapWidth = 2.25F;

/// The part of a filter box that lies inside the frame is at least this many texels wide.
inline constexpr float kMinFilterOverlap = 1.F / 256;

/// A sprite counts as fully minified at this fraction of its frame's size.
inline constexpr float kFullyMinifiedScale = 0.75F;

/// Rotated boxes of one pixel do not tile the plane, which would make a small sprite flicker. So
/// the filter widens as a minified sprite shrinks from the first size to the second.
inline constexpr float kWideFilterStartSize = 8;
inline constexpr float kWideFilterFullSize = 5;

/// The widened filter is a weighted mean of two widths that nearly tile the plane: that of an
/// antialiased edge, and the one whose spectrum is 0 at the pixel frequency.
inline constexpr float kEdgeWidthWeight = 0.7F;
inline constexpr float kNotchWidthWeight = 0.3F;

/// From kMinFigureThickness down to this size, a sprite cross-fades into an axis-aligned box of its
/// mean colour.
inline constexpr float kFlatSpriteSize = 2;

// Liquids

/// A drop adds to the field out to this many times its diameter, and at least the minimum.
inline constexpr float kDropReach = 1.5F;
inline constexpr float kMinDropReach = 2;

/// The field's density at the centre of a lone drop, and on its outline. From there to the third,
/// the edge gives way to the body of the liquid.
inline constexpr float kDropDensity = 0.25F;
inline constexpr float kSurfaceDensity = 0.175F;
inline constexpr float kBodyDensity = 0.5F;

/// How far the whole edge is mixed with white, and the gain of the part that faces the light.
inline constexpr float kRimLight = 0.35F;
inline constexpr float kHighlight = 5;

/// The direction in which the light shines.
inline constexpr float kLightX = 0.6F;
inline constexpr float kLightY = 0.8F;

// Shaded quads

/// A texture that repeats, an erosion map and blended frames use the largest mipmap that has at
/// most this many texels a pixel. A ribbon goes by its width alone, and allows the second number.
inline constexpr float kMaxTexelsPerPixel = 2;
inline constexpr float kMaxTexelsAcrossRibbon = 4;

/// The least range of an erosion map's values over which a texel fades.
inline constexpr float kMinErosionRange = 1e-3F;

/// A colour map is averaged over the change of brightness across a pixel, up to this much.
inline constexpr float kMaxColorMapSpread = 0.25F;

/// A line too thin to show a profile has one brightness. It fades to that from the second width to
/// the third.
inline constexpr float kThinLineBrightness = 0.65F;
inline constexpr float kProfiledLineWidth = 4.5F;
inline constexpr float kThinLineWidth = 1.5F;

/// A distortion has its full length from this share of the way to the quad's edge.
inline constexpr float kFullDistortionRadius = 0.5F;

/// Snapping to the grid of pixels moves no edge further than this.
inline constexpr float kSnapMargin = 1;

// Post-processing

/// Light in high range is clipped here, which a 16-bit float can hold.
inline constexpr float kMaxLight = 1e4F;

/// Tonemap::neutral keeps the colours below the knee, and pales the others at this rate.
inline constexpr float kTonemapKnee = 0.8F;
inline constexpr float kTonemapPaling = 0.25F;

// The afterimage

/// A channel this close to the background, a sixteenth of an 8-bit level, snaps to the background.
inline constexpr float kFadeCutoff = 0x1p-12F;

/// In pixels of enlarged pixel art. A pixel whose centre is on the border between two of them shows
/// the second, however its position was rounded.
inline constexpr float kEnlargementBias = 1e-3F;

}  // namespace mote::render
