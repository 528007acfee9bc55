// PNG and JPEG files to premultiplied pixels, with no conversion of gamma or colour profile. What
// cannot be read whole, or is beyond the limits, throws std::runtime_error.
#pragma once

#include <filesystem>
#include <string_view>

#include "effect/image/pixels.hpp"
#include "files/files.hpp"

namespace mote::image {

/// The content tells the format. A message is a cause with no subject: "is cut off".
Image decode_image(std::string_view bytes, const SizeCheck& check = {});

/// A message starts with the file's name: "fire.png: is cut off".
Image read_image(const std::filesystem::path& file, const SizeCheck& check = {},
                 const files::FileReader& read_file = {});

}  // namespace mote::image
