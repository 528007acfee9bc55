#include "effect/image/textures.hpp"

#include <cmath>
#include <vector>

#include "effect/image/painting.hpp"
#include "effect/image/smoke.hpp"

namespace mote {
namespace {

using namespace painting;

float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// Close to a Gaussian: 1 at 0, and about 1/e at `width`.
float bell(float distance, float width) {
  const float t = distance / width;
  float value = saturate(1 - t * t / 8);
  for (int i = 0; i < 3; ++i) value *= value;
  return value;
}

/// The screen blend of two values, which never exceeds 1.
float screen(float a, float b) { return a + b - a * b; }

float dot(float x, float y) {
  const float r = length(x, y);
  return bell(r, 0.56F) * smoothstep(kMaxRadius, 0.55F, r);
}

/// A ray in both directions of an axis, which narrows and fades toward its tips.
float ray(float along, float across, float reach, float width) {
  const float left = saturate(1 - std::abs(along) / reach);
  const float t = across / (width * (0.3F + 0.7F * left * left));
  return left * std::sqrt(left) / ((1 + t * t) * (1 + t * t));
}

float spark(float x, float y) {
  constexpr float kDiagonal = 0.70710678F;
  const float r = length(x, y);
  const float u = (x + y) * kDiagonal;
  const float v = (x - y) * kDiagonal;
  const float rays = screen(ray(x, y, kMaxRadius, 0.11F), ray(y, x, kMaxRadius, 0.11F));
  const float glints = 0.4F * screen(ray(u, v, 0.45F, 0.06F), ray(v, u, 0.45F, 0.06F));
  const float core = saturate(1.3F * bell(r, 0.15F));
  const float halo = 0.5F * smoothstep(0.85F, 0, r) / (1 + 28 * r * r);
  return screen(screen(saturate(1.2F * rays), glints), screen(core, halo));
}

float star(float x, float y) {
  constexpr float kCos36 = 0.80901699F;
  constexpr float kSin36 = 0.58778525F;
  constexpr float kTip = 0.86F;
  constexpr float kNotch = 0.37F;
  constexpr float kRounding = 0.035F;
  // Mirror the point into the wedge between the upright tip and the notch to its right.
  float across = std::abs(x);
  float up = -y;
  for (int fold = 0; fold < 2; ++fold) {
    const float beyond = std::max(across * kCos36 - up * kSin36, 0.0F);
    across = std::abs(across - 2 * beyond * kCos36);
    up += 2 * beyond * kSin36;
  }
  const float edge_x = kNotch * kSin36;
  const float edge_y = kNotch * kCos36 - kTip;
  up -= kTip;
  const float along =
      saturate((across * edge_x + up * edge_y) / (edge_x * edge_x + edge_y * edge_y));
  const float side = up * edge_x > across * edge_y ? 1.0F : -1.0F;
  const float outside = side * length(across - along * edge_x, up - along * edge_y) - kRounding;
  const float glow =
      0.22F * bell(std::max(outside, 0.0F), 0.08F) * smoothstep(kMaxRadius, 0.85F, length(x, y));
  return screen(smoothstep(kPixel, -kPixel, outside), glow);
}

/// A bright front, with a wake that thins toward the centre.
float ring(float x, float y) {
  constexpr float kFront = 0.84F;
  const float r = length(x, y);
  const float wake = smoothstep(0.3F, kFront + 0.1F, r);
  return screen(bell(r - kFront, 0.05F),
                0.5F * wake * wake * wake * smoothstep(kMaxRadius, kFront, r)) *
         smoothstep(kMaxRadius, 0.92F, r);
}

template <float (*Alpha)(float, float)>
Image painted(std::size_t /*frame*/) {
  Image image = make_blank_image(kTextureSide, kTextureSide);
  for (int y = 0; y < kTextureSide; ++y) {
    for (int x = 0; x < kTextureSide; ++x) {
      image.pixels[pixel_index(image, x, y)] =
          grey(1, saturate(Alpha(pixel_center(x), pixel_center(y))));
    }
  }
  return image;
}

std::vector<SharedImage> draw_frames(Image (*draw)(std::size_t frame), std::size_t frames) {
  std::vector<SharedImage> images;
  for (std::size_t frame = 0; frame < frames; ++frame) images.emplace_back(draw(frame));
  return images;
}

template <Image (*kDraw)(std::size_t frame), std::size_t kFrames = 1>
constexpr BuiltInTexture texture(std::string_view name) {
  return {name, kFrames, []() -> std::span<const SharedImage> {
            static const std::vector<SharedImage> images = draw_frames(kDraw, kFrames);
            return images;
          }};
}

constexpr BuiltInTexture kTextures[] = {
    texture<painted<dot>>("dot"), texture<painted<spark>>("spark"), texture<painted<star>>("star"),
    texture<painted<ring>>("ring"), texture<draw_smoke, kSmokeFrames>("smoke")};

}  // namespace

std::span<const BuiltInTexture> built_in_textures() { return kTextures; }

const BuiltInTexture* find_texture(std::string_view name) {
  for (const BuiltInTexture& texture : kTextures) {
    if (name.empty() || texture.name == name) return &texture;
  }
  return nullptr;
}

}  // namespace mote
