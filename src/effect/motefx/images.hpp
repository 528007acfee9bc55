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

/// Why an emitter lacks an image that its keys need, or refers to one that is not there.
Failure check_image_references(const EffectData& effect);

}  // namespace mote::motefx
