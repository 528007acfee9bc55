// Makes the mip levels of an image, and copies each into the atlas with its border.
#pragma once

#include <span>
#include <vector>

#include "effect/image/image.hpp"
#include "mote/atlas.hpp"

namespace mote::render {

inline constexpr int kBorder = 1;

constexpr int half_size(int side) { return (side + 1) / 2; }

void blit_with_border(const std::vector<Color>& pixels, const AtlasFrame& frame, Image& texture);

/// `frame` and its chain in `mipmaps` tell where the levels go.
void blit_mip_chain(const Image& image, AtlasFrame frame, std::span<const AtlasFrame> mipmaps,
                    Image& texture);

}  // namespace mote::render
