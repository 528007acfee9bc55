#pragma once

#include <cstdint>

#include "effect/effect_data.hpp"

namespace mote::test {

/// Gives a valid effect, which has at least five images, random shading, shapes, strips and post.
void add_styles(EffectData& effect, std::uint64_t seed);

}  // namespace mote::test
