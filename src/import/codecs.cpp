#include "import/codecs.hpp"

#include <modp_b64.h>
#include <tiffio.h>
#define ZLIB_CONST
#include <zlib.h>

#include <cstdio>
#include <cstring>
#include <memory>
#include <new>

#include "base/error.hpp"
#include "image/decoders.hpp"
#include "image/png_encoder.hpp"

namespace mote::import {
namespace {

using namespace std::string_view_literals;

constexpr tmsize_t kMaxTiffBuffer = 64 << 20;

/// libtiff's I/O callbacks for a file in memory.
struct TiffSource {
  std::string_view bytes;
  toff_t at = 0;

  static tmsize_t read(thandle_t handle, void* to, tmsize_t wanted) {
    TiffSource& self = *static_cast<TiffSource*>(handle);
    if (self.at >= self.bytes.size()) return 0;
    const std::size_t count =
        self.bytes.copy(static_cast<char*>(to), static_cast<std::size_t>(wanted), self.at);
    self.at += count;
    return static_cast<tmsize_t>(count);
  }
  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    TiffSource& self = *static_cast<TiffSource*>(handle);
    return self.at = offset + (from == SEEK_CUR   ? self.at
                               : from == SEEK_END ? self.bytes.size()
                                                  : 0);
  }
  static toff_t size(thandle_t handle) { return static_cast<TiffSource*>(handle)->bytes.size(); }
  static tmsize_t write(thandle_t /*handle*/, void* /*from*/, tmsize_t /*count*/) { return -1; }
  static int close(thandle_t /*handle*/) { return 0; }
};

int ignore_message(TIFF* /*file*/, void* /*data*/, const char* /*module*/, const char* /*format*/,
                   va_list /*values*/) {
  return 1;
}

class ZlibPngEncoder final : public image::PngEncoder {
 public:
  explicit ZlibPngEncoder(int level) : PngEncoder(true), level_(level) {}

 private:
  std::string_view compress(std::span<const std::uint8_t> bytes) override {
    const auto length = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(length);
    buffer_.resize(size);
    auto* const out = reinterpret_cast<Bytef*>(buffer_.data());
    if (compress2(out, &size, bytes.data(), length, level_) != Z_OK) throw std::bad_alloc();
    return {buffer_.data(), size};
  }

  [[nodiscard]] std::uint32_t checksum(std::string_view bytes) const override {
    const auto* const data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
  }

  int level_;
  std::string buffer_;
};

}  // namespace

std::string from_base64(std::string text) {
  // Effect files wrap the text in lines, and some leave out the padding. The decoder takes neither.
  std::erase_if(text, [](char c) { return c == '=' || static_cast<unsigned char>(c) <= ' '; });
  if (text.size() % 4 == 1) text.pop_back();  // cut off within a byte
  text.resize((text.size() + 3) / 4 * 4, '=');
  std::string bytes(modp_b64_decode_len(text.size()), '\0');
  const std::size_t size = modp_b64_decode(bytes.data(), text.data(), text.size());
  if (size > bytes.size()) throw Error("is not base64");
  bytes.resize(size);
  return bytes;
}

std::optional<std::string> inflated(std::string bytes, std::size_t max_bytes) {
  if (!bytes.starts_with("\x1f\x8b") && !bytes.starts_with('\x78')) return bytes;
  z_stream stream{};
  if (inflateInit2(&stream, 32 + MAX_WBITS) != Z_OK) throw std::bad_alloc();  // 32: either header
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ender(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string whole;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    char block[1 << 15];
    stream.next_out = reinterpret_cast<Bytef*>(block);
    stream.avail_out = sizeof block;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw Error("is damaged or cut off");
    whole.append(block, sizeof block - stream.avail_out);
    if (whole.size() > max_bytes) return std::nullopt;
  }
  return whole;
}

bool is_tiff(std::string_view bytes) {
  return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv);
}

Image decode_tiff(std::string_view bytes, const SizeCheck& check) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kMaxTiffBuffer);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore_message, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore_message, nullptr);
  TiffSource source{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> file(
      TIFFClientOpenExt("texture", "rm", &source, TiffSource::read, TiffSource::write,
                        TiffSource::seek, TiffSource::close, TiffSource::size, nullptr, nullptr,
                        options.get()),
      TIFFClose);
  const auto damaged = [] { return Error("is a damaged TIFF image"); };
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  if (!file || TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width) == 0 ||
      TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height) == 0 || width == 0 || height == 0) {
    throw damaged();
  }
  Image image = image::allocate_image(width, height, check);
  std::vector<std::uint32_t> words(image.pixels.size());  // premultiplied, with red in the low byte
  if (TIFFReadRGBAImageOriented(file.get(), width, height, words.data(), ORIENTATION_TOPLEFT, 1) ==
      0) {
    throw damaged();
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto byte = [&](int nth) { return static_cast<std::uint8_t>(words[i] >> 8 * nth); };
    image.pixels[i] = {byte(0), byte(1), byte(2), byte(3)};
  }
  return image;
}

std::string encode_png(Image image) {
  for (Color& pixel : image.pixels) pixel = unpremultiplied(pixel);
  const bool large = image.pixels.size() > 1U << 18;
  return ZlibPngEncoder(large ? 3 : Z_DEFAULT_COMPRESSION).file(image);
}

}  // namespace mote::import
