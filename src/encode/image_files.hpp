// The writer that all still-image formats share.
#pragma once

#include <filesystem>
#include <memory>

#include "encode/pipelined_writer.hpp"

namespace mote::encode {

/// Creates an encoder whose result is a whole image file.
using MakeImageEncoder = std::unique_ptr<FrameEncoder> (*)(bool alpha);

/// Writes one file, or one file per frame if `path` is a pattern such as f_%04d.png.
std::unique_ptr<WriterBase> open_image_files(const std::filesystem::path& path,
                                             const WriterOptions& options,
                                             MakeImageEncoder make_encoder);

}  // namespace mote::encode
