#include "support/random_looks.hpp"

#include "base/random.hpp"
#include "effect/look_images.hpp"
#include "support/random_values.hpp"

namespace mote::test {
namespace {

class StyleGenerator : RandomValues {
 public:
  StyleGenerator(EffectData& effect, std::uint64_t seed)
      : RandomValues(mix64(seed + 1)), effect_(effect) {}

  void run() {
    for (Emitter& emitter : effect_.emitters) {
      add_geometry(emitter);
      add_shading(emitter);
      add_textures(emitter);
    }
    effect_.canvas.antialias = maybe(0.75);
    PostData& post = effect_.post;
    if (maybe(0.5)) post.bloom = {real(0, 1), real(2, 80), real(0, 2)};
    if (maybe(0.5)) post.tonemap = one_of<Tonemap>(4);
    if (maybe(0.75)) return;
    while (maybe(0.7)) post.palette.colors.push_back(opaque_color());
    post.dither = real(0, 1);
    post.alpha_cutoff = real(0.05, 0.6);
    if (maybe(0.5)) post.outline = opaque_color();
  }

 private:
  ImageIndex add(Image image) {
    effect_.images.emplace_back(std::move(image));
    return static_cast<std::uint32_t>(effect_.images.size() - 1);
  }

  ImageIndex any_image() { return static_cast<std::uint32_t>(whole(0, 4)); }

  void add_geometry(Emitter& e) {
    e.size = range(2, 30);
    if (maybe(0.25)) {
      e.draw = maybe(0.5) ? DrawMode::beam : DrawMode::ribbon;
      e.beam = {pair(80), maybe(0.7) ? real(0, 20) : 0, 1.0 * whole(0, 2), real(0, 30), real(0, 1)};
      if (maybe(0.3)) e.beam.seed = whole(0, 9);
      e.size = range(1, 8);
      e.capacity = std::min(*e.capacity, 20.0);  // each strip crosses much of the picture
    } else if (maybe(0.4) && !e.sprite) {
      e.draw = maybe(0.5) ? DrawMode::ring : DrawMode::polygon;
      e.sides = whole(3, 9);
      if (maybe(0.6)) e.thickness = range(0, 6);
      if (maybe(0.3)) e.thickness_over_life = {{0, 1}, {1, real(0, 2)}};
      if (maybe(0.4)) e.arc = range(-200, 300);
      e.shape_image = add(draw_shape_likeness(e));
    }
    if (maybe(0.4)) {
      e.tumble = range(-900, 900);
      e.back_color = color();
    }
    e.sort = one_of<Sort>(3);
  }

  void add_shading(Emitter& e) {
    if (maybe(0.35)) e.blend = maybe(0.5) ? BlendMode::erase : BlendMode::distort;
    e.distortion = real(-9, 9);
    if (maybe(0.5)) e.intensity = real(0, 4);
    if (maybe(0.3)) e.additive = real(0, 1);
    if (maybe(0.3)) {
      e.color_map = {{0, color()}, {1, color()}};
      e.color_map_image = add(draw_color_map(e.color_map));
    }
    if (maybe(0.5)) return;
    e.erode = {.scale = maybe(0.5) ? 1 : real(0.3, 3),
               .over_life = {{0, real(0, 0.3)}, {1, real(0.6, 1)}},
               .softness = real(0, 0.3),
               .edge_color = color(),
               .edge_width = real(0, 0.3),
               .tileable = maybe(0.5)};
    if (maybe(0.7)) e.erode->image = any_image();
  }

  void add_textures(Emitter& e) {
    if (e.sprite) {
      if (maybe(0.4)) e.sprite->start_frame = counts(0, 3);
      e.sprite->blend_frames = maybe(0.4);
      e.sprite->flip_x = {real(0, 1)};
      e.sprite->filter = one_of<Filter>(2);
      if (maybe(0.3)) e.sprite->scroll = pair(3);
      if (maybe(0.3)) e.sprite->tile = real(5, 40);
    }
    if (!e.trail) return;
    e.trail->head = maybe(0.7);
    if (maybe(0.7)) e.trail->image = any_image();
    if (maybe(0.5)) e.trail->tile = real(5, 40);
    if (maybe(0.5)) e.trail->scroll = real(-3, 3);
  }

  EffectData& effect_;
};

}  // namespace

void add_styles(EffectData& effect, std::uint64_t seed) { StyleGenerator(effect, seed).run(); }

}  // namespace mote::test
