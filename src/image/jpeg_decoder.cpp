#include <cstdio>  // jpeglib.h needs FILE and size_t, and jerror.h needs jpeglib.h

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "image/decoders.hpp"

namespace mote::image {
namespace {

using namespace std::string_view_literals;

constexpr int kExifMarker = JPEG_APP0 + 1;

/// The Exif orientation: a transpose, followed by the mirrors.
struct Orientation {
  bool transpose = false;
  bool mirror_x = false;
  bool mirror_y = false;
};

/// Reads the TIFF structure of an Exif segment. An invalid one leaves the image as stored.
Orientation parse_exif_orientation(std::string_view tiff) {
  constexpr std::size_t kTag = 0x0112;
  constexpr std::size_t kEntryBytes = 12;
  const bool big_endian = tiff.starts_with("MM");
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::size_t value = 0;
    if (at > tiff.size() || bytes > tiff.size() - at) return value;
    for (std::size_t i = 0; i < bytes; ++i) {
      value = value << 8 | static_cast<unsigned char>(tiff[at + (big_endian ? i : bytes - 1 - i)]);
    }
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    const std::size_t code = number(entry + 8, 2);
    if (number(entry, 2) != kTag || code > 8) continue;
    return {.transpose = code >= 5,
            .mirror_x = code == 2 || code == 3 || code == 6 || code == 7,
            .mirror_y = code == 3 || code == 4 || code == 7 || code == 8};
  }
  return {};
}

class JpegDecoder {
 public:
  explicit JpegDecoder(std::string_view bytes) : bytes_(bytes) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = &trap_;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  Image decode(const SizeCheck& check) {
    trap_.run([&] { read_header(); });
    const Orientation turn = orientation();
    Image image = turn.transpose ? allocate_image(jpeg_.image_height, jpeg_.image_width, check)
                                 : allocate_image(jpeg_.image_width, jpeg_.image_height, check);
    std::vector<JSAMPLE> row(std::size_t{jpeg_.image_width} * 4);
    trap_.run([&] { read_pixels(turn, image, row.data()); });
    return image;
  }

 private:
  static void on_error(j_common_ptr jpeg) {
    ErrorTrap& trap = *static_cast<ErrorTrap*>(jpeg->client_data);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF) trap.cut_off();
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    trap.raise("is a damaged or unsupported JPEG image: ", message);
  }

  /// Cameras and phones pad between segments, or after the last scan, and write odd headers.
  static bool leaves_pixels_intact(j_decompress_ptr jpeg) {
    const int code = jpeg->err->msg_code;
    if (code != JWRN_EXTRANEOUS_DATA) {
      return code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL || code == JWRN_ADOBE_XFORM;
    }
    // Unless they are zeros, bytes left over from a scan show that it was damaged.
    const JOCTET* const marker = jpeg->src->next_input_byte;
    return jpeg->input_scan_number == 0 ||
           std::all_of(marker - jpeg->err->msg_parm.i[0], marker, [](JOCTET b) { return b == 0; });
  }

  /// Other warnings (level below 0) are errors, since libjpeg would make up the missing pixels.
  static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 && !leaves_pixels_intact(reinterpret_cast<j_decompress_ptr>(jpeg)))
      on_error(jpeg);
  }

  void read_header() {
    jpeg_create_decompress(&jpeg_);
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()),
                 static_cast<unsigned long>(bytes_.size()));
    jpeg_save_markers(&jpeg_, kExifMarker, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
  }

  [[nodiscard]] Orientation orientation() const {
    constexpr std::string_view kExif = "Exif\0\0"sv;
    for (jpeg_saved_marker_ptr at = jpeg_.marker_list; at != nullptr; at = at->next) {
      const std::string_view data(reinterpret_cast<const char*>(at->data), at->data_length);
      if (data.starts_with(kExif)) return parse_exif_orientation(data.substr(kExif.size()));
    }
    return {};
  }

  [[nodiscard]] Color color_at(const JSAMPLE* row, std::size_t x) const {
    if (jpeg_.out_color_space == JCS_RGB) return {row[3 * x], row[3 * x + 1], row[3 * x + 2]};
    // Adobe's programs store CMYK inverted.
    const auto light = [&](std::size_t ink) {
      return jpeg_.saw_Adobe_marker != FALSE ? row[4 * x + ink] : 255 - row[4 * x + ink];
    };
    const auto under_black = [&](std::size_t ink) {
      return static_cast<std::uint8_t>((light(ink) * light(3) + 127) / 255);
    };
    return {under_black(0), under_black(1), under_black(2)};
  }

  void read_pixels(Orientation turn, Image& image, JSAMPLE* row) {
    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    if (jpeg_.out_color_space != JCS_CMYK) jpeg_.out_color_space = JCS_RGB;
    jpeg_.dct_method = JDCT_ISLOW;  // in integers, so the same on every machine
    jpeg_start_decompress(&jpeg_);
    for (std::size_t line = 0; line < jpeg_.output_height; ++line) {
      jpeg_read_scanlines(&jpeg_, &row, 1);
      for (std::size_t column = 0; column < jpeg_.output_width; ++column) {
        auto [x, y] = turn.transpose ? std::pair(line, column) : std::pair(column, line);
        if (turn.mirror_x) x = width - 1 - x;
        if (turn.mirror_y) y = height - 1 - y;
        image.pixels[y * width + x] = color_at(row, column);
      }
    }
    jpeg_finish_decompress(&jpeg_);
  }

  std::string_view bytes_;
  ErrorTrap trap_;
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

Image decode_jpeg(std::string_view bytes, const SizeCheck& check) {
  return JpegDecoder(bytes).decode(check);
}

}  // namespace mote::image
