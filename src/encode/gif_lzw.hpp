// The compression of one GIF image, through cgif, or through giflib where there is no cgif.
#pragma once

#include <string>
#include <string_view>

#include "encode/quantizer.hpp"

namespace mote::encode {

/// Returns what follows an image's position and size in a GIF: its flags, its palette and its
/// compressed pixels. The result points into `buffer`.
std::string_view compress_gif_image(IndexedPicture& picture, int width, int height,
                                    std::string& buffer);

}  // namespace mote::encode
