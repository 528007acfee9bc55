#include <png.h>

#include <cstring>
#include <new>
#include <vector>

#include "image/decoders.hpp"

namespace mote::image {
namespace {

constexpr std::size_t kPixelBytes = 8;  // every PNG is read as RGBA at 16 bits

/// Rounds once, from the full depth.
Color premultiplied(const png_byte* pixel) {
  constexpr std::uint64_t kFull = 65535;
  const auto channel = [&](std::size_t i) {
    return std::uint64_t{pixel[2 * i]} << 8 | pixel[2 * i + 1];
  };
  const auto scaled = [alpha = channel(3)](std::uint64_t value) {
    return static_cast<std::uint8_t>((value * alpha * 255 + kFull * kFull / 2) / (kFull * kFull));
  };
  return {scaled(channel(0)), scaled(channel(1)), scaled(channel(2)), scaled(kFull)};
}

/// The pixels in one interlace pass.
struct Pass {
  std::size_t left, top, step_x, step_y;
};

constexpr Pass kWhole{0, 0, 1, 1};
constexpr Pass kAdam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                           {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes) : rest_(bytes) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image decode(const SizeCheck& check) {
    trap_.run([&] { read_header(); });
    Image image =
        allocate_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_), check);
    std::vector<png_byte> row(static_cast<std::size_t>(image.width) * kPixelBytes);
    trap_.run([&] { read_pixels(image, row.data()); });
    return image;
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<ErrorTrap*>(png_get_error_ptr(png))->raise("is a damaged PNG image: ", message);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (count > self.rest_.size()) self.trap_.cut_off();
    std::memcpy(bytes, self.rest_.data(), count);
    self.rest_.remove_prefix(count);
  }

  void read_header() {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours have a better message
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // skip metadata
    png_read_info(png_, info_);
  }

  void read_pixels(Image& image, png_byte* row) {
    png_set_expand_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(png_, info_);
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass(kWhole, image, row);
    } else {
      for (const Pass& pass : kAdam7) read_pass(pass, image, row);
    }
    png_read_end(png_, nullptr);
  }

  void read_pass(const Pass& pass, Image& image, png_byte* row) {
    const auto width = static_cast<std::size_t>(image.width);
    if (pass.left >= width) return;
    for (std::size_t y = pass.top; y < static_cast<std::size_t>(image.height); y += pass.step_y) {
      png_read_row(png_, row, nullptr);
      const png_byte* pixel = row;
      for (std::size_t x = pass.left; x < width; x += pass.step_x, pixel += kPixelBytes) {
        image.pixels[y * width + x] = premultiplied(pixel);
      }
    }
  }

  std::string_view rest_;
  ErrorTrap trap_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Image decode_png(std::string_view bytes, const SizeCheck& check) {
  return PngDecoder(bytes).decode(check);
}

}  // namespace mote::image
