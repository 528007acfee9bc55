// The images of a compiled effect. Pixels are stored as they are used, so that reading is a copy,
// and built-in textures by their names.
#pragma once

#include "effect/effect_data.hpp"
#include "effect/image/image_budget.hpp"
#include "effect/motefx/byte_stream.hpp"

namespace mote::motefx {

void write_images(ByteWriter& out, const EffectData& effect);
void read_images(ByteReader& in, ImageBudget& budget, std::vector<SharedImage>& images);

void write_stencil(ByteWriter& out, const Image& stencil);
void read_stencil(ByteReader& in, ImageBudget& budget, Image& stencil);

/// Why the loaded members do not agree with the keys and the images, as they do after a scene is
/// read.
Failure check_image_references(const EffectData& effect);

}  // namespace mote::motefx
