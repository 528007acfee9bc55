// Fits an image to the picture whose backdrop it is.
#pragma once

#include "base/buffer.hpp"
#include "mote/film.hpp"

namespace mote::render {

/// Scales an image evenly until it covers `width` x `height` pixels, and crops it about its centre.
/// It uses a tent filter, or with `nearest` none. An image that needs no scaling is kept exactly.
Vector<Color> scale_to_cover(const Picture& image, int width, int height, bool nearest);

}  // namespace mote::render
