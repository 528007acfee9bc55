// The encodings in which foreign effects keep images. Faults throw std::runtime_error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "effect/image/pixels.hpp"

namespace mote::import {

std::string from_base64(std::string text);

/// From gzip or zlib; other bytes come back as they are. Nothing if they grow past `most_bytes`.
std::optional<std::string> inflated(std::string bytes, std::size_t most_bytes);

bool is_tiff(std::string_view bytes);
Image decode_tiff(std::string_view bytes, const SizeCheck& check);

/// From premultiplied pixels.
std::string encode_png(Image image);

}  // namespace mote::import
