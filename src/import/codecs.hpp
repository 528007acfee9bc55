// The encodings of images that are embedded in other tools' effects. Failures throw Error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "effect/image/pixels.hpp"

namespace mote::import {

std::string from_base64(std::string text);

/// Inflates gzip or zlib data, and returns other data unchanged. Returns nothing if the output
/// exceeds `max_bytes`.
std::optional<std::string> inflated(std::string bytes, std::size_t max_bytes);

bool is_tiff(std::string_view bytes);
Image decode_tiff(std::string_view bytes, const SizeCheck& check);

/// From premultiplied pixels.
std::string encode_png(Image image);

}  // namespace mote::import
