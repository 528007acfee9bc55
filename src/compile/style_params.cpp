#include "compile/style_params.hpp"

#include <algorithm>

#include "effect/looks.hpp"

namespace mote::compile {
namespace {

constexpr float kDefaultRingThickness = 0.1F;  // of its diameter

std::int32_t frame_or_none(ImageIndex image) {
  return image ? static_cast<std::int32_t>(*image) : -1;
}

/// Whether an image has shades of its own, and is not just a white shape.
bool has_shades(const Image& image) {
  return std::any_of(image.pixels.begin(), image.pixels.end(), [](Color pixel) {
    return std::min({pixel.r, pixel.g, pixel.b}) < pixel.a - 32;
  });
}

BeamParams compile_beam(const Beam& beam, double loop, double step_rate) {
  BeamParams params{.to = narrow(beam.to),
                    .jitter = narrow(beam.jitter),
                    .branches = static_cast<std::uint32_t>(beam.branches),
                    .refresh = narrow(beam.refresh * kRateBias / step_rate),
                    .taper = narrow(beam.taper)};
  if (loop != kEndless)
    params.loop_shapes = static_cast<std::uint32_t>(round_to_int(beam.refresh * loop));
  if (beam.seed) params.seed = static_cast<std::uint32_t>(*beam.seed);
  return params;
}

/// What particles and their trails have in common.
Shading common_shading(const EffectData& effect, const Emitter& emitter) {
  Shading shading{.antialias = effect.canvas.antialias,
                  .nearest = emitter.sprite && emitter.sprite->filter == Filter::nearest,
                  .color_map = frame_or_none(emitter.color_map_image)};
  if (emitter.blend == BlendMode::erase) shading.output = Shading::Output::erase;
  if (emitter.blend == BlendMode::distort) shading.output = Shading::Output::distort;
  if (const std::optional<Erode>& erode = emitter.erode) {
    shading.erode_self = !erode->image;
    shading.erosion_map = frame_or_none(erode->image);
    shading.erosion_repeats = narrow(1 / erode->scale);
    shading.softness = narrow(erode->softness);
    shading.edge_width = erode->edge_color ? narrow(erode->edge_width) : 0;
  }
  return shading;
}

Shading particle_shading(const EffectData& effect, const Emitter& emitter) {
  Shading shading = common_shading(effect, emitter);
  if (const std::optional<Sprite>& sprite = emitter.sprite) {
    const bool strip = emitter.draw >= DrawMode::beam;
    shading.repeat = sprite->scroll.x != 0 || sprite->scroll.y != 0 || (strip && sprite->tile);
    shading.blend_frames = !strip && sprite->blend_frames && sprite->play != Playback::random;
    shading.map_straight =
        emitter.color_map_image && has_shades(*effect.images[sprite->first_image]);
    if (strip) shading.ribbon_frame = frame_or_none(sprite->first_image);
  }
  if (emitter.shape_image) {
    const Pair arc = arc_in_turns(emitter);
    shading.shape = emitter.draw == DrawMode::ring ? Shading::Shape::ring : Shading::Shape::polygon;
    shading.sides = static_cast<std::uint8_t>(emitter.sides);
    shading.arc_middle = narrow(arc.x);
    shading.arc_length = narrow(arc.y);
  }
  return shading;
}

Shading trail_shading(const EffectData& effect, const Emitter& emitter) {
  Shading shading = common_shading(effect, emitter);
  shading.ribbon_frame = frame_or_none(emitter.trail->image);
  shading.map_straight = emitter.color_map_image && emitter.trail->image &&
                         has_shades(*effect.images[*emitter.trail->image]);
  shading.repeat = emitter.trail->tile || emitter.trail->scroll != 0;
  return shading;
}

}  // namespace

FeatureMask style_features(const EffectData& effect, const Emitter& emitter) {
  using namespace feature;
  const bool styled = needs_shading(effect, emitter) || trail_needs_shading(effect, emitter) ||
                      emitter.draw >= DrawMode::beam || emitter.sort != Sort::oldest ||
                      emitter.additive != 0 || emitter.tumble.low != 0 ||
                      emitter.tumble.high != 0 || (emitter.trail && !emitter.trail->head) ||
                      (emitter.sprite && emitter.sprite->flip_x.value > 0);
  if (!styled || emitter.draw == DrawMode::liquid) return 0;
  return kStyled | kDetailedLooks | when(emitter.blend == BlendMode::erase, kErase);
}

StyleParams compile_style(const EffectData& effect, const Emitter& emitter, double step_rate) {
  StyleParams style{.draw = emitter.draw,
                    .sort = emitter.sort,
                    .shape_image = emitter.shape_image,
                    .intensity = narrow(emitter.intensity),
                    .additive = emitter.blend == BlendMode::add && emitter.additive == 0
                                    ? 1
                                    : narrow(emitter.additive),
                    .distortion = narrow(emitter.distortion),
                    .thickness = random_range(emitter.thickness.value_or(Range{})),
                    .thickness_curve = compile_curve(emitter.thickness_over_life),
                    .tumble = random_range(emitter.tumble, kTurnsPerDegree / step_rate),
                    .beam = compile_beam(emitter.beam, effect.loop, step_rate)};
  if (!emitter.thickness) {
    style.thickness_share = emitter.draw == DrawMode::ring ? kDefaultRingThickness : 0.5F;
  }
  if (needs_shading(effect, emitter)) style.shading = particle_shading(effect, emitter);
  if (trail_needs_shading(effect, emitter)) style.trail_shading = trail_shading(effect, emitter);
  if (emitter.color_map_image) {
    const std::vector<Color>& map = effect.images[*emitter.color_map_image]->pixels;
    style.plain_tint = pack_rgba(map[map.size() * 2 / 3]);
  }
  if (emitter.back_color) style.back_color = pack_rgba(*emitter.back_color);
  if (const std::optional<Erode>& erode = emitter.erode) {
    style.erosion = compile_curve(erode->over_life);
    style.shifts_erosion = erode->tileable;
    style.edge_color = erode->edge_color ? pack_rgba(*erode->edge_color) : 0;
  }
  if (const std::optional<Sprite>& sprite = emitter.sprite) {
    style.flip_chance = narrow(sprite->flip_x.value);
    style.scroll = narrow(Pair{-sprite->scroll.x / step_rate, -sprite->scroll.y / step_rate});
    style.strip = {narrow(sprite->tile.value_or(0)), style.scroll.x};
  }
  if (const std::optional<Trail>& trail = emitter.trail) {
    style.draws_head = trail->head;
    style.trail = {narrow(trail->tile.value_or(0)), narrow(trail->scroll / step_rate)};
  }
  return style;
}

}  // namespace mote::compile
