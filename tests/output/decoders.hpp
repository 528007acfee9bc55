// Reads outputs back with decoders that share nothing with mote: libpng and ffmpeg.
#pragma once

#include <png.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "mote/film.hpp"
#include "sandbox.hpp"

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

/// What ffprobe says: "streams", and "packets", one for each frame.
inline nlohmann::json probe_video(const Sandbox& folder, const std::string& name) {
  return nlohmann::json::parse(output_of(
      folder,
      {"ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_packets", "file:" + name}));
}

/// Every frame, given their size.
inline std::vector<Bitmap> decode_video(const Sandbox& folder, const std::string& name, int width,
                                        int height) {
  const std::string bytes =
      output_of(folder, {"ffmpeg", "-v", "error", "-i", "file:" + name, "-vsync", "passthrough",
                         "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
  const std::size_t size = Bitmap(width, height).pixels.size() * sizeof(Color);
  if (bytes.size() % size != 0) throw std::runtime_error(name + " has another size");
  std::vector<Bitmap> frames(bytes.size() / size, Bitmap(width, height));
  for (std::size_t n = 0; n < frames.size(); ++n) {
    std::memcpy(static_cast<void*>(frames[n].pixels.data()), &bytes[n * size], size);
  }
  return frames;
}

}  // namespace mote::test
