// Both libraries encode a file's frames serially. So each frame is encoded as a still GIF, on any
// thread, and extracted from that.
#include "encode/gif_lzw.hpp"

#ifdef MOTE_USE_GIFLIB
#include <gif_lib.h>
#else
#include <cgif.h>
#endif

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <vector>

namespace mote::encode {
namespace {

/// An exception must not pass through the library.
bool try_append(void* file, const std::uint8_t* bytes, std::size_t count) try {
  static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(bytes), count);
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

#ifdef MOTE_USE_GIFLIB

bool write_still_gif(IndexedPicture& picture, int width, int height, std::string& file) {
  std::vector<GifColorType> colors;
  for (const Color color : picture.palette) colors.push_back({color.r, color.g, color.b});
  colors.resize(std::bit_ceil(std::max<std::size_t>(colors.size(), 2)));
  const ColorMapObject palette{static_cast<int>(colors.size()), std::countr_zero(colors.size()),
                               false, colors.data()};
  const OutputFunc append = [](GifFileType* gif, const GifByteType* bytes, int count) {
    return try_append(gif->UserData, bytes, static_cast<std::size_t>(count)) ? count : 0;
  };
  GifFileType* const gif = EGifOpen(&file, append, nullptr);
  if (gif == nullptr) return false;
  const bool added = EGifPutScreenDesc(gif, width, height, 8, 0, nullptr) == GIF_OK &&
                     EGifPutImageDesc(gif, 0, 0, width, height, false, &palette) == GIF_OK &&
                     EGifPutLine(gif, picture.indices.data(), width * height) == GIF_OK;
  return EGifCloseFile(gif, nullptr) == GIF_OK && added;
}

#else

bool write_still_gif(IndexedPicture& picture, int width, int height, std::string& file) {
  std::vector<std::uint8_t> palette;
  for (const Color color : picture.palette) {
    palette.insert(palette.end(), {color.r, color.g, color.b});
  }
  CGIF_Config config{};
  config.attrFlags = CGIF_ATTR_NO_GLOBAL_TABLE;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.pWriteFn = [](void* context, const std::uint8_t* bytes, std::size_t count) {
    return try_append(context, bytes, count) ? 0 : -1;
  };
  config.pContext = &file;
  CGIF_FrameConfig frame{};
  frame.pLocalPalette = palette.data();
  frame.numLocalPaletteEntries = static_cast<std::uint16_t>(picture.palette.size());
  frame.pImageData = picture.indices.data();
  frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;

  CGIF* const gif = cgif_newgif(&config);
  if (gif == nullptr) return false;
  const bool added = cgif_addframe(gif, &frame) == CGIF_OK;
  return cgif_close(gif) == CGIF_OK && added;
}

#endif

}  // namespace

std::string_view compress_gif_image(IndexedPicture& picture, int width, int height,
                                    std::string& buffer) {
  buffer.clear();
  if (!write_still_gif(picture, width, height, buffer)) throw std::bad_alloc();

  // Layout: file header, optional timing extension, image descriptor, image data, trailer.
  std::size_t start = 13;
  if (buffer.at(start) == '!') start += 8;
  start += 9;
  return std::string_view(buffer).substr(start, buffer.size() - start - 1);
}

}  // namespace mote::encode
