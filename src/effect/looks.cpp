#include "effect/looks.hpp"

#include <algorithm>
#include <cmath>

#include "effect/image/textures.hpp"

namespace mote {
namespace {

/// Up to this opacity, an 8-bit premultiplied colour would visibly lose its hue.
constexpr double kFaintOpacity = 1.0 / 16;

constexpr std::ptrdiff_t kReservedTextures = 5;

bool is_faint(const Emitter& emitter) {
  if (emitter.drivers.find("alpha") != nullptr || !emitter.changes.empty()) return false;
  double color = emitter.drivers.find("color") != nullptr ? 1 : 0;
  for (const Color choice : emitter.color) color = std::max(color, choice.a / 255.0);
  const bool driven = emitter.drivers.find("alpha_over_life") != nullptr;
  double curve = emitter.alpha_over_life.empty() || driven ? 1 : 0;
  for (const Stop<double>& stop : emitter.alpha_over_life) curve = std::max(curve, stop.value);
  const double opacity = emitter.alpha.high * color * curve;
  return opacity > 0 && opacity <= kFaintOpacity;
}

bool has_fine_light(const Emitter& emitter) {
  return emitter.intensity != 1 || emitter.drivers.find("intensity") != nullptr ||
         is_faint(emitter);
}

/// What applies to particles and trails alike.
bool shades_all(const EffectData& effect, const Emitter& emitter) {
  return !effect.canvas.antialias || has_fine_light(emitter) || emitter.erode ||
         !emitter.color_map.empty() || emitter.blend >= BlendMode::erase;
}

}  // namespace

bool needs_shading(const EffectData& effect, const Emitter& emitter) {
  if (emitter.draw == DrawMode::liquid) return false;
  if (emitter.draw == DrawMode::ring || emitter.draw == DrawMode::polygon) return true;
  const std::optional<Sprite>& sprite = emitter.sprite;
  return shades_all(effect, emitter) ||
         (sprite &&
          (emitter.draw >= DrawMode::beam || sprite->blend_frames ||
           sprite->filter == Filter::nearest || sprite->scroll.x != 0 || sprite->scroll.y != 0));
}

bool trail_needs_shading(const EffectData& effect, const Emitter& emitter) {
  return emitter.trail && emitter.draw != DrawMode::liquid &&
         (shades_all(effect, emitter) || emitter.trail->image);
}

bool needs_high_range(const EffectData& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), has_fine_light);
}

Post to_post(const PostData& data) {
  Post post{.tonemap = data.tonemap,
            .dither = static_cast<float>(data.dither),
            .palette_size = std::min(data.palette.colors.size(), Post::kMaxPaletteSize),
            .outline = data.outline};
  std::copy_n(data.palette.colors.begin(), post.palette_size, post.palette.begin());
  post.alpha_cutoff = static_cast<float>(
      data.alpha_cutoff.value_or(post.palette_size > 0 || data.outline ? 0.5 : 0));
  if (data.bloom) {
    post.bloom_strength = static_cast<float>(data.bloom->strength);
    post.bloom_threshold = static_cast<float>(data.bloom->threshold);
    post.bloom_radius = static_cast<float>(data.bloom->radius);
  }
  return post;
}

Pair arc_in_turns(const Emitter& emitter) {
  const auto [from, to] = emitter.arc;
  if (from == to) return {0, std::abs(to) / 360};
  return {(from + to) / 720, std::min((to - from) / 360, 1.0)};
}

bool is_reserved_texture(std::string_view name) {
  const BuiltInTexture* const texture = find_texture(name);
  return texture != nullptr && texture - built_in_textures().data() < kReservedTextures;
}

}  // namespace mote
