#include "effect/image/textures.hpp"

#include <vector>

#include "effect/image/painters.hpp"

namespace mote {
namespace {

std::vector<SharedImage> draw_frames(Image (*draw)(std::size_t frame), std::size_t frames) {
  std::vector<SharedImage> images;
  images.reserve(frames);
  for (std::size_t frame = 0; frame < frames; ++frame) images.emplace_back(draw(frame));
  return images;
}

template <Image (*kDraw)(std::size_t frame), std::size_t kFrames = 1>
constexpr BuiltInTexture texture(std::string_view name, bool tileable = false) {
  return {name, kFrames,
          []() -> std::span<const SharedImage> {
            static const std::vector<SharedImage> images = draw_frames(kDraw, kFrames);
            return images;
          },
          tileable};
}

constexpr bool kTileable = true;

constexpr BuiltInTexture kTextures[] = {
    texture<painting::draw_dot>("dot"),
    texture<painting::draw_spark>("spark"),
    texture<painting::draw_star>("star"),
    texture<painting::draw_ring>("ring"),
    texture<painting::draw_smoke, painting::kSmokeFrames>("smoke"),
    texture<painting::draw_noise>("noise", kTileable),
    texture<painting::draw_cells>("cells", kTileable),
    texture<painting::draw_fibers>("fibers", kTileable),
    texture<painting::draw_beam>("beam"),
    texture<painting::draw_energy>("energy"),
    texture<painting::draw_dashes>("dashes"),
    texture<painting::draw_swipe>("swipe"),
    texture<painting::draw_flame, painting::kVariants>("flame"),
    texture<painting::draw_fire, painting::kFireFrames>("fire"),
    texture<painting::draw_puff, painting::kVariants>("puff"),
    texture<painting::draw_wisp, painting::kVariants>("wisp"),
    texture<painting::draw_slash>("slash"),
    texture<painting::draw_burst, painting::kVariants>("burst"),
    texture<painting::draw_rays>("rays"),
    texture<painting::draw_flare>("flare"),
    texture<painting::draw_twinkle>("twinkle"),
    texture<painting::draw_shard, painting::kVariants>("shard"),
    texture<painting::draw_rock, painting::kVariants>("rock"),
    texture<painting::draw_leaf, painting::kVariants>("leaf"),
    texture<painting::draw_petal>("petal"),
    texture<painting::draw_drop>("drop"),
    texture<painting::draw_splat, painting::kVariants>("splat"),
    texture<painting::draw_bubble>("bubble"),
    texture<painting::draw_snowflake>("snowflake"),
    texture<painting::draw_heart>("heart"),
    texture<painting::draw_swirl>("swirl"),
};

}  // namespace

std::span<const BuiltInTexture> built_in_textures() { return kTextures; }

const BuiltInTexture* find_texture(std::string_view name) {
  for (const BuiltInTexture& texture : kTextures) {
    if (name.empty() || texture.name == name) return &texture;
  }
  return nullptr;
}

}  // namespace mote
