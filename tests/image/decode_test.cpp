// PNG and JPEG files, written here by the libraries' own encoders.
#include "image/decode.hpp"

#include "support/assets.hpp"

#include <jpeglib.h>

#include <cmath>

namespace mote::scene_test {
namespace {

using namespace std::string_literals;
using Pixels = std::vector<Color>;

std::string error_of(std::string_view bytes) {
  try {
    image::decode_image(bytes);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

struct JpegForm {
  J_COLOR_SPACE space = JCS_GRAYSCALE;
  bool progressive = false;
  std::string exif{};
};

/// Each of `blocks` is the samples of 8 x 8 equal pixels, which JPEG keeps all but exactly.
std::string jpeg_of(unsigned columns, const std::vector<std::vector<JSAMPLE>>& blocks,
                    const JpegForm& form = {}) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  std::vector<unsigned char> buffer(1 << 16);
  unsigned char* start = buffer.data();
  unsigned long size = buffer.size();
  jpeg_mem_dest(&jpeg, &start, &size);
  jpeg.image_width = 8 * columns;
  jpeg.image_height = 8 * static_cast<unsigned>(blocks.size()) / columns;
  jpeg.input_components = static_cast<int>(blocks[0].size());
  jpeg.in_color_space = form.space;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (form.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  if (!form.exif.empty()) {
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(form.exif.data()),
                      static_cast<unsigned>(form.exif.size()));
  }
  for (unsigned y = 0; y < jpeg.image_height; ++y) {
    std::vector<JSAMPLE> row;
    for (unsigned x = 0; x < jpeg.image_width; ++x) {
      const std::vector<JSAMPLE>& block = blocks[y / 8 * columns + x / 8];
      row.insert(row.end(), block.begin(), block.end());
    }
    JSAMPROW samples = row.data();
    jpeg_write_scanlines(&jpeg, &samples, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {start, start + size};
}

TEST(Decoding, PremultipliesEveryPairOfValuesToTheNearest) {
  std::vector<png_byte> samples;
  Pixels expected;
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int value = 0; value < 256; ++value) {
      const auto a = static_cast<png_byte>(alpha);
      samples.insert(samples.end(), {static_cast<png_byte>(value), 255, 0, a});
      expected.push_back({static_cast<png_byte>(std::lround(value * alpha / 255.0)), a, 0, a});
    }
  }
  EXPECT_TRUE(image::decode_image(png_of(256, 256, samples)).pixels == expected);
}

TEST(Decoding, EveryKindOfPng) {
  const auto pixels = [](const std::vector<png_byte>& samples, const PngForm& form) {
    return image::decode_image(png_of(2, 1, samples, form)).pixels;
  };
  EXPECT_EQ(pixels({0, 1}, {PNG_COLOR_TYPE_GRAY, 1}), (Pixels{{0, 0, 0}, {255, 255, 255}}));
  EXPECT_EQ(pixels({1, 2}, {PNG_COLOR_TYPE_GRAY, 2}), (Pixels{{85, 85, 85}, {170, 170, 170}}));
  EXPECT_EQ(pixels({100, 51, 7, 255}, {PNG_COLOR_TYPE_GA}), (Pixels{{20, 20, 20, 51}, {7, 7, 7}}));
  EXPECT_EQ(
      pixels({1, 2, 3, 4, 5, 6}, {.type = PNG_COLOR_TYPE_RGB, .clear_color = {{0, 4, 5, 6, 0}}}),
      (Pixels{{1, 2, 3}, {0, 0, 0, 0}}));
  EXPECT_EQ(pixels({1, 0}, {PNG_COLOR_TYPE_PALETTE, 4, false, {{255, 100, 0}, {9, 8, 7}}, {51}}),
            (Pixels{{9, 8, 7}, {51, 20, 0, 51}}));
  // 0x00ff / 257 is nearly 1, and 0xff00 / 257 is 254.
  EXPECT_EQ(pixels({0x00, 0xff, 0xff, 0x00}, {PNG_COLOR_TYPE_GRAY, 16}),
            (Pixels{{1, 1, 1}, {254, 254, 254}}));
}

TEST(Decoding, InterlacedPngOfAnySize) {
  for (unsigned width = 1; width <= 9; ++width) {
    for (unsigned height = 1; height <= 9; ++height) {
      std::vector<png_byte> samples;
      Pixels expected;
      while (samples.size() < std::size_t{width} * height) {
        const auto i = static_cast<png_byte>(samples.size());
        samples.push_back(i);
        expected.push_back({i, i, i});
      }
      EXPECT_EQ(image::decode_image(png_of(width, height, samples, {PNG_COLOR_TYPE_GRAY, 8, true}))
                    .pixels,
                expected);
    }
  }
}

TEST(Decoding, ColoursOfJpeg) {
  const auto expect_near = [](const std::string& bytes, Color expected) {
    const Color pixel = image::decode_image(bytes).pixels.at(0);
    EXPECT_NEAR(pixel.r, expected.r, 2);
    EXPECT_NEAR(pixel.g, expected.g, 2);
    EXPECT_NEAR(pixel.b, expected.b, 2);
    EXPECT_EQ(pixel.a, 255);
  };
  expect_near(jpeg_of(1, {{90}}), {90, 90, 90});
  expect_near(jpeg_of(1, {{200, 100, 30}}, {JCS_RGB}), {200, 100, 30});
  expect_near(jpeg_of(1, {{200, 100, 30}}, {JCS_RGB, true}), {200, 100, 30});
  expect_near(jpeg_of(1, {{255, 100, 0, 204}}, {JCS_CMYK}), {204, 80, 0});  // Adobe's, inverted
}

TEST(Decoding, JpegAsCamerasWriteItReadsAsTheCleanFile) {
  const std::string clean = jpeg_of(2, {{'a'}, {'b'}});
  const std::size_t scan = clean.find("\xff\xda");
  std::string no_spectral_end = clean;
  ASSERT_EQ(std::exchange(no_spectral_end[scan + 8], '\0'), 63);
  const std::string padded_header = std::string(clean).insert(scan, "abc");
  const std::string padded_scan = std::string(clean).insert(clean.size() - 2, 40, '\0');
  for (const std::string& bytes : {no_spectral_end, padded_header, padded_scan, clean + "tail"}) {
    EXPECT_EQ(picture_of(image::decode_image(bytes)), picture_of(image::decode_image(clean)));
  }
}

TEST(Decoding, JpegIsSetUprightByItsExif) {
  // What each orientation makes of the stored "abc/def", by the Exif standard's table.
  const Lines upright{"abc/def",  "cba/fed",  "fed/cba",  "def/abc",
                      "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad"};
  for (std::size_t i = 0; i < upright.size(); ++i) {
    const auto code = static_cast<char>(i + 1);
    for (const std::string& tiff : {"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + code + '\0',
                                    "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + code}) {
      const Image image = image::decode_image(
          jpeg_of(3, {{'a'}, {'b'}, {'c'}, {'d'}, {'e'}, {'f'}}, {.exif = "Exif\0\0"s + tiff}));
      Image blocks{image.width / 8, image.height / 8};
      for (int y = 0; y < image.height; y += 8) {
        for (int x = 0; x < image.width; x += 8)
          blocks.pixels.push_back(image.pixels[y * image.width + x]);
      }
      EXPECT_EQ(picture_of(blocks), upright[i]);
    }
  }
}

TEST(Decoding, EveryPrefixIsRejectedWithoutPrinting) {
  const std::vector<std::vector<JSAMPLE>> blocks{{200, 100, 30}, {0, 50, 250}};
  testing::internal::CaptureStderr();
  for (const std::string& bytes :
       {png_of({"ab", "c."}), jpeg_of(2, blocks, {JCS_RGB}), jpeg_of(2, blocks, {JCS_RGB, true})}) {
    EXPECT_EQ(error_of(bytes), "");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      const std::string error = error_of(bytes.substr(0, size));
      EXPECT_TRUE(size < 4 ? !error.empty() : error == "is cut off") << size << ": " << error;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Decoding, DamageIsRejected) {
  const std::string png = png_of({"ab", "c."});
  for (std::size_t i = 0; i < png.size(); ++i) {
    std::string damaged = png;
    damaged[i] ^= 0x10;
    EXPECT_NE(error_of(damaged), "") << i;
  }
  std::string jpeg = jpeg_of(2, {{0}, {255}, {30}, {200}});
  jpeg.erase(jpeg.size() - 6, 4);  // the end of its pixels, but not the mark after them
  EXPECT_TRUE(error_of(jpeg).starts_with("is a damaged")) << error_of(jpeg);
  EXPECT_EQ(error_of("GIF89a"), "is a GIF image; save it as PNG or JPEG");
  EXPECT_EQ(error_of("hello"), "is not a PNG or JPEG image");
}

TEST(Decoding, SizesBeyondTheLimits) {
  EXPECT_EQ(error_of(png_of({std::string(16385, 'a')})),
            "is 16385 x 1 pixels; the limit is 16384 a side");
  std::string jpeg = jpeg_of(1, {{0}});
  jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\x27\x10\x27\x10");
  EXPECT_EQ(error_of(jpeg), "is 10000 x 10000 pixels; the limit is 67108864 in all");
}

}  // namespace
}  // namespace mote::scene_test
