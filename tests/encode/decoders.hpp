// Reads outputs back with decoders that share nothing with mote: libpng, libwebp and ffmpeg.
#pragma once

#include <png.h>
#include <webp/demux.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "mote/film.hpp"
#include "support/sandbox.hpp"

namespace mote::test {

struct Bitmap {
  Bitmap(int columns, int rows, Color fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns * rows), fill) {}

  Color& at(int x, int y) { return pixels.at(index(x, y)); }
  Color at(int x, int y) const { return pixels.at(index(x, y)); }
  Picture picture() const { return {width, height, pixels}; }
  friend bool operator==(const Bitmap&, const Bitmap&) = default;

  int width;
  int height;
  std::vector<Color> pixels;

 private:
  std::size_t index(int x, int y) const {
    const int offset = y * width + x;
    return static_cast<std::size_t>(offset);
  }
};

/// The largest difference in red, green or blue.
inline int channel_gap(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Composites a straight-alpha colour over an opaque one.
inline Color over(Color top, Color below) {
  const auto mix = [&](int upper, int lower) {
    return static_cast<std::uint8_t>((upper * top.a + lower * (255 - top.a) + 127) / 255);
  };
  return {mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b)};
}

inline Bitmap decode_png(const std::filesystem::path& path, bool* has_alpha = nullptr) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, path.c_str()) != 0) {
    if (has_alpha != nullptr) *has_alpha = (image.format & PNG_FORMAT_FLAG_ALPHA) != 0;
    image.format = PNG_FORMAT_RGBA;
    Bitmap bitmap(static_cast<int>(image.width), static_cast<int>(image.height));
    png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr);
    if (image.warning_or_error == 0) return bitmap;
  }
  throw std::runtime_error(path.string() + ": " + image.message);
}

inline std::string output_of(const Sandbox& folder, const Strings& words) {
  const Outcome outcome = Subprocess(folder, words).wait();
  if (outcome.status != 0 || !outcome.err.empty()) {
    throw std::runtime_error(words[0] + " failed: " + outcome.err);
  }
  return outcome.out;
}

/// The output of ffprobe: "streams", and "packets", one for each frame.
inline nlohmann::json probe_video(const Sandbox& folder, const std::string& name) {
  return nlohmann::json::parse(output_of(
      folder,
      {"ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_packets", "file:" + name}));
}

/// Every frame, given their size.
inline std::vector<Bitmap> decode_video(const Sandbox& folder, const std::string& name, int width,
                                        int height) {
  Strings words{"ffmpeg", "-v", "error"};
  if (name.ends_with(".webm")) words.insert(words.end(), {"-c:v", "libvpx-vp9"});  // it reads alpha
  words.insert(words.end(), {"-i", "file:" + name, "-vsync", "passthrough", "-f", "rawvideo",
                             "-pix_fmt", "rgba", "-"});
  const std::string bytes = output_of(folder, words);
  const std::size_t size = Bitmap(width, height).pixels.size() * sizeof(Color);
  if (bytes.size() % size != 0) throw std::runtime_error(name + " has another size");
  std::vector<Bitmap> frames(bytes.size() / size, Bitmap(width, height));
  for (std::size_t n = 0; n < frames.size(); ++n) {
    std::memcpy(static_cast<void*>(frames[n].pixels.data()), &bytes[n * size], size);
  }
  return frames;
}

/// Reconstructs an untrimmed frame from a sheet or atlas, with `outside` in the trimmed area.
inline Bitmap restore(const Bitmap& sheet, const nlohmann::json& frame, Color outside) {
  const nlohmann::json& from = frame.at("frame");
  const nlohmann::json& to = frame.at("spriteSourceSize");
  if (from.at("w") != to.at("w") || from.at("h") != to.at("h") || frame.at("rotated") != false) {
    throw std::runtime_error("a frame changes its shape");
  }
  Bitmap whole(frame.at("sourceSize").at("w"), frame.at("sourceSize").at("h"), outside);
  const int left = from.at("x");
  const int top = from.at("y");
  const int to_left = to.at("x");
  const int to_top = to.at("y");
  const int width = from.at("w");
  const int height = from.at("h");
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) whole.at(to_left + x, to_top + y) = sheet.at(left + x, top + y);
  }
  return whole;
}

/// Zeroes the colour of clear pixels.
inline Bitmap visible(Bitmap bitmap) {
  for (Color& pixel : bitmap.pixels) {
    if (pixel.a == 0) pixel = {0, 0, 0, 0};
  }
  return bitmap;
}

struct WebpFilm {
  std::vector<Bitmap> frames;
  std::vector<int> ends;  ///< Of each frame, in milliseconds.
  unsigned loops = 0;     ///< 0 for ever.
};

/// ffmpeg 5.1 cannot read an animated WebP.
inline WebpFilm decode_webp(const std::string& bytes) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) throw std::runtime_error("not a WebP");
  WebpFilm film{{}, std::vector<int>(info.frame_count), info.loop_count};
  for (int& end : film.ends) {
    std::uint8_t* pixels = nullptr;
    if (WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) == 0) {
      throw std::runtime_error("a damaged WebP");
    }
    Bitmap frame(static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height));
    std::memcpy(static_cast<void*>(frame.pixels.data()), pixels, 4 * frame.pixels.size());
    film.frames.push_back(std::move(frame));
  }
  return film;
}

/// Every frame of any animation.
inline std::vector<Bitmap> decode_frames(const Sandbox& folder, const std::string& name, int width,
                                         int height) {
  return name.ends_with(".webp") ? decode_webp(folder.read(name)).frames
                                 : decode_video(folder, name, width, height);
}

}  // namespace mote::test
