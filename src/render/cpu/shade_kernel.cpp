// Draws the batches of Material::shaded. Each run of cells goes through short loops: coverage,
// texture, colour map, colour, erosion and blending. The shaders restate these formulas, and
// docs/looks.md gives them in words.

#include <algorithm>
#include <optional>
#include <utility>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shade_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/fragments-inl.hpp"
#include "render/cpu/frame_sampler-inl.hpp"
#include "render/cpu/resolve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats lerp(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

/// The luma of ITU-R BT.601, from 0 to 1.
HWY_INLINE Floats brightness_of(const SpriteSamples& samples, std::size_t i) {
  return load(samples.r + i) * splat(0.299F * kSampleScale) +
         load(samples.g + i) * splat(0.587F * kSampleScale) +
         load(samples.b + i) * splat(0.114F * kSampleScale);
}

/// One value for each pixel of a run, with room to read past either end.
struct alignas(kCacheLine) PaddedValues {
  float before[kCellPixels] = {};
  PixelArray<float> values;
  float after[kCellPixels] = {};

  /// The sum of the changes along x and y within each 2 x 2 pixels, as GLSL's fwidth().
  [[nodiscard]] HWY_INLINE Floats change_per_pixel(std::size_t i) const {
    const float* const at = reinterpret_cast<const float*>(this) + kCellPixels + i;
    const Words pixel = hn::Iota(kWords, 0) + splat(static_cast<std::uint32_t>(i));
    const auto change = [&](std::uint32_t step) HWY_ATTR {
      const Mask second = hn::RebindMask(kFloats, hn::TestBit(pixel, splat(step)));
      return hn::Abs(hn::IfThenElse(second, load_unaligned(at - step), load_unaligned(at + step)) -
                     load(at));
    };
    return change(1) + change(kCellSize);
  }
};

/// Draws the quads of one batch into a tile. Erasers and distortions are drawn into a field: an
/// alpha, and for a distortion the shift in pixels in place of red and green.
class BatchShader {
 public:
  BatchShader(const RasterContext& context, const Tile& tile, std::size_t batch, float* cells)
      : context_(context),
        tile_(tile),
        shading_(context.shaded.shadings[batch]),
        rule_{context.batches[batch].blend, context.ceiling},
        color_map_(find_frame(context.atlas, shading_.color_map)),
        erodes_(shading_.erode_self || find_frame(context.atlas, shading_.erosion_map) != nullptr),
        needs_brightness_(color_map_ != nullptr || shading_.erode_self),
        cells_(cells) {}

  void draw(std::size_t index) {
    const Quad& quad = context_.quads[index];
    from_ = &context_.shaded.details[index];
    is_ribbon_ = quad.figure == Figure::ribbon;
    to_ = is_ribbon_ ? from_ + 1 : from_;
    is_ribbon_ ? draw_ribbon(index) : draw_quad(index);
  }

 private:
  using Run = std::span<const std::uint8_t>;

  /// `cover(run)` sets the fragments, and any texels.
  template <class Cover>
  HWY_INLINE void shade_in_runs(Run cells, Cover cover) {
    while (!cells.empty()) {
      const Run run = cells.first(std::min(cells.size(), kCellsPerRun));
      cells = cells.subspan(run.size());
      fragments_.pixels.count = run.size() * kCellPixels;
      cover(run);
      shade(run);
    }
  }

  /// A sampler for a texture that covers this many pixels.
  [[nodiscard]] FrameSampler sampler_of(std::int64_t frame, bool repeat, Vec2 shift,
                                        Vec2 pixels) const {
    FrameSampler sampler{find_frame(context_.atlas, frame), shading_.nearest, repeat,
                         repeat && !is_ribbon_, shift};
    const float density = is_ribbon_ ? kMaxTexelsAcrossRibbon : kMaxTexelsPerPixel;
    sampler.limit_texels(context_.atlas, pixels.x * density, pixels.y * density);
    return sampler;
  }

  void choose_erosion_map(Vec2 pixels) {
    const Vec2 shift{static_cast<float>(from_->erosion_u) / 65535,
                     static_cast<float>(from_->erosion_v) / 65535};
    const float repeats = shading_.erosion_repeats;
    erosion_map_ = sampler_of(shading_.erosion_map, is_ribbon_, shift,
                              {pixels.x / repeats, pixels.y / repeats});
    erosion_map_.repeats = repeats;
    if (shift.x != 0 || shift.y != 0 || repeats != 1)
      erosion_map_.repeat_x = erosion_map_.repeat_y = true;
  }

  void sample(const FrameSampler& sampler, SpriteSamples& to) const {
    sampler.sample(context_.atlas, fragments_.u, fragments_.v, fragments_.pixels.count, to);
  }

  HWY_NOINLINE void draw_ribbon(std::size_t index) {
    const RibbonSegment segment(context_, tile_, index);
    if (segment.is_empty()) return;
    const Vec2 pixels{kMaxQuadSize, std::max({segment.from.width, segment.to.width, 1.F})};
    const FrameSampler texture = sampler_of(shading_.ribbon_frame, shading_.repeat, {}, pixels);
    choose_erosion_map(pixels);
    textured_ = texture.frame != nullptr;
    is_line_ = !textured_;
    across_ = {{}, {-segment.normal.x, -segment.normal.y}};
    const CellList list(clip_to_tile(context_, tile_, index), segment.bounding_strip());
    shade_in_runs(list.indices(), [&](Run run) HWY_ATTR {
      cover_ribbon(segment, from_->u, to_->u, shading_.antialias, run, fragments_);
      if (textured_) sample(texture, texels_);
    });
  }

  HWY_NOINLINE void draw_quad(std::size_t index) {
    const float* const color = from_->color;
    if (color[0] + color[1] + color[2] + color[3] + from_->edge_light == 0 || from_->erosion >= 1)
      return;
    const PlacedQuad placed = place_quad(context_, tile_, index, shading_.antialias);
    const QuadShape& shape = placed.shape;
    if (shape.width == 0 || shape.height == 0) return;
    choose_erosion_map({shape.width, shape.height});
    across_ = {{shape.cos, shape.sin}, {-shape.sin * placed.flip, shape.cos * placed.flip}};
    textured_ = is_line_ = false;
    const auto strip = [&](Vec2 normal, float side) HWY_ATTR {
      return Strip(placed.tile.center, normal,
                   std::max(side + shape.edge_width(), kMinGlowSize + 1) / 2 + 0.25F, kCellSize);
    };
    const CellList list = shape.sin == 0 ? CellList(placed.tile)
                                         : CellList(placed.tile, strip(across_.u, shape.width),
                                                    strip(across_.v, shape.height));
    const Figure figure = context_.quads[index].figure;
    if (shading_.shape != Shading::Shape::none) return draw_shape(placed, list.indices());
    if (figure >= Figure::sprite) {
      return draw_sprite(static_cast<int>(figure) - static_cast<int>(Figure::sprite), placed,
                         list.indices());
    }
    const bool located = needs_brightness_ || erodes_ || !shading_.antialias ||
                         shading_.output == Shading::Output::distort;
    shade_in_runs(list.indices(), [&](Run run) HWY_ATTR {
      if (located) locate_in_quad(placed, run, fragments_);
      cover_figure(figure, placed, shading_.antialias, run, fragments_);
      if (needs_brightness_) light_figure(figure, fragments_);
    });
  }

  void draw_shape(const PlacedQuad& placed, Run cells) {
    const ShapeCoverage shape(shading_, placed.shape, from_->thickness * context_.view.scale);
    is_line_ = !shape.is_filled();
    std::uint8_t covered[kTileFloats / kCellFloats];
    std::size_t count = 0;
    for (const std::uint8_t cell : cells) {
      const Vec2 offset{kCellTable.left[cell] + kCellSize / 2.F - placed.tile.center.x,
                        kCellTable.top[cell] + kCellSize / 2.F - placed.tile.center.y};
      if (shape.may_cover({dot_product(offset, across_.u), dot_product(offset, across_.v)}))
        covered[count++] = cell;
    }
    shade_in_runs({covered, count}, [&](Run run) HWY_ATTR {
      locate_in_quad(placed, run, fragments_);
      cover_shape(shape, shading_.antialias, fragments_);
    });
  }

  void draw_sprite(int frame_index, const PlacedQuad& placed, Run cells) {
    const AtlasFrame* const frame = find_frame(context_.atlas, frame_index);
    if (frame == nullptr) return;
    textured_ = true;
    const QuadShape& shape = placed.shape;
    const SpriteSampler stretched(context_.atlas, *frame,
                                  SpriteSide(shape.width, frame->width, shape),
                                  SpriteSide(shape.height, frame->height, shape));
    const bool is_stretched = !shading_.nearest && !shading_.repeat && !shading_.blend_frames;
    const auto sampler_for = [&](std::int64_t number) {
      return sampler_of(number, shading_.repeat, {from_->u, from_->v}, {shape.width, shape.height});
    };
    const FrameSampler first = sampler_for(frame_index);
    const FrameSampler next = sampler_for(shading_.blend_frames ? from_->next_frame : -1);
    shade_in_runs(cells, [&](Run run) HWY_ATTR {
      locate_in_quad(placed, run, fragments_);
      cover_sprite(shape, shading_.antialias, fragments_);
      if (is_stretched) return stretched(fragments_.pixels, texels_);
      sample(first, texels_);
      if (next.frame == nullptr) return;
      sample(next, other_);
      const Floats share = splat(static_cast<float>(from_->frame_blend) / 65535);
      for (std::size_t i = 0; i < fragments_.pixels.count; i += kLanes) {
        texels_.set(i, texels_.get(i) * (splat(1.F) - share) + other_.get(i) * share);
      }
    });
  }

  /// Replaces the texels by the colours of their brightness, and keeps their alpha as a mask.
  void apply_color_map() {
    const Color* const row = first_texel(context_.atlas, *color_map_);
    const std::size_t count = fragments_.pixels.count;
    for (std::size_t i = 0; i < count; i += kLanes) {
      Floats level = load(fragments_.brightness + i);
      if (textured_ && shading_.map_straight)
        level = level / hn::Max(load(texels_.a + i) * splat(kSampleScale), splat(kMinDivisor));
      store(levels_.values + i, unit_clamp(level));
    }
    const Floats last = splat(static_cast<float>(color_map_->width - 1));
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats level = load(levels_.values + i);
      const auto entry_at = [&](Floats place) HWY_ATTR {
        const Words column = round_to_words(saturate(place) * last);
        return hn::GatherIndex(kWords, reinterpret_cast<const std::uint32_t*>(row),
                               as_ints(column));
      };
      const auto averaged = [&]() HWY_ATTR {
        const Floats spread = hn::Min(levels_.change_per_pixel(i), splat(kMaxColorMapSpread));
        const TexelWeight quarter(splat(kWeightSum / 4));
        const auto tap = [&](float share) HWY_ATTR {
          return quarter.times(entry_at(level + spread * splat(share)));
        };
        return tap(-0.375F) + tap(-0.125F) + tap(0.125F) + tap(0.375F);
      };
      const ColorLanes mapped =
          (shading_.antialias ? averaged() : TexelWeight(splat(kWeightSum)).times(entry_at(level)))
              .to_colors();
      texels_.set(i, textured_ ? mapped * (load(texels_.a + i) * splat(kSampleScale)) : mapped);
    }
  }

  /// A member of QuadDetail, which changes along a ribbon.
  [[nodiscard]] HWY_INLINE Floats varying(float from, float to, std::size_t i) const {
    return is_ribbon_ ? splat(from) + splat(to - from) * load(fragments_.along + i) : splat(from);
  }

  /// Takes what has vanished out of the coverage, and sets `edge_`.
  void erode() {
    const std::size_t count = fragments_.pixels.count;
    if (!shading_.erode_self) sample(erosion_map_, other_);
    for (std::size_t i = 0; i < count; i += kLanes) {
      store(levels_.values + i,
            shading_.erode_self ? load(fragments_.brightness + i) : brightness_of(other_, i));
    }

    const Floats one = splat(1.F);
    const Floats softness = splat(std::max(shading_.softness, kMinErosionRange));
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats range =
          shading_.antialias ? hn::Max(softness, levels_.change_per_pixel(i)) : softness;
      const Floats erosion = varying(from_->erosion, to_->erosion, i);
      const Floats per_range = one / range;
      // The fade is centred on the threshold, except that nothing is gone at 0 and all at 1.
      const Floats middle =
          one + unit_clamp((one - erosion) * per_range) - unit_clamp(erosion * per_range);
      const Floats above = (load(levels_.values + i) - erosion) * per_range + middle * splat(0.5F);
      store(fragments_.pixels.coverage + i,
            load(fragments_.pixels.coverage + i) * unit_clamp(above));
      if (shading_.edge_width == 0) continue;
      const Floats lit =
          one - unit_clamp(above - min_exact(erosion, splat(shading_.edge_width)) * per_range);
      store(edge_ + i, lit * splat(static_cast<float>(from_->edge_color.a) / 255));
    }
  }

  /// The premultiplied colours of a vector, times their coverage.
  template <bool kHasTexels>
  [[nodiscard]] HWY_INLINE ColorLanes color_at(std::size_t i) const {
    const auto channel = [&](std::size_t c)
                             HWY_ATTR { return varying(from_->color[c], to_->color[c], i); };
    ColorLanes color{channel(0), channel(1), channel(2), channel(3)};
    Floats coverage = load(fragments_.pixels.coverage + i);
    if constexpr (kHasTexels) {
      color = color * texels_.get(i);
      coverage = coverage * splat(kSampleScale);
    }
    if (erodes_ && shading_.edge_width > 0) {
      const FloatColor edge = to_float_color(from_->edge_color);
      Floats light = varying(from_->edge_light, to_->edge_light, i);
      if constexpr (kHasTexels) light = light * load(texels_.a + i);
      color.r = lerp(color.r, light * splat(edge[0]), load(edge_ + i));
      color.g = lerp(color.g, light * splat(edge[1]), load(edge_ + i));
      color.b = lerp(color.b, light * splat(edge[2]), load(edge_ + i));
    }
    return color * coverage;
  }

  HWY_INLINE void add_to_field(std::size_t i, Floats alpha, float* cell) const {
    const Floats one = splat(1.F);
    Floats2 shift{zero(), zero()};
    if (shading_.output == Shading::Output::distort) {
      if (is_line_) {
        const Floats level = load(fragments_.brightness + i);
        alpha = alpha * level * level * (splat(3.F) - (level + level));
      }
      const Floats gain = splat(2 / kFullDistortionRadius);
      const Floats u = (load(fragments_.u + i) - splat(0.5F)) * gain;
      const Floats v = (load(fragments_.v + i) - splat(0.5F)) * gain;
      shift = {u * splat(across_.u.x) + v * splat(across_.v.x),
               u * splat(across_.u.y) + v * splat(across_.v.y)};
      const Floats length = varying(from_->color[0], to_->color[0], i) * splat(context_.view.scale);
      shift = scaled(shift, length * alpha / hn::Sqrt(hn::Max(dot(shift, shift), one)));
    }
    const ColorLanes below = load_colors(cell) * (one - alpha);
    // The offsets keep values that fade away under many quads from turning subnormal.
    const auto lifted = [&](Floats value) HWY_ATTR { return value + alpha * splat(kMinChannel); };
    store_colors(cell,
                 {lifted(below.r) + shift.x, lifted(below.g) + shift.y, zero(), below.a + alpha});
  }

  template <bool kHasTexels>
  HWY_INLINE void write(Run run) const {
    for (std::size_t n = 0; n < run.size(); ++n) {
      float* const cell = cells_ + run[n] * kCellFloats;
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        ColorLanes color = color_at<kHasTexels>(n * kCellPixels + i);
        if (shading_.output != Shading::Output::color) {
          add_to_field(n * kCellPixels + i, color.a, cell + i);
          continue;
        }
        if (rule_.mode != Blend::over)
          color = {unit_clamp(color.r), unit_clamp(color.g), unit_clamp(color.b), color.a};
        blend(rule_, cell + i, color);
      }
    }
  }

  HWY_NOINLINE void shade(Run run) {
    for (std::size_t i = 0; textured_ && needs_brightness_ && i < fragments_.pixels.count;
         i += kLanes) {
      store(fragments_.brightness + i, brightness_of(texels_, i));
    }
    if (color_map_ != nullptr) apply_color_map();
    if (erodes_) erode();
    textured_ || color_map_ != nullptr ? write<true>(run) : write<false>(run);
  }

  Fragments fragments_;
  SpriteSamples texels_, other_;
  PaddedValues levels_;  ///< What the colour map looks up, and then the values of the erosion map.
  PixelArray<float> edge_;  ///< How far the colour of the edge replaces a fragment's own.

  const RasterContext& context_;
  const Tile& tile_;
  const Shading shading_;
  const BlendRule rule_;
  const AtlasFrame* const color_map_;
  const bool erodes_;
  const bool needs_brightness_;
  float* const cells_;

  // These are of the quad that is being drawn.
  const QuadDetail* from_ = nullptr;
  const QuadDetail* to_ = nullptr;  ///< The same, except in a ribbon.
  FrameSampler erosion_map_;
  struct Axes {
    Vec2 u, v;
  } across_{};  ///< The directions in which a distortion pushes.
  bool is_ribbon_ = false;
  bool is_line_ = false;  ///< Whether it has hard sides, at which a distortion must fade.
  bool textured_ = false;
};

/// With `is_field`, the cells are cleared before the first quad. Returns whether there was any.
HWY_NOINLINE bool shade_batch(const RasterContext& context, const Tile& tile, std::size_t batch,
                              float* cells, bool is_field) {
  BatchShader shader(context, tile, batch, cells);
  bool any = false;
  for_each_quad(context, tile, context.batches[batch], [&](std::size_t index) HWY_ATTR {
    if (!std::exchange(any, true) && is_field) std::fill_n(cells, kTileFloats, 0.F);
    shader.draw(index);
  });
  return any;
}

void draw_shaded(const RasterContext& context, const Tile& tile, std::size_t batch,
                 const float* backdrop, float* cells) {
  if (context.shaded.shadings[batch].output == Shading::Output::color) {
    shade_batch(context, tile, batch, cells, false);
    return;
  }
  alignas(kCacheLine) float field[kTileFloats];
  if (!shade_batch(context, tile, batch, field, true)) return;
  for (std::size_t cell = 0; cell < kTileFloats; cell += kCellFloats) {
    for (std::size_t i = cell; i < cell + kCellPixels; i += kLanes) {
      const Floats erased = unit_clamp(load(field + i + 3 * kCellPixels));
      store_colors(cells + i, load_colors(cells + i) * (splat(1.F) - erased) +
                                  load_colors(backdrop + i) * erased);
    }
  }
}

/// Bilinear samples of the frame, at positions where its pixels have whole coordinates.
HWY_INLINE ColorLanes sample_frame(const RasterView& view, const float* frame, Floats2 at) {
  static_assert(kTileWidth == 64 && kTileHeight == 32 && kCellSize == 4);
  const Floats2 last{splat(static_cast<float>(view.width - 1)),
                     splat(static_cast<float>(view.height - 1))};
  at = {min_exact(max_exact(at.x, zero()), last.x), min_exact(max_exact(at.y, zero()), last.y)};
  const Floats2 low{hn::Floor(at.x), hn::Floor(at.y)};
  const auto column = [](Floats place) HWY_ATTR {
    const Words x = to_words(place);
    return hn::ShiftLeft<13>(hn::ShiftRight<6>(x)) + hn::ShiftLeft<4>(x & splat(60U)) +
           (x & splat(3U));
  };
  const auto row = [&](Floats place) HWY_ATTR {
    const Words y = to_words(place);
    const auto tiles = static_cast<std::uint32_t>((view.width + kTileWidth - 1) / kTileWidth);
    return hn::ShiftRight<5>(y) * splat(tiles * std::uint32_t{kTileFloats}) +
           hn::ShiftLeft<8>(y & splat(28U)) + hn::ShiftLeft<2>(y & splat(3U));
  };
  const Words left = column(low.x);
  const Words right = column(hn::Min(low.x + splat(1.F), last.x));
  const Words top = row(low.y);
  const Words bottom = row(hn::Min(low.y + splat(1.F), last.y));
  const auto channel = [&](std::size_t c) HWY_ATTR {
    const auto tap = [&](Words index) HWY_ATTR {
      return hn::GatherIndex(kFloats, frame + c * kCellPixels, as_ints(index));
    };
    return lerp(lerp(tap(top + left), tap(top + right), at.x - low.x),
                lerp(tap(bottom + left), tap(bottom + right), at.x - low.x), at.y - low.y);
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

bool distort(const RasterContext& context, const Tile& tile, std::size_t batch, const float* frame,
             float* to) {
  if (!shade_batch(context, tile, batch, to, true)) return false;
  const bool whole_pixels = !context.shaded.shadings[batch].antialias;
  const Vec2 corner{0.5F - static_cast<float>(tile.left), 0.5F - static_cast<float>(tile.top)};
  for (std::size_t cell = 0; cell < kTileFloats / kCellFloats; ++cell) {
    for_each_vector(cell, corner, [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
      const std::size_t at = cell * kCellFloats + i;
      const ColorLanes field = load_colors(to + at);
      const Mask moved = field.a > zero();
      const ColorLanes own = load_colors(tile.frame + at);
      if (hn::AllFalse(kFloats, moved)) return store_colors(to + at, own);
      const auto shift = [&](Floats pixels) HWY_ATTR {
        return whole_pixels ? hn::Floor(pixels + splat(0.5F)) : pixels;
      };
      const ColorLanes other =
          sample_frame(context.view, frame, {x - shift(field.r), y - shift(field.g)});
      store_colors(to + at,
                   {hn::IfThenElse(moved, other.r, own.r), hn::IfThenElse(moved, other.g, own.g),
                    hn::IfThenElse(moved, other.b, own.b), hn::IfThenElse(moved, other.a, own.a)});
    });
  }
  return true;
}

ShadeKernels kernels() { return {draw_shaded, distort}; }

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(kernels);

ShadeKernels shade_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::render
#endif
