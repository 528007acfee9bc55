// Decodes PNG and JPEG to premultiplied pixels, ignoring gamma and colour profiles. An image that
// is truncated, damaged or over the limits throws Error.
#pragma once

#include <filesystem>
#include <string_view>

#include "effect/image/pixels.hpp"
#include "files/files.hpp"

namespace mote::image {

/// Detects the format from the content. Messages leave out the file's name: "is cut off".
Image decode_image(std::string_view bytes, const SizeCheck& check = {});

/// A message starts with the file's name: "fire.png: is cut off".
Image read_image(const std::filesystem::path& file, const SizeCheck& check = {},
                 const files::FileReader& read_file = {});

}  // namespace mote::image
